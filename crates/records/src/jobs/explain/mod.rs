//! The steps by which a person would solve each record.

mod narration;
mod repair;

use super::pick::Picked;
use super::tabulate::{Results, Tabulation};
use crate::batches::answers::undecided;
use crate::batches::{Batch, Reader};
use crate::output::{Format, Plan, RowWriter, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::logic::{self, Explanation, Score, Step, StepKind};
use lanedoku_core::solver::Solver;
use lanedoku_core::{Error, ErrorKind, Puzzle, Status, Stop};
use lanedoku_pictures::Stepper;
use narration::Narration;
use repair::Diagnosis;
use std::io;

/// The most records that a thread takes at once, when one can take long.
const SLOW_RECORDS: usize = 2;
/// One record's steps are written whenever this much is held.
const HELD_BYTES: usize = 1 << 20;

/// Which steps [`explain`] gives.
#[derive(Clone, Debug, Default)]
pub struct ExplainOptions {
    /// Use the techniques that rate up to this, and not up to the [default](Explanation::with_cap).
    pub max: Option<Score>,
    /// Give one hint: the steps up to the next filled cell.
    pub next: bool,
    /// Give only the steps that lead to the solution.
    pub path: bool,
    /// Instead of steps, list each change to one clue that leaves exactly one solution.
    pub repair: bool,
    /// Conclude with `undecided` rather than guess more often than this.
    pub max_guesses: Option<u64>,
}

/// What [`explain`] did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Explained {
    /// The records read.
    pub records: u64,
    /// Whether any of them needed a guess.
    pub has_guessed: bool,
}

impl ExplainOptions {
    /// The explanation of one puzzle that these options ask for.
    pub fn explanation(&self, puzzle: &Puzzle, stop: &Stop) -> Explanation {
        let explanation =
            self.max.into_iter().fold(logic::explain(puzzle).with_stop(stop.clone()), Explanation::with_cap);
        let explanation = explanation.with_max_guesses(self.max_guesses.unwrap_or(u64::MAX));
        match (self.next, self.path) {
            (true, _) => explanation.until_next_cell(),
            (_, true) => explanation.path_only(),
            _ => explanation,
        }
    }
}

/// Explains each record, as [`Format::Text`] or in a JSON format.
pub fn explain(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &ExplainOptions,
    sink: &mut Sink<'_>,
) -> Result<Explained, Error> {
    let work = |solver: &mut Solver, batch: &Batch, results: &mut Results<'_, bool>| {
        for record in batch.iter() {
            let (puzzle, line) = (record.to_puzzle(), record.line());
            let mut telling = Telling::begin(
                pipeline,
                options,
                solver,
                puzzle.as_ref().map_err(|reason| *reason),
                line,
                &mut results.rows,
            );
            while let Some(step) = telling.write_step(&mut results.rows) {
                results.note |= step.kind() == StepKind::Guess;
                results.pass_on_if_large()?;
            }
            results.faults.extend(telling.fault(options));
        }
        Ok(())
    };
    let is_slow = options.repair || options.max.is_none_or(|max| max > Score::BASIC);
    let (job, mut has_guessed) =
        (Tabulation { pipeline, plan: plan(sink)?, pieces_of: is_slow.then_some(SLOW_RECORDS) }, false);
    let totals = job.run(inputs, sink, || pipeline.solver(), work, |guessed| has_guessed |= guessed)?;
    Ok(Explained { records: totals.records, has_guessed })
}

/// Explains one record to a sink of `steps`, to a `page` that steps through the grid, or to both.
pub fn explain_one(
    pipeline: &Pipeline,
    Picked { file, line, puzzle }: &Picked,
    options: &ExplainOptions,
    mut steps: Option<&mut Sink<'_>>,
    page: Option<&mut Sink<'_>>,
) -> Result<Explained, Error> {
    let encoder = match &mut steps {
        Some(sink) => sink.begin_rows(file, &plan(sink)?)?,
        None => Sink::new(Format::Text, io::sink()).begin_rows(file, &Plan::own(&[]))?,
    };
    let mut put = |part| steps.as_mut().map_or(Ok(()), |sink| sink.put(part));
    let page = page.zip(puzzle.as_ref().ok());
    let mut stepper = page.map(|(page, puzzle)| Stepper::begin(puzzle, page)).transpose()?;
    let (puzzle, mut rows, mut has_guessed) = (puzzle.as_ref().map_err(Error::reason), encoder.rows(0), false);
    let mut telling = Telling::begin(pipeline, options, &mut pipeline.solver(), puzzle, *line, &mut rows);
    while let Some(step) = telling.write_step(&mut rows) {
        has_guessed |= step.kind() == StepKind::Guess;
        stepper.as_mut().map_or(Ok(()), |stepper| stepper.add(&step))?;
        if rows.held_bytes() >= HELD_BYTES {
            put(rows.take()?)?;
        }
    }
    put(rows.take()?)?;
    stepper.map(Stepper::finish).transpose()?;
    telling.fault(options).into_iter().for_each(|fault| pipeline.observer().fault(&fault.in_file(file)));
    pipeline.stop().check().map(|()| Explained { records: 1, has_guessed })
}

/// Steps hold lists and differ in their keys, so they fit no flat table.
fn plan(sink: &Sink<'_>) -> Result<Plan, Error> {
    match sink.format() {
        Format::Text | Format::JsonLines | Format::Json => Ok(Plan::own(&[])),
        other => Err(Error::new(ErrorKind::Unsupported, format!("steps cannot be written as {other}"))),
    }
}

/// One record's explanation, as far as it has been written.
struct Telling {
    explanation: Option<Explanation>,
    line: u64,
    steps: u64,
}

impl Telling {
    fn begin(
        pipeline: &Pipeline,
        options: &ExplainOptions,
        solver: &mut Solver,
        puzzle: Result<&Puzzle, &str>,
        line: u64,
        rows: &mut RowWriter<'_>,
    ) -> Self {
        let (mut narration, mut explanation) = (Narration { rows, line }, None);
        match puzzle {
            _ if options.repair => {
                let diagnosis = Diagnosis::of(puzzle, solver);
                narration.write_whole(diagnosis.lines(), || diagnosis.fields());
            }
            Ok(puzzle) => narration.write_opening(explanation.insert(options.explanation(puzzle, pipeline.stop()))),
            Err(reason) => narration.write_invalid(reason),
        }
        Self { explanation, line, steps: 0 }
    }

    fn write_step(&mut self, rows: &mut RowWriter<'_>) -> Option<Step> {
        let explanation = self.explanation.as_mut()?;
        let step = explanation.next()?;
        self.steps += 1;
        Narration { rows, line: self.line }.write_step(explanation, self.steps, &step);
        Some(step)
    }

    fn fault(&self, options: &ExplainOptions) -> Option<Error> {
        let is_undecided = self.explanation.as_ref()?.status() == Status::Undecided;
        Some(undecided(options.max_guesses.filter(|_| is_undecided)?).at_line(self.line))
    }
}
