//! The public solver: it sends each puzzle to the search that suits it.

use super::lanes::{self, Classic, General, Geometry, Request, Starts, Visitor, Workspace};
use super::learning;
use crate::machinery::simd::{Backend, BackendError, Engine};
use crate::values::{Grid, Limits, Outcome, Puzzle, Shape, Status};
use foldhash::{HashSet, HashSetExt};
use std::{borrow::Borrow, fmt, ops::ControlFlow};

pub(crate) type StopCheck = dyn Fn() -> bool + Send + Sync;

/// A puzzle that has yielded this many solutions stays in the lanes, which list them far faster than clause learning.
const FRUITFUL: u64 = 16;
/// A puzzle with more solutions than this returns from clause learning to the lanes.
const MOST_LEARNT_SOLUTIONS: u64 = 4096;

/// The guesses after which the lanes hand a puzzle to clause learning: about as long as that would take.
fn patience(puzzle: &Puzzle) -> u64 {
    if puzzle.shape().is_classic() && puzzle.pencilmarks().is_some() { 2_000_000 } else { PATIENCE }
}
/// Far beyond what the hardest known 9x9 puzzles need. Only a sparse grid with a deep contradiction gets here.
const PATIENCE: u64 = 50_000;

/// A reusable solver for one thread. It is fastest on batches, since each puzzle then has a SIMD lane to itself.
///
/// ```
/// use lanedoku::{Limits, Solver, Status};
///
/// let outcome = Solver::new().solve_grid(&[0; 81], Limits::FIRST);
/// assert_eq!(outcome.status(), Status::Solved);
/// assert!(!outcome.solution().unwrap().contains(&0));
/// ```
pub struct Solver {
    engine: Engine,
    workspace: Workspace,
    /// The tables of the last shape that needed any.
    geometry: Option<(Shape, Geometry)>,
    stop: Option<Box<StopCheck>>,
    /// Whether `stop` or a visitor has ended the current call.
    stopped: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("backend", &self.backend()).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self::with_engine(Engine::best())
    }

    /// A solver on one back end, if this CPU has it.
    pub fn with_backend(backend: Backend) -> Result<Self, BackendError> {
        Engine::new(backend).map(Self::with_engine)
    }

    pub(crate) fn with_engine(engine: Engine) -> Self {
        Self { engine, workspace: Workspace::default(), geometry: None, stop: None, stopped: false }
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.engine.backend()
    }

    /// Has long calls ask `stop` every few milliseconds. Once it says true, the call returns, and what it had not
    /// finished is [`Status::Undecided`].
    pub fn stop_when(&mut self, stop: impl Fn() -> bool + Send + Sync + 'static) {
        self.stop = Some(Box::new(stop));
    }

    /// Solves 9x9 grids into `outcomes`. Only a solver's first call allocates, and the rare grid that has few
    /// or no solutions after 50,000 guesses, which goes to clause learning.
    ///
    /// A grid with a value above 9 is [`Status::Invalid`].
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn solve_grids(&mut self, grids: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        assert_eq!(grids.len(), outcomes.len(), "each grid needs one outcome");
        let (workspace, stop) = (&mut self.workspace, self.stop.as_deref());
        let request = Request { workspace, limits, patience: PATIENCE, fruitful: FRUITFUL, visitor: None, stop };
        self.stopped = self.engine.enter(Classic { starts: Starts::Grids(grids), request, outcomes });
        for (grid, outcome) in grids.iter().zip(outcomes) {
            if outcome.count == 0 && grid.iter().fold(0, |largest, &cell| cell.max(largest)) > 9 {
                outcome.status = Status::Invalid;
            } else if outcome.status == Status::Undecided && outcome.guesses < limits.max_guesses {
                let puzzle = Puzzle::try_from(grid).expect("its values are digits");
                let finished = self.finish(&puzzle, outcome.with_cells(outcome.cells.to_vec()), limits, None);
                *outcome = finished.with_cells(finished.cells.as_slice().try_into().unwrap_or(outcome.cells));
            }
        }
    }

    /// Solves one 9x9 grid, spreading its branches over the lanes.
    pub fn solve_grid(&mut self, grid: &Grid, limits: Limits) -> Outcome {
        let mut outcome = [Outcome::default()];
        self.solve_grids(std::slice::from_ref(grid), limits, &mut outcome);
        outcome[0]
    }

    /// Solves one puzzle of any shape.
    ///
    /// ```
    /// use lanedoku::{Limits, Puzzle, Solver};
    /// let empty: Puzzle = "................".parse()?;
    /// assert_eq!(Solver::new().solve(&empty, Limits::ALL).count(), 288);
    /// # Ok::<(), lanedoku::PuzzleError>(())
    /// ```
    pub fn solve(&mut self, puzzle: &Puzzle, limits: Limits) -> Outcome<Vec<u8>> {
        self.solve_puzzles(&[puzzle], limits).swap_remove(0)
    }

    /// Solves puzzles of any shapes, with one outcome each. Neighbours of the same shape share the lanes.
    pub fn solve_puzzles<P: Borrow<Puzzle>>(&mut self, puzzles: &[P], limits: Limits) -> Vec<Outcome<Vec<u8>>> {
        self.stopped = false;
        let puzzles: Vec<&Puzzle> = puzzles.iter().map(Borrow::borrow).collect();
        let mut outcomes = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunk_by(|a, b| a.shape() == b.shape() && patience(a) == patience(b)) {
            let tried = self.search_in_lanes(run, limits, patience(run[0]), None);
            outcomes.extend(run.iter().zip(tried).map(|(puzzle, tried)| self.finish(puzzle, tried, limits, None)));
        }
        outcomes
    }

    /// Shows `visit` each solution once, in no promised order. If it breaks off, the outcome is
    /// [`Status::Undecided`].
    ///
    /// ```
    /// use lanedoku::{Limits, Puzzle, Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let puzzle: Puzzle = "12343412........".parse()?;
    /// let mut solutions = Vec::new();
    /// Solver::new().enumerate(&puzzle, Limits::ALL, |cells| {
    ///     solutions.push(puzzle.symbols().spell(cells));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(solutions.len(), 4);
    /// # Ok::<(), lanedoku::PuzzleError>(())
    /// ```
    pub fn enumerate(
        &mut self,
        puzzle: &Puzzle,
        limits: Limits,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome<Vec<u8>> {
        self.stopped = false;
        // Each search that takes over starts afresh, so the solutions that an earlier one may have shown are kept.
        let (mut shown, mut count) = (HashSet::new(), 0);
        let mut show = |padded: &[u8]| {
            let cells = &padded[..puzzle.shape().cell_count()];
            if count == limits.max_solutions || shown.contains(cells) {
                return ControlFlow::Continue(());
            }
            if count < FRUITFUL + MOST_LEARNT_SOLUTIONS {
                shown.insert(cells.to_vec());
            }
            count += 1;
            visit(cells)
        };
        let tried = self.search_in_lanes(&[puzzle], limits, patience(puzzle), Some(&mut show)).swap_remove(0);
        let outcome = self.finish(puzzle, tried, limits, Some(&mut show));
        Outcome { count, ..outcome }
    }

    /// The puzzles have one shape. Some may be left undecided, and all are if they are too large for a lane.
    fn search_in_lanes(
        &mut self,
        puzzles: &[&Puzzle],
        limits: Limits,
        patience: u64,
        visitor: Option<Visitor<'_>>,
    ) -> Vec<Outcome<Vec<u8>>> {
        let shape = puzzles[0].shape();
        if self.stopped || shape.side() > lanes::MAX_SIDE {
            return vec![Outcome::undecided(Vec::new()); puzzles.len()];
        }
        let mut starts = Vec::with_capacity(puzzles.len() * shape.cell_count());
        for puzzle in puzzles {
            starts.extend((0..shape.cell_count()).map(|cell| puzzle.candidates(cell) as u16));
        }
        let (workspace, stop) = (&mut self.workspace, self.stop.as_deref());
        let request = Request { workspace, limits, patience, fruitful: FRUITFUL, visitor, stop };
        if shape.is_classic() {
            let mut outcomes = vec![Outcome::default(); puzzles.len()];
            self.stopped =
                self.engine.enter(Classic { starts: Starts::Candidates(&starts), request, outcomes: &mut outcomes });
            return trimmed(&outcomes, shape);
        }
        self.geometry.take_if(|(known, _)| known != shape);
        let (_, geometry) = self.geometry.get_or_insert_with(|| (shape.clone(), Geometry::new(shape)));
        let mut outcomes = vec![Outcome::undecided([0; _]); puzzles.len()];
        self.stopped = self.engine.enter(General { geometry, starts: &starts, request, outcomes: &mut outcomes });
        trimmed(&outcomes, shape)
    }

    /// Takes a puzzle that the lanes left undecided with guesses to spare to clause learning, and back to the lanes
    /// if it turns out to have many solutions.
    fn finish(
        &mut self,
        puzzle: &Puzzle,
        tried: Outcome<Vec<u8>>,
        limits: Limits,
        mut visitor: Option<Visitor<'_>>,
    ) -> Outcome<Vec<u8>> {
        let fits_lanes = puzzle.shape().side() <= lanes::MAX_SIDE;
        if tried.status != Status::Undecided || self.stopped || fits_lanes && tried.guesses >= limits.max_guesses {
            return tried;
        }
        let after = |spent: u64| limits.with_max_guesses(limits.max_guesses - spent);
        let max_solutions = limits.max_solutions.min(if fits_lanes { MOST_LEARNT_SOLUTIONS } else { u64::MAX });
        let mut pass_on = |cells: &[u8]| visitor.as_mut().map_or(ControlFlow::Continue(()), |visitor| visitor(cells));
        let mut outcome;
        (outcome, self.stopped) = learning::search(
            puzzle,
            Limits { max_solutions, ..after(tried.guesses) },
            &mut pass_on,
            self.stop.as_deref(),
        );
        outcome.guesses += tried.guesses;
        if outcome.capped && max_solutions < limits.max_solutions {
            let spent = outcome.guesses;
            (outcome.status, outcome.capped) = (Status::Undecided, false);
            if !self.stopped {
                outcome = self.search_in_lanes(&[puzzle], after(spent), u64::MAX, visitor).swap_remove(0);
                outcome.guesses += spent;
            }
        }
        outcome
    }
}

