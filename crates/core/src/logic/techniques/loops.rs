//! Unique rectangles and loops, for 9x9: cells in which two digits could be swapped if they held nothing else. The
//! puzzle has one solution, so one of their other candidates, the extras, is true.

use super::{removals, seen_by_all, shared_units};
use crate::logic::bits::{at_most, cells_of, exactly, members, subsets};
use crate::logic::finding::{Deduction, Detail, Escape, Finding};
use crate::logic::geometry::{Classic, Geometry};
use crate::logic::{board::Board, technique::Technique};

/// The deduction with the lowest rating, then the lowest type, then the first to be found.
pub fn find<G: Geometry>(board: &Board<G>) -> Option<Deduction> {
    let holders = |digit| (0..9).fold(0, |cells, row| cells | u128::from(board.places(row, digit)) << (9 * row));
    let holders: [u128; 9] = std::array::from_fn(holders);
    let mut search =
        Search { board, pair: 0, holders: 0, viable: 0, plain: 0, path: Vec::new(), used: Vec::new(), best: None };
    let bivalue = (0..81).fold(0, |cells, cell| cells | u128::from(exactly(board.candidates(cell), 2)) << cell);
    for start in cells_of(bivalue) {
        search.pair = board.candidates(start);
        search.holders = members(search.pair).fold(!0, |both, digit| both & holders[digit]);
        search.viable = with_mates(search.holders, start);
        search.plain = search.viable & bivalue;
        if search.viable != 0 {
            search.visit(start, None, Trail::default());
        }
    }
    search.best.map(|(_, deduction)| deduction)
}

/// Drops the cells that are alone in one of their units, since no loop passes them. Empty if `start` is dropped.
fn with_mates(mut cells: u128, start: usize) -> u128 {
    let has_mates =
        |cells: u128, cell| Classic.seats(cell).iter().all(|&(unit, _)| Classic::unit_set(unit) & cells != 1 << cell);
    while has_mates(cells, start) {
        let Some(lonely) = cells_of(cells).find(|&cell| !has_mates(cells, cell)) else { return cells };
        cells &= !(1 << lonely);
    }
    0
}

struct Search<'a, G: Geometry> {
    board: &'a Board<G>,
    pair: u64,
    /// The cells that have both digits; those of them that can be on a loop; and those of these without extras.
    holders: u128,
    viable: u128,
    plain: u128,
    path: Vec<usize>,
    /// The loops met so far. Each is met from several starts, and in both directions.
    used: Vec<u128>,
    best: Option<((u8, u8), Deduction)>,
}

/// What each level of the search inherits.
#[derive(Clone, Copy, Default)]
struct Trail {
    cells: u128,
    /// The units of the cells at even places on the path, and at odd ones.
    units: [u32; 2],
    cells_with_extras: usize,
    /// The extras of every cell that was considered, even those that were turned down: a quirk of the scale.
    extras: u64,
}

