//! The unique puzzles that a few changed clues make of a 9x9.
//!
//! The last new clue is any candidate that exactly one solution of the thinned puzzle has. Those solutions include
//! the puzzle's own, and those that break just one of the removed clues. These few sets are surveyed first, and rule
//! out most candidates for every way of removing several clues.

use super::feed::{Feed, digits_of};
use super::minimality::{Minimality, Verdict};
use super::plan::{Cells, Part, cells_of};
use super::survey::{Site, Surveyor};
use super::tally::{ALL_DIGITS, Marks, Tally, marks_of};
use crate::solver::Solver;
use crate::values::{Error, Grid, Limits, Shape, Status};
use std::array::from_fn;

/// A neighbour, as the search finds it.
#[derive(Clone, Copy)]
pub struct Hit {
    /// The number of its part.
    pub part: usize,
    pub grid: Grid,
    /// The clues that the search happened to show are needed.
    needed: Cells,
}

/// A part's puzzle as candidates.
struct Frame<'a> {
    part: &'a Part,
    /// What each cell may hold with no old clue but the new ones.
    free: Marks,
    /// The same with every old clue.
    stated: Marks,
    /// The choices for the last clue.
    wanted: Marks,
    /// The clues that any of the part's removals takes.
    removed: Cells,
}

impl<'a> Frame<'a> {
    fn new(part: &'a Part) -> Self {
        let (given, mut free) = (marks_of(&part.grid), [ALL_DIGITS; 81]);
        part.placed.iter().for_each(|&(cell, digit)| free[cell] = 1 << (digit - 1));
        let stated = from_fn(|cell| if given[cell] == 0 { free[cell] } else { free[cell] & given[cell] });
        let mut wanted = given.map(|digit| ALL_DIGITS ^ digit);
        wanted[..part.placed.last().map_or(0, |(cell, _)| cell + 1)].fill(0);
        Self { part, free, stated, wanted, removed: part.removals.iter().fold(0, |all, cells| all | cells) }
    }

    /// Its solutions break this clue and no other.
    fn breaking(&self, cell: usize) -> Marks {
        let mut allowed = self.stated;
        allowed[cell] = self.free[cell] & !(1 << (self.part.grid[cell] - 1));
        allowed
    }

    fn without(&self, removal: Cells) -> Marks {
        let mut allowed = self.stated;
        cells_of(removal).for_each(|cell| allowed[cell] = self.free[cell]);
        allowed
    }

    /// The puzzle for each candidate that exactly one solution has. `broken` has a site for each removed clue, and a
    /// solution of one that has the candidate shows that the puzzle needs that clue.
    fn neighbours(&self, removal: Cells, tally: &Tally, broken: &[Site], mut found: impl FnMut(Grid, Cells)) {
        let lone: Marks = from_fn(|cell| tally.once[cell] & !tally.twice[cell] & self.wanted[cell]);
        for (cell, &digits) in lone.iter().enumerate().filter(|(_, digits)| **digits != 0) {
            for digit in digits_of(digits.into()) {
                let mut grid = thinned(self.part, removal);
                grid[cell] = digit;
                let shown = cells_of(self.removed)
                    .zip(broken)
                    .filter(|(_, site)| site.tally.once[cell] >> (digit - 1) & 1 == 1);
                found(grid, shown.fold(0, |needed, (clue, _)| needed | 1 << clue) & !removal);
            }
        }
    }
}

/// The puzzle with every change but the last new clue.
fn thinned(part: &Part, removal: Cells) -> Grid {
    let mut grid = part.grid;
    cells_of(removal).for_each(|cell| grid[cell] = 0);
    part.placed.iter().for_each(|&(cell, digit)| grid[cell] = digit);
    grid
}

/// Searches for neighbours. Keep one for each thread: it reuses its memory.
pub struct Scout {
    solver: Solver,
    surveyor: Surveyor,
    feed: Feed,
    minimality: Minimality,
    /// The sites with no clue removed, with one broken, and with several removed.
    sites: [Vec<Site>; 3],
}

impl Scout {
    pub fn new(solver: Solver) -> Self {
        let (surveyor, feed, minimality, sites) = Default::default();
        Self { solver, surveyor, feed, minimality, sites }
    }

