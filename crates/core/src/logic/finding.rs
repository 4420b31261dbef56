//! What a technique finds: the change to the grid, and the pattern or the chains behind it.
//!
//! Cells are indexes in reading order, and units are numbered rows first, then columns, then regions. Throughout
//! `logic` a digit counts from 0, so that it is also its bit in a set.

use super::{scale::Score, technique::Technique};
use std::sync::Arc;

/// A finding, with the technique that made it and what it rates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deduction {
    pub technique: Technique,
    pub score: Score,
    pub finding: Finding,
}

impl Deduction {
    /// A deduction that rates `extra` tenths above its technique's simplest.
    pub fn new(technique: Technique, extra: u8, finding: Finding) -> Self {
        Self { technique, score: Score(technique.lowest_score().0 + extra), finding }
    }
}

/// A cell that is filled. A hidden single names the unit in which the digit has no other place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub cell: usize,
    pub digit: usize,
    pub unit: Option<usize>,
}

/// A step that a technique allows. It either fills a cell or removes candidates.
///
/// | family | `units` | `cells` | `digits` |
/// | --- | --- | --- | --- |
/// | singles, chains | | | |
/// | intersections | the base, then the cover | the digit's places in the base | the digit |
/// | subsets | the unit | the subset | the subset |
/// | fish | the bases, then the covers | the digit's places in the bases | the digit |
/// | turbots | the bases, then the link | the digit's places in the bases | the digit |
/// | wings | | the pivot, then the pincers | the pivot's |
/// | unique loops | | the loop, in order | the two that could be swapped |
/// | graves | | those with extra candidates | all the extra ones |
/// | aligned exclusion | | the two or three base cells | |
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Finding {
    pub placement: Option<Placement>,
    /// Cells, each with the candidates it loses.
    pub removals: Vec<(usize, u64)>,
    pub units: Vec<usize>,
    pub cells: Vec<usize>,
    pub digits: u64,
    pub detail: Option<Box<Detail>>,
}

/// What the harder families add to a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// A unique loop or a grave. Without the `extras`, listed by cell, the puzzle would have no solution or several,
    /// so at least one of them is true.
    Deadly {
        extras: Vec<(usize, u64)>,
        escape: Escape,
    },
    /// Aligned exclusion: the cells that see every base cell, each with its candidates. With a removed candidate,
    /// every way to fill the base cells repeats a digit in a unit or takes all the candidates of one of these.
    Exclusion {
        excluders: Vec<(usize, u64)>,
    },
    Chains(Proof),
}

/// What follows from one of a deadly pattern's extra candidates being true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Escape {
    /// Type 1: they are all in one cell, which loses its other candidates.
    OneCell,
    /// Type 2: they are all one digit, which the cells that see them all lose.
    OneDigit,
    /// Type 3: the extras act as one cell, which with `cells` takes all of `digits`. The rest of the unit loses those.
    NakedSet { unit: usize, cells: Vec<usize>, digits: u64 },
    /// Type 3, of loops: `digits` include the loop's two, and fit in the unit only in `cells` and the two cells with
    /// extras. At most one of those two takes any of them, so `cells` lose all other digits.
    HiddenSet { unit: usize, cells: Vec<usize>, digits: u64 },
    /// Type 4: `digit` fits in the unit only in the two cells with extras, so each holds that or an extra.
    Locked { unit: usize, digit: usize },
}

/// The chains behind a deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    pub form: Form,
    /// Each runs from its assumption, which comes first, to its last node. Parents come before their children.
    pub branches: Vec<Vec<Node>>,
}

/// How the branches of a [`Proof`] lead to its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// One branch that starts on, and whose last node is its first again. Either all its on nodes are true or all its
    /// off nodes are, so a candidate that sees one of each, with its own digit, is false.
    Cycle,
    /// One branch that ends in the opposite of its assumption, which is the conclusion.
    Reversal,
    /// Two branches from one assumption, which end in one candidate, on and then off. The assumption is wrong.
    Contradiction,
    /// Two branches, from one candidate on and then off. Both end in the conclusion.
    Double,
    /// A branch from each candidate of the cell. All end in the conclusion.
    Cell(usize),
    /// A branch from each place of one digit in the unit. All end in the conclusion.
    Unit(usize),
}

/// A candidate that is true (on) or false (off) in one branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub cell: usize,
    pub digit: usize,
    pub on: bool,
    pub cause: Cause,
    /// The indexes, in the branch, of the nodes that it follows from.
    pub parents: Vec<usize>,
}

/// Why a [`Node`] follows from its parents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Assumed,
    /// Off, as its one parent fills its cell; or on, as its parents are the cell's other candidates.
    Cell,
    /// Off, as its one parent has its digit in the unit; or on, as its parents are the digit's other places there.
    Unit(usize),
    /// Off, by a pattern or by chains that hold once its parents are gone from the grid. They remove this candidate,
    /// or fill its cell with another. Nodes that rest on the same deduction share it.
    Nested(Arc<Deduction>),
}
