//! One step of an explanation.

use super::{bits::members, finding::Finding, words::Words};
use crate::values::{Cell, Puzzle};
use std::fmt;

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// A technique places a digit or removes candidates.
    Deduction,
    /// No technique applies, so a digit is tried.
    Guess,
    /// The grid cannot be completed from here.
    Contradiction,
    /// The grid is full.
    Solution,
    /// The grid goes back to how it was before the latest guess in force, less the candidate that was guessed.
    Backtrack,
    /// The last step, which says how many solutions there are.
    Conclusion,
}

impl StepKind {
    /// The lower-case word used in reports.
    pub fn name(self) -> &'static str {
        ["deduction", "guess", "contradiction", "solution", "backtrack", "conclusion"][self as usize]
    }
}

/// One step of an [`Explanation`](super::Explanation). It prints as one line, in the puzzle's own symbols.
///
/// ```
/// use lanedoku::{Cell, Puzzle, Shape, logic};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])?;
/// let step = logic::explain(&puzzle).next().unwrap();
/// assert_eq!(step.placement(), Some((Cell { row: 0, column: 3 }, 4)));
/// assert_eq!(step.to_string(), "r1c4 = 4: the last open cell in row 1 (last cell)");
/// # Ok::<(), lanedoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    kind: StepKind,
    pub(super) technique: Option<&'static str>,
    pub(super) depth: usize,
    placement: Option<(Cell, u8)>,
    eliminations: Vec<(Cell, u8)>,
    /// The placement or the eliminations in words.
    effect: Option<String>,
    reason: String,
    /// The indexes of the cells, and the units, that the reason is about.
    pub(crate) cells: Vec<usize>,
    pub(crate) units: Vec<usize>,
}

impl Step {
    pub(super) fn new(kind: StepKind, puzzle: &Puzzle, finding: Finding, reason: String) -> Self {
        let Finding { placement, removals, mut units, cells, .. } = finding;
        let (shape, words) = (puzzle.shape(), Words(puzzle));
        units.extend(placement.and_then(|placement| placement.unit).filter(|unit| !units.contains(unit)));
        let candidate = |cell: usize, digit: usize| (shape.cell(cell), digit as u8 + 1);
        let placement = placement.map(|placement| candidate(placement.cell, placement.digit));
        let eliminations =
            removals.iter().flat_map(|&(cell, lost)| members(lost).map(move |digit| candidate(cell, digit))).collect();
        let effect = match placement {
            Some((cell, digit)) => Some(format!("{cell} = {}", puzzle.symbols().name(digit))),
            None => (!removals.is_empty()).then(|| words.removals(&removals)),
        };
        Self { kind, technique: None, depth: 0, placement, eliminations, effect, reason, cells, units }
    }

    /// What the step does.
    pub fn kind(&self) -> StepKind {
        self.kind
    }

    /// The name of a deduction's technique, such as `naked pair`.
    pub fn technique(&self) -> Option<&'static str> {
        self.technique
    }

    /// How many guesses are in force once the step is taken.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The cell that is filled, and its digit counted from 1. The cell's row, column and region lose that candidate.
    pub fn placement(&self) -> Option<(Cell, u8)> {
        self.placement
    }

    /// The candidates that are removed, when no cell is filled.
    pub fn eliminations(&self) -> &[(Cell, u8)] {
        &self.eliminations
    }

    /// Why, in plain words.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, reason) = (self.kind.name(), &self.reason);
        match (&self.effect, self.technique) {
            (Some(effect), Some(technique)) => write!(f, "{effect}: {reason} ({technique})"),
            (Some(effect), None) if self.kind == StepKind::Guess => write!(f, "{kind} {effect}: {reason}"),
            (Some(effect), None) => write!(f, "{kind} and {effect}: {reason}"),
            (None, _) => write!(f, "{kind}: {reason}"),
        }
    }
}
