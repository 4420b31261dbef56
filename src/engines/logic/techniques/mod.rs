//! One file for each family of techniques: how to find a step, and how to word it.

pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

use super::board::Board;

/// A cell that is the only place for a digit in a unit, or the only digit for a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub cell: usize,
    pub digit: usize,
    pub unit: Option<usize>,
}

/// A step that a technique allows, and the pattern behind it.
#[derive(Debug, Default)]
pub(super) struct Finding {
    pub placement: Option<Placement>,
    /// Cells, each with the candidates it loses.
    pub removals: Vec<(usize, u64)>,
    /// The pattern's units, cells and digits. Singles leave them empty.
    pub units: Vec<usize>,
    pub cells: Vec<usize>,
    pub digits: u64,
}

impl Finding {
    #[inline]
    pub fn apply(&self, board: &mut Board) {
        for &(cell, digits) in &self.removals {
            board.remove(cell, digits);
        }
        if let Some(Placement { cell, digit, .. }) = self.placement {
            board.place(cell, digit);
        }
    }
}

/// Which of these digits each of these cells has to lose, or `None` if that changes nothing.
#[inline]
fn removals(board: &Board, cells: impl Iterator<Item = usize>, digits: u64) -> Option<Vec<(usize, u64)>> {
    let losses = cells.map(|cell| (cell, board.candidates[cell] & digits)).filter(|&(_, lost)| lost != 0);
    Some(losses.collect::<Vec<_>>()).filter(|losses| !losses.is_empty())
}
