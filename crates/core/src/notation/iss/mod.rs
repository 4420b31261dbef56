//! The constraint text of the Interactive Sudoku Solver: items of the form `.Name~argument~argument`.

mod pairs;
pub mod read;
pub mod write;

use crate::rules::{Kind, diagonal_from};

const FLAGS: [(&str, Kind); 6] = [
    ("Windoku", Kind::Windoku),
    ("DisjointSets", Kind::Disjoint),
    ("AntiKnight", Kind::AntiKnight),
    ("AntiKing", Kind::AntiKing),
    ("AntiConsecutive", Kind::Nonconsecutive),
    ("StrictXV", Kind::NoXv),
];

/// The items that have nothing but cells.
const OF_CELLS: [(&str, Kind); 10] = [
    ("AllDifferent", Kind::Distinct),
    ("Arrow", Kind::Arrow(1)),
    ("DoubleArrow", Kind::DoubleArrow),
    ("Thermo", Kind::Thermometer),
    ("Renban", Kind::Renban),
    ("Palindrome", Kind::Palindrome),
    ("Between", Kind::Between),
    ("RegionSumLine", Kind::RegionSum),
    ("Entropic", Kind::Entropic),
    ("Zipper", Kind::Zipper),
];

/// The items that hold between any of their cells that are neighbours.
const ON_EDGES: [(&str, Kind); 5] = [
    ("WhiteDot", Kind::Difference(1)),
    ("BlackDot", Kind::Ratio(2)),
    ("X", Kind::Xv(10)),
    ("V", Kind::Xv(5)),
    ("GreaterThan", Kind::Greater),
];

/// What `StrictKropki` stands for.
const STRICT_KROPKI: [Kind; 2] = [Kind::NoDifference(1), Kind::NoRatio(2)];

/// The diagonal of two cells or more that a cell on the border names.
fn little_killer(side: usize, cell: u8) -> Option<Vec<u8>> {
    let (row, column, last) = (isize::from(cell) / side as isize, isize::from(cell) % side as isize, side as isize - 1);
    let ways = [(column == 0, (1, 1)), (row == 0, (1, -1)), (column == last, (-1, -1)), (row == last, (-1, 1))];
    let (_, step) = ways.into_iter().find(|&(is_on_border, _)| is_on_border)?;
    Some(diagonal_from(side, (row, column), step)).filter(|cells| cells.len() > 1)
}
