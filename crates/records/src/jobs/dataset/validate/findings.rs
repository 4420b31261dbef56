//! The result of a validation.

use super::check::Check;
use lanedoku_core::Puzzle;
use std::{collections::BTreeMap, ops::RangeInclusive};

/// Flaws beyond this many are only counted, unless their check has none to show yet.
const SHOWN_FLAWS: usize = 20;

/// What [`validate`](fn@super::validate) found. It prints as the verdicts, the spread of clue counts and the first flaws.
#[derive(Clone, Debug, Default)]
pub struct Validation {
    pub(super) files: Vec<(String, Tally)>,
    pub(super) total: Tally,
    /// The checks that were asked for, which get a verdict even if nothing came under them.
    pub(super) asked: Vec<Check>,
    pub(super) clues_wanted: Option<RangeInclusive<usize>>,
    /// Each input and field that holds full grids which no check looked at.
    pub(super) unchecked: Vec<(String, String)>,
    /// How the caller's users ask for the report.
    pub(super) report_setting: Option<String>,
    pub(super) flaws: Vec<Flaw>,
    pub(super) comparison: Option<Comparison>,
}

/// Counts for one input, or for all. A class or solution grid counts in the input that first has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub records: u64,
    pub faulty: u64,
    pub checked: [u64; Check::ALL.len()],
    pub failed: [u64; Check::ALL.len()],
    pub clues: BTreeMap<usize, u64>,
    pub classes: u64,
    pub solution_grids: u64,
    pub shared: u64,
}

/// The comparison with other files, and the places of the first few classes of each kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Comparison {
    pub files: Vec<String>,
    pub classes: u64,
    pub shared_solution_grids: u64,
    pub first_shared: Vec<String>,
    pub first_new: Vec<String>,
    pub first_missing: Vec<String>,
}

/// How the classes of the inputs compare with those of other files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    /// Classes that both have.
    pub shared: u64,
    /// Classes that only the inputs have.
    pub new: u64,
    /// Classes that only the other files have.
    pub missing: u64,
    /// Classes of solutions that both have, as unique or stored solutions, whether or not the puzzles are equivalent.
    pub solution_grids: u64,
}

/// A record, or a count line, that failed a check.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// The name of its input.
    pub file: String,
    /// Its first line.
    pub line: u64,
    /// Each check that it failed, with the reason.
    pub failures: Vec<(Check, String)>,
    /// Its puzzle, if it has one.
    pub puzzle: Option<Puzzle>,
    pub(super) blamed: Vec<usize>,
}

impl Validation {
    /// Whether no check failed.
    pub fn passed(&self) -> bool {
        self.total.failed.iter().all(|&failed| failed == 0)
    }

    /// The number of records, not counting those of files to compare against.
    pub fn records(&self) -> u64 {
        self.total.records
    }

    /// How many records or count lines came under a check.
    pub fn checked(&self, check: Check) -> u64 {
        self.total.checked[check as usize]
    }

    /// How many of those failed it.
    pub fn failed(&self, check: Check) -> u64 {
        self.total.failed[check as usize]
    }

    /// Each clue count that occurs, in ascending order, with its number of puzzles.
    pub fn clue_counts(&self) -> impl Iterator<Item = (usize, u64)> {
        self.total.clues.iter().map(|(&clues, &puzzles)| (clues, puzzles))
    }

    /// The number of inequivalent puzzles, if `distinct` or a comparison was asked for.
    pub fn classes(&self) -> Option<u64> {
        (self.asked.contains(&Check::Distinct) || self.comparison.is_some()).then_some(self.total.classes)
    }

    /// The number of inequivalent solutions of the unique puzzles, if `distinct` was asked for.
    pub fn solution_grids(&self) -> Option<u64> {
        self.asked.contains(&Check::Distinct).then_some(self.total.solution_grids)
    }

    /// The comparison, if there were files to compare against.
    pub fn overlap(&self) -> Option<Overlap> {
        let (shared, classes) = (self.total.shared, self.total.classes);
        self.comparison.as_ref().map(|other| Overlap {
            shared,
            new: classes - shared,
            missing: other.classes - shared,
            solution_grids: other.shared_solution_grids,
        })
    }

    /// The inputs and names of the fields that hold full grids, but were not checked as solutions.
    pub fn unchecked_fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unchecked.iter().map(|(file, field)| (file.as_str(), field.as_str()))
    }

    /// The first 20 flaws, and after them the first of each further check. The report has every record's.
    pub fn first_flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    pub(super) fn wants_flaw(&self, failures: &[(Check, String)]) -> bool {
        let is_shown = |check: Check| self.flaws.iter().flat_map(|flaw| &flaw.failures).any(|shown| shown.0 == check);
        self.flaws.len() < SHOWN_FLAWS || !failures.iter().all(|failure| is_shown(failure.0))
    }

    /// The flaws that [`Validation::first_flaws`] leaves out.
    pub(super) fn further_flaws(&self) -> u64 {
        let of_lines = [Check::CountLine, Check::Reference, Check::Complete].map(|check| self.failed(check));
        self.total.faulty + of_lines.iter().sum::<u64>() - self.flaws.len() as u64
    }
}

impl Tally {
    pub fn add(&mut self, other: &Tally) {
        self.records += other.records;
        self.faulty += other.faulty;
        for check in 0..Check::ALL.len() {
            self.checked[check] += other.checked[check];
            self.failed[check] += other.failed[check];
        }
        other.clues.iter().for_each(|(&clues, puzzles)| *self.clues.entry(clues).or_default() += puzzles);
        self.classes += other.classes;
        self.solution_grids += other.solution_grids;
        self.shared += other.shared;
    }
}
