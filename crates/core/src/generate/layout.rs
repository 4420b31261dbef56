//! Where the clues go: a symmetry, or the very cells.

use crate::values::{Error, ErrorKind, Shape};
use std::str::FromStr;

/// A symmetry of the positions of the clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// `none`.
    None,
    /// `rotate180`: a half turn, as in newspapers.
    Rotate180,
    /// `rotate90`: a quarter turn.
    Rotate90,
    /// `mirror`: left and right.
    Mirror,
    /// `flip`: top and bottom.
    Flip,
    /// `diagonal`: across the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    pub const NAMED: [(&'static str, Symmetry); 6] = [
        ("none", Self::None),
        ("rotate180", Self::Rotate180),
        ("rotate90", Self::Rotate90),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
    ];

    fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        row * side + column
    }

    /// The groups of cells that are clues or blanks together.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let orbit = |first: usize| -> Vec<usize> {
            std::iter::successors(Some(first), |&cell| Some(self.image(cell, side)).filter(|&next| next != first))
                .collect()
        };
        (0..side * side).map(orbit).filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, symmetry)| symmetry);
        found.ok_or_else(|| {
            let names = Self::NAMED.map(|(name, _)| name).join(", ");
            Error::new(ErrorKind::UnknownName, format!("{name:?} is no symmetry; use {names}"))
        })
    }
}

/// The cells that hold clues. As text, it is a grid in which `.`, `0`, `-` or `_` is a blank, any other character is a
/// clue, and white space does not count. So any puzzle on one line gives its own pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<bool>);

impl Pattern {
    /// The number of cells in a row.
    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    pub(super) fn holds(&self, cell: usize) -> bool {
        self.0[cell]
    }

    pub(super) fn clues(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.0[cell])
    }

    /// Two empty lines that can change places in any solution, as in "rows 1 and 3".
    pub(super) fn swappable_lines(&self, shape: &Shape) -> Option<String> {
        let ((box_rows, box_columns), side, units) = (shape.box_size()?, shape.side(), shape.units());
        let directions = [("rows", &units[..side], box_rows), ("columns", &units[side..2 * side], box_columns)];
        directions.into_iter().find_map(|(lines, units, per_group)| {
            let empty = Vec::from_iter((0..side).filter(|&line| units[line].iter().all(|&cell| !self.0[cell])));
            let pair = empty.windows(2).find(|pair| pair[0] / per_group == pair[1] / per_group)?;
            Some(format!("{lines} {} and {}", pair[0] + 1, pair[1] + 1))
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cells = text.chars().filter(|symbol| !symbol.is_whitespace());
        let pattern = Self(cells.map(|symbol| !matches!(symbol, '.' | '0' | '-' | '_')).collect());
        let (cells, side) = (pattern.0.len(), pattern.side());
        if side * side != cells || side < Shape::MIN_SIDE {
            return Err(Error::bad_argument(format!("a pattern of {cells} cells is no square grid; a 9x9 has 81")));
        }
        Ok(pattern)
    }
}
