//! Singles: a cell with one candidate, or a digit with one place in a unit.

use crate::logic::bits::{exactly, lowest, members};
use crate::logic::finding::{Finding, Placement};
use crate::logic::geometry::{Geometry, REGION};
use crate::logic::{board::Board, scale::Score, technique::Technique};

pub fn last_cell<G: Geometry>(board: &Board<G>) -> Option<Finding> {
    hidden(board, board.geometry.all_units().filter(|&unit| exactly(board.open(unit), 1)))
}

pub fn hidden_in_region<G: Geometry>(board: &Board<G>) -> Option<Finding> {
    hidden(board, board.geometry.units(REGION))
}

pub fn hidden_in_line<G: Geometry>(board: &Board<G>) -> Option<Finding> {
    hidden(board, board.geometry.lines())
}

pub fn naked<G: Geometry>(board: &Board<G>) -> Option<Finding> {
    (0..board.geometry.cell_count()).find_map(|cell| naked_at(board, cell)).map(single)
}

/// Any single at all.
pub fn any<G: Geometry>(board: &Board<G>) -> Option<Finding> {
    hidden(board, board.geometry.all_units()).or_else(|| naked(board))
}

/// Fills hidden singles in regions, and the other kinds that rate no more than `cap`, in whatever order is quickest.
pub fn fill_all<G: Geometry>(board: &mut Board<G>, cap: Score) {
    let side = board.geometry.side();
    let first_unit = if cap < Technique::HiddenSingleInLine.lowest_score() { REGION * side } else { 0 };
    let mut progress = true;
    while std::mem::take(&mut progress) && !board.is_full() {
        for unit in first_unit..3 * side {
            while let Some(Placement { cell, digit, .. }) = hidden_in(board, unit) {
                board.place(cell, digit);
                progress = true;
            }
        }
        if !progress && cap >= Technique::NakedSingle.lowest_score() {
            for cell in 0..side * side {
                if let Some(Placement { digit, .. }) = naked_at(board, cell) {
                    board.place(cell, digit);
                    progress = true;
                }
            }
        }
    }
}

#[inline]
fn hidden<G: Geometry>(board: &Board<G>, mut units: impl Iterator<Item = usize>) -> Option<Finding> {
    units.find_map(|unit| hidden_in(board, unit)).map(single)
}

#[inline]
fn hidden_in<G: Geometry>(board: &Board<G>, unit: usize) -> Option<Placement> {
    let digit = members(board.scarce(unit)).find(|&digit| board.places(unit, digit) != 0)?;
    Some(Placement { cell: board.geometry.cell(unit, lowest(board.places(unit, digit))), digit, unit: Some(unit) })
}

#[inline]
fn naked_at<G: Geometry>(board: &Board<G>, cell: usize) -> Option<Placement> {
    let candidates = board.candidates(cell);
    exactly(candidates, 1).then(|| Placement { cell, digit: lowest(candidates), unit: None })
}

#[inline]
fn single(placement: Placement) -> Finding {
    Finding { placement: Some(placement), ..Finding::default() }
}
