//! One rule, as data.

use super::board::{are_neighbours, line_from, windows};
use crate::values::{Error, Shape, refuse};

/// The largest side of a puzzle with further rules.
pub const MAX_SIDE: usize = 16;
/// No rule names more cells than the largest grid has, and one more to close a loop.
const MOST_CELLS: usize = MAX_SIDE * MAX_SIDE + 1;

/// A rule and its cells, which count from 0, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Rule {
    /// What it demands.
    pub kind: Kind,
    /// None for a rule of the whole grid; a line's cells in order; an outside clue's cells, from the clue inwards.
    pub cells: Vec<u8>,
}

/// What a [`Rule`] demands of its cells. Digits may repeat unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Kind {
    /// No digit repeats from the bottom left to the top right.
    Rising,
    /// No digit repeats from the top left to the bottom right.
    Falling,
    /// No digit repeats in a [window](super::windows).
    Windoku,
    /// Cells at the same place in their regions differ.
    Disjoint,
    /// Cells that touch, even at a corner, differ.
    AntiKing,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Neighbours never differ by 1.
    Nonconsecutive,
    /// Neighbours with no dot between them do not differ by this much.
    NoDifference(u16),
    /// Neighbours with no dot between them are not in this ratio.
    NoRatio(u16),
    /// Neighbours with no X, V or sum between them do not have this sum.
    NoSum(u16),
    /// Neighbours with no X or V between them sum to neither 10 nor 5.
    NoXv,
    /// The only regions are those of [`Kind::Region`]. The shape's own are then its rows.
    NoBoxes,
    /// A region, which may be in pieces.
    Region,
    /// No digit repeats.
    Distinct,
    /// No digit repeats, and they have this sum, or any if it is 0.
    Cage(u16),
    /// The digits have this sum.
    Sum(u16),
    /// The digits, each times its weight, have this sum.
    Equation(Vec<i8>, i16),
    /// The cell holds one of these digits; bit `d - 1` allows `d`.
    Allowed(u16),
    /// The cell is below each neighbour that is no minimum itself.
    Minimum,
    /// The cell is above each neighbour that is no maximum itself.
    Maximum,
    /// The second half of the cells repeats the first.
    Clone,
    /// The cells hold each of these digits, as often as it is listed.
    Quadruple(Vec<u8>),
    /// Digit `v` in column `c` puts digit `c` in column `v` of its row.
    ColumnIndex,
    /// Digit `v` in row `r` puts digit `r` in row `v` of its column.
    RowIndex,
    /// Digit `v` at place `i` of a region puts digit `i` at its place `v`.
    BoxIndex,
    /// A white dot: two cells differ by this much.
    Difference(u16),
    /// A black dot: one of two cells is so many times the other.
    Ratio(u16),
    /// An X or a V: two cells sum to 10 or to 5.
    Xv(u16),
    /// The first of two cells is the greater.
    Greater,
    /// The digits rise.
    Thermometer,
    /// The digits never fall.
    SlowThermometer,
    /// So many first cells spell a decimal number, which is the sum of the others.
    Arrow(u8),
    /// The line reads the same backwards.
    Palindrome,
    /// The inner digits lie strictly between those at the ends.
    Between,
    /// Distinct digits form a run, in any order.
    Renban,
    /// Each digit differs from the next by at least this much.
    Whisper(u16),
    /// The line has the same sum each time that it passes through a region.
    RegionSum,
    /// Any three cells in a row hold a low, a middle and a high digit.
    Entropic,
    /// Any so many cells in a row differ modulo that number.
    Modular(u16),
    /// No two digits are equal or consecutive.
    Nabner,
    /// The inner digits have the sum of the two at the ends.
    DoubleArrow,
    /// Pairs at one distance from the middle have one sum, which is the middle digit if there is one.
    Zipper,
    /// The ends differ by at least this much, and the inner digits lie outside their range.
    Lockout(u16),
    /// A diagonal has this sum.
    LittleKiller(u16),
    /// The digits between the lowest and the highest of a row or column have this sum.
    Sandwich(u16),
    /// The first digit counts the first cells, which have this sum.
    XSum(u16),
    /// So many digits exceed all before them.
    Skyscraper(u16),
    /// Any relation of two cells: digit `a` in the first allows the digits at index `a - 1` in the second.
    Pair(Box<[u16; MAX_SIDE]>),
}

