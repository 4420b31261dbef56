//! Taking clues from a solution, and giving them back, an orbit at a time.

use super::easy;
use crate::values::random::Random;

/// A puzzle in the making.
pub(super) struct Draft {
    pub random: Random,
    pub solution: Vec<u8>,
    pub grid: Vec<u8>,
    /// The orbits, in the order in which they are taken away.
    pub order: Vec<usize>,
    pub clues: usize,
    /// It keeps at least this many clues.
    pub floor: usize,
}

impl Draft {
    pub fn may_lose(&self, orbit: &[usize]) -> bool {
        self.grid[orbit[0]] != 0 && self.clues >= self.floor + orbit.len()
    }

    pub fn take(&mut self, orbit: &[usize]) {
        orbit.iter().for_each(|&cell| self.grid[cell] = 0);
        self.clues -= orbit.len();
    }

    pub fn give(&mut self, orbit: &[usize]) {
        orbit.iter().for_each(|&cell| self.grid[cell] = self.solution[cell]);
        self.clues += orbit.len();
    }

    /// Takes away each orbit without which `is_good` still holds.
    pub fn thin_while(&mut self, orbits: &[Vec<usize>], mut is_good: impl FnMut(&Self, &[usize]) -> bool) {
        for step in 0..orbits.len() {
            let orbit = &orbits[self.order[step]];
            if self.may_lose(orbit) {
                self.take(orbit);
                if !is_good(self, orbit) {
                    self.give(orbit);
                }
            }
        }
    }

    pub fn left_open_by_easy_steps(&self) -> u128 {
        easy::left_open(&self.grid, &self.solution, u128::MAX)
    }

    /// An easy puzzle stays easy if easy steps put back what it lost.
    pub fn thin_while_easy(&mut self, orbits: &[Vec<usize>]) {
        self.thin_while(orbits, |draft, orbit| {
            let lost = easy::mask(orbit);
            easy::left_open(&draft.grid, &draft.solution, lost) & lost == 0
        });
    }

    /// Gives clues where easy steps get stuck, until they do not.
    pub fn make_easy(&mut self, orbits: &[Vec<usize>]) {
        self.random.shuffle(&mut self.order);
        let mut open = self.left_open_by_easy_steps();
        // From the back, so that these clues are the last to be taken away again.
        for step in (0..orbits.len()).rev() {
            let orbit = &orbits[self.order[step]];
            if easy::mask(orbit) & open != 0 {
                self.give(orbit);
                open = self.left_open_by_easy_steps();
            }
        }
    }
}