fn trimmed<Cells: AsRef<[u8]>>(outcomes: &[Outcome<Cells>], shape: &Shape) -> Vec<Outcome<Vec<u8>>> {
    outcomes.iter().map(|outcome| outcome.with_cells(outcome.cells.as_ref()[..shape.cell_count()].to_vec())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `finish` makes of a puzzle that the lanes gave up, and how many solutions it showed.
    fn handed_over(text: &str, limits: Limits) -> (Status, u64, bool, usize) {
        let (puzzle, mut shown) = (text.parse().unwrap(), HashSet::new());
        let mut keep = |cells: &[u8]| {
            assert_eq!(crate::check(&puzzle, cells), Ok(()));
            shown.insert(cells.to_vec());
            ControlFlow::Continue(())
        };
        let outcome = Solver::new().finish(&puzzle, Outcome::undecided(Vec::new()), limits, Some(&mut keep));
        (outcome.status, outcome.count, outcome.capped, shown.len())
    }

    #[test]
    fn clause_learning_counts_few_solutions_and_returns_many_to_the_lanes() {
        let few = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
        assert_eq!(handed_over(few, Limits::ALL), (Status::Multiple, 32, false, 32));
        assert_eq!(handed_over(few, Limits::FIRST), (Status::Solved, 1, true, 1));
        let many = ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
        assert_eq!(handed_over(many, Limits::ALL), (Status::Multiple, 10_106, false, 10_106));
    }
}
