//! How to find a pattern: one file for each family.

pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod graves;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

use super::geometry::{Classic, Geometry};
use super::{bits::cells_of, board::Board};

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

/// The cells of a 9x9 that see all of these, of which there must be some.
fn seen_by_all(cells: &[usize]) -> impl Iterator<Item = usize> {
    cells_of(cells.iter().fold(!0, |common, &cell| common & Classic::peer_set(cell)))
}

/// The units of a 9x9 that hold all of these cells: the box, then the row, then the column.
fn shared_units(cells: &[usize]) -> impl Iterator<Item = usize> {
    let units = Classic::KINDS.into_iter().map(|kind| Classic.unit_of(cells[0], kind));
    units.filter(|&unit| cells.iter().all(|&cell| Classic::unit_set(unit) >> cell & 1 == 1))
}
