//! The public solver: it sends each puzzle to the search that suits it.

use super::in_lanes::{InLanes, Order, Outcomes};
use super::lanes::{MAX_SIDE, Peers, Visitor};
use super::race::{Pace, REMEMBERED, Race};
use super::ruled;
use crate::simd::{Backend, Engine};
use crate::values::Error;
use crate::values::{Grid, Limits, Outcome, Puzzle, Shape, Status, Stop, has_only_digits};
use foldhash::{HashSet, HashSetExt};
use std::{borrow::Borrow, fmt, ops::ControlFlow};

type StopCheck = dyn Fn() -> bool + Send + Sync;

/// A reusable solver for one thread. It is fastest on batches, since each puzzle then has a SIMD lane to itself.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Limits, Solver, Status};
///
/// let outcome = Solver::new().solve_grid(&[0; 81], Limits::FIRST);
/// assert_eq!(outcome.status(), Status::Solved);
/// assert!(!outcome.first_solution().unwrap().contains(&0));
/// ```
pub struct Solver {
    lanes: InLanes,
    /// What the lanes made of the last batch of candidates.
    tried: Outcomes,
    /// Made for the first puzzle whose rules need it.
    ruled: Option<Box<ruled::Search>>,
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
    pub fn with_backend(backend: Backend) -> Result<Self, Error> {
        Engine::new(backend).map(Self::with_engine)
    }

    pub fn with_engine(engine: Engine) -> Self {
        Self { lanes: InLanes::new(engine), tried: Outcomes::default(), ruled: None, stop: None, stopped: false }
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.lanes.engine.backend()
    }

    pub(crate) fn engine(&self) -> Engine {
        self.lanes.engine
    }

    /// Has long calls ask `stop` every few milliseconds. Once it says so, the call returns, and what it had not
    /// finished is [`Status::Undecided`].
    pub fn with_stop(mut self, stop: Stop) -> Self {
        self.set_stop(stop);
        self
    }

    pub(crate) fn set_stop(&mut self, stop: Stop) {
        self.stop = Some(Box::new(move || stop.is_requested()));
    }

    /// Solves 9x9 grids into `outcomes`. Only a solver's first call allocates, and the rare grid that has few
    /// or no solutions after thousands of guesses, at which clause learning then takes turns with the lanes.
    ///
    /// A grid with a value above 9 is [`Status::Invalid`].
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn solve_grids(&mut self, grids: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        assert_eq!(grids.len(), outcomes.len(), "each grid needs one outcome");
        let order = Order { limits, patience: Pace::GRIDS.head_start, visitor: None, poll: as_poll(&self.stop) };
        self.stopped = self.lanes.search_grids(grids, order, outcomes);
        for (grid, outcome) in grids.iter().zip(outcomes) {
            if outcome.count == 0 && !has_only_digits(grid) {
                outcome.status = Status::Invalid;
            } else if self.can_go_on(outcome, limits) {
                let sets = candidates(&Puzzle::try_from(grid).expect("its values are digits")).collect::<Vec<_>>();
                let tried = outcome.with_cells(&outcome.cells[..]);
                let finished = self.finish(&Shape::CLASSIC, &sets, Pace::GRIDS, tried, limits, None);
                *outcome = finished.with_cells(finished.cells.as_slice().try_into().expect("81 cells"));
            }
        }
    }

    /// Solves one 9x9 grid.
    pub fn solve_grid(&mut self, grid: &Grid, limits: Limits) -> Outcome {
        let mut outcome = [Outcome::default()];
        self.solve_grids(std::slice::from_ref(grid), limits, &mut outcome);
        outcome[0]
    }

    /// Solves one puzzle of any shape.
    ///
    /// ```
    /// # use lanedoku_core as lanedoku;
    /// use lanedoku::{Limits, Puzzle, Solver};
    /// let empty: Puzzle = "................".parse()?;
    /// assert_eq!(Solver::new().solve(&empty, Limits::ALL).count(), 288);
    /// # Ok::<(), lanedoku::Error>(())
    /// ```
    pub fn solve(&mut self, puzzle: &Puzzle, limits: Limits) -> Outcome<Vec<u8>> {
        self.solve_puzzles(&[puzzle], limits).swap_remove(0)
    }

