//! Divides records into parts that share no class.

mod census;
mod dealer;
mod fit;
mod portion;
mod ties;

pub use portion::Portion;

use super::classes::{form_of, require_form, solution_form};
use super::stored::stored_form;
use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Reader, Record};
use crate::output::{Plan, Sink};
use crate::pipeline::Pipeline;
use dealer::{Dealer, Hand, encode_parts};
use lanedoku_core::random::Random;
use lanedoku_core::symmetry::Canonizer;
use lanedoku_core::{Error, Limits, Stop};
use portion::Portions;
use std::str::FromStr;
use ties::Draws;

/// What may not lie in two parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SplitBy {
    /// A class of puzzles, or of solution grids: unique solutions, and stored ones.
    #[default]
    Solution,
    /// A class of puzzles.
    Class,
    /// One puzzle. It is for sizes that have too few classes to divide.
    Puzzle,
}

impl SplitBy {
    /// The names that [`FromStr`] takes.
    pub const NAMES: [&str; 3] = ["solution", "class", "puzzle"];
}

impl FromStr for SplitBy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().position(|known| *known == name);
        let refusal = || Error::bad_argument(format!("cannot split by {name:?}; split by solution, class or puzzle"));
        found.map(|index| [Self::Solution, Self::Class, Self::Puzzle][index]).ok_or_else(refusal)
    }
}

/// How [`split`] divides.
#[derive(Clone, Debug, Default)]
pub struct SplitOptions {
    /// Each part's name and size. Together they take every record.
    pub parts: Vec<(String, Portion)>,
    /// What may not lie in two parts.
    pub by: SplitBy,
    /// Decides where each class goes.
    pub seed: u64,
    /// The input is only a shard of the records, so whatever needs them all is refused.
    pub is_shard: bool,
}

/// Writes each record to one of `sinks`, so that no class lies in two, and returns how many each got. An invalid record
/// goes by its text. The observer is warned of a part that is far from its portion.
///
/// With shares, a class's part is drawn from its canonical form and the seed, and the records stream. They are held in
/// memory if a part is a count, and from the first record whose stored solution is not its only one.
///
/// ```
/// use lanedoku::dataset::{Portion, SplitOptions, split};
/// use lanedoku::{Pipeline, input::Reader, output::Sink};
///
/// let mut options = SplitOptions::default();
/// options.parts = vec![("train".into(), Portion::Rest), ("test".into(), Portion::Count(1))];
/// let (mut train, mut test) = (Vec::new(), Vec::new());
/// let mut sinks = [Sink::as_written(&mut train), Sink::as_written(&mut test)];
/// let text = ["1", "12", "123"].map(|start| format!("{start:.<81}\n")).concat();
/// let input = Reader::from_stream("example", std::io::Cursor::new(text), &Default::default());
/// assert_eq!(split(&Pipeline::new(None)?, [input], &options, &mut sinks)?, [2, 1]);
/// sinks.into_iter().try_for_each(Sink::finish)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn split(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &SplitOptions,
    sinks: &mut [Sink<'_>],
) -> Result<Vec<u64>, Error> {
    let portions = Portions::new(&options.parts, sinks.len())?;
    let (bounds, mut dealer) = (portions.bounds(), Dealer::new(&portions, options, sinks)?);
    for reader in inputs {
        let mut reader = reader?;
        let (file, encoders) = (reader.name().to_owned(), dealer.begin(&mut reader, &Plan::default())?);
        let job = Job { options, file: &file, stop: pipeline.stop() };
        let work = |tools: &mut _, batch: &Batch| {
            let (draws, mut records) = (job.draws(tools, batch)?, Batch::default());
            records.cut_from(batch, 0..batch.len());
            let is_settled = !portions.has_counts() && draws.iter().all(|draws| draws.stored.is_none());
            let places = draws.iter().map(|draws| dealer::part_of(&bounds, draws.own));
            let parts = is_settled.then(|| encode_parts(batch, places, &encoders)).transpose()?;
            Ok::<_, Error>(Hand { records, draws, parts })
        };
        let tools = || (Answers::new(pipeline.solver()), Canonizer::new());
        pipeline.run(&mut reader, tools, work, |hand| dealer.take(hand?))?;
    }
    let (sizes, census) = dealer.finish()?;
    if let Some(warning) = census.imbalance(&sizes, &portions, options).filter(|_| !options.is_shard) {
        pipeline.observer().warning(&warning);
    }
    Ok(sizes)
}

struct Job<'a> {
    options: &'a SplitOptions,
    file: &'a str,
    stop: &'a Stop,
}

impl Job<'_> {
    fn draws(&self, (answers, canonizer): &mut (Answers, Canonizer), batch: &Batch) -> Result<Vec<Draws>, Error> {
        if self.options.by != SplitBy::Solution {
            return batch.iter().map(|record| self.of_puzzle(record, canonizer)).collect();
        }
        batch.iter().try_for_each(|record| require_form(record, self.file, "split"))?;
        answers.solve(batch, Limits::UNIQUE);
        let may_store = batch.solution_fields().is_some();
        answers.of(batch).map(|answer| self.of_answer(&answer, may_store, canonizer)).collect()
    }

    fn of_answer(&self, answer: &Answer<'_>, may_store: bool, canonizer: &mut Canonizer) -> Result<Draws, Error> {
        let draws = match solution_form(answer, canonizer, self.stop)? {
            Some(form) => Draws { own: self.draw(form.cells()), is_solved: true, stored: None },
            None => self.of_puzzle(answer.record, canonizer)?,
        };
        let stored = if may_store { stored_form(answer, canonizer, self.stop)? } else { None };
        Ok(Draws { stored: stored.map(|form| self.draw(form.cells())).filter(|&draw| draw != draws.own), ..draws })
    }

    fn of_puzzle(&self, record: Record<'_>, canonizer: &mut Canonizer) -> Result<Draws, Error> {
        let own = match self.options.by {
            SplitBy::Puzzle => record.to_puzzle().ok().map(|puzzle| self.draw(puzzle.cells())),
            _ => form_of(record, self.file, "split", canonizer, self.stop)?.map(|form| self.draw(form.cells())),
        };
        Ok(Draws { own: own.unwrap_or_else(|| self.draw(record.text())), is_solved: false, stored: None })
    }

    /// A seed keeps its split, so this must never change.
    fn draw(&self, bytes: &[u8]) -> u64 {
        Random::of_bytes(self.options.seed, [], bytes).next()
    }
}
