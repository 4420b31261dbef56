//! Pairs, triples and quads: some cells of a unit and as many digits, which are bound to each other.

use super::removals;
use crate::logic::bits::{at_most, exactly, find_tight, lowest, members};
use crate::logic::board::{Board, Scope};
use crate::logic::finding::{Finding, Placement};
use crate::logic::geometry::{COLUMN, Geometry, REGION, ROW};

/// Cells with only `SIZE` candidates between them, which the rest of the unit loses.
pub fn naked<const SIZE: usize, G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    let geometry = &board.geometry;
    // Among fewer open cells, the others would be an easier hidden subset.
    units_with_more_open_than::<SIZE, G>(board, scope, 2 * SIZE - 1).find_map(|unit| {
        let open = board.open(unit);
        let candidates = |position| board.candidates(geometry.cell(unit, position));
        find_tight::<SIZE, _>(open, candidates, |positions, digits| {
            let removals = removals(board, geometry.cells(unit, open & !positions), digits)?;
            Some(Finding { removals, ..pattern(board, unit, positions, digits) })
        })
    })
}

/// Digits with only `SIZE` places between them; those cells lose their other candidates.
pub fn hidden<const SIZE: usize, G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    // Among fewer open cells, the others would be an easier naked subset.
    find_hidden::<SIZE, G>(board, scope, 2 * SIZE, |unit, digits, positions| {
        let removals = removals(board, board.geometry.cells(unit, positions), !digits)?;
        Some(Finding { removals, ..pattern(board, unit, positions, digits) })
    })
}

/// A hidden subset that leaves a hidden single in the same unit.
pub fn direct_hidden<const SIZE: usize, G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    find_hidden::<SIZE, G>(board, scope, SIZE, |unit, digits, positions| {
        let left = |digit| board.places(unit, digit) & !positions;
        let digit = members(board.missing(unit) & !digits).find(|&digit| exactly(left(digit), 1))?;
        let placement = Placement { cell: board.geometry.cell(unit, lowest(left(digit))), digit, unit: Some(unit) };
        Some(Finding { placement: Some(placement), ..pattern(board, unit, positions, digits) })
    })
}

#[inline]
fn find_hidden<const SIZE: usize, G: Geometry>(
    board: &Board<G>,
    scope: Scope,
    too_few_open: usize,
    accept: impl Fn(usize, u64, u64) -> Option<Finding>,
) -> Option<Finding> {
    units_with_more_open_than::<SIZE, G>(board, scope, too_few_open).find_map(|unit| {
        let places = |digit| board.places(unit, digit);
        find_tight::<SIZE, _>(board.missing(unit), places, |digits, positions| accept(unit, digits, positions))
    })
}

#[inline]
fn units_with_more_open_than<const SIZE: usize, G: Geometry>(
    board: &Board<G>,
    scope: Scope,
    cells: usize,
) -> impl Iterator<Item = usize> {
    // Smaller subsets lead to the same grid in any order. A quad may make or break a unique loop, which is tried
    // before the next quad, so quads keep to the order of the scale.
    let kinds = if SIZE < 4 { [REGION, ROW, COLUMN] } else { [REGION, COLUMN, ROW] };
    let units = kinds.into_iter().flat_map(move |kind| scope.units(kind, board.geometry.side()));
    units.filter(move |&unit| !at_most(board.open(unit), cells))
}

fn pattern<G: Geometry>(board: &Board<G>, unit: usize, positions: u64, digits: u64) -> Finding {
    Finding { units: vec![unit], cells: board.geometry.cells(unit, positions).collect(), digits, ..Finding::default() }
}
