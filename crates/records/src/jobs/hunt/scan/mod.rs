//! Every puzzle of so many clues inside each record's solution.

mod census;
mod progress;
mod sweep;

pub(crate) use census::Census;
pub use progress::ScanProgress;

use super::found::{Found, Totals, name_refusals};
use super::tasks::FINE_STEPS;
use super::unique::refusal;
use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use lanedoku_core::scan::{Clues, Scan};
use lanedoku_core::{Error, Limits, Puzzle, Status};
use std::collections::VecDeque;
use sweep::{Swept, sweep, warn_if_long};

/// The most puzzles that the sink gets at once.
const PUZZLES_AT_ONCE: usize = 4096;

/// Which puzzles to find.
#[derive(Clone, Debug)]
pub struct ScanOptions {
    /// Their exact number of clues; 17 by default.
    pub clues: usize,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self { clues: 17 }
    }
}

/// Finds every puzzle with one solution and exactly so many clues, minimal or not, inside each record's solution. They
/// are given as they lie in that grid. `sink` gets the name of an input, and the next results from it.
///
/// A record is refused unless it has one solution, as a full grid does, and at most 11 cells on a side. Work that seems
/// very long warns the pipeline's observer first. With `progress`, the sink also gets what an earlier run found, in its
/// place, and that is not searched for again.
///
/// ```
/// use lanedoku::hunt::{ScanOptions, reader_of, scan};
/// let input = reader_of(&["1234341221434321".parse::<lanedoku::Puzzle>()?]);
/// let mut found = Vec::new();
/// scan(&lanedoku::Pipeline::new(None)?, [Ok(input)], &ScanOptions { clues: 4 }, None, |_, more| Ok(found.extend(more)))?;
/// assert_eq!(found.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn scan(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &ScanOptions,
    progress: Option<&mut ScanProgress>,
    mut sink: impl FnMut(&str, Vec<Found<Puzzle>>) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    if progress.as_ref().is_some_and(|progress| progress.clues != options.clues) {
        return Err(Error::bad_argument("the progress was opened for another number of clues"));
    }
    let (totals, file, refused, has_warned) = Default::default();
    let mut job = Job { pipeline, clues: options.clues, progress, sink: &mut sink, totals, file, refused, has_warned };
    for reader in inputs {
        let (mut reader, before) = (reader?, job.totals.records);
        job.file = reader.name().into();
        pipeline.observer().started(&job.file, reader.size().map(|size| size * FINE_STEPS));
        let ended = job.scan_input(&mut reader);
        pipeline.observer().finished();
        pipeline.tell_warnings(&reader, ended.is_ok().then_some(job.totals.records - before));
        ended?;
    }
    Ok(job.totals)
}

type Sink<'a> = &'a mut (dyn FnMut(&str, Vec<Found<Puzzle>>) -> Result<(), Error> + Send);

struct Job<'a> {
    pipeline: &'a Pipeline,
    clues: usize,
    progress: Option<&'a mut ScanProgress>,
    sink: Sink<'a>,
    totals: Totals,
    file: String,
    /// The refusals that wait for the records before them, each with its record's number.
    refused: VecDeque<(usize, Found<Puzzle>)>,
    has_warned: bool,
}

impl Job<'_> {
    fn scan_input(&mut self, reader: &mut Reader) -> Result<(), Error> {
        let (mut batch, mut answers) = (Batch::default(), Answers::new(self.pipeline.solver()));
        while let Some(chunk) = reader.next_chunk()? {
            let size = chunk.size();
            chunk.parse(&mut batch);
            answers.solve(&batch, Limits::UNIQUE);
            let (mut scans, mut seconds) = (Vec::new(), 0.0);
            for (number, answer) in answers.of(&batch).enumerate() {
                match self.scan_of(&answer)? {
                    Ok(scan) => {
                        let first = self.progress.as_ref().map_or(0, |progress| progress.earlier(scan.grid()).0);
                        seconds += scan.seconds() * (1.0 - first as f64 / scan.pieces() as f64);
                        scans.push((number, scan, first));
                    }
                    Err(refused) => self.refused.push_back((number, refused)),
                }
            }
            let chunks = reader.size().map_or(1.0, |whole| whole as f64 / size.max(1) as f64);
            self.has_warned = self.has_warned || warn_if_long(self.pipeline, seconds * chunks, Some(&self.file));
            let (steps, mut last) = (FINE_STEPS * size / scans.len().max(1) as u64, None);
            sweep(self.pipeline, scans.into_iter(), seconds, |swept| {
                let line = batch.get(swept.number).expect("it is a record of the batch").line();
                self.take(line, last.replace(swept.number) != Some(swept.number), steps, &swept)
            })?;
            self.refuse_before(usize::MAX)?;
            self.totals.records += batch.len() as u64;
        }
        Ok(())
    }

    /// The scan of a record's solution, or its refusal, of which the observer has then heard.
    fn scan_of(&self, answer: &Answer<'_>) -> Result<Result<Scan, Found<Puzzle>>, Error> {
        let scan = match (answer.solution(), answer.record.to_puzzle()) {
            (Some(solution), Ok(puzzle)) => {
                let grid = Puzzle::new(puzzle.shape().clone(), solution.to_vec())?.with_symbols(*puzzle.symbols())?;
                let refused = |error| Found::refused(&self.file, answer.record.line(), Status::Invalid, error);
                Scan::new(grid, self.clues).map_err(refused)
            }
            _ => Err(refusal(&self.file, answer)?),
        };
        Ok(scan.inspect_err(|refused| name_refusals(self.pipeline, std::slice::from_ref(refused))))
    }

    /// `steps` is the progress that the whole record makes.
    fn take(&mut self, line: u64, is_first: bool, steps: u64, swept: &Swept) -> Result<(), Error> {
        let Swept { number, scan, puzzles, pieces } = swept;
        if is_first {
            self.refuse_before(*number)?;
            let earlier = self.progress.as_ref().map(|progress| progress.earlier(scan.grid()).1).unwrap_or_default();
            give(self.sink, &self.file, line, scan, earlier)?;
            self.totals.resumed += earlier.len() as u64;
        }
        if let Some(progress) = &mut self.progress {
            progress.note(scan.grid(), puzzles, pieces)?;
        }
        self.totals.found += puzzles.len() as u64;
        let steps_at = |piece: usize| steps * piece as u64 / scan.pieces() as u64;
        let before = if is_first { 0 } else { steps_at(pieces.start) };
        self.pipeline.observer().advanced(steps_at(pieces.end) - before, (pieces.end == scan.pieces()).into());
        give(self.sink, &self.file, line, scan, puzzles)
    }

    fn refuse_before(&mut self, number: usize) -> Result<(), Error> {
        while let Some((_, refused)) = self.refused.pop_front_if(|refused| refused.0 < number) {
            self.totals.refused += 1;
            (self.sink)(&self.file, vec![refused])?;
        }
        Ok(())
    }
}

fn give(sink: Sink<'_>, file: &str, line: u64, scan: &Scan, puzzles: &[Clues]) -> Result<(), Error> {
    let found = |&clues: &Clues| Found { line, value: Ok(scan.puzzle(clues)) };
    puzzles.chunks(PUZZLES_AT_ONCE).try_for_each(|puzzles| sink(file, puzzles.iter().map(found).collect()))
}
