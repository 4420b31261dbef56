//! What is asked of a search, and what it finds.

use super::Grid;
use std::{fmt, num::NonZeroU64};

/// When a search stops.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// let limits = lanedoku::Limits::UNIQUE.with_max_guesses(1_000);
/// assert_eq!(limits.solutions(), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub max_solutions: u64,
    pub max_guesses: u64,
}

impl Limits {
    /// Stop at the first solution.
    pub const FIRST: Limits = Limits { max_solutions: 1, max_guesses: u64::MAX };
    /// Stop at the second solution, which is enough to tell whether the first is unique.
    pub const UNIQUE: Limits = Limits { max_solutions: 2, max_guesses: u64::MAX };
    /// Count every solution.
    pub const ALL: Limits = Limits { max_solutions: u64::MAX, max_guesses: u64::MAX };

    /// Count up to this many solutions.
    pub const fn up_to(solutions: NonZeroU64) -> Self {
        Self { max_solutions: solutions.get(), max_guesses: u64::MAX }
    }

    /// Give a puzzle up as [`Status::Undecided`] rather than guess more often than this.
    pub const fn with_max_guesses(self, guesses: u64) -> Self {
        Self { max_guesses: guesses, ..self }
    }

    /// The limit on solutions, if there is one.
    pub fn solutions(&self) -> Option<u64> {
        (self.max_solutions != u64::MAX).then_some(self.max_solutions)
    }
}

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Exactly one solution, proved.
    Unique,
    /// Two or more solutions.
    Multiple,
    /// One solution was found, and no second was sought.
    Solved,
    /// No solution.
    Unsolvable,
    /// Not readable as a puzzle.
    Invalid,
    /// The guess budget ran out, or the search was stopped.
    Undecided,
}

impl Status {
    pub const ALL: [Status; 6] =
        [Self::Unique, Self::Multiple, Self::Solved, Self::Unsolvable, Self::Invalid, Self::Undecided];

    /// The lower-case word used in reports.
    pub fn name(self) -> &'static str {
        ["unique", "multiple", "solved", "unsolvable", "invalid", "undecided"][self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The result of one search. `Cells` is a [`Grid`] on the 9x9 fast path, and `Vec<u8>` for any shape.
#[derive(Clone, Copy, Debug)]
pub struct Outcome<Cells = Grid> {
    pub count: u64,
    pub guesses: u64,
    /// Meaningful only when `count > 0`.
    pub cells: Cells,
    pub status: Status,
    pub capped: bool,
}

impl<Cells> Outcome<Cells> {
    pub fn undecided(cells: Cells) -> Self {
        Self { count: 0, guesses: 0, cells, status: Status::Undecided, capped: false }
    }

    /// Sets the status once the search has run out of nodes or reached its limit on solutions.
    #[inline]
    pub(crate) fn conclude(&mut self, limits: Limits) {
        self.capped = self.count >= limits.max_solutions;
        self.status = match self.count {
            0 => Status::Unsolvable,
            1 if self.capped => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
    }

    pub fn with_cells<Other>(&self, cells: Other) -> Outcome<Other> {
        Outcome { count: self.count, guesses: self.guesses, cells, status: self.status, capped: self.capped }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The number of solutions found. It is a lower bound if the search was capped or undecided.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether counting stopped at the limit.
    pub fn capped(&self) -> bool {
        self.capped
    }

    /// How often the search branched.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// The solution, if it counts as an answer: it is unique, or no second was sought.
    #[inline]
    pub fn solution(&self) -> Option<&Cells> {
        matches!(self.status, Status::Unique | Status::Solved).then_some(&self.cells)
    }

    /// The first solution found, even if it is one of several.
    pub fn first_solution(&self) -> Option<&Cells> {
        (self.count > 0).then_some(&self.cells)
    }
}

impl Default for Outcome {
    /// A slot for a solver to fill.
    fn default() -> Self {
        Self::undecided([0; 81])
    }
}
