//! XY-Wing and XYZ-Wing: a pivot sees two cells with candidates XZ and YZ. Whatever the pivot holds, one of the three
//! is Z, so a cell that sees all those that could be loses Z.

use super::{Finding, removals};
use crate::engines::logic::bits::exactly;
use crate::engines::logic::{board::Board, words::Words};

/// The pivot has `SIZE` candidates: XY, or XYZ.
pub fn find<const SIZE: usize>(board: &Board) -> Option<Finding> {
    let (geometry, candidates) = (&*board.geometry, &board.candidates);
    let with_size = |size| (0..candidates.len()).filter(move |&cell| exactly(candidates[cell], size));
    let pairs: Vec<usize> = with_size(2).collect();
    let mut wings = Vec::new();
    for pivot in with_size(SIZE) {
        let fits = |&wing: &usize| exactly(candidates[wing] & candidates[pivot], SIZE - 1) & geometry.sees(pivot, wing);
        wings.clear();
        wings.extend(pairs.iter().copied().filter(fits));
        for (index, &first) in wings.iter().enumerate() {
            for &second in &wings[..index] {
                let (shared, either) = (candidates[first] & candidates[second], candidates[first] | candidates[second]);
                if !exactly(shared, 1) || either != candidates[pivot] | shared {
                    continue;
                }
                let cells = [pivot, second, first];
                let holders = &cells[usize::from(candidates[pivot] & shared == 0)..];
                let losers = (0..candidates.len())
                    .filter(|&cell| candidates[cell] & shared != 0)
                    .filter(|&cell| holders.iter().all(|&holder| geometry.sees(cell, holder)));
                if let Some(removals) = removals(board, losers, shared) {
                    return Some(Finding {
                        removals,
                        cells: cells.into(),
                        digits: candidates[pivot],
                        ..Finding::default()
                    });
                }
            }
        }
    }
    None
}

pub fn reason(finding: &Finding, words: &Words) -> String {
    let (pivot, shared) = (words.cells(&finding.cells[..1]), finding.removals[0].1);
    let holders = words.cells(&finding.cells[usize::from(finding.digits & shared == 0)..]);
    let (options, digit) = (words.options(finding.digits), words.digits(shared));
    format!("whether {pivot} is {options}, one of {holders} must be {digit}")
}
