//! Symmetric layouts of clues.

use super::GenerateError;
use std::str::FromStr;

/// A symmetry of the positions of the clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    pub(crate) const NAMED: [(&'static str, Symmetry); 6] = [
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
    type Err = GenerateError;

    fn from_str(name: &str) -> Result<Self, GenerateError> {
        let found = Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, symmetry)| symmetry);
        found.ok_or_else(|| {
            GenerateError(format!("{name:?} is no symmetry; use {}", Self::NAMED.map(|(name, _)| name).join(", ")))
        })
    }
}
