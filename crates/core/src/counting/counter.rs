//! Counts many puzzles: side by side in the lanes first, and then each long count by the method that suits it.

use super::bands::Plan;
use super::count::{Count, CountOptions};
use super::effort::{Effort, up_to};
use super::progress::Gauge;
use super::templates::TemplateCounter;
use super::{estimate, groups, parts};
use crate::crew::{Alone, Crew};
use crate::solver::{LARGEST_IN_LANES, Solver};
use crate::values::{Error, Grid, Limits, Outcome, Puzzle, Status, Stop};
use std::borrow::Borrow;

/// The lanes visit this many solutions of a 9x9 grid in about the time that listing its templates takes.
const FEW_SOLUTIONS: u64 = 24;
/// Templates cannot stop at a limit, so below this one the lanes do all.
const LEAST_LIMIT_FOR_TEMPLATES: u128 = 512;
/// The guesses after which a 9x9 grid leaves the lanes: they take about as long as counting it by bands.
const GUESSES_FOR_A_GRID: u64 = 50_000;
/// The same for other puzzles, which have less to gain.
const GUESSES_FOR_OTHERS: u64 = 250_000;
/// A puzzle too large for the lanes yields its solutions slowly, so this many also make it a long count.
const SOLUTIONS_BEYOND_LANES: u64 = 256;
/// Work of fewer seconds is not worth weighing against another method, or sharing among threads.
const BRIEF: f64 = 0.02;
/// About what the lanes take to visit one solution of a 9x9.
const SECONDS_PER_VISIT: f64 = 50e-9;

/// Counts solutions exactly, on the calling thread. `Pipeline::count_puzzles` does so on all threads.
///
/// Puzzles with few solutions share the SIMD lanes. The solutions of a sparse one are not visited one by one, so any
/// 9x9 without pencilmarks takes seconds at most.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{CountOptions, Counter};
///
/// let counts = Counter::new().count_grids(&[[0; 81]], &CountOptions::default())?;
/// assert_eq!(counts[0].solutions(), 6_670_903_752_021_072_936_960);
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Counter {
    solver: Solver,
    stop: Stop,
    outcomes: Vec<Outcome>,
    /// Made for the first grid that needs it.
    templates: Option<Box<TemplateCounter>>,
}

impl Counter {
    /// A counter on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    /// A counter on the back end of `solver`.
    pub fn with_solver(solver: Solver) -> Self {
        Self { solver, stop: Stop::NEVER, outcomes: Vec::new(), templates: None }
    }

    /// Has long calls ask `stop` every few milliseconds. Once it says so, the call ends with
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    pub fn with_stop(mut self, stop: Stop) -> Self {
        self.set_stop(stop);
        self
    }

    pub fn set_stop(&mut self, stop: Stop) {
        self.stop = stop.clone();
        self.solver.set_stop(stop);
    }

    /// One count for each 9x9 grid. A grid with a value above 9 is [`Status::Invalid`].
    pub fn count_grids(&mut self, grids: &[Grid], options: &CountOptions) -> Result<Vec<Count>, Error> {
        self.count(grids, options)
    }

    /// One count for each puzzle, of any shape.
    pub fn count_puzzles<P: Borrow<Puzzle>>(
        &mut self,
        puzzles: &[P],
        options: &CountOptions,
    ) -> Result<Vec<Count>, Error> {
        self.count(&Vec::from_iter(puzzles.iter().map(Borrow::borrow)), options)
    }

    fn count<T: Countable>(&mut self, puzzles: &[T], options: &CountOptions) -> Result<Vec<Count>, Error> {
        let mut counts = self.begin(puzzles, options)?;
        for (count, puzzle) in Self::long_ones(&mut counts, puzzles, options) {
            *count = self.finish(&puzzle.to_puzzle(), *count, options, &Alone, &Gauge::default())?;
        }
        Ok(counts)
    }

    /// The counts that the lanes find soon. Those of which [`Counter::is_long`] holds are left to [`Counter::finish`].
    pub fn begin<T: Countable>(&mut self, puzzles: &[T], options: &CountOptions) -> Result<Vec<Count>, Error> {
        let counts = T::search(self, puzzles, options);
        self.stop.check().map(|()| counts)
    }

    fn visit(&mut self, grids: &[Grid], limits: Limits, options: &CountOptions) -> Vec<Count> {
        self.outcomes.resize(grids.len(), Outcome::default());
        self.solver.solve_grids(grids, limits, &mut self.outcomes);
        self.outcomes.iter().map(|outcome| Count::of(outcome, options.most())).collect()
    }

    /// Visits the first few solutions of each grid. One that has more is counted by templates, or else visited anew.
    fn visit_or_pack(&mut self, grids: &[Grid], limits: Limits, options: &CountOptions) -> Vec<Count> {
        let mut counts = self.visit(grids, Limits { max_solutions: FEW_SOLUTIONS, ..limits }, options);
        let (mut open_counts, mut open_grids) = (Vec::new(), Vec::new());
        for (count, grid) in counts.iter_mut().zip(grids).filter(|(count, _)| count.capped()) {
            let templates = self.templates.get_or_insert_with(|| Box::new(TemplateCounter::new(self.solver.engine())));
            match if self.stop.is_requested() { None } else { templates.count(grid) } {
                Some(solutions) => *count = count.concluded(solutions.into(), options.most()),
                None => {
                    open_counts.push(count);
                    open_grids.push(*grid);
                }
            }
        }
        for (count, visited) in open_counts.into_iter().zip(self.visit(&open_grids, limits, options)) {
            *count = visited;
        }
        counts
    }

