//! The checks that need only the record itself. They run on the worker threads.

use super::check::{Check, ValidateOptions, range_in_words};
use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Content, Record};
use crate::jobs::dataset::classes::{class_of, solution_form};
use crate::jobs::dataset::further::further_puzzles;
use crate::jobs::dataset::stored::stored_form;
use crate::report::text::{counted, grouped};
use lanedoku_core::hunt::{Minimality, Verdict};
use lanedoku_core::solver::{Solver, check};
use lanedoku_core::symmetry::{AnyClass, Canonizer};
use lanedoku_core::{Error, ErrorKind, Grid, Limits, Puzzle, Remedy, Shape, Status, Stop};
use std::num::NonZeroU64;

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
    pub class: Option<AnyClass>,
    pub solution_class: Option<AnyClass>,
    /// That of its stored solution, unless that is its only one.
    pub stored_class: Option<AnyClass>,
    /// It has a solution, and a field for one that is empty.
    pub lacks_solution: bool,
    pub status: Option<Status>,
    /// Its cells and its solution, if the list must be complete.
    pub solved: Option<Box<[Grid; 2]>>,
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
    /// Those of the puzzles that stand beside the records' own.
    pub further: Vec<Finding>,
    /// The records themselves, if a report is wanted.
    pub records: Batch,
}

/// What is asked of the records of one input.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub file: &'a str,
    pub options: &'a ValidateOptions,
    /// The job that needs each record's class, if any does.
    pub classes_for: Option<&'static str>,
    pub compares: bool,
    /// Whether every puzzle that a record holds counts, as in the files that nothing may leak from.
    pub seeks_further: bool,
    pub report: bool,
    pub is_text: bool,
    pub stop: &'a Stop,
    pub spell: &'a (dyn Fn(&Remedy) -> Option<String> + Sync),
}

impl Task<'_> {
    fn max_guesses(&self) -> u64 {
        self.options.max_guesses.unwrap_or(u64::MAX)
    }

    fn detail(&self, answer: &Answer<'_>) -> Option<String> {
        answer.flaw().map(|problem| problem.advised_reason(self.spell))
    }
}

/// One worker's tools.
pub(super) struct Examiner {
    answers: Answers,
    recounter: Solver,
    canonizer: Canonizer,
    minimality: Minimality,
}

impl Examiner {
    pub fn new(solver: impl Fn() -> Solver) -> Self {
        let answers = Answers::new(solver());
        Self { answers, recounter: solver(), canonizer: Canonizer::new(), minimality: Minimality::default() }
    }

