//! A slow, obvious solver: the oracle that the kernel is tested against. It shares no code with the kernel.

use crate::rules::find_breach;
use crate::values::{Puzzle, Shape};

/// Up to `limit` solutions of the puzzle.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Puzzle, Shape, reference};
/// let empty = Puzzle::new(Shape::with_side(4)?, [0; 16])?;
/// assert_eq!(reference::solutions(&empty, 1000).len(), 288);
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Vec<u8>> {
    let shape = puzzle.shape();
    let mut search = Backtracker {
        shape: shape.clone(),
        units: shape.units(),
        units_of: (0..shape.cell_count()).map(|cell| shape.units_of(cell)).collect(),
        found: Vec::new(),
        limit,
    };
    let candidates = (0..shape.cell_count()).map(|cell| puzzle.candidates(cell)).collect();
    search.explore(vec![0; shape.cell_count()], candidates);
    search.found
}

struct Backtracker {
    shape: Shape,
    units: Vec<Vec<usize>>,
    units_of: Vec<[usize; 3]>,
    found: Vec<Vec<u8>>,
    limit: usize,
}

/// A cell and a digit for it.
type Placement = (usize, u8);

impl Backtracker {
    fn explore(&mut self, mut grid: Vec<u8>, mut candidates: Vec<u64>) {
        while self.found.len() < self.limit && find_breach(&self.shape, &grid).is_none() {
            let Some(choices) = self.fewest_choices(&grid, &candidates) else { return self.found.push(grid) };
            let Some((&last, others)) = choices.split_last() else { return };
            for &choice in others {
                let (mut grid, mut candidates) = (grid.clone(), candidates.clone());
                self.place(choice, &mut grid, &mut candidates);
                self.explore(grid, candidates);
            }
            self.place(last, &mut grid, &mut candidates);
        }
    }

    fn place(&self, (cell, digit): Placement, grid: &mut [u8], candidates: &mut [u64]) {
        for unit in self.units_of[cell] {
            for &peer in &self.units[unit] {
                candidates[peer] &= !bit(digit);
            }
        }
        (grid[cell], candidates[cell]) = (digit, bit(digit));
    }

    /// The shortest list of which exactly one must hold: an open cell's digits, or a missing digit's places in a
    /// unit. `None` when the grid is full.
    fn fewest_choices(&self, grid: &[u8], candidates: &[u64]) -> Option<Vec<Placement>> {
        let digits = 1..=self.units[0].len() as u8;
        let cell = (0..grid.len()).filter(|&cell| grid[cell] == 0).min_by_key(|&cell| candidates[cell].count_ones())?;
        let mut best: Vec<Placement> =
            digits.clone().filter(|&digit| candidates[cell] & bit(digit) != 0).map(|digit| (cell, digit)).collect();
        for unit in &self.units {
            for digit in digits.clone() {
                if best.len() < 2 {
                    return Some(best);
                }
                let places = unit.iter().filter(|&&cell| candidates[cell] & bit(digit) != 0);
                if places.clone().count() < best.len() && unit.iter().all(|&cell| grid[cell] != digit) {
                    best = places.map(|&cell| (cell, digit)).collect();
                }
            }
        }
        Some(best)
    }
}

fn bit(digit: u8) -> u64 {
    1 << (digit - 1)
}
