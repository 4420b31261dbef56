//! Pairs and triples: some cells of a unit and as many digits, which are bound to each other.

use super::{Finding, Placement, removals};
use crate::engines::logic::bits::{at_most, exactly, find_tight, lowest, members};
use crate::engines::logic::{board::Board, words::Words};

/// Cells with only `SIZE` candidates between them, which the rest of the unit loses.
pub fn naked<const SIZE: usize>(board: &Board) -> Option<Finding> {
    let geometry = &*board.geometry;
    // Among fewer open cells, the others would be an easier hidden subset.
    units_with_more_open_than(board, 2 * SIZE - 1).find_map(|unit| {
        let open = board.units[unit].open;
        let candidates = |position| board.candidates[geometry.cell(unit, position)];
        find_tight::<SIZE, _>(open, candidates, |positions, digits| {
            let removals = removals(board, geometry.cells(unit, open & !positions), digits)?;
            Some(Finding { removals, ..pattern(board, unit, positions, digits) })
        })
    })
}

/// Digits with only `SIZE` places between them; those cells lose their other candidates.
pub fn hidden<const SIZE: usize>(board: &Board) -> Option<Finding> {
    // Among fewer open cells, the others would be an easier naked subset.
    find_hidden::<SIZE>(board, 2 * SIZE, |unit, digits, positions| {
        let removals = removals(board, board.geometry.cells(unit, positions), !digits)?;
        Some(Finding { removals, ..pattern(board, unit, positions, digits) })
    })
}

/// A hidden subset that leaves a hidden single in the same unit.
pub fn direct_hidden<const SIZE: usize>(board: &Board) -> Option<Finding> {
    find_hidden::<SIZE>(board, SIZE, |unit, digits, positions| {
        let left = |digit| board.places(unit, digit) & !positions;
        let digit = members(board.units[unit].missing & !digits).find(|&digit| exactly(left(digit), 1))?;
        let placement = Placement { cell: board.geometry.cell(unit, lowest(left(digit))), digit, unit: Some(unit) };
        Some(Finding { placement: Some(placement), ..pattern(board, unit, positions, digits) })
    })
}

#[inline]
fn find_hidden<const SIZE: usize>(
    board: &Board,
    too_few_open: usize,
    accept: impl Fn(usize, u64, u64) -> Option<Finding>,
) -> Option<Finding> {
    units_with_more_open_than(board, too_few_open).find_map(|unit| {
        let places = |digit| board.places(unit, digit);
        find_tight::<SIZE, _>(board.units[unit].missing, places, |digits, positions| accept(unit, digits, positions))
    })
}

#[inline]
fn units_with_more_open_than(board: &Board, cells: usize) -> impl Iterator<Item = usize> {
    board.geometry.all_units().filter(move |&unit| !at_most(board.units[unit].open, cells))
}

fn pattern(board: &Board, unit: usize, positions: u64, digits: u64) -> Finding {
    Finding { units: vec![unit], cells: board.geometry.cells(unit, positions).collect(), digits, ..Finding::default() }
}

pub fn naked_reason(finding: &Finding, words: &Words) -> String {
    let (cells, digits) = (words.cells(&finding.cells), words.digits(finding.digits));
    format!("{cells} can only hold {digits}, so no other cell in {} can", words.units([finding.units[0]]))
}

pub fn hidden_reason(finding: &Finding, words: &Words) -> String {
    let (cells, digits) = (words.cells(&finding.cells), words.digits(finding.digits));
    let unit = words.units([finding.units[0]]);
    format!("{digits} fit in {unit} only at {cells}{}", words.consequence(finding.placement))
}
