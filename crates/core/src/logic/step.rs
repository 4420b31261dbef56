//! One step of an explanation.

use super::chain::{Cause, Chain, Link};
use super::finding::{Deduction, Detail, Escape, Finding};
use super::words::{Words, list};
use super::{bits::members, board::Board, scale::Score, technique::Technique, wording};
use crate::values::{Cell, Puzzle};
use std::fmt;

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
/// With `{:#}`, its [details](Self::details) follow on indented lines.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Cell, Puzzle, Shape, logic};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])?;
/// let step = logic::explain(&puzzle).next().unwrap();
/// assert_eq!(step.placement(), Some((Cell { row: 0, column: 3 }, 4)));
/// assert_eq!(step.to_string(), "r1c4 = 4: the last open cell in row 1 (last cell)");
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    kind: StepKind,
    rated: Option<(Technique, Score)>,
    /// The further rule that it rests on, instead of a technique.
    pub(super) rule: Option<&'static str>,
    pub(super) depth: usize,
    placement: Option<(Cell, u8)>,
    eliminations: Vec<(Cell, u8)>,
    /// The placement or the eliminations in words.
    effect: Option<String>,
    reason: String,
    chain: Option<Chain>,
    nested: Vec<Step>,
    /// The fillings that an aligned exclusion refutes.
    cases: Vec<String>,
    /// The indexes of the cells, and the units, that the reason is about.
    #[doc(hidden)]
    pub cells: Vec<usize>,
    #[doc(hidden)]
    pub units: Vec<usize>,
}

/// A line of a step's details.
pub struct Line<'a> {
    /// How deeply its chain is nested.
    pub level: usize,
    pub text: String,
    pub link: Option<&'a Link>,
    /// The lines of the link's parents.
    pub parents: Vec<usize>,
}

impl Step {
    pub(super) fn new(kind: StepKind, puzzle: &Puzzle, finding: &Finding, reason: String) -> Self {
        let (Finding { placement, removals, .. }, words) = (finding, Words(puzzle));
        let mut units = finding.units.clone();
        units.extend(placement.and_then(|placement| placement.unit).filter(|unit| !units.contains(unit)));
        let lost = removals.iter().flat_map(|&(cell, lost)| members(lost).map(move |digit| (cell, digit)));
        let effect = match placement {
            Some(placement) => Some(format!("{} = {}", words.cell(placement.cell), words.digit(placement.digit))),
            None => (!removals.is_empty()).then(|| words.removals(removals)),
        };
        Self {
            kind,
            rated: None,
            rule: None,
            depth: 0,
            placement: placement.map(|placement| words.candidate(placement.cell, placement.digit)),
            eliminations: lost.map(|(cell, digit)| words.candidate(cell, digit)).collect(),
            effect,
            reason,
            chain: None,
            nested: Vec::new(),
            cases: Vec::new(),
            cells: finding.cells.clone(),
            units,
        }
    }

    /// `board` is the grid before the step.
    pub(super) fn of_deduction(deduction: &Deduction, puzzle: &Puzzle, board: &Board) -> Self {
        let (finding, words) = (&deduction.finding, Words(puzzle));
        let mut step = Self::new(StepKind::Deduction, puzzle, finding, wording::reason(deduction, &words));
        step.rated = Some((deduction.technique, deduction.score));
        match finding.detail.as_deref() {
            None => {}
            Some(Detail::Deadly { escape, .. }) => {
                if let Escape::NakedSet { cells, .. } | Escape::HiddenSet { cells, .. } = escape {
                    step.cells.extend(cells);
                }
                if let Escape::NakedSet { unit, .. } | Escape::HiddenSet { unit, .. } | Escape::Locked { unit, .. } =
                    escape
                {
                    step.units.push(*unit);
                }
            }
            Some(Detail::Exclusion { excluders }) => {
                step.cases = wording::exclusion::cases(finding, excluders, board, &words);
            }
            Some(Detail::Chains(proof)) => {
                let (mut chain, nested) = wording::chains::chain(proof, &words);
                step.nested = nested.into_iter().map(|inner| Self::of_deduction(inner, puzzle, board)).collect();
                for link in &mut chain.links {
                    if let Cause::Nested(index) = link.cause {
                        link.reason = step.nested[index].grounds();
                    }
                }
                step.chain = Some(chain);
            }
        }
        step
    }

