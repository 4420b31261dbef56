//! The fewest cells of the solution that let singles finish a puzzle.

use super::allowance::Allowance;
use super::copies::{COPIES, Copies};
use super::sliced::{Facts, Sweeper};
use super::subsets::Subsets;
use crate::values::Error;

/// A block in which each copy is given other cells.
struct Trials<'a> {
    sweeper: &'a Sweeper,
    facts: Vec<Facts>,
    decided: Vec<Copies>,
}

impl Trials<'_> {
    fn clear(&mut self) {
        self.facts.fill(Facts::default());
        self.decided.fill(Copies::NONE);
    }

    /// Applies singles until none is left, and tells whether they placed all of `truth` in some copy.
    fn any_finishes(&mut self, truth: &[usize]) -> bool {
        while self.sweeper.sweep(&mut self.facts, &mut self.decided).changed.any() {}
        truth.iter().fold(Copies::ALL, |full, &candidate| full & self.facts[candidate].placed).any()
    }
}

/// The backdoor size of a puzzle that singles do not finish, whose cover the sweeper holds.
pub(super) fn backdoor(sweeper: &Sweeper, solution: &[u8], allowance: &mut Allowance<'_>) -> Result<u32, Error> {
    let (total, truth) = (sweeper.cover.candidates.len(), Vec::from_iter(sweeper.cover.chosen_by(solution)));
    let mut trials = Trials { sweeper, facts: vec![Facts::default(); total], decided: vec![Copies::NONE; total] };
    // A cell that another one fills is never the better choice.
    let mut is_needless = vec![false; total];
    for given in truth.chunks(COPIES) {
        allowance.guess(given.len())?;
        trials.clear();
        given.iter().enumerate().for_each(|(copy, &candidate)| trials.facts[candidate].placed.insert(copy));
        if trials.any_finishes(&truth) {
            return Ok(1);
        }
        for (copy, &candidate) in given.iter().enumerate() {
            if !is_needless[candidate] {
                let filled = truth.iter().filter(|&&other| other != candidate && trials.facts[other].placed.has(copy));
                filled.for_each(|&other| is_needless[other] = true);
            }
        }
    }
    let choices = Vec::from_iter(truth.iter().copied().filter(|&candidate| !is_needless[candidate]));
    for size in 2..choices.len() {
        let (mut subsets, mut copies) = (Subsets::new(choices.len(), size), COPIES);
        while copies == COPIES {
            trials.clear();
            copies = 0;
            while copies < COPIES
                && let Some(subset) = subsets.advance()
            {
                subset.iter().for_each(|&choice| trials.facts[choices[choice]].placed.insert(copies));
                copies += 1;
            }
            allowance.guess(copies)?;
            if trials.any_finishes(&truth) {
                return Ok(size as u32);
            }
        }
    }
    Ok(choices.len() as u32)
}