    pub fn examine(&mut self, records: &Batch, task: &Task<'_>) -> Result<Examined, Error> {
        let mut findings = Vec::with_capacity(records.len());
        // Classes come first, so that an unsuitable file is refused before any long search.
        for record in records.iter() {
            let class_for = |job| class_of(record, task.file, job, &mut self.canonizer, task.stop);
            let class = task.classes_for.map_or(Ok(None), class_for)?;
            findings.push(Finding { class, ..Finding::at(record.line()) });
        }
        self.answers.solve(records, Limits::UNIQUE.with_max_guesses(task.max_guesses()));
        let (may_store, mut tried) = (records.solution_fields().is_some(), Vec::new());
        for (number, (answer, finding)) in self.answers.of(records).zip(&mut findings).enumerate() {
            judge_answer(&answer, finding, task, &mut self.recounter);
            finding.lacks_solution = may_store && answer.solution().is_some() && !finding.ran(Check::StoredSolution);
            if task.compares && may_store {
                finding.stored_class = stored_form(&answer, &mut self.canonizer, task.stop)?.map(|it| it.class());
            }
            if task.classes_for.is_some() || finding.lacks_solution || !finding.failures.is_empty() {
                finding.puzzle = answer.record.to_puzzle().ok();
            }
            if let Some(solution) = answer.solution() {
                if task.options.complete {
                    let refusal = || {
                        Error::new(
                            ErrorKind::Unsupported,
                            "only a list of plain 9x9 puzzles can be checked for completeness",
                        )
                    };
                    let both = answer.record.grid().zip(solution.try_into().ok());
                    let (&grid, solution) = both.ok_or_else(|| refusal().in_file(task.file).at_line(finding.line))?;
                    finding.solved = Some([grid, solution].into());
                }
                if task.classes_for.is_some() {
                    finding.solution_class =
                        solution_form(&answer, &mut self.canonizer, task.stop)?.map(|it| it.class());
                }
                match answer.record.content() {
                    _ if !task.options.minimal => {}
                    Content::Grid(grid) => self.minimality.add_givens(&Shape::CLASSIC, grid, solution),
                    Content::Puzzle(puzzle) => self.minimality.add(puzzle, solution),
                    Content::Invalid(_) => {}
                }
                tried.extend(task.options.minimal.then_some(number));
            }
        }
        let verdicts = self.minimality.judge(&mut self.answers.solver, task.max_guesses());
        for (number, verdict) in tried.into_iter().zip(verdicts) {
            judge_minimality(verdict, records.get(number).expect("it was tried"), &mut findings[number], task);
        }
        let mut reported = Batch::default();
        reported.pick(records, (0..records.len()).take_while(|_| task.report));
        let further = match task.seeks_further {
            true => self.examine(&further_puzzles(records), &Task { seeks_further: false, ..*task })?.findings,
            false => Vec::new(),
        };
        Ok(Examined { findings, further, records: reported })
    }
}

fn judge_answer(answer: &Answer<'_>, finding: &mut Finding, task: &Task<'_>, recounter: &mut Solver) {
    (finding.clues, finding.status) = (answer.clues(), Some(answer.status()));
    let Some(clues) = finding.clues else { return finding.judge(Check::Readable, task.detail(answer)) };
    finding.judge(Check::Readable, None);
    finding.judge(Check::Unique, task.detail(answer));
    // Looking for other fields costs more than solving, and the commonest record has no room for any.
    let is_bare = matches!(answer.record.content(), Content::Grid(grid) if answer.record.text().len() == grid.len())
        && task.is_text;
    if !is_bare && let Some(stored) = answer.record.stored_solution() {
        finding.judge(Check::StoredSolution, wrong_solution(answer, &stored));
    }
    if !is_bare && let Some(stored) = answer.record.stored_count() {
        finding.judge(Check::StoredCount, wrong_count(answer, stored, task, recounter));
    }
    if let Some(wanted) = &task.options.clues {
        let describe = || format!("has {}, not {}", counted(clues as u64, "clue"), range_in_words(wanted));
        let failure = (!wanted.contains(&clues)).then(describe);
        finding.judge(Check::Clues, failure);
    }
}

fn wrong_solution(answer: &Answer<'_>, stored: &[u8]) -> Option<String> {
    if answer.solution() == Some(stored) {
        return None;
    } else if stored.iter().all(|&digit| digit == 0) {
        return Some("the stored solution is wrong: it is no grid of the puzzle's size".into());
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

fn judge_minimality(verdict: Verdict, record: Record<'_>, finding: &mut Finding, task: &Task<'_>) {
    let (Verdict::Spare(clue) | Verdict::Undecided(clue)) = verdict else { return finding.judge(Check::Minimal, None) };
    let puzzle = record.to_puzzle().expect("it is unique");
    let reason = match verdict {
        Verdict::Spare(_) => format!("{} is redundant", clue.describe(&puzzle)),
        _ => Error::new(ErrorKind::Limit, format!("undecided whether {} is needed", clue.describe(&puzzle)))
            .with_remedy(Remedy::new("raise {}", "max_guesses"))
            .advised(task.spell),
    };
    finding.judge(Check::Minimal, Some(reason));
    finding.blamed.push(clue.cell);
    finding.puzzle = Some(puzzle);
}
