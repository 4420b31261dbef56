//! The implications behind a step, as data.

use crate::values::Cell;
use std::fmt;

/// The implications behind a [`Step`](super::Step): one or more cases, each an assumption and what follows from it.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::logic::{Cause, Score, explain};
/// let puzzle = ".3.....6.....42..56.2.5...17...8..4.......7.2.....5.....6.....85...17...1.3....7.".parse()?;
/// let step = explain(&puzzle).with_cap(Score::MAX).find(|step| step.chain().is_some()).unwrap();
/// let links = step.chain().unwrap().links();
/// assert_eq!((links[0].cause(), links[1].parents()), (&Cause::Assumption, &[0][..]));
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub(super) kind: ChainKind,
    pub(super) links: Vec<Link>,
}

impl Chain {
    /// How the cases lead to the step.
    pub fn kind(&self) -> ChainKind {
        self.kind
    }

    /// The links of every case in turn. A case begins with its assumption, and a link follows its parents.
    pub fn links(&self) -> &[Link] {
        &self.links
    }
}

/// How the cases of a [`Chain`] lead to its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChainKind {
    /// One case, which comes back to its assumption. Either every link holds or the opposite of every link does.
    Cycle,
    /// One case, which ends in the opposite of its assumption.
    Reversal,
    /// One case, whose last link is the opposite of an earlier one.
    Contradiction,
    /// A case for one candidate being true and a case for its being false, which end alike.
    Double,
    /// A case for each candidate of one cell. All end alike.
    Cell,
    /// A case for each place of one digit in one unit. All end alike.
    Unit,
}

impl ChainKind {
    /// The lower-case word used in reports.
    pub fn name(self) -> &'static str {
        ["cycle", "reversal", "contradiction", "double", "cell", "unit"][self as usize]
    }
}

/// A statement that a cell does or does not hold a digit. It prints as `r2c4 is not 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub(super) candidate: (Cell, u8),
    pub(super) holds: bool,
    pub(super) parents: Vec<usize>,
    pub(super) cause: Cause,
    pub(super) statement: String,
    pub(super) reason: String,
}

impl Link {
    /// The cell, and the digit counted from 1.
    pub fn candidate(&self) -> (Cell, u8) {
        self.candidate
    }

    /// Whether the cell holds the digit.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The indexes, in [`Chain::links`], of the links that this one follows from.
    pub fn parents(&self) -> &[usize] {
        &self.parents
    }

    /// The rule by which it follows.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The same in plain words. It is empty for an assumption.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.statement)
    }
}

/// The rule by which a [`Link`] follows from its parents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// It is supposed, and begins a case.
    Assumption,
    /// A cell holds exactly one digit.
    Cell,
    /// The unit with this name, such as `row 3`, holds each digit exactly once.
    Unit(String),
    /// The step at this index of [`Step::nested`](super::Step::nested) applies once the parents' candidates are gone.
    Nested(usize),
}

impl Cause {
    /// The lower-case word used in reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Assumption => "assumption",
            Self::Cell => "cell",
            Self::Unit(_) => "unit",
            Self::Nested(_) => "nested",
        }
    }
}
