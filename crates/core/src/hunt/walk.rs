//! More solutions of a 9x9, found from one without a search.
//!
//! Two lines of a band may trade their digits along a closed chain of cells, as in [`super::chains`]. A walk makes
//! each such trade that the puzzle allows, one pair of lines after another. Each lane walks from its own solution.

use super::tally::{DIGIT_MARKS, Marks};
use crate::simd::{Backend, Engine, Isa, Lanes, MAX_LANES, Task};
use crate::values::Grid;
use std::array::from_fn;

/// How often a walk visits each pair of lines. Trades open the way for others, but fewer each time.
const PASSES: usize = 3;
/// Each takes two cells off an open chain. Lines that still have one are passed over.
const EROSIONS: usize = 2;

/// A grid, padded to whole groups of eight cells.
type Row = [u16; 88];

/// Walks that wait to be made.
#[derive(Default)]
pub(super) struct Walks {
    /// A solution's digits; after the walk, the candidates that it met.
    solutions: Vec<Row>,
    /// The puzzle's candidates; after the walk, those that two different solutions had.
    puzzles: Vec<Row>,
    waiting: usize,
}

impl Walks {
    /// Adds a walk from one solution of the puzzle with these candidates.
    pub fn push(&mut self, solution: &Grid, allowed: &Marks) {
        if self.waiting == self.solutions.len() {
            self.solutions.resize(self.waiting + MAX_LANES, [0; _]);
            self.puzzles.resize(self.waiting + MAX_LANES, [0; _]);
        }
        self.solutions[self.waiting].iter_mut().zip(solution).for_each(|(cell, &digit)| *cell = digit.into());
        self.puzzles[self.waiting][..81].copy_from_slice(allowed);
        self.waiting += 1;
    }

    /// Makes the walks, and gives for each in turn the candidates that it met, and those that it met twice.
    pub fn finish(&mut self, backend: Backend) -> impl Iterator<Item = (&Marks, &Marks)> {
        Engine::new(backend).expect("a solver runs on it").enter(&mut *self);
        let walked = self.solutions.iter().zip(&self.puzzles).take(std::mem::take(&mut self.waiting));
        walked.filter_map(|(once, twice)| once.first_chunk().zip(twice.first_chunk()))
    }
}

impl Task for &mut Walks {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let (none, starts) = (isa.splat(0), from_fn(|lane| (lane % I::LANES * 88) as u32));
        let blank = [[none; 8]; 11];
        let mut walk = Walk { grid: blank, allowed: blank, once: blank, twice: blank, since: [none; 81], steps: none };
        for first in (0..self.waiting).step_by(I::LANES) {
            let solutions = self.solutions[first..].as_flattened_mut();
            let puzzles = self.puzzles[first..].as_flattened_mut();
            isa.gather(solutions, &starts, &mut walk.grid);
            isa.gather(puzzles, &starts, &mut walk.allowed);
            walk.go(isa);
            isa.scatter(&walk.once, &starts, solutions);
            isa.scatter(&walk.twice, &starts, puzzles);
        }
    }
}

struct Walk<V> {
    grid: [[V; 8]; 11],
    allowed: [[V; 8]; 11],
    once: [[V; 8]; 11],
    twice: [[V; 8]; 11],
    /// For each cell, the step that gave it its digit.
    since: [V; 81],
    /// The number of trades so far.
    steps: V,
}

impl<V: Lanes> Walk<V> {
    #[inline(always)]
    fn go<I: Isa<Vector = V>>(&mut self, isa: I) {
        let none = isa.splat(0);
        self.steps = none;
        for cell in 0..81 {
            // An idle lane holds what an earlier walk left there.
            let digit = (self.grid[cell / 8][cell % 8] & isa.splat(15)).look_up(&DIGIT_MARKS);
            (self.grid[cell / 8][cell % 8], self.once[cell / 8][cell % 8]) = (digit, digit);
            (self.twice[cell / 8][cell % 8], self.since[cell]) = (none, none);
        }
        for _ in 0..PASSES {
            for line in 0..9 {
                let partner = line / 3 * 3 + (line + 1) % 3;
                self.trade::<I, 1>(isa, [9 * line, 9 * partner]);
                self.trade::<I, 9>(isa, [line, partner]);
            }
        }
        for cell in 0..81 {
            let lasted = self.grid[cell / 8][cell % 8].without(self.since[cell].equals(self.steps));
            self.twice[cell / 8][cell % 8] = self.twice[cell / 8][cell % 8] | lasted;
        }
    }

    /// Trades along every free chain of the two lines that begin at `firsts`, and whose cells lie `STEP` apart.
    #[inline(always)]
    fn trade<I: Isa<Vector = V>, const STEP: usize>(&mut self, isa: I, firsts: [usize; 2]) {
        let (none, grid, allowed) = (isa.splat(0), self.grid.as_flattened_mut(), self.allowed.as_flattened());
        // For each place, the two digits, if each may take the other's cell.
        let mut pairs = [none; 9];
        let (mut seen, mut repeated) = (none, none);
        for (place, pair) in pairs.iter_mut().enumerate() {
            let (a, b) = (firsts[0] + place * STEP, firsts[1] + place * STEP);
            *pair = (grid[a] | grid[b]).where_any((grid[a] & allowed[b]).min(grid[b] & allowed[a]));
            (repeated, seen) = (repeated | seen & *pair, seen | *pair);
        }
        // On a closed chain each digit is in two places. Open chains wear away from their ends.
        for _ in 0..EROSIONS {
            let ends = seen ^ repeated;
            (seen, repeated) = (none, none);
            for pair in &mut pairs {
                *pair = *pair & (*pair & ends).equals(none);
                (repeated, seen) = (repeated | seen & *pair, seen | *pair);
            }
        }
        let trades = seen.equals(repeated).without(seen.equals(none));
        let (before, once, twice) = (self.steps, self.once.as_flattened_mut(), self.twice.as_flattened_mut());
        // A true comparison is -1.
        self.steps = before - trades;
        for (place, &pair) in pairs.iter().enumerate() {
            let pair = pair & trades;
            let stamp = self.steps.where_any(pair);
            for cell in [firsts[0] + place * STEP, firsts[1] + place * STEP] {
                twice[cell] = twice[cell] | (grid[cell] & pair).without(self.since[cell].equals(before));
                grid[cell] = grid[cell] ^ pair;
                once[cell] = once[cell] | pair;
                self.since[cell] = self.since[cell].max(stamp);
            }
        }
    }
}