    /// Solves puzzles of any shapes, with one outcome each. Neighbours of the same shape share the lanes.
    pub fn solve_puzzles<P: Borrow<Puzzle>>(&mut self, puzzles: &[P], limits: Limits) -> Vec<Outcome<Vec<u8>>> {
        self.stopped = false;
        let puzzles: Vec<&Puzzle> = puzzles.iter().map(Borrow::borrow).collect();
        let mut outcomes = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunk_by(|a, b| a.shape() == b.shape() && pace(a) == pace(b)) {
            self.solve_alike(run, limits, None, &mut outcomes);
        }
        outcomes
    }

    /// Solves puzzles of one shape, of side 16 at most, without allocating for each. `sets` holds every puzzle's
    /// candidates in turn, with bit `d - 1` for digit `d`. `each` gets the outcomes in order.
    pub(crate) fn solve_candidates(
        &mut self,
        shape: &Shape,
        sets: &[u16],
        limits: Limits,
        each: impl FnMut(Outcome<&[u8]>),
    ) {
        self.stopped = false;
        self.solve_in_lanes(shape, sets, Pace::of(shape, true), limits, None, each);
    }

    /// Shows `visit` each solution once, in no promised order. If it breaks off, the outcome is
    /// [`Status::Undecided`].
    ///
    /// ```
    /// # use lanedoku_core as lanedoku;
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
    /// # Ok::<(), lanedoku::Error>(())
    /// ```
    pub fn enumerate(
        &mut self,
        puzzle: &Puzzle,
        limits: Limits,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome<Vec<u8>> {
        self.stopped = false;
        // Each search starts afresh, so the solutions that another may have shown are kept.
        let (mut shown, mut count) = (HashSet::new(), 0);
        let cell_count = puzzle.shape().cell_count();
        let may_repeat = puzzle.shape().side() <= MAX_SIDE;
        let mut show = |padded: &[u8]| {
            let cells = &padded[..cell_count];
            if count == limits.max_solutions || shown.contains(cells) {
                return ControlFlow::Continue(());
            }
            if may_repeat && count < REMEMBERED {
                shown.insert(cells.to_vec());
            }
            count += 1;
            visit(cells)?;
            if count == limits.max_solutions { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut outcomes = Vec::new();
        self.solve_alike(&[puzzle], limits, Some(&mut show), &mut outcomes);
        let mut outcome = Outcome { count, ..outcomes.swap_remove(0) };
        if count == limits.max_solutions {
            // The searches may have reached the limit between them.
            outcome.conclude(limits);
        }
        outcome
    }

    /// Appends the outcomes of puzzles that have one shape and pace.
    fn solve_alike(
        &mut self,
        puzzles: &[&Puzzle],
        limits: Limits,
        mut visitor: Option<Visitor<'_>>,
        outcomes: &mut Vec<Outcome<Vec<u8>>>,
    ) {
        let shape = puzzles[0].shape();
        if shape.side() <= MAX_SIDE && !self.stopped {
            let mut sets = Vec::with_capacity(puzzles.len() * shape.cell_count());
            puzzles.iter().for_each(|puzzle| sets.extend(candidates(puzzle).map(|set| set as u16)));
            let keep = |outcome: Outcome<&[u8]>| outcomes.push(outcome.with_cells(outcome.cells.to_vec()));
            return self.solve_in_lanes(shape, &sets, pace(puzzles[0]), limits, visitor, keep);
        }
        for puzzle in puzzles {
            let mut outcome = Outcome::undecided(Vec::new());
            if !self.stopped {
                let (sets, visitor) = (&Vec::from_iter(candidates(puzzle)), reborrow(&mut visitor));
                let race = Race { shape, sets, limits, visitor, stop: as_poll(&self.stop) };
                (outcome, self.stopped) = race.run_without_lanes();
            }
            outcomes.push(outcome);
        }
    }

    /// Gives the lanes their head start on the whole batch, then finishes what they leave, one puzzle at a time.
    fn solve_in_lanes(
        &mut self,
        shape: &Shape,
        sets: &[u16],
        pace: Pace,
        limits: Limits,
        mut visitor: Option<Visitor<'_>>,
        mut each: impl FnMut(Outcome<&[u8]>),
    ) {
        if !Peers::suffice_for(shape) {
            for sets in sets.chunks_exact(shape.cell_count()) {
                let outcome = self.solve_ruled(shape, sets, limits, reborrow(&mut visitor));
                each(outcome.with_cells(&outcome.cells));
            }
            return;
        }
        let mut outcomes = std::mem::take(&mut self.tried);
        let order =
            Order { limits, patience: pace.head_start, visitor: reborrow(&mut visitor), poll: as_poll(&self.stop) };
        self.stopped = self.lanes.search(shape, sets, order, &mut outcomes);
        for (index, sets) in sets.chunks_exact(shape.cell_count()).enumerate() {
            let tried = outcomes.get(shape, index);
            if self.can_go_on(&tried, limits) {
                let sets = Vec::from_iter(sets.iter().map(|&set| u64::from(set)));
                let finished = self.finish(shape, &sets, pace, tried, limits, reborrow(&mut visitor));
                each(finished.with_cells(&finished.cells));
            } else {
                each(tried);
            }
        }
        self.tried = outcomes;
    }

    fn solve_ruled(
        &mut self,
        shape: &Shape,
        sets: &[u16],
        limits: Limits,
        visitor: Option<Visitor<'_>>,
    ) -> Outcome<Vec<u8>> {
        let stated = |&digit: &u8| if digit == 0 { shape.all_digits() as u16 } else { 1 << (digit - 1) };
        if let Some((givens, proof)) = shape.proof()
            && visitor.is_none()
            && proof.guesses <= limits.max_guesses
            && givens.iter().map(stated).eq(sets.iter().copied())
        {
            let mut outcome = proof.clone();
            outcome.conclude(limits);
            return outcome;
        }
        let mut outcome = Outcome::undecided(vec![0; sets.len()]);
        if !self.stopped {
            let search = self.ruled.get_or_insert_default();
            (outcome, self.stopped) = search.run(shape, sets, limits, visitor, as_poll(&self.stop));
        }
        outcome
    }

    #[inline]
    fn can_go_on<Cells>(&self, tried: &Outcome<Cells>, limits: Limits) -> bool {
        tried.status == Status::Undecided && tried.guesses < limits.max_guesses && !self.stopped
    }

    #[cold]
    fn finish(
        &mut self,
        shape: &Shape,
        sets: &[u64],
        pace: Pace,
        tried: Outcome<&[u8]>,
        limits: Limits,
        visitor: Option<Visitor<'_>>,
    ) -> Outcome<Vec<u8>> {
        if !shape.rules().is_empty() {
            let (sets, left) = (Vec::from_iter(sets.iter().map(|&set| set as u16)), limits.max_guesses - tried.guesses);
            let found = self.solve_ruled(shape, &sets, limits.with_max_guesses(left), visitor);
            let guesses = tried.guesses + found.guesses;
            return Outcome {
                guesses,
                ..if found.count < tried.count { tried.with_cells(tried.cells.to_vec()) } else { found }
            };
        }
        let race = Race { shape, sets, limits, visitor, stop: as_poll(&self.stop) };
        let mut outcome;
        (outcome, self.stopped) = race.run(&mut self.lanes, pace, tried);
        // Without a solution there may be no cells, but callers may rely on their number.
        outcome.cells.resize(shape.cell_count(), 0);
        outcome
    }
}

fn candidates(puzzle: &Puzzle) -> impl Iterator<Item = u64> {
    (0..puzzle.shape().cell_count()).map(|cell| puzzle.candidates(cell))
}

fn pace(puzzle: &Puzzle) -> Pace {
    Pace::of(puzzle.shape(), puzzle.pencilmarks().is_some())
}

fn as_poll(stop: &Option<Box<StopCheck>>) -> Option<&dyn Fn() -> bool> {
    stop.as_deref().map(|stop| stop as _)
}

fn reborrow<'a>(visitor: &'a mut Option<Visitor<'_>>) -> Option<Visitor<'a>> {
    visitor.as_deref_mut().map(|visitor| visitor as _)
}
