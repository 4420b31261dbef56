//! What the search assigns, and why.

use std::ops::Not;

/// The claim that a candidate is placed, or that it is struck out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(pub u32);

impl Literal {
    pub fn placed(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn struck(variable: usize) -> Self {
        !Self::placed(variable)
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_placed(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal holds. No clause is stored for the rules of Sudoku: the analysis reads them off the groups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// A decision, or a fact at the root.
    None,
    /// Struck out, because this variable was placed.
    Rival(u32),
    /// Placed, because the rest of this group is struck out.
    LastOf(u32),
    /// The other literals of this clause are false.
    Clause(u32),
}
