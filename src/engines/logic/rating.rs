//! How hard a 9x9 puzzle is, on the scale of Sudoku Explainer.

use super::ladder::{self, LADDER, TOP};
use super::{board::Board, geometry::Geometry};
use crate::engines::solver::{Solver, find_clash};
use crate::values::{Grid, Limits, Shape, Status, Symbols};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// The hardest step that a puzzle needs. It prints as `2.6`, or as `>4.4` beyond the known techniques.
///
/// Only a puzzle with exactly one solution has a difficulty. Any other prints as its [`status`](Self::status), and
/// sorts after all those that have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Level {
    /// In tenths; 0 for a full grid.
    Rated(u8),
    Beyond,
    Multiple,
    Unsolvable,
    Invalid,
}

/// Rates an ordinary 9x9 puzzle by the hardest technique it needs, when the easiest is always taken first.
///
/// ```
/// use lanedoku::{Status, logic::rate};
/// let line = b"...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";
/// let rating = rate(&lanedoku::input::parse_grid(line).unwrap());
/// assert_eq!((rating.to_string().as_str(), rating.technique()), ("2.0", Some("direct hidden pair")));
/// assert_eq!(rate(&[0; 81]).status(), Status::Multiple);
/// ```
pub fn rate(grid: &Grid) -> Rating {
    if grid.iter().any(|&cell| cell > 9) {
        return Rating(Level::Invalid);
    }
    if find_clash(&Shape::CLASSIC, &Symbols::INTEGERS, grid).is_some() {
        return Rating(Level::Unsolvable);
    }
    let rating = rate_unique(grid, None);
    // Techniques that fill the grid have proved its solution unique.
    if rating.0 != Level::Beyond {
        return rating;
    }
    match Solver::new().solve_grid(grid, Limits::UNIQUE).count() {
        0 => Rating(Level::Unsolvable),
        1 => rating,
        _ => Rating(Level::Multiple),
    }
}

/// As [`rate`], for the 81 cells, and any pencilmarks, of a puzzle that is known to have exactly one solution.
pub(crate) fn rate_unique(cells: &[u8], pencilmarks: Option<&[u64]>) -> Rating {
    static CLASSIC: LazyLock<Arc<Geometry>> = LazyLock::new(|| Arc::new(Geometry::new(&Shape::CLASSIC)));
    let (mut board, mut hardest) = (Board::new(Arc::clone(&CLASSIC), cells, pencilmarks), 0);
    while !board.is_full() {
        let Some((rung, finding)) = ladder::easiest(&board) else { return Rating(Level::Beyond) };
        finding.apply(&mut board);
        hardest = hardest.max(LADDER[rung].tenths);
    }
    Rating(Level::Rated(hardest))
}

impl Rating {
    /// The number, if the known techniques solve the puzzle. A full grid has 0.
    pub fn value(self) -> Option<f64> {
        if let Level::Rated(tenths) = self.0 { Some(f64::from(tenths) / 10.0) } else { None }
    }

    /// The name of the hardest technique, if the known techniques solve the puzzle and it needs any.
    pub fn technique(self) -> Option<&'static str> {
        LADDER.iter().find(|technique| self.0 == Level::Rated(technique.tenths)).map(|technique| technique.name)
    }

    /// [`Status::Unique`] for a puzzle that has a difficulty, and otherwise why it has none.
    pub fn status(self) -> Status {
        match self.0 {
            Level::Rated(_) | Level::Beyond => Status::Unique,
            Level::Multiple => Status::Multiple,
            Level::Unsolvable => Status::Unsolvable,
            Level::Invalid => Status::Invalid,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Level::Rated(tenths) => f.pad(&format!("{}.{}", tenths / 10, tenths % 10)),
            Level::Beyond => f.pad(&format!(">{}", Self(Level::Rated(TOP)))),
            _ => self.status().fmt(f),
        }
    }
}
