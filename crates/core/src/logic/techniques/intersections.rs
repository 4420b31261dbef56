//! Pointing and claiming: where one unit has room for a digit only inside another, the rest of that other loses it.

use super::removals;
use crate::logic::bits::{exactly, lowest, members};
use crate::logic::board::{Board, Scope};
use crate::logic::finding::{Finding, Placement};
use crate::logic::geometry::{COLUMN, Geometry, REGION, ROW};

/// Pairs of kinds of unit: the one that confines the digit, and the one that loses it.
type Kinds = [(usize, usize); 2];
const POINTING: Kinds = [(REGION, COLUMN), (REGION, ROW)];
const CLAIMING: Kinds = [(COLUMN, REGION), (ROW, REGION)];

pub fn pointing<G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    find::<false, G>(board, scope, POINTING)
}

pub fn claiming<G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    find::<false, G>(board, scope, CLAIMING)
}

/// Pointing that leaves a hidden single in another region.
pub fn direct_pointing<G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    find::<true, G>(board, scope, POINTING)
}

/// Claiming that leaves a hidden single in a parallel line.
pub fn direct_claiming<G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    // With 3x3 boxes, direct pointing applies wherever this does.
    if board.geometry.is_classic() { None } else { find::<true, G>(board, scope, CLAIMING) }
}

#[inline(always)]
fn find<const DIRECT: bool, G: Geometry>(board: &Board<G>, scope: Scope, kinds: Kinds) -> Option<Finding> {
    let geometry = &board.geometry;
    for (base_kind, cover_kind) in kinds {
        let digits = scope.digits & if geometry.is_classic() { worth_a_look(board, base_kind, cover_kind) } else { !0 };
        for base in geometry.units(base_kind).take_while(|_| digits != 0) {
            for digit in members(board.missing(base) & !board.scarce(base) & digits) {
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
                let units = vec![base, cover];
                return Some(Finding { placement, removals, units, cells, digits: 1 << digit, detail: None });
            }
        }
    }
    None
}

/// The digits of a 9x9 that such an intersection removes somewhere, worked out for all at once and without a branch.
#[inline(always)]
fn worth_a_look<G: Geometry>(board: &Board<G>, base_kind: usize, cover_kind: usize) -> u64 {
    let (line_step, cell_step) = if base_kind == ROW || cover_kind == ROW { (9, 1) } else { (1, 9) };
    let mut digits = 0;
    for band in 0..3 {
        // The candidates where each of three lines crosses each of three boxes.
        let mut crossings = [[0; 3]; 3];
        for (line, crossings) in crossings.iter_mut().enumerate() {
            for position in 0..9 {
                crossings[position / 3] |= board.candidates((3 * band + line) * line_step + position * cell_step);
            }
        }
        for line in 0..3 {
            for region in 0..3 {
                let rest_of_line = crossings[line][(region + 1) % 3] | crossings[line][(region + 2) % 3];
                let rest_of_box = crossings[(line + 1) % 3][region] | crossings[(line + 2) % 3][region];
                let loser = if base_kind == REGION { rest_of_line } else { rest_of_box };
                digits |= crossings[line][region] & (rest_of_line ^ rest_of_box) & loser;
            }
        }
    }
    digits
}

/// The place for a digit in `unit` and outside `cover`, if there is just one.
fn left_over<G: Geometry>(board: &Board<G>, unit: usize, cover: usize, digit: usize) -> Option<Placement> {
    let left = board.places(unit, digit) & !board.geometry.overlap(unit, cover);
    exactly(left, 1).then(|| Placement { cell: board.geometry.cell(unit, lowest(left)), digit, unit: Some(unit) })
}
