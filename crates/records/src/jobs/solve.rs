//! The solution and the status of each record.

use crate::batches::answers::{Answer, Answers};
use crate::batches::measures::Kind;
use crate::batches::{Batch, Reader};
use crate::output::{Encoder, Format, Part, Plan, RowWriter, Sink, write_cells, write_puzzle};
use crate::pipeline::Pipeline;
use crate::report::summary::{Summary, Tally};
use crate::report::text::{printable, write_number};
use lanedoku_core::solver::check;
use lanedoku_core::{Error, ErrorKind, Grid, Limits, Outcome, Status};
use lanedoku_pictures::write_boxed;
use web_time::Instant;

/// The report's columns, after `file` and `line`.
const COLUMNS: [(&str, Kind); 9] = [
    ("puzzle", Kind::Grid),
    ("clues", Kind::Integer),
    ("status", Kind::Text),
    ("solutions", Kind::Integer),
    ("capped", Kind::Boolean),
    ("solution", Kind::Grid),
    ("guesses", Kind::Integer),
    ("nanos", Kind::Integer),
    ("detail", Kind::Text),
];

/// How [`solve`] works. The default proves whether each solution is unique.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    /// When a search stops.
    pub limits: Limits,
    /// Recheck each solution with the independent checker.
    pub verify: bool,
    /// Solve one puzzle at a time, under a clock.
    pub time_each: bool,
    /// Find the fewest and the most clues for the summaries, which takes a little time.
    pub tally_clues: bool,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { limits: Limits::UNIQUE, verify: false, time_each: false, tally_clues: false }
    }
}

#[derive(Default)]
struct Solved {
    data: Part,
    report: Part,
    tally: Tally,
    faults: Vec<Error>,
}

/// How one input's batches are solved and written.
struct Job<'a> {
    pipeline: &'a Pipeline,
    options: &'a SolveOptions,
    data: Encoder,
    report: Option<Encoder>,
}

/// Solves each record, and returns a summary for each input. A table gets the report's columns, and so does `report`.
/// An array gets the solutions. The other formats are [`Format::Line`], `Golf`, `Tdoku` and `Grid`.
///
/// ```
/// use lanedoku::output::{Format, Sink};
/// use lanedoku::{Pipeline, input::Reader, jobs};
///
/// let input = Reader::from_stream("example", &b"1.....2..3.....4\n"[..], &Default::default());
/// let mut out = Vec::new();
/// let mut sink = Sink::new(Format::Line, &mut out);
/// jobs::solve(&Pipeline::new(None)?, [input], &Default::default(), &mut sink, None)?;
/// sink.finish()?;
/// assert_eq!(out, b"1243342143122134\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &SolveOptions,
    sink: &mut Sink<'_>,
    mut report: Option<&mut Sink<'_>>,
) -> Result<Vec<Summary>, Error> {
    let (plan, mut summaries) = (Plan::placed(&COLUMNS).with_array("solution"), Vec::new());
    for reader in inputs {
        let (start, mut reader, mut tally) = (Instant::now(), reader?, Tally::default());
        reader.drop_fields();
        let (file, data) = (reader.name().to_owned(), sink.begin(&mut reader, &plan)?);
        let job = Job {
            pipeline,
            options,
            data,
            report: report.as_mut().map(|to| to.begin(&mut reader, &plan)).transpose()?,
        };
        pipeline.run(
            &mut reader,
            || Answers::new(pipeline.solver()),
            |answers, batch| job.solve(answers, batch),
            |solved| {
                let solved = solved?;
                solved.faults.into_iter().for_each(|fault| pipeline.observer().fault(&fault.in_file(&file)));
                tally.add(&solved.tally);
                report.as_mut().map_or(Ok(()), |report| report.put(solved.report))?;
                sink.put(solved.data)
            },
        )?;
        summaries.push(pipeline.summary(&file, tally, start.elapsed()));
    }
    Ok(summaries)
}