impl Kind {
    /// What setters call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rising => "rising diagonal",
            Self::Falling => "falling diagonal",
            Self::Windoku => "windoku rule",
            Self::Disjoint => "disjoint groups rule",
            Self::AntiKing => "anti-king rule",
            Self::AntiKnight => "anti-knight rule",
            Self::Nonconsecutive | Self::NoDifference(1) => "nonconsecutive rule",
            Self::NoDifference(_) => "negative difference rule",
            Self::NoRatio(_) => "negative ratio rule",
            Self::NoSum(_) => "negative sum rule",
            Self::NoXv => "negative XV rule",
            Self::NoBoxes => "absence of boxes",
            Self::Region => "region",
            Self::Distinct => "extra region",
            Self::Cage(_) => "killer cage",
            Self::Sum(_) => "sum",
            Self::Equation(..) => "equation",
            Self::Allowed(_) => "restriction of digits",
            Self::Minimum => "minimum",
            Self::Maximum => "maximum",
            Self::Clone => "clone",
            Self::Quadruple(_) => "quadruple",
            Self::ColumnIndex => "column indexer",
            Self::RowIndex => "row indexer",
            Self::BoxIndex => "box indexer",
            Self::Difference(_) => "white dot",
            Self::Ratio(_) => "black dot",
            Self::Xv(5) => "V",
            Self::Xv(_) => "X",
            Self::Greater => "inequality",
            Self::Thermometer => "thermometer",
            Self::SlowThermometer => "slow thermometer",
            Self::Arrow(_) => "arrow",
            Self::Palindrome => "palindrome",
            Self::Between => "between line",
            Self::Renban => "renban line",
            Self::Whisper(_) => "whisper line",
            Self::RegionSum => "region sum line",
            Self::Entropic => "entropic line",
            Self::Modular(_) => "modular line",
            Self::Nabner => "nabner line",
            Self::DoubleArrow => "double arrow",
            Self::Zipper => "zipper line",
            Self::Lockout(_) => "lockout line",
            Self::LittleKiller(_) => "little killer",
            Self::Sandwich(_) => "sandwich",
            Self::XSum(_) => "X-sum",
            Self::Skyscraper(_) => "skyscraper clue",
            Self::Pair(_) => "relation of two cells",
        }
    }

    /// Whether it holds for the whole grid, and so has no cells.
    pub fn is_global(&self) -> bool {
        use Kind::*;
        matches!(self, Rising | Falling | Windoku | Disjoint | AntiKing | AntiKnight | Nonconsecutive | NoBoxes)
            || matches!(self, NoDifference(_) | NoRatio(_) | NoSum(_) | NoXv)
    }

    /// Whether it only says that cells differ, so that relabelling the digits keeps it.
    pub fn is_blind_to_digits(&self) -> bool {
        use Kind::*;
        matches!(
            self,
            Rising | Falling | Windoku | Disjoint | AntiKing | AntiKnight | NoBoxes | Region | Distinct | Cage(0)
        )
    }
}

impl From<Kind> for Rule {
    fn from(kind: Kind) -> Self {
        Self { kind, cells: Vec::new() }
    }
}

impl Rule {
    /// It is checked when a shape or a puzzle takes it.
    pub fn new(kind: Kind, cells: impl Into<Vec<u8>>) -> Self {
        Self { kind, cells: cells.into() }
    }

    /// "the anti-king rule", or "the killer cage of 12 at r1c3".
    pub fn describe(&self, shape: &Shape) -> String {
        use Kind::*;
        let number = match self.kind {
            Cage(n @ 1..) | Sum(n) | LittleKiller(n) | Sandwich(n) | XSum(n) | Skyscraper(n) => format!(" of {n}"),
            _ => String::new(),
        };
        let cell = |index: usize| shape.cell(self.cells[index].into());
        let place = match (&self.kind, self.cells.len()) {
            (_, 0) => String::new(),
            (Difference(_) | Ratio(_) | Xv(_) | Greater, 2) => format!(" between {} and {}", cell(0), cell(1)),
            (Sandwich(_) | XSum(_) | Skyscraper(_), 2..) if cell(0).row == cell(1).row => {
                format!(" in row {}", cell(0).row + 1)
            }
            (Sandwich(_) | XSum(_) | Skyscraper(_), _) => format!(" in column {}", cell(0).column + 1),
            _ => format!(" at {}", cell(0)),
        };
        format!("the {}{number}{place}", self.kind.name())
    }

