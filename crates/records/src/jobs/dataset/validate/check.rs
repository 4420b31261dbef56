//! The checks of a validation.

use std::{fmt, ops::RangeInclusive};

/// One thing that [`validate`](fn@super::validate) checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// The record is a puzzle.
    Readable,
    /// It has exactly one solution.
    Unique,
    /// The solution stored beside it solves it, and it has one if other records do.
    StoredSolution,
    /// The number of solutions stored beside it is right.
    StoredCount,
    /// A file's count line gives its number of records.
    CountLine,
    /// It has the stated number of clues.
    Clues,
    /// It needs every clue.
    Minimal,
    /// No earlier record is equivalent to it.
    Distinct,
    /// A record of a file to compare against is a puzzle.
    Reference,
    /// Neither it nor its solution is equivalent to one in a file to compare against.
    Against,
    /// No solution grid of the list holds a class with as many clues that the list lacks.
    Complete,
}

impl Check {
    /// Every check, in the order of reports.
    pub const ALL: &[Check] = &[
        Self::Readable,
        Self::Unique,
        Self::StoredSolution,
        Self::StoredCount,
        Self::CountLine,
        Self::Clues,
        Self::Minimal,
        Self::Distinct,
        Self::Reference,
        Self::Against,
        Self::Complete,
    ];

    /// The word used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Readable => "readable",
            Self::Unique => "unique",
            Self::StoredSolution => "stored_solution",
            Self::StoredCount => "stored_count",
            Self::CountLine => "count_line",
            Self::Clues => "clues",
            Self::Minimal => "minimal",
            Self::Distinct => "distinct",
            Self::Reference => "reference",
            Self::Against => "against",
            Self::Complete => "complete",
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which checks to add to those that always run.
#[derive(Clone, Debug, Default)]
pub struct ValidateOptions {
    /// Require a number of clues in this range. With pencilmarks, a clue is a candidate that is ruled out.
    pub clues: Option<RangeInclusive<usize>>,
    /// Require that each puzzle needs all its clues.
    pub minimal: bool,
    /// Require that no two records are equivalent, and count their solution grids.
    pub distinct: bool,
    /// Require that the list has every class with as many clues in each of its solution grids. It [scans](crate::jobs::hunt::scan)
    /// them all, which takes seconds for each grid at 17 clues, and far longer at more.
    pub complete: bool,
    /// Only report what the files to compare against share with the inputs, and fail no record for it.
    pub compare_only: bool,
    /// Fail a check as undecided rather than guess more often than this in one search.
    pub max_guesses: Option<u64>,
}

/// Such as "17", "22 to 24" or "at least 27".
pub(super) fn range_in_words(range: &RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, usize::MAX) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}
