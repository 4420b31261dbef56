//! Unique rectangles and loops: cells in which two digits could be swapped if they held nothing else. The
//! puzzle has one solution, so one of their other candidates, the extras, is true.

use super::{all_holders, pairs_and_triples, removals, seen_by_all, shared_units};
use crate::logic::bits::{at_most, exactly, lowest, members, subsets};
use crate::logic::cells::CellSet;
use crate::logic::finding::{Deduction, Detail, Escape, Finding};
use crate::logic::geometry::{Geometry, KINDS};
use crate::logic::{board::Board, scale::Score, technique::Technique};

/// The deduction with the lowest rating, then the lowest type, then the first to be found. It may miss one that
/// rates above `cap`, and then no later technique is within the cap either.
pub fn find<G: Geometry>(board: &Board<G>, cap: Score) -> Option<Deduction> {
    let (mut search, [mut fruitful, mut earlier]) = (Search::new(board, cap), [G::Cells::default(); 2]);
    for start in search.bivalue.each() {
        search.aim(start);
        // The loops through earlier starts are known.
        search.confine(with_mates(&board.geometry, search.holders.without(earlier), start));
        if search.viable.any() {
            fruitful = fruitful | search.fruitful_loops(start, 0, Outline::default());
        }
        earlier = earlier | G::Cells::only(start);
    }
    search.walk_within(fruitful)
}

/// Drops the cells that are alone in one of their units, since no loop passes them. Empty if `start` is dropped.
fn with_mates<G: Geometry>(geometry: &G, mut cells: G::Cells, start: usize) -> G::Cells {
    let has_mates = |cells: G::Cells, cell| {
        geometry.seats(cell).iter().all(|&(unit, _)| geometry.unit_set(unit) & cells != G::Cells::only(cell))
    };
    while has_mates(cells, start) {
        let Some(lonely) = cells.each().find(|&cell| !has_mates(cells, cell)) else { return cells };
        cells = cells.without(G::Cells::only(lonely));
    }
    G::Cells::default()
}

/// The technique and the lowest rating of a loop with at least this many cells.
#[inline]
fn simplest(cells: usize) -> (Technique, Score) {
    let longer = |extra| (Technique::UniqueLoop, Score(Technique::UniqueLoop.lowest_score().0 + extra));
    match cells {
        ..=4 => (Technique::UniqueRectangle, Technique::UniqueRectangle.lowest_score()),
        5..=6 => longer(0),
        7..=8 => longer(1),
        _ => longer(4),
    }
}

struct Search<'a, G: Geometry> {
    board: &'a Board<G>,
    /// No loop is wanted that rates higher.
    cap: Score,
    /// The cells that have each digit, and those that have just two.
    all_holders: Vec<G::Cells>,
    bivalue: G::Cells,
    pair: u64,
    /// The cells that have both digits; those of them that can be on a loop; and those of these without extras.
    holders: G::Cells,
    viable: G::Cells,
    plain: G::Cells,
    path: Vec<usize>,
    /// The loops met so far. Each is met from several starts, and in both directions.
    used: Vec<G::Cells>,
    best: Option<((u8, u8), Deduction)>,
}

/// What each level of the search inherits.
#[derive(Clone, Copy, Default)]
struct Trail<Cells, Units> {
    cells: Cells,
    /// The units of the cells at even places on the path, and at odd ones.
    units: [Units; 2],
    cells_with_extras: usize,
    /// The extras of every cell that was considered, even those that were turned down: a quirk of the scale.
    extras: u64,
}

/// Some cells of a loop, in no order. They have two colours, and a unit has one cell of each or none.
#[derive(Clone, Copy, Default)]
struct Outline<Cells, Units> {
    cells: Cells,
    size: usize,
    /// By colour: the units that have it, and the cells that therefore cannot.
    units: [Units; 2],
    barred: [Cells; 2],
    cells_with_extras: usize,
    extras: u64,
}

impl<'a, G: Geometry> Search<'a, G> {
    fn new(board: &'a Board<G>, cap: Score) -> Self {
        let all_holders = all_holders(board);
        let [bivalue, _] = pairs_and_triples(&all_holders);
        let (pair, holders, viable, plain, path, used, best) = Default::default();
        Self { board, cap, all_holders, bivalue, pair, holders, viable, plain, path, used, best }
    }

