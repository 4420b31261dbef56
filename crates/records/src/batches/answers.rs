//! The one place that solves a batch of mixed shapes, and decides what counts as an answer.

use super::batch::{Batch, Content, Record};
use lanedoku_core::logic::{Grade, Rater};
use lanedoku_core::solver::{Solver, find_clash};
use lanedoku_core::{Error, ErrorKind, Limits, Outcome, Remedy, Shape, Status, Symbols};
use web_time::{Duration, Instant};

/// Solves batches of any mix of shapes on one thread, and pairs each record with what became of it.
///
/// ```
/// use lanedoku::{Answers, Batch, Limits, Solver, Status};
///
/// let mut batch = Batch::default();
/// batch.push_grid(1, &[0; 81]);
/// batch.push(2, "12343412214343..".parse());
/// let mut answers = Answers::new(Solver::new());
/// answers.solve(&batch, Limits::UNIQUE);
/// let found = Vec::from_iter(answers.of(&batch).map(|answer| (answer.status(), answer.solution().is_some())));
/// assert_eq!(found, [(Status::Multiple, false), (Status::Unique, true)]);
/// ```
#[derive(Debug)]
pub struct Answers {
    pub(crate) solver: Solver,
    grids: Vec<Outcome>,
    others: Vec<Outcome<Vec<u8>>>,
    /// One for each record, when they were timed.
    nanos: Vec<u64>,
}

/// One record and what became of it.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    /// The record.
    pub record: Record<'a>,
    /// What its search found, whether or not that is an answer.
    pub outcome: Outcome<&'a [u8]>,
    /// The time that it took, if it was timed alone.
    pub nanos: Option<u64>,
}

impl Answers {
    /// Takes over a solver, with its back end and its stop check.
    pub fn new(solver: Solver) -> Self {
        Self { solver, grids: Vec::new(), others: Vec::new(), nanos: Vec::new() }
    }

    /// Solves the records side by side, and returns the time that took.
    pub fn solve(&mut self, records: &Batch, limits: Limits) -> Duration {
        self.nanos.clear();
        self.grids.resize(records.grids().len(), Outcome::default());
        let others = records.other_puzzles();
        let start = Instant::now();
        self.solver.solve_grids(records.grids(), limits, &mut self.grids);
        self.others = self.solver.solve_puzzles(&others, limits);
        start.elapsed()
    }

    /// Solves the records one at a time, each under a clock, and returns the sum of their times.
    pub fn solve_timing_each(&mut self, records: &Batch, limits: Limits) -> Duration {
        self.nanos.clear();
        self.grids.clear();
        self.others.clear();
        for record in records.iter() {
            let start = Instant::now();
            match record.content() {
                Content::Grid(grid) => self.grids.push(self.solver.solve_grid(grid, limits)),
                Content::Puzzle(puzzle) => self.others.push(self.solver.solve(puzzle, limits)),
                Content::Invalid(_) => {}
            }
            self.nanos.push(start.elapsed().as_nanos() as u64);
        }
        Duration::from_nanos(self.nanos.iter().sum())
    }

    /// The outcomes of the records that were last solved, if all are 9x9 grids in digits.
    pub fn of_grids(&self, records: &Batch) -> Option<&[Outcome]> {
        (records.grids().len() == records.len()).then_some(&self.grids)
    }

