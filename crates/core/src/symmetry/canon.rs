//! The minlex form of a 9x9 grid.

use super::Transform;
use super::boxes::Minlex;
use super::partial::{LABEL, Partial, UNSEEN};
use super::row::BYTES;
use super::search::{Layer, Search};
use crate::simd::{Engine, Isa, Task};
use crate::values::{Error, Grid, Stop};
use std::fmt;

/// Finds canonical forms. Keep one for each thread: it holds the search's memory, so that no 9x9 needs an allocation.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Shape, symmetry::{Canonizer, Transform}};
/// let mut grid = [0; 81];
/// grid[..4].copy_from_slice(&[7, 0, 3, 5]);
/// let mut canonizer = Canonizer::new();
/// let canon = canonizer.canon(&grid);
/// assert_eq!(canon.grid()[72..], [0, 0, 0, 0, 0, 1, 0, 2, 3]);
/// assert_eq!(canon.transform().apply_grid(&grid), *canon.grid());
///
/// let disguised = Transform::random(&Shape::CLASSIC, 1).apply_grid(&grid);
/// assert_eq!(canonizer.canon(&disguised).grid(), canon.grid());
/// ```
pub struct Canonizer {
    engine: Engine,
    layers: [Layer; 9],
    pub(super) minlex: Minlex,
}

impl Canonizer {
    /// Sets the memory aside.
    pub fn new() -> Self {
        // The search needs only 16 bytes, and wider vectors slow it.
        Self {
            engine: Engine::best().for_searches(1),
            layers: std::array::from_fn(Layer::new),
            minlex: Minlex::default(),
        }
    }

    /// The smallest row-by-row string, with blanks lowest, over all 3,359,232 arrangements and all relabellings. The
    /// grid may be full, empty or clashing, and need not have one solution.
    ///
    /// # Panics
    /// If a cell is above 9.
    pub fn canon(&mut self, grid: &Grid) -> Canon {
        self.engine.enter(FindCanon { grid, layers: &mut self.layers })
    }
}

struct FindCanon<'a> {
    grid: &'a Grid,
    layers: &'a mut [Layer; 9],
}

impl Task for FindCanon<'_> {
    type Output = Canon;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Canon {
        assert!(self.grid.iter().fold(0, |most, &cell| cell.max(most)) <= 9, "a cell of a 9x9 grid is above 9");
        let mut search = Search::new(isa, self.grid);
        search.run(self.layers);
        Canon { form: search.form(), automorphisms: search.ties, winner: search.winner }
    }
}

impl Canonizer {
    /// For loops over a batch. Clashing givens can tie in so many ways that one grid takes a good part of a second.
    pub fn canon_unless(&mut self, stop: &Stop, grid: &Grid) -> Result<Canon, Error> {
        stop.check().map(|()| self.canon(grid))
    }
}

impl Default for Canonizer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Canonizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canonizer").finish_non_exhaustive()
    }
}

/// A grid's minlex form, and how to reach it. It prints as one line with `.` blanks.
#[derive(Clone, Copy, Debug)]
pub struct Canon {
    form: Grid,
    automorphisms: u32,
    winner: Partial,
}

impl Canon {
    /// The form, which equivalent grids share and no others do.
    pub fn grid(&self) -> &Grid {
        &self.form
    }

    /// How many of the 3,359,232 arrangements give the grid back after relabelling: 1 if it has no symmetry.
    pub fn automorphisms(&self) -> u32 {
        self.automorphisms
    }

    /// A transform that turns the grid into the form.
    pub fn transform(&self) -> Transform {
        let mut digits: [u8; 10] = std::array::from_fn(|digit| self.winner.labels[digit] / LABEL);
        // Digits that the grid lacks take the labels that are left.
        for (label, spare) in digits.iter_mut().rev().filter(|label| **label == UNSEEN / LABEL).zip((1..=9).rev()) {
            *label = spare;
        }
        let rows = std::array::from_fn(|row| (self.winner.chosen(8 - row) % 9) as u8);
        let columns = std::array::from_fn(|position| self.winner.columns.to_array()[usize::from(BYTES[position])]);
        Transform::classic(self.winner.chosen(0) >= 9, rows, columns, digits)
    }
}

impl fmt::Display for Canon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&crate::values::grid_text(&self.form, b'.')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Backend;

    #[test]
    fn every_back_end_finds_the_same_form() {
        let (mut random, mut best) = (fastrand::Rng::with_seed(1), Canonizer::new());
        let solution = crate::Solver::new().solve_grid(&[0; 81], crate::Limits::FIRST).cells;
        for engine in Backend::ALL.into_iter().filter_map(|backend| Engine::new(backend).ok()) {
            let mut other = Canonizer { engine, ..Canonizer::new() };
            for clues in 0..=81 {
                let grid = solution.map(|digit| if random.usize(..81) < clues { digit } else { 0 });
                let (found, expected) = (other.canon(&grid), best.canon(&grid));
                assert_eq!((found.form, found.automorphisms), (expected.form, expected.automorphisms));
                assert_eq!(found.transform().apply_grid(&grid), found.form);
            }
        }
    }
}
