//! XY-Wing and XYZ-Wing: a pivot sees two cells with candidates XZ and YZ. Whatever the pivot holds, one of the three
//! is Z, so a cell that sees all those that could be loses Z.

use super::{all_holders, pairs_and_triples, removals};
use crate::logic::bits::{exactly, lowest, members};
use crate::logic::cells::CellSet;
use crate::logic::{board::Board, finding::Finding, geometry::Geometry};

/// The pivot has `SIZE` candidates: XY, or XYZ.
pub fn find<const SIZE: usize, G: Geometry>(board: &Board<G>) -> Option<Finding> {
    let (geometry, candidates) = (&board.geometry, |cell| board.candidates(cell));
    let holders = all_holders(board);
    let [pairs, triples] = pairs_and_triples(&holders);
    for pivot in if SIZE == 2 { pairs } else { triples }.each() {
        let [mut once, mut twice] = [G::Cells::default(); 2];
        for digit in members(candidates(pivot)) {
            (once, twice) = (holders[digit] | once, holders[digit] & once | twice);
        }
        let pincers = if SIZE == 2 { once.without(twice) } else { twice } & pairs & geometry.peer_set(pivot);
        let mut earlier = G::Cells::default();
        for first in pincers.each() {
            if let Some(finding) = earlier.each().find_map(|second| wing(board, &holders, [pivot, second, first])) {
                return Some(finding);
            }
            earlier = earlier | G::Cells::only(first);
        }
    }
    None
}

/// `cells` are the pivot, then the pincers.
#[inline]
fn wing<G: Geometry>(board: &Board<G>, holders: &[G::Cells], cells: [usize; 3]) -> Option<Finding> {
    let [digits, first, second] = cells.map(|cell| board.candidates(cell));
    let shared = first & second;
    if !exactly(shared, 1) || first | second != digits | shared {
        return None;
    }
    let possible = cells[usize::from(digits & shared == 0)..].iter();
    let losers = possible.fold(holders[lowest(shared)], |losers, &cell| losers & board.geometry.peer_set(cell));
    Some(Finding {
        removals: removals(board, losers.each(), shared)?,
        cells: cells.into(),
        digits,
        ..Finding::default()
    })
}
