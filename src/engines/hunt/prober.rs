//! What singles make of a puzzle: alone, under assumptions, and with cells of the solution given.

use super::sliced::Sweeper;
use super::{backdoor, depth};
use crate::engines::solver::{Deducer, Solver};
use crate::machinery::simd::Engine;
use crate::values::{Error, Puzzle, Shape, Stop};
use std::fmt;

/// Measures puzzles of any shape by naked and hidden singles. Keep one for each thread: it reuses its memory.
///
/// ```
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
        Self { deducer: None, sweeper: Sweeper::new(Engine::best()) }
    }

    /// A prober on the same back end as `solver`.
    pub fn beside(solver: &Solver) -> Self {
        Self { deducer: None, sweeper: Sweeper::new(Engine::new(solver.backend()).expect("the solver runs on it")) }
    }

    /// The puzzle with every cell that singles fill, or `None` if they meet a contradiction. With pencilmarks, the
    /// other cells keep theirs.
    pub fn expansion(&mut self, puzzle: &Puzzle) -> Option<Puzzle> {
        let sets = deducer_for(&mut self.deducer, puzzle.shape()).start(puzzle)?;
        let shape = puzzle.shape().clone();
        let expanded = match puzzle.pencilmarks() {
            Some(marks) => {
                let kept =
                    sets.iter().zip(marks).map(|(&set, &stated)| if set.is_power_of_two() { set } else { stated });
                Puzzle::from_pencilmarks(shape, Vec::from_iter(kept))
            }
            None => {
                let digits = sets.iter().map(|set| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 });
                Puzzle::new(shape, Vec::from_iter(digits))
            }
        };
        Some(expanded.and_then(|expanded| expanded.with_symbols(puzzle.symbols().clone())).expect("its shape is kept"))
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
        let deducer = deducer_for(&mut self.deducer, puzzle.shape());
        let allows = |(set, &digit): (&u64, &u8)| (1..=64).contains(&digit) && set >> (digit - 1) & 1 == 1;
        let sets =
            deducer.start(puzzle).filter(|sets| sets.len() == solution.len() && sets.iter().zip(solution).all(allows));
        let sets = sets.ok_or_else(|| Error::bad_argument("the solution does not solve the puzzle"))?;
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
