//! A minimal puzzle inside a puzzle with one solution.
//!
//! Only whether a search has a solution steers this, never which one the lanes find first, so the results are the
//! same on every back end.

use super::feed::{Feed, restated};
use super::minimality::{Clue, clues_of};
use crate::solver::Solver;
use crate::values::random::Random;
use crate::values::{Error, Limits, Puzzle, Stop};

/// A puzzle with some of its clues lifted.
#[derive(Clone)]
pub(super) struct Thinned<'a> {
    whole: &'a Puzzle,
    pub sets: Vec<u64>,
}

impl<'a> Thinned<'a> {
    pub fn new(whole: &'a Puzzle) -> Self {
        Self { whole, sets: (0..whole.cells().len()).map(|cell| whole.candidates(cell)).collect() }
    }

    pub fn lift(&mut self, clue: Clue) {
        self.sets[clue.cell] |= self.opposite(clue);
    }

    fn opposite(&self, clue: Clue) -> u64 {
        clue.opposite(self.whole.shape(), self.whole.pencilmarks().is_some())
    }

    /// Feeds a search that has no solution exactly if the other clues imply this one.
    pub fn deny(&self, clue: Clue, feed: &mut Feed) {
        feed.push_candidates(self.whole.shape(), &self.sets).set(clue.cell, self.opposite(clue));
    }

    pub fn to_puzzle(&self) -> Puzzle {
        restated(self.whole, self.sets.iter().copied())
    }
}

/// One minimal puzzle inside each, found by trying its clues in a random order. The puzzles go side by side.
pub fn minimize<'a>(
    solver: &mut Solver,
    feed: &mut Feed,
    stop: &Stop,
    puzzles: impl Iterator<Item = (&'a Puzzle, Random)>,
) -> Result<Vec<Puzzle>, Error> {
    let mut attempts = Vec::from_iter(puzzles.map(|(puzzle, mut random)| {
        let mut order = Vec::from_iter(clues_of(puzzle));
        random.shuffle(&mut order);
        (Thinned::new(puzzle), order)
    }));
    let mut tried = Vec::new();
    loop {
        stop.check()?;
        tried.clear();
        for (number, (thinned, order)) in attempts.iter_mut().enumerate() {
            tried.extend(order.pop().inspect(|&clue| thinned.deny(clue, feed)).map(|clue| (number, clue)));
        }
        if tried.is_empty() {
            return Ok(attempts.iter().map(|(thinned, _)| thinned.to_puzzle()).collect());
        }
        feed.decide(solver, Limits::FIRST, |search, outcome| {
            let (number, clue) = tried[search];
            if outcome.count == 0 {
                attempts[number].0.lift(clue);
            }
        })?;
    }
}
