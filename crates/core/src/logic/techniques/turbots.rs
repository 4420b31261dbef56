//! The skyscraper, two-string kite, turbot fish and their grouped forms, which Sudoku Explainer does not know.
//!
//! Two units, the bases, each have room for a digit inside a third, the link, and at a far end outside it. The link
//! holds the digit only once, so one of the far ends has it, and a cell that sees both loses it.

use super::{holders, removals, turbot_links::fruitful_links};
use crate::logic::bits::{at_most, exactly, lowest, members};
use crate::logic::board::{Board, Scope};
use crate::logic::cells::CellSet;
use crate::logic::finding::{Deduction, Finding};
use crate::logic::geometry::{COLUMN, Geometry, REGION, ROW};
use crate::logic::{scale::Score, technique::Technique};
use crate::values::{Error, Stop};

/// A base, as one link sees it.
#[derive(Clone, Copy)]
struct Arm<Cells> {
    base: usize,
    /// The positions in the link of its places there.
    near: u64,
    /// The cells outside it that have the digit and see all of its far end.
    targets: Cells,
    has_two_places: bool,
}

/// The simplest that rates at most `cap`.
pub fn find<G: Geometry>(board: &Board<G>, scope: Scope, cap: Score, stop: &Stop) -> Result<Option<Deduction>, Error> {
    let mut best: Option<Deduction> = None;
    for digit in members(scope.digits) {
        stop.check()?;
        each_turbot(board, digit, |link, arms| {
            let technique = name(board.geometry.side(), link, arms);
            if technique.lowest_score() <= cap && best.as_ref().is_none_or(|best| technique < best.technique) {
                best = finding(board, digit, link, arms).map(|finding| Deduction::new(technique, 0, finding));
            }
        });
    }
    Ok(best)
}

/// What they all remove of the first digit that has any, for a caller that needs no reasons. `barren` keeps the places
/// of each digit when it last had none.
pub fn sweep<G: Geometry>(board: &Board<G>, barren: &mut Vec<G::Cells>) -> Option<Finding> {
    barren.resize(board.geometry.side(), G::Cells::default());
    barren.iter_mut().enumerate().find_map(|(digit, barren)| {
        let (holders, mut losers) = (holders(board, digit), G::Cells::default());
        if holders != *barren {
            each_turbot(board, digit, |_, [first, second]| losers = losers | first.targets & second.targets);
        }
        if !losers.any() {
            *barren = holders;
        }
        Some(Finding { removals: removals(board, losers.each(), 1 << digit)?, ..Finding::default() })
    })
}

/// Shows `visit` the link and the arms of each that removes something.
#[inline]
fn each_turbot<G: Geometry>(board: &Board<G>, digit: usize, mut visit: impl FnMut(usize, [&Arm<G::Cells>; 2])) {
    let geometry = &board.geometry;
    // In two rows, both ways to place a digit are possible.
    if geometry.units(ROW).filter(|&row| board.places(row, digit) != 0).count() <= 2 {
        return;
    }
    let (holders, mut arms) = (holders(board, digit), Vec::with_capacity(2 * geometry.side()));
    let links = if geometry.is_classic() { fruitful_links(board, digit, holders) } else { u128::MAX };
    if links == 0 {
        return;
    }
    for link in geometry.all_units().filter(|&link| links.has(link) && !at_most(board.places(link, digit), 1)) {
        list_arms(board, digit, holders, link, &mut arms);
        for (index, second) in arms.iter().enumerate() {
            let fits =
                |first: &&Arm<G::Cells>| (first.near & second.near == 0) & (first.targets & second.targets).any();
            arms[..index].iter().filter(fits).for_each(|first| visit(link, [first, second]));
        }
    }
}

