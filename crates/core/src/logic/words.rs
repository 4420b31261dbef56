//! The phrases that reasons are made of, in the puzzle's own symbols.

use super::bits::{lowest, members};
use super::finding::Placement;
use crate::values::{Cell, Puzzle};

pub(super) struct Words<'a>(pub &'a Puzzle);

impl Words<'_> {
    /// A candidate as the public API gives it.
    pub fn candidate(&self, cell: usize, digit: usize) -> (Cell, u8) {
        (self.0.shape().cell(cell), digit as u8 + 1)
    }

    pub fn shared_unit(&self, cell: usize, other: usize) -> Option<usize> {
        let others = self.0.shape().units_of(other);
        self.0.shape().units_of(cell).into_iter().find(|unit| others.contains(unit))
    }

    pub fn digit(&self, digit: usize) -> String {
        self.0.symbols().name(digit as u8 + 1)
    }

    pub fn digits(&self, digits: u64) -> String {
        list(self.symbols(digits), "and")
    }

    pub fn options(&self, digits: u64) -> String {
        list(self.symbols(digits), "or")
    }

    fn symbols(&self, digits: u64) -> impl Iterator<Item = String> {
        members(digits).map(|digit| self.digit(digit))
    }

    pub fn cell(&self, cell: usize) -> String {
        self.0.shape().cell(cell).to_string()
    }

    pub fn cells(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "and")
    }

    pub fn either_cell(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "or")
    }

    /// "r2c4 is not 7".
    pub fn statement(&self, cell: usize, digit: usize, holds: bool) -> String {
        format!("{} {} {}", self.cell(cell), if holds { "is" } else { "is not" }, self.digit(digit))
    }

    pub fn units(&self, units: impl IntoIterator<Item = usize>) -> String {
        list(units.into_iter().map(|unit| self.0.shape().unit_name(unit)), "and")
    }

    pub fn only_place(&self, Placement { digit, unit, .. }: Placement) -> String {
        format!("the only cell in {} that can take {}", self.units(unit), self.digit(digit))
    }

    /// How the reason of a direct technique ends.
    pub fn consequence(&self, placement: Option<Placement>) -> String {
        placement.map(|placement| format!(", so this is {}", self.only_place(placement))).unwrap_or_default()
    }

    /// "remove 1 and 2 from r1c1 and r1c2; 5 from r1c2".
    pub fn removals(&self, removals: &[(usize, u64)]) -> String {
        let losers = |digit: usize| -> Vec<usize> {
            removals.iter().filter(|(_, lost)| lost >> digit & 1 == 1).map(|&(cell, _)| cell).collect()
        };
        let mut unsaid = removals.iter().fold(0, |all, (_, digits)| all | digits);
        let mut parts = Vec::new();
        while unsaid != 0 {
            let cells = losers(lowest(unsaid));
            let alike = members(unsaid).filter(|&digit| losers(digit) == cells).fold(0, |set, digit| set | 1 << digit);
            parts.push(format!("{} from {}", self.digits(alike), self.cells(&cells)));
            unsaid &= !alike;
        }
        format!("remove {}", parts.join("; "))
    }
}

/// "a", "a and b", "a, b and c".
pub(super) fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
