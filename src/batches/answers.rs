//! Solves the records of one chunk, and pairs each with what became of it.

use crate::engines::solver::{Solver, find_clash};
use crate::formats::input::{Content, Record, Records};
use crate::values::{Limits, Outcome, Puzzle, Shape, Status, Symbols, count_clues};
use std::time::{Duration, Instant};

/// One worker's solver and result buffers.
pub struct Answers {
    pub solver: Solver,
    grids: Vec<Outcome>,
    others: Vec<Outcome<Vec<u8>>>,
    /// One for each record, when they were timed.
    nanos: Vec<u64>,
}

/// One record and what became of it.
pub struct Answer<'a> {
    pub record: Record<'a>,
    pub outcome: Outcome<&'a [u8]>,
    pub nanos: Option<u64>,
}

impl Answers {
    pub fn new(solver: Solver) -> Self {
        Self { solver, grids: Vec::new(), others: Vec::new(), nanos: Vec::new() }
    }

    /// Solves the records side by side, and returns the time that took.
    pub fn solve(&mut self, records: &Records, limits: Limits) -> Duration {
        self.nanos.clear();
        self.grids.resize(records.grids().len(), Outcome::default());
        let mut others: Vec<&Puzzle> = Vec::new();
        if records.grids().len() < records.len() {
            others.extend(records.iter().filter_map(|record| match record.content() {
                Content::Puzzle(puzzle) => Some(puzzle),
                _ => None,
            }));
        }
        let start = Instant::now();
        self.solver.solve_grids(records.grids(), limits, &mut self.grids);
        self.others = self.solver.solve_puzzles(&others, limits);
        start.elapsed()
    }

    /// Solves the records one at a time, each under a clock, and returns the sum of their times.
    pub fn solve_timing_each(&mut self, records: &Records, limits: Limits) -> Duration {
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

    /// The answers to the records that were last solved.
    #[inline]
    pub fn of<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = Answer<'a>> {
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

impl Answer<'_> {
    /// The solution that reports show: only a unique one, or the one that was asked for.
    #[inline]
    pub fn solution(&self) -> Option<&[u8]> {
        matches!(self.outcome.status, Status::Unique | Status::Solved).then_some(self.outcome.cells)
    }

    #[inline]
    pub fn clues(&self) -> Option<usize> {
        match self.record.content() {
            Content::Grid(grid) => Some(count_clues(grid)),
            Content::Puzzle(puzzle) => Some(puzzle.clues()),
            Content::Invalid(_) => None,
        }
    }

    /// Why the record is invalid or undecided, or which of its givens clash.
    pub fn detail(&self) -> Option<String> {
        let clash = match (self.record.content(), self.outcome.status) {
            (Content::Invalid(reason), _) => return Some(reason.into()),
            (_, Status::Undecided) => return Some(undecided_reason(self.outcome.guesses)),
            (Content::Grid(grid), Status::Unsolvable) => find_clash(&Shape::CLASSIC, &Symbols::standard(9), grid),
            (Content::Puzzle(puzzle), Status::Unsolvable) => {
                find_clash(puzzle.shape(), puzzle.symbols(), puzzle.cells())
            }
            _ => None,
        };
        clash.map(|fault| fault.to_string())
    }
}

pub fn undecided_reason(guesses: u64) -> String {
    format!("undecided after {guesses} guesses; raise --max-guesses")
}
