//! Pointing and claiming: where one unit has room for a digit only inside another, the rest of that other loses it.

use super::{Finding, Placement, removals};
use crate::engines::logic::bits::{exactly, lowest, members};
use crate::engines::logic::geometry::{COLUMN, REGION, ROW};
use crate::engines::logic::{board::Board, words::Words};

/// Pairs of kinds of unit: the one that confines the digit, and the one that loses it.
type Kinds = [(usize, usize); 2];
const POINTING: Kinds = [(REGION, COLUMN), (REGION, ROW)];
const CLAIMING: Kinds = [(COLUMN, REGION), (ROW, REGION)];

pub fn pointing(board: &Board) -> Option<Finding> {
    find::<false>(board, POINTING)
}

pub fn claiming(board: &Board) -> Option<Finding> {
    find::<false>(board, CLAIMING)
}

/// Pointing that leaves a hidden single in another region.
pub fn direct_pointing(board: &Board) -> Option<Finding> {
    find::<true>(board, POINTING)
}

/// Claiming that leaves a hidden single in a parallel line.
pub fn direct_claiming(board: &Board) -> Option<Finding> {
    find::<true>(board, CLAIMING)
}

#[inline(always)]
fn find<const DIRECT: bool>(board: &Board, kinds: Kinds) -> Option<Finding> {
    let geometry = &*board.geometry;
    for (base_kind, cover_kind) in kinds {
        for base in geometry.units(base_kind) {
            for digit in members(board.units[base].missing & !board.units[base].scarce) {
                let places = board.places(base, digit);
                let cover = geometry.unit_of(geometry.cell(base, lowest(places)), cover_kind);
                let outside = board.places(cover, digit) & !geometry.overlap(cover, base);
                if (places & !geometry.overlap(base, cover) != 0) | (outside == 0) {
                    continue;
                }
                let losers = geometry.cells(cover, outside);
                let (placement, removals) = if DIRECT {
                    let mut affected = losers.map(|cell| geometry.unit_of(cell, base_kind));
                    let Some(single) = affected.find_map(|unit| left_over(board, unit, cover, digit)) else { continue };
                    (Some(single), Vec::new())
                } else {
                    (None, removals(board, losers, 1 << digit)?)
                };
                let cells = geometry.cells(base, places).collect();
                return Some(Finding { placement, removals, units: vec![base, cover], cells, digits: 1 << digit });
            }
        }
    }
    None
}

/// The place for a digit in `unit` and outside `cover`, if there is just one.
fn left_over(board: &Board, unit: usize, cover: usize, digit: usize) -> Option<Placement> {
    let left = board.places(unit, digit) & !board.geometry.overlap(unit, cover);
    exactly(left, 1).then(|| Placement { cell: board.geometry.cell(unit, lowest(left)), digit, unit: Some(unit) })
}

pub fn reason(finding: &Finding, words: &Words) -> String {
    let (base, cover) = (words.units([finding.units[0]]), words.units([finding.units[1]]));
    let digit = words.digits(finding.digits);
    format!("{digit} fits in {base} only within {cover}{}", words.consequence(finding.placement))
}
