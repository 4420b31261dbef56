//! A queue of derived puzzles on their way to the solver.

use crate::solver::Solver;
use crate::values::{Error, ErrorKind, Limits, Outcome, Puzzle, Shape, Status};

/// Up to this side, a cell's candidates fit in 16 bits, and nothing is allocated for a puzzle.
const NARROW_SIDE: usize = 16;

/// Puzzles of any shapes, each made by copying a statement and changing a few of its cells. Keep one for each thread:
/// it reuses its memory.
#[derive(Default)]
pub struct Feed {
    /// Each run of one shape, with its number of puzzles.
    runs: Vec<(Shape, usize)>,
    narrow: Vec<u16>,
    wide: Vec<u64>,
}

/// The puzzle that was last added to a [`Feed`].
pub enum Draft<'a> {
    Narrow(&'a mut [u16]),
    Wide(&'a mut [u64]),
}

impl Draft<'_> {
    /// Replaces a cell's candidates; bit `d - 1` allows digit `d`.
    #[inline]
    pub fn set(&mut self, cell: usize, candidates: u64) {
        match self {
            Self::Narrow(sets) => sets[cell] = candidates as u16,
            Self::Wide(sets) => sets[cell] = candidates,
        }
    }
}

impl Feed {
    /// Adds a puzzle from its givens, with 0 for a blank.
    pub fn push_givens(&mut self, shape: &Shape, givens: &[u8]) -> Draft<'_> {
        let all = shape.all_digits();
        self.push(shape, givens.iter().map(|&digit| candidates_of(digit, all)))
    }

    /// Adds a puzzle from each cell's candidates.
    pub fn push_candidates(&mut self, shape: &Shape, sets: &[u64]) -> Draft<'_> {
        self.push(shape, sets.iter().copied())
    }

    /// As [`Feed::push_candidates`], for a side of 16 at most.
    #[inline]
    pub fn push_narrow(&mut self, shape: &Shape, sets: &[u16]) -> Draft<'_> {
        self.count_in(shape, sets.len());
        let start = self.narrow.len();
        self.narrow.extend_from_slice(sets);
        Draft::Narrow(&mut self.narrow[start..])
    }

    /// Adds a 9x9 from each cell's candidates.
    #[inline]
    pub fn push_classic(&mut self, sets: impl ExactSizeIterator<Item = u16>) -> Draft<'_> {
        self.push(&Shape::CLASSIC, sets.map(u64::from))
    }

    #[inline]
    fn count_in(&mut self, shape: &Shape, cells: usize) {
        assert_eq!(cells, shape.cell_count(), "a puzzle has a value for each cell");
        match self.runs.last_mut() {
            Some((last, puzzles)) if last == shape => *puzzles += 1,
            _ => self.runs.push((shape.clone(), 1)),
        }
    }

    #[inline]
    fn push(&mut self, shape: &Shape, sets: impl ExactSizeIterator<Item = u64>) -> Draft<'_> {
        self.count_in(shape, sets.len());
        if shape.side() <= NARROW_SIDE {
            let start = self.narrow.len();
            self.narrow.extend(sets.map(|set| set as u16));
            Draft::Narrow(&mut self.narrow[start..])
        } else {
            let start = self.wide.len();
            self.wide.extend(sets);
            Draft::Wide(&mut self.wide[start..])
        }
    }

    /// Solves the puzzles and forgets them. `each` gets every puzzle's number, from 0, and outcome, in order.
    pub fn solve(&mut self, solver: &mut Solver, limits: Limits, mut each: impl FnMut(usize, Outcome<&[u8]>)) {
        let (mut narrow, mut wide, mut number) = (&self.narrow[..], &self.wide[..], 0);
        let mut report = |outcome: Outcome<&[u8]>| {
            each(number, outcome);
            number += 1;
        };
        for (shape, puzzles) in self.runs.drain(..) {
            let (cells, run) = (shape.cell_count(), ..puzzles * shape.cell_count());
            if shape.side() <= NARROW_SIDE {
                solver.solve_candidates(&shape, narrow.split_off(run).expect("it was pushed"), limits, &mut report);
                continue;
            }
            let sets = wide.split_off(run).expect("it was pushed");
            let stated = |sets| Puzzle::from_pencilmarks(shape.clone(), sets).expect("the marks fit their shape");
            for outcome in solver.solve_puzzles(&Vec::from_iter(sets.chunks_exact(cells).map(stated)), limits) {
                report(outcome.with_cells(&outcome.cells[..]));
            }
        }
        self.narrow.clear();
        self.wide.clear();
    }

    /// As [`Feed::solve`], with no limit on guesses: a puzzle is left undecided only if the solver was stopped, and
    /// that is an error.
    pub fn decide(
        &mut self,
        solver: &mut Solver,
        limits: Limits,
        mut each: impl FnMut(usize, Outcome<&[u8]>),
    ) -> Result<(), Error> {
        let mut was_stopped = false;
        self.solve(solver, limits, |number, outcome| match outcome.status {
            Status::Undecided => was_stopped = true,
            _ => each(number, outcome),
        });
        if was_stopped { Err(stopped()) } else { Ok(()) }
    }
}

/// The error for a search that a solver left undecided though it had no limit on guesses.
pub fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "stopped before the end")
}

/// A puzzle with the shape and symbols of `like`, and these candidates: as pencilmarks if `like` has them, else as
/// a given for each cell that has only one.
pub fn restated(like: &Puzzle, sets: impl Iterator<Item = u64>) -> Puzzle {
    let (shape, given) =
        (like.shape().clone(), |set: u64| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 });
    let puzzle = match like.pencilmarks() {
        Some(_) => Puzzle::from_pencilmarks(shape, Vec::from_iter(sets)),
        None => Puzzle::new(shape, Vec::from_iter(sets.map(given))),
    };
    puzzle.and_then(|puzzle| puzzle.with_symbols(*like.symbols())).expect("the candidates fit the shape")
}

/// What a given, or 0 for a blank, allows of `all` the digits.
#[inline]
pub fn candidates_of(digit: u8, all: u64) -> u64 {
    if digit == 0 { all } else { 1 << (digit - 1) }
}

/// The digits of a set of candidates, in ascending order.
pub fn digits_of(set: u64) -> impl Iterator<Item = u8> {
    bits_of(set).map(|bit| bit as u8 + 1)
}

/// The places of the set bits, in ascending order.
#[inline]
pub fn bits_of(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}
