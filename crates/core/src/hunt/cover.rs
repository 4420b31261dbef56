//! What is left of a puzzle after singles, as an exact cover: candidates, and groups of which exactly one is true.

use super::feed::{bits_of, digits_of};
use std::ops::Range;

/// The candidates of the open cells, numbered in reading order, and their groups: those of one cell, and those of
/// one digit in one unit. A naked or hidden single is the last candidate of a group.
#[derive(Default)]
pub(super) struct Cover {
    /// Each candidate's cell and digit.
    pub candidates: Vec<(usize, u8)>,
    /// The candidates of each open cell.
    pub cells: Vec<Range<usize>>,
    /// `groups[n]` lists the members of every group of `n`, so that a sweep's loops have lengths that it knows.
    pub groups: Vec<Vec<u16>>,
    /// For each cell, its first candidate.
    firsts: Vec<u16>,
}

impl Cover {
    /// `sets` has no single left to apply.
    pub fn load(&mut self, sets: &[u64], units: &[Vec<usize>]) {
        let is_open = |cell: &usize| !sets[*cell].is_power_of_two();
        let side = units[0].len();
        self.candidates.clear();
        self.cells.clear();
        self.groups.resize(side + 1, Vec::new());
        self.groups.iter_mut().for_each(Vec::clear);
        self.firsts.resize(sets.len(), 0);
        for cell in (0..sets.len()).filter(is_open) {
            let first = self.candidates.len();
            self.candidates.extend(digits_of(sets[cell]).map(|digit| (cell, digit)));
            let members = first..self.candidates.len();
            self.firsts[cell] = first as u16;
            self.groups[members.len()].extend(members.clone().map(|member| member as u16));
            self.cells.push(members);
        }
        let mut places = vec![Vec::with_capacity(side); side];
        for unit in units {
            for cell in unit.iter().copied().filter(is_open) {
                for (bit, member) in bits_of(sets[cell]).zip(self.firsts[cell]..) {
                    places[bit].push(member);
                }
            }
            for members in &mut places {
                self.groups[members.len()].append(members);
            }
        }
    }

    /// The candidates that are true in a solution.
    pub fn chosen_by<'a>(&'a self, solution: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        (0..self.candidates.len()).filter(|&number| solution[self.candidates[number].0] == self.candidates[number].1)
    }
}
