//! X-Wing, Swordfish and Jellyfish: where some rows have room for a digit only in as many columns, the other rows lose
//! it in those columns; and the same with rows and columns exchanged.

use super::removals;
use crate::logic::bits::{at_most, find_tight, members};
use crate::logic::board::{Board, Scope};
use crate::logic::finding::Finding;
use crate::logic::geometry::{COLUMN, Geometry, ROW};

pub fn find<const SIZE: usize, G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    let of_kinds = |kinds| members(scope.digits).find_map(|digit| of_digit::<SIZE, G>(board, kinds, digit));
    [(ROW, COLUMN), (COLUMN, ROW)].into_iter().find_map(of_kinds).map(|(_, finding)| finding)
}

/// One may make or break a unique loop, which is tried before the next, so they keep to the order of the scale.
pub fn jellyfish<G: Geometry>(board: &Board<G>, scope: Scope) -> Option<Finding> {
    let of_kinds = |kinds| {
        members(scope.digits).filter_map(|digit| of_digit::<4, G>(board, kinds, digit)).min_by_key(|&(bases, _)| bases)
    };
    [(COLUMN, ROW), (ROW, COLUMN)].into_iter().find_map(of_kinds).map(|(_, finding)| finding)
}

/// A fish, with the set of its base lines.
#[inline]
fn of_digit<const SIZE: usize, G: Geometry>(
    board: &Board<G>,
    (base_kind, cover_kind): (usize, usize),
    digit: usize,
) -> Option<(u64, Finding)> {
    let geometry = &board.geometry;
    // A position in a line is also the number of the line that crosses it there.
    let (first_base, first_cover) = (geometry.units(base_kind).start, geometry.units(cover_kind).start);
    let places = |line| board.places(first_base + line, digit);
    let lacking = (0..geometry.side()).fold(0, |lacking, line| lacking | u64::from(places(line) != 0) << line);
    // Among fewer lines, the others would be a smaller fish or a single.
    if at_most(lacking, 2 * SIZE - 1) {
        return None;
    }
    find_tight::<SIZE, _>(lacking, places, |bases, covers| {
        let cells = |lines| members(lines).flat_map(|line| geometry.cells(first_base + line, places(line) & covers));
        let removals = removals(board, cells(lacking & !bases), 1 << digit)?;
        let units = members(bases).map(|line| first_base + line);
        let units = units.chain(members(covers).map(|line| first_cover + line)).collect();
        let cells = cells(bases).collect();
        Some((bases, Finding { removals, units, cells, digits: 1 << digit, ..Finding::default() }))
    })
}