impl<G: Geometry> Search<'_, G> {
    fn extras(&self, cell: usize) -> u64 {
        self.board.candidates(cell) & !self.pair
    }

    fn visit(&mut self, cell: usize, came_by: Option<usize>, mut trail: Trail) {
        let units = Classic.seats(cell).iter().fold(0, |units, &(unit, _)| units | 1 << unit);
        let alike = &mut trail.units[self.path.len() % 2];
        if *alike & units != 0 {
            return;
        }
        *alike |= units;
        trail.cells |= 1 << cell;
        trail.cells_with_extras += usize::from(self.extras(cell) != 0);
        // A unit with one cell of the path needs a second.
        let is_rich_enough = trail.cells_with_extras >= 2 && !at_most(trail.extras, 1);
        let available = if is_rich_enough { self.plain } else { self.viable } & !trail.cells;
        if members((trail.units[0] ^ trail.units[1]).into()).any(|unit| Classic::unit_set(unit) & available == 0) {
            return;
        }
        self.path.push(cell);
        for kind in Classic::KINDS.into_iter().filter(|&kind| Some(kind) != came_by) {
            for next in cells_of(Classic::unit_set(Classic.unit_of(cell, kind)) & self.holders) {
                if trail.cells >> next & 1 == 0 {
                    trail.extras |= self.extras(next);
                    let may_join = self.extras(next) == 0 || trail.cells_with_extras < 2 || exactly(trail.extras, 1);
                    if may_join && self.viable >> next & 1 == 1 {
                        self.visit(next, Some(kind), trail);
                    }
                } else if next == self.path[0]
                    && self.path.len() >= 4
                    && trail.units[0] == trail.units[1]
                    && !self.used.contains(&trail.cells)
                {
                    self.used.push(trail.cells);
                    self.use_loop();
                }
            }
        }
        self.path.pop();
    }

    fn use_loop(&mut self) {
        let rich = Vec::from_iter(self.path.iter().copied().filter(|&cell| self.extras(cell) != 0));
        let extras = rich.iter().fold(0, |extras, &cell| extras | self.extras(cell));
        if let [cell] = rich[..] {
            return self.offer(0, Escape::OneCell, Some(vec![(cell, self.pair)]));
        }
        if exactly(extras, 1) {
            self.offer(0, Escape::OneDigit, removals(self.board, seen_by_all(&rich), extras));
        }
        let [first, second] = rich[..] else { return };
        for size in (extras.count_ones() as usize..=4).filter(|_| !exactly(extras, 1)) {
            for unit in shared_units(&rich) {
                self.naked_sets([first, second], unit, size);
                self.hidden_sets([first, second], unit, size);
            }
        }
        let is_locked = |unit, digit| exactly(self.board.places(unit, digit), 2);
        let locked = |digit| Some((shared_units(&rich).find(|&unit| is_locked(unit, digit))?, digit));
        if let Some((unit, digit)) = members(self.pair).find_map(locked) {
            let lost = removals(self.board, rich.iter().copied(), self.pair & !(1 << digit));
            self.offer(0, Escape::Locked { unit, digit }, lost);
        }
    }

    /// The open positions of a unit, other than those of the two cells with extras.
    fn others(&self, rich: [usize; 2], unit: usize) -> u64 {
        rich.iter().fold(self.board.open(unit), |others, &cell| others & !(1 << Classic.seats(cell)[unit / 9].1))
    }

    fn naked_sets(&mut self, rich: [usize; 2], unit: usize, size: usize) {
        let (board, others) = (self.board, self.others(rich, unit));
        if at_most(board.open(unit), 2 * size - 1) {
            return;
        }
        let [first, second] = rich.map(|cell| self.extras(cell));
        for chosen in subsets(others, size - 1) {
            let union = Classic.cells(unit, chosen).fold(0, |union, cell| union | board.candidates(cell));
            let digits = union | first | second;
            if exactly(digits, size) && union | first & second == digits {
                let escape = Escape::NakedSet { unit, cells: Classic.cells(unit, chosen).collect(), digits };
                self.offer(size - 1, escape, removals(board, Classic.cells(unit, others & !chosen), digits));
            }
        }
    }

    fn hidden_sets(&mut self, rich: [usize; 2], unit: usize, size: usize) {
        let (board, others) = (self.board, self.others(rich, unit));
        if at_most(board.open(unit), 2 * size) {
            return;
        }
        let elsewhere = rich.iter().fold(board.missing(unit), |digits, &cell| digits & !board.candidates(cell));
        for digits in subsets(elsewhere, size - 2).map(|chosen| chosen | self.pair).collect::<Vec<_>>() {
            let places = members(digits).fold(0, |places, digit| places | board.places(unit, digit)) & others;
            if exactly(places, size - 1) {
                let escape = Escape::HiddenSet { unit, cells: Classic.cells(unit, places).collect(), digits };
                self.offer(size - 2, escape, removals(board, Classic.cells(unit, places), !digits));
            }
        }
    }

    /// `extra` is what a set adds to the loop's rating, in tenths.
    fn offer(&mut self, extra: usize, escape: Escape, removals: Option<Vec<(usize, u64)>>) {
        let Some(removals) = removals else { return };
        let (technique, for_length) = match self.path.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        // The scale compares sums of doubles, and these two fall just short of the rating that they print as.
        let falls_short = self.path.len() == 6 && extra % 2 == 1;
        let extra = for_length + extra as u8;
        let kind = match escape {
            Escape::OneCell => 1,
            Escape::OneDigit => 2,
            Escape::NakedSet { .. } | Escape::HiddenSet { .. } => 3,
            Escape::Locked { .. } => 4,
        };
        let rank = (2 * (technique.lowest_score().tenths() + extra) - u8::from(falls_short), kind);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let extras = self.path.iter().map(|&cell| (cell, self.extras(cell))).filter(|&(_, extras)| extras != 0);
            let detail = Some(Box::new(Detail::Deadly { extras: extras.collect(), escape }));
            let finding =
                Finding { removals, cells: self.path.clone(), digits: self.pair, detail, ..Finding::default() };
            self.best = Some((rank, Deduction::new(technique, extra, finding)));
        }
    }
}
