//! Finding clues for a fixed pattern.
//!
//! Clues that are copied from a random grid seldom have one solution, unless there are many. So a walk changes two of
//! them at a time, toward fewer solutions. It may step up a little, to get out of a hollow.

use super::layout::Pattern;
use super::trials::{Stopped, Trials};
use crate::values::Shape;
use crate::values::random::Random;

/// The changes that are tried side by side in one step.
const CHANGES: usize = 32;
const STEPS: usize = 400;

pub(super) struct Fitter {
    side: usize,
    clues: Vec<usize>,
    /// For each clue, the others in its units.
    peers: Vec<Vec<usize>>,
}

impl Fitter {
    pub fn new(shape: &Shape, pattern: &Pattern) -> Self {
        let clues = Vec::from_iter(pattern.clues());
        let sees =
            |one, other| one != other && shape.units_of(one).iter().zip(shape.units_of(other)).any(|(&a, b)| a == b);
        let peers = clues.iter().map(|&clue| clues.iter().copied().filter(|&other| sees(clue, other)).collect());
        Self { side: shape.side(), peers: peers.collect(), clues }
    }

    /// Clues with one solution, if a walk from those of `solution` finds any.
    pub fn fit(&self, solution: &[u8], random: &mut Random, trials: &mut Trials) -> Result<Option<Vec<u8>>, Stopped> {
        // More solutions than this are not told apart.
        let most = if self.side <= 9 { 20_000 } else { 500 };
        let mut grid = vec![0; solution.len()];
        self.clues.iter().for_each(|&cell| grid[cell] = solution[cell]);
        trials.add(&grid);
        let mut count = trials.count(most)?[0];
        for _ in 0..STEPS {
            if count == 1 {
                break;
            }
            // Long counts fill the lanes by themselves.
            let width = if count > 200 { CHANGES / 8 } else { CHANGES };
            let changed = Vec::from_iter((0..width).map(|_| self.changed(&grid, random)).filter(|new| *new != grid));
            changed.iter().for_each(|new| _ = trials.add(new));
            let limit = most.min(count + 2 + (count + 4) * random.below(4) as u64 / 4);
            let counted = trials.count(limit)?.into_iter().zip(changed);
            let allowed = counted.filter(|&(new, _)| new > 0 && (new < limit || count == most));
            (count, grid) = allowed.min_by_key(|&(new, _)| new).unwrap_or((count, grid));
        }
        Ok((count == 1).then_some(grid))
    }

    fn changed(&self, grid: &[u8], random: &mut Random) -> Vec<u8> {
        let mut grid = grid.to_vec();
        for _ in 0..=random.below(2) {
            let clue = random.below(self.clues.len());
            let cell = self.clues[clue];
            let taken = self.peers[clue].iter().fold(1u64 << grid[cell], |taken, &peer| taken | 1 << grid[peer]);
            let free = Vec::from_iter((1..=self.side as u8).filter(|digit| taken >> digit & 1 == 0));
            grid[cell] = free.get(random.below(free.len())).copied().unwrap_or(grid[cell]);
        }
        grid
    }
}
