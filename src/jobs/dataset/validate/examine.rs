//! The checks that need only the record itself. They run on the worker threads.

use super::chains::Chains;
use super::minimal::{Trial, hold_trials};
use super::{Check, ValidateOptions};
use crate::batches::answers::{Answer, Answers};
use crate::engines::solver::{Solver, check};
use crate::engines::symmetry::{Canonizer, Class};
use crate::formats::input::{Content, Records};
use crate::formats::report::rows::{Syntax, Table};
use crate::formats::report::text::{counted, grouped};
use crate::jobs::dataset::{DatasetError, classes::grid_of};
use crate::values::{Limits, Puzzle, Status};
use std::num::NonZeroU64;

/// The columns of the report that are known without the other records.
pub(super) const OWN_COLUMNS: [&str; 5] = ["file", "line", "puzzle", "clues", "status"];

/// What was found of one record.
#[derive(Default)]
pub(super) struct Finding {
    pub line: u64,
    pub clues: Option<usize>,
    /// A bit for each check that ran.
    ran: u16,
    pub failures: Vec<(Check, String)>,
    /// Kept if a check has failed or may yet fail.
    pub puzzle: Option<Puzzle>,
    /// The cells that a failure is about.
    pub blamed: Vec<usize>,
    pub class: Option<Class>,
    pub solution_class: Option<Class>,
}

impl Finding {
    pub fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn judge(&mut self, check: Check, failure: Option<String>) {
        self.ran |= 1 << check as u16;
        self.failures.extend(failure.map(|reason| (check, reason)));
    }

    pub fn ran(&self, check: Check) -> bool {
        self.ran >> check as u16 & 1 == 1
    }
}

pub(super) struct Examined {
    pub findings: Vec<Finding>,
    /// A line of [`OWN_COLUMNS`] for each record, if a report is wanted.
    pub rows: Vec<u8>,
}

/// What is asked of the records of one input.
pub(super) struct Task<'a> {
    pub file: &'a str,
    pub options: &'a ValidateOptions,
    /// The job that needs each record's class, if any does.
    pub classes_for: Option<&'static str>,
    pub report: bool,
}

impl Task<'_> {
    fn max_guesses(&self) -> u64 {
        self.options.max_guesses.unwrap_or(u64::MAX)
    }
}

/// One worker's tools.
pub(super) struct Examiner {
    answers: Answers,
    recounter: Solver,
    canonizer: Canonizer,
    chains: Chains,
}

impl Examiner {
    pub fn new(solver: impl Fn() -> Solver) -> Self {
        let answers = Answers::new(solver());
        Self { answers, recounter: solver(), canonizer: Canonizer::new(), chains: Chains::new() }
    }

    pub fn examine(&mut self, records: &Records, task: &Task<'_>) -> Result<Examined, DatasetError> {
        let mut findings = Vec::with_capacity(records.len());
        // Classes come first, so that an unsuitable file is refused before any long search.
        for record in records.iter() {
            let grid = task.classes_for.map_or(Ok(None), |job| grid_of(record, task.file, job))?;
            let class = grid.map(|grid| Class::from(&self.canonizer.canon(grid)));
            findings.push(Finding { class, ..Finding::at(record.line()) });
        }
        self.answers.solve(records, Limits::UNIQUE.with_max_guesses(task.max_guesses()));
        let (table, mut rows, mut trials) = (Table::new(Syntax::Csv, &OWN_COLUMNS, task.file), Vec::new(), Vec::new());
        for (number, (answer, finding)) in self.answers.of(records).zip(&mut findings).enumerate() {
            judge_answer(&answer, finding, task, &mut self.recounter);
            if task.options.distinct || !finding.failures.is_empty() {
                finding.puzzle = answer.record.to_puzzle().ok();
            }
            if let Some(solution) = answer.solution() {
                let grid = solution.try_into().ok().filter(|_| task.options.distinct);
                finding.solution_class = grid.map(|grid| Class::from(&self.canonizer.canon(grid)));
                let puzzle = task.options.minimal.then(|| answer.record.to_puzzle().ok()).flatten();
                trials.extend(puzzle.map(|puzzle| Trial::new(number, puzzle, solution, &mut self.chains)));
            }
            if task.report {
                let row = table.row(answer.record, &mut rows).puzzle(answer.record, b'.');
                row.number(finding.clues.map(|clues| clues as u64)).text(Some(answer.outcome.status.name())).end();
            }
        }
        hold_trials(&mut self.answers.solver, &mut trials, task.max_guesses());
        trials.into_iter().for_each(|trial| judge_trial(&mut findings[trial.number], trial));
        Ok(Examined { findings, rows })
    }
}

