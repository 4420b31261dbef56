//! The puzzles in a grid of any shape: every set of cells that hits the small unavoidable sets goes to the solver.

use super::{Clues, Keep, givens};
use crate::hunt::{Feed, unavoidable_sets};
use crate::solver::Solver;
use crate::values::{Error, Limits, Puzzle, Status, Stop};

/// Which of so many first cells are clues decides a puzzle's piece.
pub(super) const LEADING_CELLS: usize = 8;
const LARGEST_SET: usize = 12;
/// Enough puzzles to fill the lanes.
const BATCH: usize = 512;
const STEPS_PER_POLL: u32 = 1 << 12;

pub(super) fn small_sets(grid: &Puzzle, stop: &Stop) -> Result<Vec<Clues>, Error> {
    let sets = unavoidable_sets(grid.shape(), grid.cells(), LARGEST_SET, stop)?;
    Ok(sets.iter().map(|set| set.iter().fold(0, |cells, cell| cells | 1 << cell)).collect())
}

pub(super) struct Search<'a> {
    grid: &'a Puzzle,
    solver: &'a mut Solver,
    stop: &'a Stop,
    keep: Keep<'a>,
    feed: Feed,
    waiting: Vec<Clues>,
    steps: u32,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a Puzzle, solver: &'a mut Solver, stop: &'a Stop, keep: Keep<'a>) -> Self {
        Self { grid, solver, stop, keep, feed: Feed::default(), waiting: Vec::new(), steps: 0 }
    }

    pub fn run(&mut self, sets: &[Clues], allowed: Clues, clues: usize, piece: usize) -> Result<(), Error> {
        let chosen = piece as Clues;
        if let Some(more) = (clues as u32).checked_sub(chosen.count_ones()).filter(|_| chosen & !allowed == 0) {
            let mut unhit = Vec::from_iter(sets.iter().copied().filter(|set| set & chosen == 0));
            self.extend(&mut unhit, 0, chosen, allowed >> LEADING_CELLS << LEADING_CELLS, more)?;
        }
        self.solve_waiting()
    }

    /// Adds `more` of the `free` cells in every way that hits the sets from `start` on.
    fn extend(
        &mut self,
        unhit: &mut Vec<Clues>,
        start: usize,
        chosen: Clues,
        mut free: Clues,
        more: u32,
    ) -> Result<(), Error> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_PER_POLL) {
            self.stop.check()?;
        }
        if fewest_to_hit(&unhit[start..], free) > more {
            return Ok(());
        }
        if more == 0 {
            self.waiting.push(chosen);
            return if self.waiting.len() < BATCH { Ok(()) } else { self.solve_waiting() };
        }
        let end = unhit.len();
        let mut choices =
            unhit[start..].iter().map(|set| set & free).min_by_key(|set| set.count_ones()).unwrap_or(free);
        while choices != 0 && free.count_ones() >= more {
            let cell = choices & choices.wrapping_neg();
            (choices, free) = (choices ^ cell, free ^ cell);
            for index in start..end {
                if unhit[index] & cell == 0 {
                    unhit.push(unhit[index]);
                }
            }
            self.extend(unhit, end, chosen | cell, free, more - 1)?;
            unhit.truncate(end);
        }
        Ok(())
    }

    fn solve_waiting(&mut self) -> Result<(), Error> {
        for &clues in &self.waiting {
            self.feed.push_givens(self.grid.shape(), &givens(self.grid, clues));
        }
        let mut unique = Vec::new();
        self.feed.decide(self.solver, Limits::UNIQUE, |number, outcome| {
            unique.extend((outcome.status == Status::Unique).then_some(self.waiting[number]));
        })?;
        self.waiting.clear();
        (self.keep)(unique)
    }
}

/// A lower bound: sets that share no free cell need a clue each.
fn fewest_to_hit(sets: &[Clues], free: Clues) -> u32 {
    let (mut taken, mut count) = (0, 0);
    for set in sets.iter().map(|set| set & free) {
        if set == 0 {
            return u32::MAX;
        }
        if set & taken == 0 {
            (taken, count) = (taken | set, count + 1);
        }
    }
    count
}
