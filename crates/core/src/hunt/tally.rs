//! How many solutions of a 9x9 use each candidate: none, one, or more.

use crate::values::Grid;
use std::array::from_fn;

/// A set of digits for each cell, with bit `d - 1` for digit `d`.
pub(super) type Marks = [u16; 81];
pub(super) const ALL_DIGITS: u16 = 0x1ff;
/// The mark of each digit, and none for 0.
pub(super) const DIGIT_MARKS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// The one digit of each filled cell, and nothing for a blank.
#[inline]
pub(super) fn marks_of(grid: &Grid) -> Marks {
    from_fn(|cell| DIGIT_MARKS[usize::from(grid[cell] & 15)])
}

#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// The candidates of at least one solution.
    pub once: Marks,
    /// Those of at least two.
    pub twice: Marks,
}

impl Tally {
    pub const NONE: Self = Self { once: [0; 81], twice: [0; 81] };

    /// Adds the tally of other solutions.
    #[inline]
    pub fn add(&mut self, other: &Self) {
        for cell in 0..81 {
            self.twice[cell] |= other.twice[cell] | self.once[cell] & other.once[cell];
            self.once[cell] |= other.once[cell];
        }
    }
}
