//! The test of minimality: whether a puzzle with one solution needs every clue.

use super::chains::Chains;
use super::feed::{Feed, candidates_of, digits_of};
use crate::solver::{LARGEST_IN_LANES, Solver};
use crate::values::{Limits, Puzzle, Shape, Status};
use std::ops::Range;

/// A round aims at this many searches, to keep the lanes full.
const ROUND: usize = 256;

/// A given; or, with pencilmarks, a candidate that is ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub cell: usize,
    pub digit: u8,
}

/// A puzzle's clues, in reading order.
pub(super) fn clues_of(puzzle: &Puzzle) -> impl Iterator<Item = Clue> {
    (0..puzzle.cells().len()).flat_map(move |cell| {
        let (stated, all) = (puzzle.candidates(cell), puzzle.shape().all_digits());
        let digits = if puzzle.pencilmarks().is_some() || stated == all { all ^ stated } else { stated };
        digits_of(digits).map(move |digit| Clue { cell, digit })
    })
}

impl Clue {
    /// The candidates that it takes from its cell.
    pub(super) fn opposite(self, shape: &Shape, in_pencilmarks: bool) -> u64 {
        let digit = 1 << (self.digit - 1);
        if in_pencilmarks { digit } else { shape.all_digits() ^ digit }
    }

    /// "the 5 in r3c4", or "ruling out 5 in r3c4".
    pub fn describe(self, puzzle: &Puzzle) -> String {
        let lead = if puzzle.pencilmarks().is_some() { "ruling out" } else { "the" };
        format!("{lead} {} in {}", puzzle.symbols().name(self.digit), puzzle.shape().cell(self.cell))
    }
}

/// What the test found. A clue that it names is the first, in reading order, that was not shown to be needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Minimal,
    Spare(Clue),
    /// The guesses ran out, or the solver was stopped.
    Undecided(Clue),
}

struct Trial {
    shape: Shape,
    has_pencilmarks: bool,
    /// Where its candidates start in `Minimality::sets` or `Minimality::narrow`.
    start: usize,
    /// Its part of `Minimality::doubts` that is still to try.
    doubts: Range<usize>,
    verdict: Verdict,
}

impl Trial {
    fn is_open(&self) -> bool {
        self.verdict == Verdict::Minimal && !self.doubts.is_empty()
    }
}

/// Tests many puzzles side by side: add them, then judge them. Keep one for each thread: it reuses its memory.
#[derive(Default)]
pub struct Minimality {
    chains: Chains,
    feed: Feed,
    trials: Vec<Trial>,
    sets: Vec<u64>,
    /// The same for the trials of a side that the lanes take, which are copied many times.
    narrow: Vec<u16>,
    /// The cell and digit of each clue whose need only a search can show. A round reads one for each trial, and in
    /// this form they stay in the cache.
    doubts: Vec<(u16, u8)>,
    /// For each puzzle in the feed, its trial and the clue that it denies.
    tried: Vec<(usize, Clue)>,
}

impl Minimality {
    /// Adds a puzzle whose only solution is `solution`.
    pub fn add(&mut self, puzzle: &Puzzle, solution: &[u8]) {
        let Some(marks) = puzzle.pencilmarks() else {
            return self.add_givens(puzzle.shape(), puzzle.cells(), solution);
        };
        let first = self.doubts.len();
        self.doubts.extend(clues_of(puzzle).map(|clue| (clue.cell as u16, clue.digit)));
        self.open_trial(puzzle.shape(), true, first, marks.iter().copied());
    }

    /// As [`Minimality::add`], from givens with 0 for a blank.
    pub fn add_givens(&mut self, shape: &Shape, givens: &[u8], solution: &[u8]) {
        self.add_doubting(shape, givens, solution, |_| true);
    }

    /// As [`Minimality::add_givens`], where the clues in other cells than `is_in_doubt` are known to be needed.
    pub fn add_doubting(&mut self, shape: &Shape, givens: &[u8], solution: &[u8], is_in_doubt: impl Fn(usize) -> bool) {
        let first = self.doubts.len();
        self.chains
            .unproved(shape, givens, solution, is_in_doubt, |cell| self.doubts.push((cell as u16, givens[cell])));
        let all = shape.all_digits();
        self.open_trial(shape, false, first, givens.iter().map(|&digit| candidates_of(digit, all)));
    }

    fn open_trial(
        &mut self,
        shape: &Shape,
        has_pencilmarks: bool,
        first_doubt: usize,
        sets: impl Iterator<Item = u64>,
    ) {
        let (is_narrow, doubts) = (shape.side() <= LARGEST_IN_LANES, first_doubt..self.doubts.len());
        let start = if is_narrow { self.narrow.len() } else { self.sets.len() };
        if is_narrow {
            self.narrow.extend(sets.map(|set| set as u16))
        } else {
            self.sets.extend(sets)
        }
        self.trials.push(Trial { shape: shape.clone(), has_pencilmarks, start, doubts, verdict: Verdict::Minimal });
    }

    /// A verdict for each puzzle, in the order they were added; then it forgets them. `max_guesses` bounds each
    /// search, and `u64::MAX` is no bound.
    pub fn judge(&mut self, solver: &mut Solver, max_guesses: u64) -> impl Iterator<Item = Verdict> + use<'_> {
        while self.deny_next_clues() {
            self.feed.solve(solver, Limits::FIRST.with_max_guesses(max_guesses), |number, outcome| {
                let (trial, clue) = self.tried[number];
                let verdict = &mut self.trials[trial].verdict;
                if outcome.count == 0 && *verdict == Verdict::Minimal {
                    let gave_up = outcome.status == Status::Undecided;
                    *verdict = if gave_up { Verdict::Undecided(clue) } else { Verdict::Spare(clue) };
                }
            });
        }
        self.sets.clear();
        self.narrow.clear();
        self.doubts.clear();
        self.trials.drain(..).map(|trial| trial.verdict)
    }

    /// Feeds a round of puzzles, each with one clue turned into its opposite. Such a puzzle has a solution exactly if
    /// the clue is needed. Returns false if no doubt is left.
    fn deny_next_clues(&mut self) -> bool {
        self.tried.clear();
        let open = self.trials.iter().filter(|trial| trial.is_open()).count();
        let narrow_share = ROUND.div_ceil(open.max(1));
        for (number, trial) in self.trials.iter_mut().enumerate().filter(|(_, trial)| trial.is_open()) {
            // Larger searches run one at a time, so any after the first spare clue would be wasted.
            let is_narrow = trial.shape.side() <= LARGEST_IN_LANES;
            let share = if is_narrow { narrow_share } else { 1 };
            let cells = trial.start..trial.start + trial.shape.cell_count();
            for (cell, digit) in trial.doubts.by_ref().take(share).map(|doubt| self.doubts[doubt]) {
                let clue = Clue { cell: cell.into(), digit };
                let opposite = clue.opposite(&trial.shape, trial.has_pencilmarks);
                let mut draft = match is_narrow {
                    true => self.feed.push_narrow(&trial.shape, &self.narrow[cells.clone()]),
                    false => self.feed.push_candidates(&trial.shape, &self.sets[cells.clone()]),
                };
                draft.set(clue.cell, opposite);
                self.tried.push((number, clue));
            }
        }
        open > 0
    }
}
