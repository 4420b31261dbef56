//! Singles: a cell with one candidate, or a digit with one place in a unit.

use super::{Finding, Placement};
use crate::engines::logic::bits::{exactly, lowest, members};
use crate::engines::logic::{board::Board, geometry::REGION, words::Words};

pub fn last_cell(board: &Board) -> Option<Finding> {
    hidden(board, board.geometry.all_units().filter(|&unit| exactly(board.units[unit].open, 1)))
}

pub fn hidden_in_region(board: &Board) -> Option<Finding> {
    hidden(board, board.geometry.units(REGION))
}

pub fn hidden_in_line(board: &Board) -> Option<Finding> {
    hidden(board, board.geometry.lines())
}

pub fn naked(board: &Board) -> Option<Finding> {
    let cell = board.candidates.iter().position(|&set| exactly(set, 1))?;
    Some(single(Placement { cell, digit: lowest(board.candidates[cell]), unit: None }))
}

/// Any single at all.
pub fn any(board: &Board) -> Option<Finding> {
    hidden(board, board.geometry.all_units()).or_else(|| naked(board))
}

#[inline]
fn hidden(board: &Board, mut units: impl Iterator<Item = usize>) -> Option<Finding> {
    units.find_map(|unit| {
        let digit = members(board.units[unit].scarce).find(|&digit| board.places(unit, digit) != 0)?;
        let cell = board.geometry.cell(unit, lowest(board.places(unit, digit)));
        Some(single(Placement { cell, digit, unit: Some(unit) }))
    })
}

#[inline]
fn single(placement: Placement) -> Finding {
    Finding { placement: Some(placement), ..Finding::default() }
}

pub fn last_cell_reason(finding: &Finding, words: &Words) -> String {
    format!("the last open cell in {}", words.units(finding.placement.and_then(|placement| placement.unit)))
}

pub fn hidden_reason(finding: &Finding, words: &Words) -> String {
    finding.placement.map(|placement| words.only_place(placement)).unwrap_or_default()
}

pub fn naked_reason(_: &Finding, _: &Words) -> String {
    "the only value possible in this cell".into()
}