impl Job<'_> {
    fn solve(&self, answers: &mut Answers, batch: &Batch) -> Result<Solved, Error> {
        let (mut solved, options) = (Solved::default(), self.options);
        solved.tally.solve_time = match options.time_each {
            true => answers.solve_timing_each(batch, options.limits),
            false => answers.solve(batch, options.limits),
        };
        let mut rows = self.data.rows(batch.len());
        // Easy puzzles are solved so quickly that the general loop would take a sixth of the time.
        if let Some(outcomes) = answers.of_grids(batch).filter(|_| self.wants_only_solutions())
            && let Some(data) = self.only_solutions(outcomes, &mut rows)
        {
            outcomes.iter().for_each(|outcome| solved.tally.count_outcome(outcome));
            return Ok(Solved { data, ..solved });
        }
        let mut report = self.report.as_ref().map(|report| report.rows(batch.len()));
        for answer in answers.of(batch) {
            if options.verify {
                verify(&answer).map_err(|error| error.in_file(self.data.file()))?;
            }
            solved.tally.count(&answer);
            self.write(&answer, &mut rows);
            report.iter_mut().for_each(|report| self.write(&answer, report));
            solved.faults.extend(answer.undecided());
        }
        (solved.data, solved.report) = (rows.take()?, report.as_mut().map_or(Ok(Part::default()), RowWriter::take)?);
        solved.data.name_gaps(batch, &mut solved.faults);
        Ok(solved)
    }

    /// Whether nothing else is asked for, and no record can be undecided.
    fn wants_only_solutions(&self) -> bool {
        let SolveOptions { limits, verify, time_each, tally_clues } = self.options;
        self.report.is_none() && !verify && !time_each && !tally_clues && limits.max_guesses == u64::MAX
    }

    fn only_solutions(&self, outcomes: &[Outcome], rows: &mut RowWriter<'_>) -> Option<Part> {
        if rows.own_format() != Some(Format::Line) {
            return self.data.grids(outcomes.iter().map(Outcome::solution));
        }
        let out = rows.plain_text();
        for outcome in outcomes {
            match outcome.solution() {
                Some(cells) => out.extend_from_slice(&solution_line(cells)),
                None => out.extend(outcome.status.name().bytes().chain(*b"\n")),
            }
        }
        rows.take().ok()
    }

    #[inline]
    fn write(&self, answer: &Answer<'_>, rows: &mut RowWriter<'_>) {
        let (record, outcome) = (answer.record, &answer.outcome);
        match rows.own_format() {
            None => {
                let searched = outcome.status != Status::Invalid;
                rows.place(record.line()).puzzle_of(record).number(answer.clues().map(|clues| clues as u64));
                rows.word(Some(outcome.status.name())).number(searched.then_some(outcome.count));
                rows.flag(searched.then_some(outcome.capped)).grid(answer.solution(), record.symbols());
                rows.number(searched.then_some(outcome.guesses)).number(answer.nanos);
                rows.text(self.detail(answer).as_deref()).end();
            }
            Some(Format::Grid) => rows.text_row(|out| self.write_grid(answer, out)),
            Some(format) => rows.text_row(|out| write_line(format, answer, out)),
        }
    }

    #[inline]
    fn detail(&self, answer: &Answer<'_>) -> Option<String> {
        answer.problem().map(|problem| problem.advised_reason(|remedy| self.pipeline.observer().spell(remedy)))
    }

    fn write_grid(&self, answer: &Answer<'_>, out: &mut Vec<u8>) {
        let detail = self.detail(answer).map(|detail| format!(" ({})", printable(&detail))).unwrap_or_default();
        out.extend(format!("# {}:{}: {}{detail}\n", self.data.file(), answer.record.line(), answer.status()).bytes());
        if let Ok(puzzle) = answer.record.to_puzzle() {
            write_boxed(&puzzle, answer.solution(), self.data.colour, out);
        }
    }
}

#[inline]
fn write_line(format: Format, answer: &Answer<'_>, out: &mut Vec<u8>) {
    if format == Format::Golf {
        write_puzzle(answer.record, b'0', out);
        out.push(b',');
    } else if format == Format::Tdoku {
        write_puzzle(answer.record, b'.', out);
        out.push(b':');
        write_number(answer.outcome.count, out);
        out.push(b':');
    }
    match answer.solution() {
        Some(cells) => write_cells(cells, answer.record.symbols(), out),
        None => out.extend_from_slice(answer.status().name().as_bytes()),
    }
}

/// Of fixed length, so that it takes five vector steps and no loop.
#[inline(always)]
fn solution_line(cells: &Grid) -> [u8; 82] {
    let mut line = [b'\n'; 82];
    for (to, from) in line.as_chunks_mut::<16>().0.iter_mut().zip(cells.as_chunks::<16>().0) {
        *to = from.map(|digit| digit | b'0');
    }
    line[80] = cells[80] | b'0';
    line
}

fn verify(answer: &Answer<'_>) -> Result<(), Error> {
    let (Ok(puzzle), Some(cells)) = (answer.record.to_puzzle(), answer.outcome.first_solution()) else { return Ok(()) };
    check(&puzzle, cells).map_err(|fault| {
        let reason = format!("the solver's grid is wrong ({fault}); this is a bug in lanedoku");
        Error::new(ErrorKind::Unsupported, reason).at_line(answer.record.line())
    })
}
