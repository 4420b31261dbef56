//! A depth-first search that branches where contradictions have lately been.

use super::board::{Board, is_open, lowest, size};
use super::model::Model;
use super::propagate::Conflict;
use crate::solver::lanes::Visitor;
use crate::values::{Limits, Outcome, Shape};

/// The guesses between two looks at the stop check: a few milliseconds.
const GUESSES_PER_POLL: u64 = 512;
/// The guesses after which a search without a solution starts again, with the sums of wide areas and with what it has
/// learnt of the cells. The last goes on to the end.
const RESTARTS: [u64; 5] = [10, 40, 160, 640, u64::MAX];
/// What a contradiction adds to the blame of the guessed cell, of the emptied one, and of its rule's cells together.
const BLAME_FOR_GUESS: f32 = 0.3;
const BLAME_FOR_EMPTIED: f32 = 1.0;
const BLAME_FOR_RULE: f32 = 3.0;
/// Each contradiction counts so much more than the last.
const GROWTH: f32 = 1.002;
/// A cell's blame is divided by the square of its number of candidates.
const SHARES: [f32; 17] = {
    let (mut shares, mut size) = ([0.0; 17], 2);
    while size < shares.len() {
        shares[size] = 1.0 / (size * size) as f32;
        size += 1;
    }
    shares
};

/// Keeps its memory, and the model of the last shape, between puzzles.
#[derive(Default)]
pub struct Search {
    model: Model,
    shape: Option<Shape>,
    /// Whether the model has the sums that several houses leave.
    is_wide: bool,
    /// The branches still to try: each cell's candidates, and the cell that was guessed.
    nodes: Vec<u16>,
    guessed: Vec<u8>,
    /// How much each cell has had to do with contradictions. Later ones count for more.
    blame: Vec<f32>,
    increment: f32,
}

/// One call's wishes, and how far it has come.
struct Run<'a, 'v> {
    limits: Limits,
    visitor: Option<Visitor<'v>>,
    stop: Option<&'a dyn Fn() -> bool>,
    outcome: Outcome<Vec<u8>>,
    stopped: bool,
}

impl Search {
    /// Also returns whether the stop check or the visitor ended the search.
    pub fn run(
        &mut self,
        shape: &Shape,
        sets: &[u16],
        limits: Limits,
        visitor: Option<Visitor<'_>>,
        stop: Option<&dyn Fn() -> bool>,
    ) -> (Outcome<Vec<u8>>, bool) {
        // The outcome must not depend on the puzzles before, so a model that has grown is made anew.
        if self.is_wide || self.shape.as_ref() != Some(shape) {
            self.model.load(shape, shape.rules());
            self.model.derive_sums(false);
            (self.shape, self.is_wide) = (Some(shape.clone()), false);
        }
        let mut run = Run { limits, visitor, stop, outcome: Outcome::undecided(vec![0; sets.len()]), stopped: false };
        let mut root = Board::new(sets.iter().copied());
        self.blame.clear();
        for patience in RESTARTS {
            if !self.model.settle(&mut root) || self.explore(root.clone(), patience, &mut run) {
                break;
            } else if run.stopped || run.outcome.guesses >= limits.max_guesses {
                return (run.outcome, run.stopped);
            } else if !std::mem::replace(&mut self.is_wide, true) {
                self.model.derive_sums(true);
            }
        }
        run.outcome.conclude(limits);
        (run.outcome, run.stopped)
    }

    /// Returns whether the search is complete. It gives up after `patience` guesses in all, unless it has a solution.
    fn explore(&mut self, mut board: Board, patience: u64, run: &mut Run<'_, '_>) -> bool {
        let count = board.cell_count;
        self.nodes.clear();
        self.guessed.clear();
        loop {
            let mut guessed = self.choose(&board);
            if let Some(cell) = guessed {
                let guesses = run.outcome.guesses;
                run.stopped |= guesses.is_multiple_of(GUESSES_PER_POLL) && run.stop.is_some_and(|stop| stop());
                if run.stopped || guesses >= run.limits.max_guesses || guesses >= patience && run.outcome.count == 0 {
                    return false;
                }
                run.outcome.guesses += 1;
                let (digit, start) = (lowest(board[cell]), self.nodes.len());
                self.nodes.extend_from_slice(board.sets());
                self.nodes[start + usize::from(cell)] ^= digit;
                self.guessed.push(cell);
                board.narrow(cell, digit);
            } else {
                run.record(&board);
                if run.stopped || run.outcome.count >= run.limits.max_solutions {
                    return run.outcome.count >= run.limits.max_solutions;
                }
            }
            loop {
                if let Some(cell) = guessed {
                    match self.model.propagate(&mut board) {
                        Ok(()) => break,
                        Err(conflict) => self.lay_blame(cell, conflict),
                    }
                }
                let Some(cell) = self.guessed.pop() else { return true };
                let start = self.nodes.len() - count;
                board.sets[..count].copy_from_slice(&self.nodes[start..]);
                self.nodes.truncate(start);
                (board.changed, guessed) = (super::Cells::of(&[cell]), Some(cell));
            }
        }
    }

    /// The open cell with the most blame for its number of candidates.
    fn choose(&mut self, board: &Board) -> Option<u8> {
        if self.blame.is_empty() && board.sets().iter().any(|&set| is_open(set)) {
            self.begin_blame();
        }
        // Positive floats have the order of their bits, of which the lowest give way to the cell.
        let key =
            |(cell, (&set, blame)): (usize, (&u16, &f32))| (blame * SHARES[size(set)]).to_bits() & !255 | cell as u32;
        let best = board.sets().iter().zip(&self.blame).enumerate().map(key).max()?;
        (best > 255).then_some(best as u8)
    }

    /// At first the cells with the most rules get the most blame.
    fn begin_blame(&mut self) {
        let model = &self.model;
        self.blame.extend(model.links.iter().map(|links| 1.0 + 0.5 * links.len() as f32));
        for constraint in model.constraints.iter().flatten() {
            let cells = constraint.cells.of(&model.members);
            cells.iter().for_each(|&cell| self.blame[usize::from(cell)] += 2.0 / cells.len() as f32);
        }
        self.increment = 1.0;
    }

    fn lay_blame(&mut self, guessed: u8, conflict: Conflict) {
        self.blame[usize::from(guessed)] += BLAME_FOR_GUESS * self.increment;
        let cells = conflict.cells.of(&self.model.members);
        let share = BLAME_FOR_RULE * self.increment / cells.len() as f32;
        cells.iter().for_each(|&cell| self.blame[usize::from(cell)] += share);
        if let Some(cell) = conflict.cell {
            self.blame[usize::from(cell)] += BLAME_FOR_EMPTIED * self.increment;
        }
        self.increment *= GROWTH;
        if self.increment > 1e12 {
            self.blame.iter_mut().for_each(|blame| *blame = (*blame * 1e-12).max(1e-12));
            self.increment *= 1e-12;
        }
    }
}

impl Run<'_, '_> {
    fn record(&mut self, board: &Board) {
        let digits = || board.sets().iter().map(|set| set.trailing_zeros() as u8 + 1);
        if self.outcome.count == 0 {
            self.outcome.cells.iter_mut().zip(digits()).for_each(|(cell, digit)| *cell = digit);
        }
        self.outcome.count += 1;
        if let Some(visitor) = &mut self.visitor {
            self.stopped |= visitor(&Vec::from_iter(digits())).is_break();
        }
    }
}