    /// Why a nested step holds, for the links that rest on it.
    fn grounds(&self) -> String {
        let filled = self.placement.and(self.effect.as_ref()).map(|effect| format!("{effect}, since "));
        format!("now {}{} ({})", filled.unwrap_or_default(), self.reason, self.technique().unwrap_or_default())
    }

    /// What the step does.
    pub fn kind(&self) -> StepKind {
        self.kind
    }

    /// The name of a deduction's technique, such as `naked pair`, or of its rule, such as `killer cage`.
    pub fn technique(&self) -> Option<&'static str> {
        self.rated.map(|(technique, _)| technique.name()).or(self.rule)
    }

    /// What a deduction rates on the scale of Sudoku Explainer, which has no number for a further rule.
    pub fn score(&self) -> Option<Score> {
        self.rated.map(|(_, score)| score)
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

    /// The implications behind a deduction by chains.
    pub fn chain(&self) -> Option<&Chain> {
        self.chain.as_ref()
    }

    /// The deductions that links of the chain [rest on](Cause::Nested). They hold only within their link's case.
    pub fn nested(&self) -> &[Step] {
        &self.nested
    }

    /// The lines that bear the reason out: each link of a chain, numbered from 1, with the links of nested chains
    /// indented below theirs; or each case of an aligned exclusion. Other steps have none.
    pub fn details(&self) -> Vec<String> {
        self.lines().into_iter().map(|line| "  ".repeat(line.level) + &line.text).collect()
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        let case = |text: &String| Line { level: 0, text: text.clone(), link: None, parents: Vec::new() };
        let mut lines = Vec::from_iter(self.cases.iter().map(case));
        self.list_links("", 0, &mut lines);
        lines
    }

    /// The links of a nested chain are numbered after the link that rests on it, as in (7.1).
    fn list_links<'a>(&'a self, prefix: &str, level: usize, lines: &mut Vec<Line<'a>>) {
        let links = self.chain.as_ref().map_or(&[][..], Chain::links);
        let label = |index: usize| format!("({prefix}{})", index + 1);
        let mut line_of = Vec::new();
        for (index, link) in links.iter().enumerate() {
            let inner = if let Cause::Nested(at) = link.cause { Some(&self.nested[at]) } else { None };
            let has_inner_chain = inner.is_some_and(|inner| inner.chain.is_some());
            let shown_at = links[..index].iter().position(|earlier| has_inner_chain && earlier.cause == link.cause);
            let parents = list(link.parents.iter().map(|&parent| label(parent)), "and");
            let sentence = match shown_at {
                _ if link.cause == Cause::Assumption => format!("suppose {link}"),
                Some(earlier) => format!("{link}, by {parents}: as for {}", label(earlier)),
                None => format!("{link}, by {parents}: {}", link.reason),
            };
            let parents = link.parents.iter().map(|&parent| line_of[parent]).collect();
            line_of.push(lines.len());
            lines.push(Line { level, text: format!("{} {sentence}", label(index)), link: Some(link), parents });
            if let (Some(inner), None) = (inner, shown_at) {
                inner.list_links(&format!("{prefix}{}.", index + 1), level + 1, lines);
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, reason) = (self.kind.name(), &self.reason);
        match (&self.effect, self.technique()) {
            (Some(effect), Some(technique)) => write!(f, "{effect}: {reason} ({technique})"),
            (Some(effect), None) if self.kind == StepKind::Guess => write!(f, "{kind} {effect}: {reason}"),
            (Some(effect), None) => write!(f, "{kind} and {effect}: {reason}"),
            (None, _) => write!(f, "{kind}: {reason}"),
        }?;
        let details = if f.alternate() { self.details() } else { Vec::new() };
        details.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