    /// The grade of each of the records that were last solved, if it has one solution.
    pub(crate) fn grades(&self, batch: &Batch, rater: &mut Rater) -> Result<Vec<Option<Grade>>, Error> {
        let grids = self.of(batch).filter_map(|answer| answer.solution().and(answer.record.grid()).copied());
        let mut of_grids = rater.grade_grids(&Vec::from_iter(grids))?.into_iter();
        let grade = |answer: Answer<'_>| match answer.unique_puzzle() {
            Some(_) if answer.record.grid().is_some() => Ok(of_grids.next()),
            puzzle => puzzle.map(|(shape, cells, marks)| rater.grade_unique(shape, cells, marks)).transpose(),
        };
        self.of(batch).map(grade).collect()
    }

    /// The answers to the records that were last solved.
    ///
    /// # Panics
    /// If `records` has more puzzles than those.
    #[inline]
    pub fn of<'a>(&'a self, records: &'a Batch) -> impl Iterator<Item = Answer<'a>> {
        let (mut grids, mut others, mut nanos) = (self.grids.iter(), self.others.iter(), self.nanos.iter());
        records.iter().map(move |record| {
            let outcome = match record.content() {
                Content::Grid(_) => grids.next().map(|outcome| outcome.with_cells(&outcome.cells[..])),
                Content::Puzzle(_) => others.next().map(|outcome| outcome.with_cells(&outcome.cells[..])),
                Content::Invalid(_) => Some(Outcome { status: Status::Invalid, ..Outcome::undecided(&[][..]) }),
            };
            let outcome = outcome.expect("these records were solved");
            Answer { record, outcome, nanos: nanos.next().copied().filter(|_| outcome.status != Status::Invalid) }
        })
    }
}

type Statement<'a> = (&'a Shape, &'a [u8], Option<&'a [u64]>);

impl<'a> Answer<'a> {
    /// The verdict.
    #[inline]
    pub fn status(&self) -> Status {
        self.outcome.status
    }

    /// The solution that counts as an answer: a unique one, or the first if no second was sought.
    #[inline]
    pub fn solution(&self) -> Option<&'a [u8]> {
        self.outcome.solution().copied()
    }

    /// The shape, cells and pencilmarks of a puzzle that has an [`Answer::solution`].
    #[inline]
    pub(crate) fn unique_puzzle(&self) -> Option<Statement<'a>> {
        static CLASSIC: Shape = Shape::CLASSIC;
        self.solution().and_then(|_| match self.record.content() {
            Content::Grid(grid) => Some((&CLASSIC, &grid[..], None)),
            Content::Puzzle(puzzle) => Some((puzzle.shape(), puzzle.cells(), puzzle.pencilmarks())),
            Content::Invalid(_) => None,
        })
    }

    #[inline]
    pub(crate) fn clues(&self) -> Option<usize> {
        self.record.clues()
    }

    /// Why the record is invalid or undecided, or which of its givens clash.
    pub fn problem(&self) -> Option<Error> {
        let clash = match (self.record.content(), self.outcome.status) {
            (Content::Invalid(_), _) => return self.record.error().cloned(),
            (Content::Grid(grid), Status::Unsolvable) => find_clash(&Shape::CLASSIC, &Symbols::standard(9), grid),
            (Content::Puzzle(puzzle), Status::Unsolvable) => {
                find_clash(puzzle.shape(), puzzle.symbols(), puzzle.cells())
            }
            _ => return self.undecided(),
        };
        clash.map(|fault| Error::bad_input(fault).at_line(self.record.line()))
    }

    /// Why it is not a puzzle with one solution, if it is not.
    pub fn flaw(&self) -> Option<Error> {
        let flaw = |reason: &str| Error::bad_input(reason).at_line(self.record.line());
        match (self.status(), self.problem()) {
            (Status::Multiple, _) => Some(flaw("has more than one solution")),
            (Status::Unsolvable, Some(clash)) => Some(flaw(&format!("has no solution: {}", clash.reason()))),
            (Status::Unsolvable, None) => Some(flaw("has no solution")),
            (_, problem) => problem,
        }
    }

    #[inline]
    pub fn undecided(&self) -> Option<Error> {
        (self.status() == Status::Undecided).then(|| undecided(self.outcome.guesses).at_line(self.record.line()))
    }
}

pub fn undecided(guesses: u64) -> Error {
    Error::new(ErrorKind::Limit, format!("undecided after {guesses} guesses"))
        .with_remedy(Remedy::new("raise {}", "max_guesses"))
}
