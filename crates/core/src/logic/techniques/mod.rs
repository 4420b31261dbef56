//! How to find a pattern: one file for each family.

pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod graves;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod singles;
pub(super) mod subsets;
mod turbot_links;
pub(super) mod turbots;
pub(super) mod wings;

use super::geometry::{Geometry, KINDS};
use super::{board::Board, cells::CellSet};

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

/// The cells that have this candidate.
#[inline]
fn holders<G: Geometry>(board: &Board<G>, digit: usize) -> G::Cells {
    let side = board.geometry.side();
    (0..side).fold(G::Cells::default(), |cells, row| cells | G::Cells::of_bits(board.places(row, digit), side * row))
}

/// The [`holders`] of each digit.
#[inline]
fn all_holders<G: Geometry>(board: &Board<G>) -> Vec<G::Cells> {
    (0..board.geometry.side()).map(|digit| holders(board, digit)).collect()
}

/// The cells with two candidates, and those with three, from [`all_holders`].
#[inline]
fn pairs_and_triples<Cells: CellSet>(holders: &[Cells]) -> [Cells; 2] {
    let [mut one, mut two, mut three, mut four] = [Cells::default(); 4];
    for &cells in holders {
        (one, two, three, four) = (one | cells, two | one & cells, three | two & cells, four | three & cells);
    }
    [two.without(three), three.without(four)]
}

/// The cells that see all of these.
fn seen_by_all<G: Geometry>(geometry: &G, cells: &[usize]) -> impl Iterator<Item = usize> {
    cells.iter().map(|&cell| geometry.peer_set(cell)).reduce(|common, peers| common & peers).unwrap_or_default().each()
}

/// The units that hold all of these cells: the region, then the row, then the column.
fn shared_units<G: Geometry>(geometry: &G, cells: &[usize]) -> impl Iterator<Item = usize> {
    let is_shared =
        |&kind: &usize| cells.iter().all(|&cell| geometry.unit_of(cell, kind) == geometry.unit_of(cells[0], kind));
    KINDS.into_iter().filter(is_shared).map(|kind| geometry.unit_of(cells[0], kind))
}
