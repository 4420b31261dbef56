//! The bivalue universal grave: a grid in which every open cell has two candidates, and every digit has two
//! places in each unit that lacks it, never has exactly one solution. So one of the extra candidates is true.

use super::{removals, seen_by_all, shared_units};
use crate::logic::bits::{at_most, exactly, lowest, members, subsets};
use crate::logic::finding::{Deduction, Detail, Escape, Finding};
use crate::logic::geometry::{Geometry, REGION};
use crate::logic::{board::Board, technique::Technique};

/// How the grave is escaped, and what each cell loses.
type Outcome = (Escape, Vec<(usize, u64)>);

pub fn find<G: Geometry>(board: &Board<G>) -> Option<Deduction> {
    let extras = extras(board)?;
    let cells = Vec::from_iter(extras.iter().map(|&(cell, _)| cell));
    let digits = extras.iter().fold(0, |digits, (_, extra)| digits | extra);
    let (escape, removals) = match cells[..] {
        [] => return None,
        [cell] => (Escape::OneCell, removals(board, [cell].into_iter(), !digits)?),
        _ if exactly(digits, 1) => match removals(board, seen_by_all(&board.geometry, &cells), digits) {
            Some(removals) => (Escape::OneDigit, removals),
            None => locked(board, &extras, digits)?,
        },
        _ => locked(board, &extras, digits).or_else(|| naked_set(board, &cells, digits))?,
    };
    let extra = match &escape {
        Escape::OneCell => 0,
        Escape::NakedSet { digits, .. } => digits.count_ones() as u8,
        _ => 1,
    };
    let detail = Some(Box::new(Detail::Deadly { extras, escape }));
    Some(Deduction::new(Technique::Grave, extra, Finding { removals, cells, digits, detail, ..Finding::default() }))
}

/// The candidates without which the grid is a grave, by cell, in the order in which they are found.
fn extras<G: Geometry>(board: &Board<G>) -> Option<Vec<(usize, u64)>> {
    let (mut extras, mut cells) = (vec![0; board.geometry.cell_count()], Vec::new());
    let groups =
        || board.geometry.all_units().flat_map(|unit| members(board.missing(unit)).map(move |digit| (unit, digit)));
    let holders = |unit, digit| board.geometry.cells(unit, board.places(unit, digit));
    for (unit, digit) in groups().filter(|&(unit, digit)| !exactly(board.places(unit, digit), 2)) {
        let mut rich = holders(unit, digit).filter(|&cell| !at_most(board.candidates(cell), 2));
        let cell = rich.next()?;
        if rich.next().is_none() {
            cells.extend((extras[cell] == 0).then_some(cell));
            extras[cell] |= 1 << digit;
        }
    }
    let plain = |cell: usize| board.candidates(cell) & !extras[cell];
    let plain_places = |(unit, digit)| holders(unit, digit).filter(|&cell| plain(cell) >> digit & 1 == 1).count();
    let is_grave = (0..extras.len()).all(|cell| board.candidates(cell) == 0 || exactly(plain(cell), 2))
        && groups().all(|group| matches!(plain_places(group), 0 | 2));
    is_grave.then(|| cells.into_iter().map(|cell| (cell, extras[cell])).collect())
}

fn locked<G: Geometry>(board: &Board<G>, extras: &[(usize, u64)], digits: u64) -> Option<Outcome> {
    let [(first, _), (second, _)] = *extras else { return None };
    let unit = shared_units(&board.geometry, &[first, second]).next()?;
    let common = Some(board.candidates(first) & board.candidates(second) & !digits).filter(|&set| exactly(set, 1))?;
    let losses = extras.iter().map(|&(cell, extra)| (cell, board.candidates(cell) & !extra & !common));
    Some((Escape::Locked { unit, digit: lowest(common) }, losses.collect()))
}

fn naked_set<G: Geometry>(board: &Board<G>, rich: &[usize], extras: u64) -> Option<Outcome> {
    shared_units(&board.geometry, rich).find_map(|unit| {
        let mut others =
            Vec::from_iter(board.geometry.cells(unit, board.open(unit)).filter(|cell| !rich.contains(cell)));
        others.sort_by_key(|&cell| board.geometry.unit_of(cell, REGION) != board.geometry.unit_of(rich[0], REGION));
        let all = (1 << others.len()) - 1;
        let pick = |chosen| members(chosen).map(|index| others[index]);
        (2..=6).flat_map(|size| subsets(all, size - 1).map(move |chosen| (size, chosen))).find_map(|(size, chosen)| {
            let digits = pick(chosen).fold(0, |digits, cell| digits | board.candidates(cell));
            if !exactly(digits, size) || extras & !digits != 0 {
                return None;
            }
            let removals = removals(board, pick(all & !chosen), digits)?;
            Some((Escape::NakedSet { unit, cells: pick(chosen).collect(), digits }, removals))
        })
    })
}