    pub fn is_long(count: &Count, options: &CountOptions) -> bool {
        count.status() == Status::Undecided && options.max_guesses.is_none()
    }

    pub fn long_ones<'a, T>(
        counts: &'a mut [Count],
        puzzles: &'a [T],
        options: &'a CountOptions,
    ) -> impl Iterator<Item = (&'a mut Count, &'a T)> {
        counts.iter_mut().zip(puzzles).filter(|(count, _)| Self::is_long(count, options))
    }

    /// Completes a long count if it is too brief by bands to be shared among threads.
    pub fn finish_brief(count: &mut Count, puzzle: &Puzzle, options: &CountOptions, stop: &Stop) -> Result<(), Error> {
        if let Some(plan) = Plan::best(puzzle).filter(|plan| plan.seconds() < BRIEF) {
            let effort = Effort { crew: &Alone, stop, limit: options.most(), gauge: &Gauge::default() };
            *count = count.concluded(plan.count(effort)?, effort.limit);
        }
        stop.check()
    }

    /// Completes a long count, on the threads of `crew` if the work is worth it.
    pub fn finish(
        &mut self,
        puzzle: &Puzzle,
        begun: Count,
        options: &CountOptions,
        crew: &dyn Crew,
        gauge: &Gauge,
    ) -> Result<Count, Error> {
        let (stop, limit) = (self.stop.clone(), options.most());
        let effort = Effort { crew, stop: &stop, limit, gauge };
        Ok(begun.concluded(self.count_long(puzzle, effort)?, limit))
    }

    fn count_long(&mut self, puzzle: &Puzzle, effort: Effort<'_>) -> Result<u128, Error> {
        let plan = Plan::best(puzzle);
        if let Some(plan) = plan.as_ref().filter(|plan| plan.seconds() < BRIEF) {
            return plan.count(Effort { crew: &Alone, ..effort });
        }
        let expected = estimate::roughly(puzzle, effort.stop);
        // Where descents seldom reach a solution, solutions are few.
        let visits = expected.unwrap_or(0.0).min(effort.limit as f64) / parts::symmetry(puzzle);
        if let Some(plan) = plan.filter(|plan| plan.seconds() < visits * SECONDS_PER_VISIT) {
            return plan.count(effort);
        }
        match groups::separate(puzzle, &mut self.solver) {
            Some(groups) => groups.iter().try_fold(1, |product: u128, group| {
                let limit = effort.limit.div_ceil(product);
                Ok(product.saturating_mul(self.count_group(group, Effort { limit, ..effort })?))
            }),
            None => parts::count(puzzle, expected, self.solver.backend(), effort),
        }
    }

    fn count_group(&mut self, group: &Puzzle, effort: Effort<'_>) -> Result<u128, Error> {
        let options = CountOptions::up_to(effort.limit.try_into().expect("a limit is at least 1"));
        let begun = self.begin(&[group], &options)?[0];
        if Self::is_long(&begun, &options) { self.count_long(group, effort) } else { Ok(begun.solutions()) }
    }
}

/// A small limit keeps a search short by itself.
fn first_limits(options: &CountOptions, patience: u64) -> Limits {
    let patience = if options.most() > patience.into() { patience } else { u64::MAX };
    up_to(options.most()).with_max_guesses(options.max_guesses.unwrap_or(patience))
}

/// A form of puzzle that the solver takes in slices.
pub trait Countable: Sized + Sync {
    fn search(counter: &mut Counter, puzzles: &[Self], options: &CountOptions) -> Vec<Count>;
    /// Only asked of one that the search found valid.
    fn to_puzzle(&self) -> Puzzle;
}

impl Countable for Grid {
    fn search(counter: &mut Counter, grids: &[Self], options: &CountOptions) -> Vec<Count> {
        let limits = first_limits(options, GUESSES_FOR_A_GRID);
        if options.max_guesses.is_none() && options.most() >= LEAST_LIMIT_FOR_TEMPLATES {
            counter.visit_or_pack(grids, limits, options)
        } else {
            counter.visit(grids, limits, options)
        }
    }

    fn to_puzzle(&self) -> Puzzle {
        Puzzle::try_from(self).expect("its values are digits")
    }
}

impl Countable for &Puzzle {
    fn search(counter: &mut Counter, puzzles: &[Self], options: &CountOptions) -> Vec<Count> {
        if let Some(grids) = Option::<Vec<Grid>>::from_iter(puzzles.iter().map(|puzzle| puzzle.as_grid().copied())) {
            return Grid::search(counter, &grids, options);
        }
        let limits = first_limits(options, GUESSES_FOR_OTHERS);
        let may_be_long = options.max_guesses.is_none() && options.most() > GUESSES_FOR_OTHERS.into();
        let ends_early = |puzzle: &Puzzle| may_be_long && puzzle.shape().side() > LARGEST_IN_LANES;
        let mut counts = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunk_by(|a, b| ends_early(a) == ends_early(b)) {
            let early = ends_early(run[0]);
            let limits = if early { Limits { max_solutions: SOLUTIONS_BEYOND_LANES, ..limits } } else { limits };
            for outcome in counter.solver.solve_puzzles(run, limits) {
                let count = Count::of(&outcome, options.most());
                counts.push(if early && count.capped() { count.unfinished() } else { count });
            }
        }
        counts
    }

    fn to_puzzle(&self) -> Puzzle {
        Puzzle::clone(self)
    }
}
