//! How to find a pattern: one file for each family.

pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

use super::{board::Board, geometry::Geometry};

/// Which of these digits each of these cells has to lose, or `None` if that changes nothing.
#[inline]
fn removals<G: Geometry>(
    board: &Board<G>,
    cells: impl Iterator<Item = usize>,
    digits: u64,
) -> Option<Vec<(usize, u64)>> {
    let losses = cells.map(|cell| (cell, board.candidates(cell) & digits)).filter(|&(_, lost)| lost != 0);
    Some(losses.collect::<Vec<_>>()).filter(|losses| !losses.is_empty())
}
