//! The JSON of f-puzzles, which SudokuPad and many solvers also read.

pub mod read;
pub mod write;

use crate::rules::Kind;

const FLAGS: [(&str, Kind); 6] = [
    ("diagonal+", Kind::Rising),
    ("diagonal-", Kind::Falling),
    ("antiknight", Kind::AntiKnight),
    ("antiking", Kind::AntiKing),
    ("disjointgroups", Kind::Disjoint),
    ("nonconsecutive", Kind::NoDifference(1)),
];

/// The keys whose entries have nothing but `lines`.
fn lines(side: usize) -> [(&'static str, Kind); 12] {
    [
        ("thermometer", Kind::Thermometer),
        ("slowthermometer", Kind::SlowThermometer),
        ("palindrome", Kind::Palindrome),
        ("betweenline", Kind::Between),
        ("renban", Kind::Renban),
        ("regionsumline", Kind::RegionSum),
        ("entropicline", Kind::Entropic),
        ("modularline", Kind::Modular(3)),
        ("nabner", Kind::Nabner),
        ("doublearrow", Kind::DoubleArrow),
        ("zipperline", Kind::Zipper),
        ("lockout", Kind::Lockout(side as u16 / 2)),
    ]
}

/// The keys whose entries have nothing but a `cell`.
fn marks(side: usize) -> [(&'static str, Kind); 4] {
    let all = u16::MAX >> (16 - side);
    let (odd, even) = (Kind::Allowed(all & 0x5555), Kind::Allowed(all & 0xaaaa));
    [("odd", odd), ("even", even), ("minimum", Kind::Minimum), ("maximum", Kind::Maximum)]
}

const INDEXERS: [(&str, Kind); 3] =
    [("columnindexer", Kind::ColumnIndex), ("rowindexer", Kind::RowIndex), ("boxindexer", Kind::BoxIndex)];

const DIRECTIONS: [(&str, (isize, isize)); 4] = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// The rules that an entry of `negative` stands for, given the marks that the puzzle has.
fn negatives<'k>(entry: &str, marks: impl Iterator<Item = &'k Kind>) -> Option<Vec<Kind>> {
    let negated = |mark: &Kind| match (entry, mark) {
        ("ratio", &Kind::Ratio(value)) => Some(Kind::NoRatio(value)),
        ("difference", &Kind::Difference(value)) => Some(Kind::NoDifference(value)),
        ("sum", &Kind::Sum(value)) => Some(Kind::NoSum(value)),
        _ => None,
    };
    let used = Vec::from_iter(marks.filter_map(negated));
    match entry {
        "xv" => Some(vec![Kind::NoXv]),
        "ratio" if used.is_empty() => Some(vec![Kind::NoRatio(2)]),
        "difference" if used.is_empty() => Some(vec![Kind::NoDifference(1)]),
        "ratio" | "difference" | "sum" => Some(used),
        _ => None,
    }
}