fn judge_answer(answer: &Answer<'_>, finding: &mut Finding, task: &Task<'_>, recounter: &mut Solver) {
    finding.clues = answer.clues();
    let Some(clues) = finding.clues else { return finding.judge(Check::Readable, answer.detail()) };
    finding.judge(Check::Readable, None);
    let failure = match answer.outcome.status {
        Status::Unique => None,
        Status::Multiple => Some("has more than one solution".into()),
        Status::Unsolvable => {
            Some(format!("has no solution{}", answer.detail().map(|clash| format!(": {clash}")).unwrap_or_default()))
        }
        _ => answer.detail(),
    };
    finding.judge(Check::Unique, failure);
    // Looking for other fields costs more than solving, and the commonest record has no room for any.
    let is_bare = matches!(answer.record.content(), Content::Grid(grid) if answer.record.text().len() == grid.len());
    if !is_bare && let Some(stored) = answer.record.stored_solution() {
        finding.judge(Check::StoredSolution, wrong_solution(answer, &stored));
    }
    if !is_bare && let Some(stored) = answer.record.stored_count() {
        finding.judge(Check::StoredCount, wrong_count(answer, stored, task, recounter));
    }
    if let Some(wanted) = task.options.clues {
        let failure = (clues != wanted).then(|| format!("has {}, not {wanted}", counted(clues as u64, "clue")));
        finding.judge(Check::Clues, failure);
    }
}

fn wrong_solution(answer: &Answer<'_>, stored: &[u8]) -> Option<String> {
    if answer.solution() == Some(stored) {
        return None;
    }
    let fault = check(&answer.record.to_puzzle().ok()?, stored).err()?;
    Some(format!("the stored solution is wrong: {fault}"))
}

fn wrong_count(answer: &Answer<'_>, stored: u64, task: &Task<'_>, recounter: &mut Solver) -> Option<String> {
    let mut outcome = answer.outcome.with_cells(());
    if outcome.capped && stored >= outcome.count {
        let limits = Limits::up_to(NonZeroU64::MIN.saturating_add(stored)).with_max_guesses(task.max_guesses());
        outcome = recounter.solve(&answer.record.to_puzzle().ok()?, limits).with_cells(());
    }
    let truth = match outcome.status {
        Status::Undecided if outcome.count <= stored => "the guesses ran out before it was checked".into(),
        _ if outcome.count == stored => return None,
        status if outcome.capped || status == Status::Undecided => "the puzzle has more solutions".into(),
        _ => format!("the puzzle has {}", counted(outcome.count, "solution")),
    };
    Some(format!("the stored count is {}, but {truth}", grouped(stored)))
}

fn judge_trial(finding: &mut Finding, trial: Trial) {
    let Some((doubt, undecided)) = trial.culprit else { return finding.judge(Check::Minimal, None) };
    let reason = match undecided {
        true => format!("undecided whether {} is needed; raise --max-guesses", trial.describe(doubt)),
        false => format!("{} is redundant", trial.describe(doubt)),
    };
    finding.judge(Check::Minimal, Some(reason));
    finding.blamed.push(doubt.cell);
    finding.puzzle = Some(trial.puzzle);
}
