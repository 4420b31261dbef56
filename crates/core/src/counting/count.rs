//! What is asked of a count, and what it finds.

use crate::values::{Outcome, Status};
use std::{fmt, num::NonZeroU128};

/// When a count ends. The default counts every solution.
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    /// Stop at this many solutions.
    pub limit: Option<NonZeroU128>,
    /// Give a puzzle up as [`Status::Undecided`] rather than guess more often. The count is then a plain search, since
    /// the shortcuts have no guesses to charge.
    pub max_guesses: Option<u64>,
}

impl CountOptions {
    /// Counts up to `limit` solutions.
    pub fn up_to(limit: NonZeroU128) -> Self {
        Self { limit: Some(limit), max_guesses: None }
    }

    pub(super) fn most(&self) -> u128 {
        self.limit.map_or(u128::MAX, NonZeroU128::get)
    }
}

/// The number of solutions of one puzzle. It prints as the number, with `+` if it is capped, or as `invalid` or
/// `undecided`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    solutions: u128,
    guesses: u64,
    status: Status,
    capped: bool,
}

impl Count {
    pub const INVALID: Self = Self { solutions: 0, guesses: 0, status: Status::Invalid, capped: false };

    pub(super) fn of<Cells>(outcome: &Outcome<Cells>, limit: u128) -> Self {
        let solutions = u128::from(outcome.count()).min(limit);
        Self { solutions, guesses: outcome.guesses(), status: outcome.status(), capped: outcome.capped() }
    }

    pub(super) fn unfinished(self) -> Self {
        Self { status: Status::Undecided, capped: false, ..self }
    }

    /// This count, once all its solutions are known, or at least `limit` of them.
    pub(super) fn concluded(self, solutions: u128, limit: u128) -> Self {
        let status = match solutions.min(limit) {
            0 => Status::Unsolvable,
            1 if limit == 1 => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
        Self { solutions: solutions.min(limit), status, capped: solutions >= limit, ..self }
    }

    /// The number of solutions. It is a lower bound if the count is capped or undecided.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether counting stopped at the limit, or at `u128::MAX` if there was none.
    pub fn capped(&self) -> bool {
        self.capped
    }

    /// How often the search branched before it ended, or gave way to the methods for long counts.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Appends what [`fmt::Display`] shows, without its cost.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        let text = match (self.status, u64::try_from(self.solutions)) {
            (Status::Invalid | Status::Undecided, _) => self.status.name(),
            (_, Ok(narrow)) => digits.format(narrow),
            (_, Err(_)) => digits.format(self.solutions),
        };
        out.extend_from_slice(text.as_bytes());
        out.extend(self.capped.then_some(b'+'));
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
