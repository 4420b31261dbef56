//! XY-Wing and XYZ-Wing: a pivot sees two cells with candidates XZ and YZ. Whatever the pivot holds, one of the three
//! is Z, so a cell that sees all those that could be loses Z.

use super::removals;
use crate::logic::bits::exactly;
use crate::logic::{board::Board, finding::Finding, geometry::Geometry};

/// The pivot has `SIZE` candidates: XY, or XYZ.
pub fn find<const SIZE: usize, G: Geometry>(board: &Board<G>) -> Option<Finding> {
    let (geometry, candidates) = (&board.geometry, |cell| board.candidates(cell));
    let with_size = |size| (0..geometry.cell_count()).filter(move |&cell| exactly(candidates(cell), size));
    let pairs: Vec<usize> = with_size(2).collect();
    let mut wings = Vec::new();
    for pivot in with_size(SIZE) {
        let fits = |&wing: &usize| exactly(candidates(wing) & candidates(pivot), SIZE - 1) & geometry.sees(pivot, wing);
        wings.clear();
        wings.extend(pairs.iter().copied().filter(fits));
        for (index, &first) in wings.iter().enumerate() {
            for &second in &wings[..index] {
                let (shared, either) = (candidates(first) & candidates(second), candidates(first) | candidates(second));
                if !exactly(shared, 1) || either != candidates(pivot) | shared {
                    continue;
                }
                let cells = [pivot, second, first];
                let holders = &cells[usize::from(candidates(pivot) & shared == 0)..];
                let losers = (0..geometry.cell_count())
                    .filter(|&cell| candidates(cell) & shared != 0)
                    .filter(|&cell| holders.iter().all(|&holder| geometry.sees(cell, holder)));
                if let Some(removals) = removals(board, losers, shared) {
                    return Some(Finding {
                        removals,
                        cells: cells.into(),
                        digits: candidates(pivot),
                        ..Finding::default()
                    });
                }
            }
        }
    }
    None
}