#[inline]
fn list_arms<G: Geometry>(
    board: &Board<G>,
    digit: usize,
    holders: G::Cells,
    link: usize,
    arms: &mut Vec<Arm<G::Cells>>,
) {
    let (geometry, in_link) = (&board.geometry, board.places(link, digit));
    arms.clear();
    for kind in [ROW, COLUMN, REGION].into_iter().filter(|&kind| kind != link / geometry.side()) {
        let mut left = in_link;
        while left != 0 {
            let base = geometry.unit_of(geometry.cell(link, lowest(left)), kind);
            let (near, places) = (in_link & geometry.overlap(link, base), board.places(base, digit));
            let (far, outside) = (places & !geometry.overlap(base, link), holders.without(geometry.unit_set(base)));
            // The last cell of each run goes first: in a large open grid, few cells then leave no target.
            let mut ends = geometry.cells(base, far & !(far >> 1)).chain(geometry.cells(base, far & far >> 1));
            let narrow =
                |targets: G::Cells, cell| Some(targets & geometry.peer_set(cell)).filter(|targets| targets.any());
            if let Some(targets) = ends.try_fold(outside, narrow).filter(|_| far != 0) {
                arms.push(Arm { base, near, targets, has_two_places: exactly(places, 2) });
            }
            left &= !near;
        }
    }
}

fn name<Cells>(side: usize, link: usize, arms: [&Arm<Cells>; 2]) -> Technique {
    let is_line = |unit: usize| unit / side != REGION;
    let [first, second] = arms.map(|arm| (is_line(arm.base), arm.has_two_places));
    let are_parallel = arms[0].base / side == arms[1].base / side;
    match (first, second) {
        ((true, true), (true, true)) if are_parallel && is_line(link) => Technique::Skyscraper,
        ((true, true), (true, true)) if !are_parallel => Technique::TwoStringKite,
        ((_, true), (_, true)) => Technique::TurbotFish,
        ((true, true), (false, _)) | ((false, _), (true, true)) => Technique::EmptyRectangle,
        _ => Technique::GroupedTurbotFish,
    }
}

fn finding<G: Geometry>(board: &Board<G>, digit: usize, link: usize, arms: [&Arm<G::Cells>; 2]) -> Option<Finding> {
    let (geometry, [first, second]) = (&board.geometry, arms);
    let places = holders(board, digit) & (geometry.unit_set(first.base) | geometry.unit_set(second.base));
    Some(Finding {
        removals: removals(board, (first.targets & second.targets).each(), 1 << digit)?,
        units: vec![first.base, second.base, link],
        cells: places.each().collect(),
        digits: 1 << digit,
        ..Finding::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::geometry::Shaped;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn a_stop_is_heard_between_digits() {
        let mut board = Board::new(Shaped::new(&crate::Shape::with_side(36).unwrap()), &[0; 36 * 36], None);
        let polls = AtomicUsize::new(0);
        let stop = Stop::when(move || polls.fetch_add(1, Relaxed) == 2);
        let found = board.look(Technique::TurbotFish, |board, scope| find(board, scope, Score::MAX, &stop).transpose());
        assert_eq!(found.unwrap().unwrap_err().kind(), crate::ErrorKind::Stopped);
    }

    #[test]
    fn the_tables_name_the_links_that_have_a_turbot() {
        let (mut arms, mut found) = (Vec::new(), 0);
        for board in crate::logic::samples::boards_for(Technique::Pointing, 200) {
            for (digit, link) in (0..9).flat_map(|digit| (0..27).map(move |link| (digit, link))) {
                let holders = holders(&board, digit);
                list_arms(&board, digit, holders, link, &mut arms);
                let fit =
                    |one: &Arm<u128>, other: &Arm<u128>| one.near & other.near == 0 && one.targets & other.targets != 0;
                let has_turbot = arms.iter().any(|one| arms.iter().any(|other| fit(one, other)));
                assert_eq!(fruitful_links(&board, digit, holders).has(link), has_turbot);
                found += usize::from(has_turbot);
            }
        }
        assert!(found > 500);
    }
}