    /// Turns to the two digits of a cell.
    fn aim(&mut self, start: usize) {
        self.pair = self.board.candidates(start);
        self.holders = self.all_holders[lowest(self.pair)] & self.all_holders[self.pair.ilog2() as usize];
    }

    fn confine(&mut self, cells: G::Cells) {
        (self.viable, self.plain) = (self.holders & cells, self.holders & cells & self.bivalue);
    }

    /// The best of the loops among these cells, met in the order of the scale.
    fn walk_within(mut self, cells: G::Cells) -> Option<Deduction> {
        for start in (self.bivalue & cells).each() {
            self.aim(start);
            self.confine(cells);
            self.visit(start, None, Trail::default());
        }
        self.best.map(|(_, deduction)| deduction)
    }

    fn extras(&self, cell: usize) -> u64 {
        self.board.candidates(cell) & !self.pair
    }

    fn units_of(&self, cell: usize) -> G::Units {
        let seats = self.board.geometry.seats(cell);
        seats.iter().fold(G::Units::default(), |units, &(unit, _)| units | G::Units::only(unit))
    }

    /// The cells of every loop that has this outline and this cell, and removes something. The scale's walk comes to a
    /// set of cells in many orders, and this search in one, so it is asked first.
    fn fruitful_loops(&mut self, cell: usize, colour: usize, mut outline: Outline<G::Cells, G::Units>) -> G::Cells {
        let (geometry, none) = (&self.board.geometry, G::Cells::default());
        (outline.cells, outline.size) = (outline.cells | G::Cells::only(cell), outline.size + 1);
        outline.units[colour] = outline.units[colour] | self.units_of(cell);
        outline.barred[colour] = outline.barred[colour] | geometry.peer_set(cell);
        outline.cells_with_extras += usize::from(self.extras(cell) != 0);
        outline.extras |= self.extras(cell);
        let has_several_extras = !at_most(outline.extras, 1);
        if outline.cells_with_extras > 2 && has_several_extras {
            return none;
        }
        let unfinished = outline.units[0] ^ outline.units[1];
        if !unfinished.any() {
            return if self.removes_anything(outline.cells) { outline.cells } else { none };
        } else if simplest(outline.size + 1).1 > self.cap {
            return none;
        }
        let is_rich_enough = outline.cells_with_extras == 2 && has_several_extras;
        let available = if is_rich_enough { self.plain } else { self.viable }.without(outline.cells);
        let (mut next, mut next_colour) = (none, 0);
        for unit in unfinished.each() {
            next_colour = usize::from(outline.units[0].has(unit));
            next = geometry.unit_set(unit) & available.without(outline.barred[next_colour]);
            if !next.any() {
                return none;
            }
        }
        next.each().fold(none, |cells, cell| cells | self.fruitful_loops(cell, next_colour, outline))
    }

    fn removes_anything(&mut self, cells: G::Cells) -> bool {
        let cap = self.cap;
        self.path.extend(cells.each());
        self.use_loop();
        self.path.clear();
        self.cap = cap;
        self.best.take().is_some()
    }

