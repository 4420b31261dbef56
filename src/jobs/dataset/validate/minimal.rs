//! Finds a clue that a puzzle does not need.

use super::chains::Chains;
use crate::engines::hunt::{Clue, Minimality, Verdict};
use crate::engines::solver::Solver;
use crate::values::Puzzle;

/// A puzzle with one solution, on trial.
pub(super) struct Trial {
    /// The caller's number for it.
    pub number: usize,
    pub puzzle: Puzzle,
    solution: Vec<u8>,
    /// The first clue that was not shown to be needed, and whether that is because the guesses ran out.
    pub culprit: Option<(Clue, bool)>,
}

impl Trial {
    pub fn new(number: usize, puzzle: Puzzle, solution: &[u8], _: &mut Chains) -> Self {
        Self { number, puzzle, solution: solution.to_vec(), culprit: None }
    }

    pub fn describe(&self, clue: Clue) -> String {
        clue.describe(&self.puzzle)
    }
}

/// Gives each trial its culprit, if it has one.
pub(super) fn hold_trials(solver: &mut Solver, trials: &mut [Trial], max_guesses: u64) {
    let mut minimality = Minimality::default();
    trials.iter().for_each(|trial| minimality.add(&trial.puzzle, &trial.solution));
    for (trial, verdict) in trials.iter_mut().zip(minimality.judge(solver, max_guesses)) {
        trial.culprit = match verdict {
            Verdict::Minimal => None,
            Verdict::Spare(clue) => Some((clue, false)),
            Verdict::Undecided(clue) => Some((clue, true)),
        };
    }
}