    /// Whether it stands on the edge between two cells.
    pub fn is_on_an_edge(&self, side: usize) -> bool {
        matches!(self.cells[..], [a, b] if are_neighbours(side, a, b))
    }

    /// Refuses a rule that has no meaning on this shape. All later code relies on it.
    pub(crate) fn check(&self, shape: &Shape) -> Result<(), Error> {
        if self.cells.len() > MOST_CELLS {
            refuse!("the {} has more than {MOST_CELLS} cells", self.kind.name());
        } else if self.cells.iter().any(|&cell| usize::from(cell) >= shape.cell_count()) {
            refuse!("the {} has a cell outside the grid", self.kind.name());
        }
        match self.flaw(shape) {
            Some(flaw) => refuse!("{} {flaw}", self.describe(shape)),
            None => Ok(()),
        }
    }

    fn flaw(&self, shape: &Shape) -> Option<&'static str> {
        use Kind::*;
        let (side, cells, count) = (shape.side(), &self.cells[..], self.cells.len());
        let repeats = || (1..count).any(|index| cells[..index].contains(&cells[index]));
        let overlaps = |other: &Rule| other.cells.iter().any(|cell| cells.contains(cell));
        Some(match self.kind {
            Windoku if windows(side).is_empty() => "needs a side that has boxes",
            NoBoxes if (0..shape.cell_count()).any(|cell| shape.region_of(cell) != cell / side) => {
                "needs a shape whose regions are its rows"
            }
            _ if self.kind.is_global() => return (count > 0).then_some("takes no cells"),
            _ if count == 0 => "has no cells",
            Region if count != side => "must have as many cells as a row",
            Region if !shape.rules().contains(&NoBoxes.into()) => "needs the absence of boxes",
            Region if shape.rules().iter().filter(|other| other.kind == Region && overlaps(other)).count() > 1 => {
                "overlaps another"
            }
            Equation(ref weights, _) if weights.len() != count => "needs a weight for each cell",
            Distinct | Cage(_) | Renban | Nabner if count > side => "has more cells than there are digits",
            Region | Distinct | Cage(_) | Renban | Nabner | Quadruple(_) if repeats() => "names a cell twice",
            Allowed(_) | Minimum | Maximum | ColumnIndex | RowIndex | BoxIndex if count != 1 => "takes one cell",
            Allowed(digits) if u64::from(digits) > shape.all_digits() => "has a digit that the grid lacks",
            Quadruple(ref digits) if digits.iter().any(|&digit| digit == 0 || usize::from(digit) > side) => {
                "has a digit that the grid lacks"
            }
            Quadruple(ref digits) if digits.len() > count => "has more digits than cells",
            Difference(_) | Ratio(_) | Xv(_) | Greater | Pair(_) if count != 2 || repeats() => "takes two cells",
            Xv(sum) if sum != 5 && sum != 10 => "must sum to 10 or 5",
            Clone if count % 2 == 1 => "has halves of different sizes",
            Arrow(bulb) if !(1..=3).contains(&bulb) => "needs a bulb of 1 to 3 cells",
            Arrow(bulb) if count <= bulb.into() => "has no cell beyond its bulb",
            Arrow(bulb) if !cells[..bulb.into()].is_sorted() => "needs its bulb in reading order",
            Between | DoubleArrow | Lockout(_) if count < 2 => "needs two ends",
            Modular(0) => "needs a modulus above 0",
            Sandwich(_) | XSum(_) | Skyscraper(_) if count < 2 || line_from(side, cells[0], cells[1]) != cells => {
                "must cover a whole row or column"
            }
            _ => return None,
        })
    }
}
