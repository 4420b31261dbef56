//! Runs a job that needs each record to have one solution.

use super::found::{Found, Totals};
use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Limits, Puzzle, Status};

/// A record with one solution.
pub(super) struct Unique {
    pub line: u64,
    pub puzzle: Puzzle,
    pub solution: Vec<u8>,
}

/// What a worker hands over.
enum Report<Value> {
    Found(Vec<Found<Value>>),
    /// The refusal of a readable record, which the observer has yet to hear of.
    Refused(Found<Value>),
    Warning(Error),
    Failed(Error),
}

/// Where a worker puts its results for one batch.
pub(super) struct Outbox<'a, Value> {
    file: &'a str,
    reports: Vec<Report<Value>>,
    send: &'a dyn Fn(Vec<Report<Value>>) -> bool,
}

impl<Value> Outbox<'_, Value> {
    /// Adds a result, and returns how many wait.
    pub fn put(&mut self, line: u64, value: Value) -> usize {
        let found = Found { line, value: Ok(value) };
        if let Some(Report::Found(waiting)) = self.reports.last_mut() {
            waiting.push(found);
            return waiting.len();
        }
        self.reports.push(Report::Found(vec![found]));
        1
    }

    pub fn refuse(&mut self, line: u64, error: Error) {
        self.reports.push(Report::Refused(Found::refused(self.file, line, Status::Invalid, error)));
    }

    /// Has the warning shown before any more work. Returns false if the run has ended.
    pub fn warn(&mut self, line: u64, warning: Error) -> bool {
        self.reports.push(Report::Warning(warning.in_file(self.file).at_line(line)));
        self.flush()
    }

    /// Waits for its turn, and delivers what it holds. Returns false if the run has ended.
    pub fn flush(&mut self) -> bool {
        (self.send)(std::mem::take(&mut self.reports))
    }

    fn refuse_answer(&mut self, answer: &Answer<'_>) {
        self.reports.push(match refusal(self.file, answer) {
            Ok(refused) if answer.record.error().is_some() => Report::Found(vec![refused]),
            Ok(refused) => Report::Refused(refused),
            Err(error) => Report::Failed(error),
        });
    }
}

/// Why a record has no one solution. It fails if the solver was stopped.
pub(super) fn refusal<Value>(file: &str, answer: &Answer<'_>) -> Result<Found<Value>, Error> {
    let error = match (answer.record.error(), answer.outcome.status, answer.problem()) {
        (Some(error), ..) => error.clone(),
        (_, Status::Multiple, _) => Error::bad_input("has more than one solution"),
        (_, Status::Unsolvable, clash) => {
            let clash = clash.map(|clash| format!(": {}", clash.reason())).unwrap_or_default();
            Error::bad_input(format!("has no solution{clash}"))
        }
        _ => return Err(lanedoku_core::hunt::stopped()),
    };
    Ok(Found::refused(file, answer.record.line(), answer.outcome.status, error))
}

/// Gives `work` each run of records that have one solution, at most `most` at a time, and refuses the others.
pub(super) fn for_unique<State, Value: Send>(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    most: usize,
    init: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Vec<Unique>, &mut Outbox<'_, Value>) -> Result<(), Error> + Sync,
    mut sink: impl FnMut(&str, Vec<Found<Value>>) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    let mut totals = Totals::default();
    for reader in inputs {
        let mut reader = reader?;
        let file = &reader.name().to_owned();
        let work = |(answers, state): &mut (Answers, State), batch: &Batch, send: &dyn Fn(_) -> bool| {
            let mut outbox = Outbox { file, reports: Vec::new(), send };
            if let Err(error) = sort_out(answers, batch, &mut outbox, |run, outbox| work(state, run, outbox)) {
                outbox.reports.push(Report::Failed(error));
            }
            outbox.reports
        };
        let mut deliver = |report| {
            let found = match report {
                Report::Found(found) => found,
                Report::Refused(found) => {
                    super::found::name_refusals(pipeline, std::slice::from_ref(&found));
                    vec![found]
                }
                Report::Warning(warning) => {
                    pipeline.observer().warning(&warning);
                    return Ok(());
                }
                Report::Failed(error) => return Err(error),
            };
            totals.count(&found);
            sink(file, found)
        };
        let init = || (Answers::new(pipeline.solver()), init());
        let deliver_all = |reports: Vec<_>| reports.into_iter().try_for_each(&mut deliver);
        let records = pipeline.stream(&mut reader, Some(most), init, work, deliver_all)?;
        totals.records += records;
    }
    Ok(totals)
}

fn sort_out<Value>(
    answers: &mut Answers,
    batch: &Batch,
    outbox: &mut Outbox<'_, Value>,
    mut work: impl FnMut(Vec<Unique>, &mut Outbox<'_, Value>) -> Result<(), Error>,
) -> Result<(), Error> {
    answers.solve(batch, Limits::UNIQUE);
    let mut run = Vec::new();
    for answer in answers.of(batch) {
        if let (Some(solution), Ok(puzzle)) = (answer.solution(), answer.record.to_puzzle()) {
            run.push(Unique { line: answer.record.line(), puzzle, solution: solution.to_vec() });
        } else {
            work(std::mem::take(&mut run), outbox)?;
            outbox.refuse_answer(&answer);
        }
    }
    work(run, outbox)
}
