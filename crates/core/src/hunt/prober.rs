//! What singles make of a puzzle: alone, under assumptions, and with cells of the solution given.

use super::feed::restated;
use super::sliced::Sweeper;
use super::{backdoor, depth};
use crate::simd::Backend;
use crate::solver::{Deducer, Solver, check};
use crate::values::{Error, Puzzle, Shape, Stop};
use std::fmt;

/// Measures puzzles of any shape by naked and hidden singles. Keep one for each thread: it reuses its memory.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Limits, Puzzle, Solver, Stop, hunt::Prober};
/// let puzzle: Puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let outcome = Solver::new().solve(&puzzle, Limits::UNIQUE);
/// assert_eq!(Prober::new().depth(&puzzle, outcome.solution().unwrap(), &Stop::NEVER)?, 2);
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub struct Prober {
    /// For the last shape.
    deducer: Option<(Shape, Deducer)>,
    sweeper: Sweeper,
}

impl Prober {
    /// A prober on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self { deducer: None, sweeper: Sweeper::new(Backend::best()) }
    }

    /// A prober on the same back end as `solver`.
    pub fn beside(solver: &Solver) -> Self {
        Self { deducer: None, sweeper: Sweeper::new(solver.backend()) }
    }

    /// The puzzle with every cell that singles fill, or `None` if they meet a contradiction. With pencilmarks, the
    /// other cells keep theirs.
    pub fn expansion(&mut self, puzzle: &Puzzle) -> Option<Puzzle> {
        let sets = deducer_for(&mut self.deducer, puzzle.shape()).start(puzzle)?;
        let kept = |(cell, set): (usize, u64)| if set.is_power_of_two() { set } else { puzzle.candidates(cell) };
        Some(restated(puzzle, sets.into_iter().enumerate().map(kept)))
    }

    /// The trial-and-error depth of a puzzle whose only solution is `solution`: 0 if singles fill it, 1 if it takes
    /// refuting candidates by singles, 2 if it takes refuting them by level 1, and so on.
    pub fn depth(&mut self, puzzle: &Puzzle, solution: &[u8], stop: &Stop) -> Result<u32, Error> {
        if self.singles_finish(puzzle, solution)? { Ok(0) } else { depth::depth(&self.sweeper, solution, stop) }
    }

    /// The fewest cells of `solution` that, once given, let singles finish the puzzle. The time grows steeply with the
    /// answer, so a hard puzzle beyond 9x9 may need `stop`.
    pub fn backdoor(&mut self, puzzle: &Puzzle, solution: &[u8], stop: &Stop) -> Result<u32, Error> {
        if self.singles_finish(puzzle, solution)? { Ok(0) } else { backdoor::backdoor(&self.sweeper, solution, stop) }
    }

    /// If they do not, the sweeper gets what is left.
    fn singles_finish(&mut self, puzzle: &Puzzle, solution: &[u8]) -> Result<bool, Error> {
        check(puzzle, solution).map_err(|fault| Error::bad_argument(format!("that is no solution: {fault}")))?;
        let deducer = deducer_for(&mut self.deducer, puzzle.shape());
        let sets = deducer.start(puzzle).expect("singles keep every solution");
        let finished = sets.iter().all(|set| set.is_power_of_two());
        if !finished {
            self.sweeper.cover.load(&sets, deducer.units());
        }
        Ok(finished)
    }
}

fn deducer_for<'a>(known: &'a mut Option<(Shape, Deducer)>, shape: &Shape) -> &'a mut Deducer {
    known.take_if(|(known, _)| known != shape);
    &mut known.get_or_insert_with(|| (shape.clone(), Deducer::new(shape))).1
}

impl Default for Prober {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Prober {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prober").finish_non_exhaustive()
    }
}
