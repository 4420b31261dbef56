//! What singles make of a puzzle: alone, under assumptions, and with cells of the solution given.

use super::allowance::Allowance;
use super::braids::Braids;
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
    braids: Braids,
    max_guesses: u64,
}

impl Prober {
    /// A prober on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self::on(Backend::best())
    }

    /// A prober on the same back end as `solver`.
    pub fn beside(solver: &Solver) -> Self {
        Self::on(solver.backend())
    }

    fn on(backend: Backend) -> Self {
        let sweeper = Sweeper::new(backend);
        Self { deducer: None, braids: Braids::new(sweeper.engine), sweeper, max_guesses: u64::MAX }
    }

    /// Has a call fail with [`ErrorKind::Limit`](crate::ErrorKind::Limit) rather than guess more often than this. Each
    /// candidate that is assumed, and each set of cells or singles that is tried, is a guess.
    pub fn with_max_guesses(self, max_guesses: u64) -> Self {
        Self { max_guesses, ..self }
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
        self.depth_up_to(u32::MAX, puzzle, solution, &mut Allowance::new(self.max_guesses, stop))
    }

    /// Berthier's B rating: the least n for which singles and braids of length n or less fill the puzzle. It is `None`
    /// beyond depth 1. A rating above `most` is not followed, and comes back as `most + 1`.
    pub fn b(&mut self, puzzle: &Puzzle, solution: &[u8], most: u32, stop: &Stop) -> Result<Option<u32>, Error> {
        let allowance = &mut Allowance::new(self.max_guesses, stop);
        match self.depth_up_to(1, puzzle, solution, allowance)? {
            0 => Ok(Some(0)),
            1 => self.braids.b(&self.sweeper.cover, most, allowance).map(Some),
            _ => Ok(None),
        }
    }

    /// Berthier's BxB rating: the least n for which it fills the puzzle to refute candidates by braids of length n or
    /// less. It is 0 up to depth 1, and `None` beyond depth 2. A rating above `most` comes back as `most + 1`.
    pub fn bxb(&mut self, puzzle: &Puzzle, solution: &[u8], most: u32, stop: &Stop) -> Result<Option<u32>, Error> {
        let allowance = &mut Allowance::new(self.max_guesses, stop);
        match self.depth_up_to(2, puzzle, solution, allowance)? {
            0 | 1 => Ok(Some(0)),
            2 => self.braids.bxb(&self.sweeper.cover, solution, most, allowance).map(Some),
            _ => Ok(None),
        }
    }

    fn depth_up_to(
        &mut self,
        most: u32,
        puzzle: &Puzzle,
        solution: &[u8],
        allowance: &mut Allowance<'_>,
    ) -> Result<u32, Error> {
        if self.singles_finish(puzzle, solution)? {
            Ok(0)
        } else {
            depth::depth(&self.sweeper, solution, most, allowance)
        }
    }

    /// The fewest cells of `solution` that, once given, let singles finish the puzzle. The time grows steeply with the
    /// answer, so a hard puzzle beyond 9x9 may need `stop`, or a limit on guesses.
    pub fn backdoor(&mut self, puzzle: &Puzzle, solution: &[u8], stop: &Stop) -> Result<u32, Error> {
        let allowance = &mut Allowance::new(self.max_guesses, stop);
        if self.singles_finish(puzzle, solution)? {
            Ok(0)
        } else {
            backdoor::backdoor(&self.sweeper, solution, allowance)
        }
    }

    /// If they do not, the sweeper gets what is left.
    fn singles_finish(&mut self, puzzle: &Puzzle, solution: &[u8]) -> Result<bool, Error> {
        puzzle.shape().require_no_rules("depths, braid ratings and backdoors")?;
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