    /// Each neighbour, in a fixed order. The parts go side by side.
    pub fn search(&mut self, parts: &[Part]) -> Result<Vec<Hit>, Error> {
        let mut found = self.only_remove(parts)?;
        let adding = parts.iter().enumerate().filter(|(_, part)| part.adds_last && !part.removals.is_empty());
        let (numbers, frames): (Vec<_>, Vec<_>) = adding.map(|(number, part)| (number, Frame::new(part))).unzip();
        self.add_last(&frames, |hit| found.push(Hit { part: numbers[hit.part], ..hit }))?;
        found.sort_by_key(|hit| hit.part);
        Ok(found)
    }

    /// Drops the neighbours that have a clue to spare.
    pub fn keep_minimal(&mut self, found: &mut Vec<Hit>) -> Result<(), Error> {
        found.iter().for_each(|hit| _ = self.feed.push_givens(&Shape::CLASSIC, &hit.grid));
        let solved = self.feed.decide(&mut self.solver, Limits::FIRST, |number, outcome| {
            let Hit { grid, needed, .. } = &found[number];
            self.minimality.add_doubting(&Shape::CLASSIC, grid, outcome.cells, |cell| needed >> cell & 1 == 0);
        });
        let verdicts = Vec::from_iter(self.minimality.judge(&mut self.solver, u64::MAX));
        if verdicts.iter().any(|verdict| matches!(verdict, Verdict::Undecided(_))) {
            return Err(super::feed::stopped());
        }
        let mut verdicts = verdicts.into_iter();
        found.retain(|_| verdicts.next() == Some(Verdict::Minimal));
        solved
    }

    fn only_remove(&mut self, parts: &[Part]) -> Result<Vec<Hit>, Error> {
        let (mut tried, mut found) = (Vec::new(), Vec::new());
        for (number, part) in parts.iter().enumerate().filter(|(_, part)| !part.adds_last) {
            tried.extend(part.removals.iter().map(|&removal| Hit {
                part: number,
                grid: thinned(part, removal),
                needed: 0,
            }));
        }
        tried.iter().for_each(|hit| _ = self.feed.push_givens(&Shape::CLASSIC, &hit.grid));
        self.feed.decide(&mut self.solver, Limits::UNIQUE, |number, outcome| {
            found.extend((outcome.status == Status::Unique).then_some(tried[number]));
        })?;
        Ok(found)
    }

    fn add_last(&mut self, frames: &[Frame<'_>], mut found: impl FnMut(Hit)) -> Result<(), Error> {
        self.sites.iter_mut().for_each(Vec::clear);
        let [whole, broken, several] = &mut self.sites;
        whole.extend(frames.iter().map(|frame| Site::new(frame.stated, &frame.wanted, &Tally::NONE)));
        self.surveyor.survey(&mut self.solver, whole)?;

        let mut starts = Vec::new();
        for (frame, whole) in frames.iter().zip(&*whole) {
            starts.push(broken.len());
            let site = |cell| Site::new(frame.breaking(cell), &frame.wanted, &whole.tally);
            broken.extend(cells_of(frame.removed).map(site));
        }
        self.surveyor.survey(&mut self.solver, broken)?;

        // The solutions that break at most one clue, which are all of them if at most one is removed.
        let known = |number: usize, removal: Cells| {
            let (mut tally, removed) = (whole[number].tally, frames[number].removed);
            for cell in cells_of(removal) {
                tally.add(&broken[starts[number] + (removed & ((1 << cell) - 1)).count_ones() as usize].tally);
            }
            tally
        };
        let removals = frames
            .iter()
            .enumerate()
            .flat_map(|(number, frame)| frame.part.removals.iter().map(move |&removal| (number, frame, removal)));
        for (number, frame, removal) in removals.clone().filter(|(.., removal)| removal.count_ones() > 1) {
            let ruled_out = known(number, removal).twice;
            let wanted = from_fn(|cell| frame.wanted[cell] & !ruled_out[cell]);
            several.push(Site::new(frame.without(removal), &wanted, &Tally::NONE));
        }
        self.surveyor.survey(&mut self.solver, several)?;

        let mut several = several.iter();
        for (number, frame, removal) in removals {
            let mut tally = known(number, removal);
            if removal.count_ones() > 1 {
                let own = &several.next().expect("it has a site").tally;
                tally = Tally { once: own.once, twice: from_fn(|cell| own.twice[cell] | tally.twice[cell]) };
            }
            frame.neighbours(removal, &tally, &broken[starts[number]..], |grid, needed| {
                found(Hit { part: number, grid, needed })
            });
        }
        Ok(())
    }
}
