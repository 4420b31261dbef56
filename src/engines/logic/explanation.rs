//! The course of an explanation: deduce, guess when stuck, and go back until every case is settled.

use super::board::{Board, DeadEnd};
use super::finding::{Finding, Placement};
use super::guess::{self, Guess};
use super::step::{Step, StepKind};
use super::{geometry::Shaped, ladder::Ladder, scale::Score, wording, words::Words};
use crate::engines::solver::find_clash;
use crate::values::{Puzzle, Status, Stop};
use std::iter::FusedIterator;

/// Solves a puzzle of any shape as a person would, easiest technique first.
///
/// When no technique applies, it guesses, and later tries the other cases too, so that the steps prove whether the
/// solution is unique. Each step is worked out only when it is asked for, and memory does not grow with the number of
/// steps. A hard puzzle can take very many: stop iterating, or set [`Explanation::with_max_guesses`].
///
/// ```
/// use lanedoku::{Puzzle, Shape, Status, logic};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let mut explanation = logic::explain(&puzzle).with_max_guesses(1_000);
/// for step in &mut explanation {
///     println!("{step}");
/// }
/// assert_eq!(explanation.status(), Status::Unique);
/// assert_eq!(puzzle.symbols().spell(&explanation.solutions()[0]), "1243342143122134");
/// # Ok::<(), lanedoku::PuzzleError>(())
/// ```
pub fn explain(puzzle: &Puzzle) -> Explanation {
    Explanation {
        puzzle: puzzle.clone(),
        board: Board::new(Shaped::new(puzzle.shape()), puzzle.cells(), puzzle.pencilmarks()),
        ladder: Ladder::new(Score::BASIC, false),
        open_guesses: Vec::new(),
        solutions: Vec::new(),
        guesses: 0,
        max_guesses: u64::MAX,
        phase: Phase::CheckGivens,
    }
}

/// The steps that [`explain`] takes, as an iterator. The last one is a [`StepKind::Conclusion`].
#[derive(Clone, Debug)]
pub struct Explanation {
    puzzle: Puzzle,
    board: Board,
    ladder: Ladder,
    open_guesses: Vec<OpenGuess>,
    solutions: Vec<Vec<u8>>,
    guesses: u64,
    max_guesses: u64,
    phase: Phase,
}

#[derive(Clone, Debug)]
struct OpenGuess {
    guess: Guess,
    board_before: Board,
    solutions_before: usize,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    CheckGivens,
    Advance,
    /// The case in hand has ended, in a solution or a contradiction.
    Retreat,
    Done(Status),
}

impl Explanation {
    /// Conclude with [`Status::Undecided`] rather than guess more often than this.
    pub fn with_max_guesses(self, guesses: u64) -> Self {
        Self { max_guesses: guesses, ..self }
    }

    /// The puzzle that is being explained.
    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The verdict, which is [`Status::Undecided`] until the last step.
    pub fn status(&self) -> Status {
        if let Phase::Done(status) = self.phase { status } else { Status::Undecided }
    }

    /// The solutions reached so far: at most two.
    pub fn solutions(&self) -> &[Vec<u8>] {
        &self.solutions
    }

    fn step(&self, kind: StepKind, finding: Finding, reason: String) -> Step {
        let mut step = Step::new(kind, &self.puzzle, finding, reason);
        step.depth = self.open_guesses.len();
        step
    }

    fn check_givens(&mut self) -> Step {
        let Some(clash) = find_clash(self.puzzle.shape(), self.puzzle.symbols(), self.puzzle.cells()) else {
            self.phase = Phase::Advance;
            return self.advance();
        };
        self.phase = Phase::Retreat;
        self.step(StepKind::Contradiction, Finding::default(), clash.to_string())
    }

    fn advance(&mut self) -> Step {
        if self.board.is_full() {
            return self.record_solution();
        }
        if let Some(dead_end) = self.board.dead_end() {
            return self.contradict(dead_end);
        }
        if let Ok(Some(deduction)) = self.ladder.next(&mut self.board, &Stop::NEVER) {
            self.board.apply(&deduction.finding);
            let reason = wording::reason(&deduction, &Words(&self.puzzle));
            let mut step = self.step(StepKind::Deduction, deduction.finding, reason);
            step.technique = Some(deduction.technique.name());
            return step;
        }
        if self.guesses >= self.max_guesses {
            return self.conclude(Status::Undecided);
        }
        self.guess()
    }

