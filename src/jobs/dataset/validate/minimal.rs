//! Finds a clue that a puzzle does not need.

use super::chains::Chains;
use crate::engines::solver::{LARGEST_IN_LANES, Solver};
use crate::values::{Limits, Puzzle, Status};

/// A round aims at this many searches, to keep the lanes full.
const ROUND: usize = 256;

/// A clue whose need only a search can show: a given, or a candidate that is ruled out.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    pub cell: usize,
    digit: u8,
}

/// A puzzle with one solution, on trial.
pub(super) struct Trial {
    /// The caller's number for it.
    pub number: usize,
    pub puzzle: Puzzle,
    /// The last is tried first.
    doubts: Vec<Doubt>,
    /// The first clue that was not shown to be needed, and whether that is because the guesses ran out.
    pub culprit: Option<(Doubt, bool)>,
}

impl Trial {
    pub fn new(number: usize, puzzle: Puzzle, solution: &[u8], chains: &mut Chains) -> Self {
        let mut doubts = Vec::new();
        match puzzle.pencilmarks() {
            None => chains.unproved(puzzle.shape(), puzzle.cells(), solution, |cell| {
                doubts.push(Doubt { cell, digit: solution[cell] });
            }),
            Some(marks) => {
                for (cell, set) in marks.iter().enumerate() {
                    let ruled_out = (1..=puzzle.shape().side() as u8).filter(|digit| set >> (digit - 1) & 1 == 0);
                    doubts.extend(ruled_out.map(|digit| Doubt { cell, digit }));
                }
            }
        }
        doubts.reverse();
        Self { number, puzzle, doubts, culprit: None }
    }

    /// The puzzle with the clue turned into its opposite. It has a solution exactly if the clue is needed.
    fn denying(&self, doubt: Doubt) -> Puzzle {
        let shape = self.puzzle.shape();
        let mut marks: Vec<u64> = (0..shape.cell_count()).map(|cell| self.puzzle.candidates(cell)).collect();
        let digit = 1 << (doubt.digit - 1);
        marks[doubt.cell] = if self.puzzle.pencilmarks().is_some() { digit } else { shape.all_digits() ^ digit };
        Puzzle::from_pencilmarks(shape.clone(), marks).expect("the marks fit their own shape")
    }

    /// "the 5 in r3c4", or "ruling out 5 in r3c4".
    pub fn describe(&self, doubt: Doubt) -> String {
        let lead = if self.puzzle.pencilmarks().is_some() { "ruling out" } else { "the" };
        format!("{lead} {} in {}", self.puzzle.symbols().name(doubt.digit), self.puzzle.shape().cell(doubt.cell))
    }
}

/// Tries the clues of all the puzzles side by side, in rounds, until each has a culprit or no doubts.
pub(super) fn hold_trials(solver: &mut Solver, trials: &mut [Trial], max_guesses: u64) {
    let (mut tried, mut searches) = (Vec::new(), Vec::new());
    loop {
        let is_open = |trial: &Trial| trial.culprit.is_none() && !trial.doubts.is_empty();
        let open = trials.iter().filter(|trial| is_open(trial)).count();
        if open == 0 {
            return;
        }
        for (index, trial) in trials.iter_mut().enumerate().filter(|(_, trial)| is_open(trial)) {
            // Larger searches run one at a time, so any after the first redundant clue would be wasted.
            let share = if trial.puzzle.shape().side() <= LARGEST_IN_LANES { ROUND.div_ceil(open) } else { 1 };
            for _ in 0..share {
                let Some(doubt) = trial.doubts.pop() else { break };
                tried.push((index, doubt));
                searches.push(trial.denying(doubt));
            }
        }
        let outcomes = solver.solve_puzzles(&searches, Limits::FIRST.with_max_guesses(max_guesses));
        searches.clear();
        for ((index, doubt), outcome) in tried.drain(..).zip(outcomes).filter(|(_, outcome)| outcome.count == 0) {
            trials[index].culprit.get_or_insert((doubt, outcome.status == Status::Undecided));
        }
    }
}
