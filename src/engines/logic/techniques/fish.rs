//! X-Wing and Swordfish: where some rows have room for a digit only in as many columns, the other rows lose it in
//! those columns; and the same with rows and columns exchanged.

use super::{Finding, removals};
use crate::engines::logic::bits::{at_most, find_tight, members};
use crate::engines::logic::geometry::{COLUMN, ROW};
use crate::engines::logic::{board::Board, words::Words};

pub fn find<const SIZE: usize>(board: &Board) -> Option<Finding> {
    let geometry = &*board.geometry;
    [(ROW, COLUMN), (COLUMN, ROW)].into_iter().find_map(|(base_kind, cover_kind)| {
        // A position in a line is also the number of the line that crosses it there.
        let (first_base, first_cover) = (geometry.units(base_kind).start, geometry.units(cover_kind).start);
        (0..geometry.side).find_map(|digit| {
            let places = |line| board.places(first_base + line, digit);
            let lacking = (0..geometry.side).fold(0, |lacking, line| lacking | u64::from(places(line) != 0) << line);
            // Among fewer lines, the others would be a smaller fish or a single.
            if at_most(lacking, 2 * SIZE - 1) {
                return None;
            }
            find_tight::<SIZE, _>(lacking, places, |bases, covers| {
                let cells =
                    |lines| members(lines).flat_map(|line| geometry.cells(first_base + line, places(line) & covers));
                let removals = removals(board, cells(lacking & !bases), 1 << digit)?;
                let units = members(bases).map(|line| first_base + line);
                let units = units.chain(members(covers).map(|line| first_cover + line)).collect();
                Some(Finding { placement: None, removals, units, cells: cells(bases).collect(), digits: 1 << digit })
            })
        })
    })
}

pub fn reason(finding: &Finding, words: &Words) -> String {
    let (bases, covers) = finding.units.split_at(finding.units.len() / 2);
    let (bases, covers) = (words.units(bases.iter().copied()), words.units(covers.iter().copied()));
    format!("{} fits in {bases} only within {covers}", words.digits(finding.digits))
}
