//! XY-Wing and XYZ-Wing: a pivot sees two cells with candidates XZ and YZ. Whatever the pivot holds, one of the three
//! is Z, so a cell that sees all those that could be loses Z.

use super::{holders, removals};
use crate::logic::bits::{exactly, lowest};
use crate::logic::cells::CellSet;
use crate::logic::{board::Board, finding::Finding, geometry::Geometry};

/// The pivot has `SIZE` candidates: XY, or XYZ.
pub fn find<const SIZE: usize, G: Geometry>(board: &Board<G>) -> Option<Finding> {
    let (geometry, candidates) = (&board.geometry, |cell| board.candidates(cell));
    let with_size = |size| G::Cells::those(geometry.cell_count(), |cell| exactly(candidates(cell), size));
    let pairs = with_size(2);
    for pivot in if SIZE == 2 { pairs } else { with_size(SIZE) }.each() {
        let mut wings = G::Cells::default();
        for first in (pairs & geometry.peer_set(pivot)).each() {
            if !exactly(candidates(first) & candidates(pivot), SIZE - 1) {
                continue;
            }
            if let Some(finding) = wings.each().find_map(|second| wing(board, [pivot, second, first])) {
                return Some(finding);
            }
            wings = wings | G::Cells::only(first);
        }
    }
    None
}

/// `cells` are the pivot, then the pincers.
#[inline]
fn wing<G: Geometry>(board: &Board<G>, cells: [usize; 3]) -> Option<Finding> {
    let [digits, first, second] = cells.map(|cell| board.candidates(cell));
    let shared = first & second;
    if !exactly(shared, 1) || first | second != digits | shared {
        return None;
    }
    let possible = cells[usize::from(digits & shared == 0)..].iter();
    let losers = possible.fold(holders(board, lowest(shared)), |losers, &cell| losers & board.geometry.peer_set(cell));
    Some(Finding {
        removals: removals(board, losers.each(), shared)?,
        cells: cells.into(),
        digits,
        ..Finding::default()
    })
}