    fn record_solution(&mut self) -> Step {
        self.solutions.push(self.board.cells());
        self.phase = Phase::Retreat;
        let remark = match (self.solutions.len(), self.open_guesses.len()) {
            (1, 0) => "",
            (1, _) => ", but it rests on a guess, so there may be another",
            _ => " for the second time",
        };
        self.step(StepKind::Solution, Finding::default(), format!("the grid is full{remark}"))
    }

    fn contradict(&mut self, dead_end: DeadEnd) -> Step {
        self.phase = Phase::Retreat;
        let (words, mut finding) = (Words(&self.puzzle), Finding::default());
        let reason = match dead_end {
            DeadEnd::NoValue { cell } => {
                finding.cells.push(cell);
                format!("no value is possible in {}", words.cells(&[cell]))
            }
            DeadEnd::NoPlace { unit, digit } => {
                finding.units.push(unit);
                format!("no cell in {} can take {}", words.units([unit]), words.digits(1 << digit))
            }
        };
        self.step(StepKind::Contradiction, finding, reason)
    }

    fn guess(&mut self) -> Step {
        let guess = guess::choose(&self.board).expect("short of a dead end, an open cell has candidates");
        let Guess { cell, digit, deductions } = guess;
        let options = Words(&self.puzzle).options(self.board.candidates(cell));
        let reason = format!(
            "no technique applies; the cell is {options}, and this leads to the most deductions ({deductions})"
        );
        self.guesses += 1;
        let board_before = self.board.clone();
        self.open_guesses.push(OpenGuess { guess, board_before, solutions_before: self.solutions.len() });
        self.board.place(cell, digit);
        let placement = Some(Placement { cell, digit, unit: None });
        self.step(StepKind::Guess, Finding { placement, ..Finding::default() }, reason)
    }

    fn retreat(&mut self) -> Step {
        if self.solutions.len() > 1 {
            return self.conclude(Status::Multiple);
        }
        let Some(OpenGuess { guess, board_before, solutions_before }) = self.open_guesses.pop() else {
            return self.conclude(if self.solutions.is_empty() { Status::Unsolvable } else { Status::Unique });
        };
        let finding = Finding { removals: vec![(guess.cell, 1 << guess.digit)], ..Finding::default() };
        self.board = board_before;
        self.board.apply(&finding);
        self.phase = Phase::Advance;
        let reason = if self.solutions.len() == solutions_before {
            "that guess led to a contradiction"
        } else {
            "that guess allows only the solution already found, so any other must do without it"
        };
        self.step(StepKind::Backtrack, finding, reason.into())
    }

    fn conclude(&mut self, status: Status) -> Step {
        self.phase = Phase::Done(status);
        self.open_guesses.clear();
        let cells = differences(&self.solutions);
        let reason = match (status, self.solutions.len()) {
            (Status::Unique, _) if self.guesses == 0 => "the solution is unique, since every step was forced".into(),
            (Status::Unique, _) => "the solution is unique, since every other case led to a contradiction".into(),
            (Status::Multiple, _) => {
                format!("the solution is not unique; two differ in {}", Words(&self.puzzle).cells(&cells))
            }
            (Status::Unsolvable, _) => "the puzzle has no solution".into(),
            (_, 0) => "undecided, since the guesses ran out before a solution was found".into(),
            _ => "undecided, since the guesses ran out before the solution was proved unique".into(),
        };
        self.step(StepKind::Conclusion, Finding { cells, ..Finding::default() }, reason)
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        match self.phase {
            Phase::CheckGivens => Some(self.check_givens()),
            Phase::Advance => Some(self.advance()),
            Phase::Retreat => Some(self.retreat()),
            Phase::Done(_) => None,
        }
    }
}

impl FusedIterator for Explanation {}

/// The indexes of the cells in which two solutions differ; none unless there are two.
pub(crate) fn differences(solutions: &[Vec<u8>]) -> Vec<usize> {
    let [first, second] = solutions else { return Vec::new() };
    (0..first.len()).filter(|&cell| first[cell] != second[cell]).collect()
}
