//! Counting the solutions of many grids of one shape at once.
//!
//! Only counts steer an attempt, never a solution that the lanes happened to find first, nor the guesses that they
//! took. That is why the result is the same on every back end.

use crate::solver::Solver;
use crate::values::{Limits, Outcome, Puzzle, Shape, Status};
use std::num::NonZeroU64;

/// The solver was stopped.
pub(super) struct Stopped;

pub(super) struct Trials {
    shape: Shape,
    pub solver: Solver,
    /// The grids that wait, end to end.
    cells: Vec<u8>,
    outcomes: Vec<Outcome>,
}

impl Trials {
    pub fn new(shape: &Shape, solver: Solver) -> Self {
        Self { shape: shape.clone(), solver, cells: Vec::new(), outcomes: Vec::new() }
    }

    /// Queues a copy of `grid`, which the caller may then change.
    pub fn add(&mut self, grid: &[u8]) -> &mut [u8] {
        let start = self.cells.len();
        self.cells.extend_from_slice(grid);
        &mut self.cells[start..]
    }

    /// The solutions of each queued grid, up to `limit`. It empties the queue.
    pub fn count(&mut self, limit: u64) -> Result<Vec<u64>, Stopped> {
        let limits = Limits::up_to(NonZeroU64::new(limit).expect("a limit of 1 or more"));
        let decided =
            |status, count: u64| if status == Status::Undecided { Err(Stopped) } else { Ok(count.min(limit)) };
        let counts = if self.shape.is_classic() {
            let (grids, _) = self.cells.as_chunks();
            self.outcomes.resize(grids.len(), Outcome::default());
            self.solver.solve_grids(grids, limits, &mut self.outcomes);
            self.outcomes.iter().map(|outcome| decided(outcome.status(), outcome.count())).collect()
        } else {
            let grids = self.cells.chunks_exact(self.shape.cell_count());
            let puzzles = Vec::from_iter(grids.map(|grid| puzzle(&self.shape, grid)));
            let outcomes = self.solver.solve_puzzles(&puzzles, limits);
            outcomes.iter().map(|outcome| decided(outcome.status(), outcome.count())).collect()
        };
        self.cells.clear();
        counts
    }
}

pub(super) fn puzzle(shape: &Shape, grid: &[u8]) -> Puzzle {
    Puzzle::new(shape.clone(), grid).expect("digits of its own shape")
}
