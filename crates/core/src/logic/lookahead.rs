//! What an explanation asks the solver, when its own steps cannot tell.

use super::{bits::members, board::Board};
use crate::solver::Solver;
use crate::values::{Error, Limits, Outcome, Puzzle, Shape, Status, Stop};
use std::{panic::AssertUnwindSafe, sync::Arc};

#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    /// An explanation is unwind safe, and a check that panics leaves nothing here half done.
    stop: Arc<AssertUnwindSafe<Stop>>,
    status: Option<Status>,
    /// A solution that agrees with every answer of [`Lookahead::allows`] so far.
    witness: Option<Vec<u8>>,
}

impl Lookahead {
    pub fn new(stop: Stop) -> Self {
        Self { stop: Arc::new(AssertUnwindSafe(stop)), ..Self::default() }
    }

    pub fn stop(&self) -> &Stop {
        &self.stop.0
    }

    /// Whether the puzzle is unique, multiple or unsolvable.
    pub fn status(&mut self, puzzle: &Puzzle) -> Result<Status, Error> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        let outcome = self.search(&mut self.solver(), puzzle, Limits::UNIQUE)?;
        self.witness = outcome.first_solution().cloned();
        Ok(*self.status.insert(outcome.status()))
    }

    /// Whether some solution of the board has this candidate. The caller must place one that is allowed.
    pub fn allows(&mut self, shape: &Shape, board: &Board, cell: usize, digit: usize) -> Result<bool, Error> {
        let is_witnessed = self.witness.as_ref().is_some_and(|solution| usize::from(solution[cell]) == digit + 1);
        if is_witnessed || self.status == Some(Status::Unique) {
            return Ok(is_witnessed);
        }
        let Some(solution) = self.solution_with(&mut self.solver(), shape, board, cell, digit)? else {
            return Ok(false);
        };
        self.witness = Some(solution);
        Ok(true)
    }

    /// Whether some candidate is in no solution of the board. If none is, then no technique can apply, and the nested
    /// chains would take minutes to find that out.
    pub fn has_false_candidate(&self, shape: &Shape, board: &Board) -> Result<bool, Error> {
        let mut solver = self.solver();
        let mut untested = Vec::from_iter((0..shape.cell_count()).map(|cell| board.candidates(cell)));
        for cell in 0..untested.len() {
            while let Some(digit) = members(untested[cell]).next() {
                let Some(solution) = self.solution_with(&mut solver, shape, board, cell, digit)? else {
                    return Ok(true);
                };
                untested.iter_mut().zip(solution).for_each(|(digits, digit)| *digits &= !(1 << (digit - 1)));
            }
        }
        Ok(false)
    }

    fn solution_with(
        &self,
        solver: &mut Solver,
        shape: &Shape,
        board: &Board,
        cell: usize,
        digit: usize,
    ) -> Result<Option<Vec<u8>>, Error> {
        let possible = |(cell, filled): (usize, u8)| board.candidates(cell) | 1 << filled >> 1;
        let mut candidates = Vec::from_iter(board.cells().into_iter().enumerate().map(possible));
        candidates[cell] = 1 << digit;
        let case = Puzzle::from_pencilmarks(shape.clone(), candidates).expect("the board has this shape");
        Ok(self.search(solver, &case, Limits::FIRST)?.first_solution().cloned())
    }

    fn solver(&self) -> Solver {
        Solver::new().with_stop(self.stop().clone())
    }

    fn search(&self, solver: &mut Solver, puzzle: &Puzzle, limits: Limits) -> Result<Outcome<Vec<u8>>, Error> {
        let outcome = solver.solve(puzzle, limits);
        self.stop().check().map(|()| outcome)
    }
}