    fn visit(&mut self, cell: usize, came_by: Option<usize>, mut trail: Trail<G::Cells, G::Units>) {
        let (geometry, units) = (&self.board.geometry, self.units_of(cell));
        let alike = &mut trail.units[self.path.len() % 2];
        if (*alike & units).any() || simplest(self.path.len() + 1).1 > self.cap {
            return;
        }
        *alike = *alike | units;
        trail.cells = trail.cells | G::Cells::only(cell);
        trail.cells_with_extras += usize::from(self.extras(cell) != 0);
        // A unit with one cell of the path needs a second.
        let is_rich_enough = trail.cells_with_extras >= 2 && !at_most(trail.extras, 1);
        let available = if is_rich_enough { self.plain } else { self.viable }.without(trail.cells);
        if (trail.units[0] ^ trail.units[1]).each().any(|unit| !(geometry.unit_set(unit) & available).any()) {
            return;
        }
        self.path.push(cell);
        for kind in KINDS.into_iter().filter(|&kind| Some(kind) != came_by) {
            for next in (geometry.unit_set(geometry.unit_of(cell, kind)) & self.holders).each() {
                if !trail.cells.has(next) {
                    trail.extras |= self.extras(next);
                    let may_join = self.extras(next) == 0 || trail.cells_with_extras < 2 || exactly(trail.extras, 1);
                    if may_join && self.viable.has(next) {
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
        let geometry = &self.board.geometry;
        let rich = Vec::from_iter(self.path.iter().copied().filter(|&cell| self.extras(cell) != 0));
        let extras = rich.iter().fold(0, |extras, &cell| extras | self.extras(cell));
        if let [cell] = rich[..] {
            return self.offer(0, Escape::OneCell, Some(vec![(cell, self.pair)]));
        }
        if exactly(extras, 1) {
            self.offer(0, Escape::OneDigit, removals(self.board, seen_by_all(geometry, &rich), extras));
        }
        let [first, second] = rich[..] else { return };
        for size in (extras.count_ones() as usize..=4).filter(|_| !exactly(extras, 1)) {
            for unit in shared_units(geometry, &rich) {
                self.naked_sets([first, second], unit, size);
                self.hidden_sets([first, second], unit, size);
            }
        }
        let is_locked = |unit, digit| exactly(self.board.places(unit, digit), 2);
        let locked = |digit| Some((shared_units(geometry, &rich).find(|&unit| is_locked(unit, digit))?, digit));
        if let Some((unit, digit)) = members(self.pair).find_map(locked) {
            let lost = removals(self.board, rich.iter().copied(), self.pair & !(1 << digit));
            self.offer(0, Escape::Locked { unit, digit }, lost);
        }
    }

    /// The open positions of a unit, other than those of the two cells with extras.
    fn others(&self, rich: [usize; 2], unit: usize) -> u64 {
        let position = |cell| self.board.geometry.seats(cell)[unit / self.board.geometry.side()].1;
        rich.iter().fold(self.board.open(unit), |others, &cell| others & !(1 << position(cell)))
    }

    fn naked_sets(&mut self, rich: [usize; 2], unit: usize, size: usize) {
        let (board, others) = (self.board, self.others(rich, unit));
        if at_most(board.open(unit), 2 * size - 1) {
            return;
        }
        let [first, second] = rich.map(|cell| self.extras(cell));
        for chosen in subsets(others, size - 1) {
            let union = board.geometry.cells(unit, chosen).fold(0, |union, cell| union | board.candidates(cell));
            let digits = union | first | second;
            if exactly(digits, size) && union | first & second == digits {
                let escape = Escape::NakedSet { unit, cells: board.geometry.cells(unit, chosen).collect(), digits };
                self.offer(size - 1, escape, removals(board, board.geometry.cells(unit, others & !chosen), digits));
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
                let escape = Escape::HiddenSet { unit, cells: board.geometry.cells(unit, places).collect(), digits };
                self.offer(size - 2, escape, removals(board, board.geometry.cells(unit, places), !digits));
            }
        }
    }

    /// `extra` is what a set adds to the loop's rating, in tenths.
    fn offer(&mut self, extra: usize, escape: Escape, removals: Option<Vec<(usize, u64)>>) {
        let Some(removals) = removals else { return };
        let (technique, for_length) = simplest(self.path.len());
        // The scale compares sums of doubles, and these two fall just short of the rating that they print as.
        let falls_short = self.path.len() == 6 && extra % 2 == 1;
        let score = Score(for_length.0 + extra as u8);
        let kind = match escape {
            Escape::OneCell => 1,
            Escape::OneDigit => 2,
            Escape::NakedSet { .. } | Escape::HiddenSet { .. } => 3,
            Escape::Locked { .. } => 4,
        };
        let rank = (2 * score.0 - u8::from(falls_short), kind);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let extras = self.path.iter().map(|&cell| (cell, self.extras(cell))).filter(|&(_, extras)| extras != 0);
            let detail = Some(Box::new(Detail::Deadly { extras: extras.collect(), escape }));
            let finding =
                Finding { removals, cells: self.path.clone(), digits: self.pair, detail, ..Finding::default() };
            (self.best, self.cap) = (Some((rank, Deduction { technique, score, finding })), self.cap.min(score));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walk_finds_the_same_among_all_cells() {
        let mut found = 0;
        for board in crate::logic::samples::boards_for(Technique::UniqueRectangle, 600) {
            let expected = Search::new(&board, Score::MAX).walk_within(u128::MAX);
            assert_eq!(find(&board, Score::MAX), expected);
            found += usize::from(expected.is_some());
        }
        assert!(found > 50);
    }
}
