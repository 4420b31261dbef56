//! How right predictions were.

use crate::jobs::dataset::select::Number;
use crate::report::text::{write_csv_text, write_number};
use lanedoku_core::Puzzle;
use lanedoku_core::solver::check;
use std::collections::HashMap;

/// The counts for one group of puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Records, readable or not.
    pub puzzles: u64,
    /// Predictions that solve their puzzle, whether or not they are its stored solution.
    pub solved: u64,
    /// Cells that the puzzles leave open.
    pub blank_cells: u64,
    /// Those of them that were predicted rightly.
    pub right_cells: u64,
    /// Givens that a prediction does not keep.
    pub changed_givens: u64,
    /// Records whose prediction is no grid of the puzzle's size, or whose puzzle is invalid.
    pub unreadable: u64,
}

impl Score {
    /// The names of [`Score::counts`].
    pub const NAMES: [&str; 6] = ["puzzles", "solved", "blank_cells", "right_cells", "changed_givens", "unreadable"];

    /// The counts, in the order of [`Score::NAMES`].
    pub fn counts(&self) -> [u64; 6] {
        [self.puzzles, self.solved, self.blank_cells, self.right_cells, self.changed_givens, self.unreadable]
    }

    /// One record's score. Without a `solution`, only a prediction that solves the puzzle has right cells.
    pub(super) fn of(puzzle: Option<&Puzzle>, solution: Option<&[u8]>, prediction: Option<&[u8]>) -> Self {
        let givens = puzzle.map_or(&[][..], Puzzle::cells);
        let blank_cells = givens.iter().filter(|&&given| given == 0).count() as u64;
        let mut score = Self { puzzles: 1, blank_cells, ..Self::default() };
        let Some((puzzle, prediction)) = puzzle.zip(prediction).filter(|(_, cells)| cells.len() == givens.len()) else {
            return Self { unreadable: 1, ..score };
        };
        if check(puzzle, prediction).is_ok() {
            return Self { solved: 1, right_cells: blank_cells, ..score };
        }
        for (cell, (&given, &digit)) in givens.iter().zip(prediction).enumerate() {
            score.changed_givens += u64::from(given != 0 && digit != given);
            score.right_cells +=
                u64::from(given == 0 && digit != 0 && solution.is_some_and(|cells| cells[cell] == digit));
        }
        score
    }

    fn add(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.solved += other.solved;
        self.blank_cells += other.blank_cells;
        self.right_cells += other.right_cells;
        self.changed_givens += other.changed_givens;
        self.unreadable += other.unreadable;
    }
}

/// What [`score`](fn@super::score) found.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    all: Score,
    groups: HashMap<String, Score>,
}

impl Scores {
    pub(super) fn add(&mut self, group: Option<String>, score: Score) {
        self.all.add(score);
        if let Some(group) = group {
            self.groups.entry(group).or_default().add(score);
        }
    }

    /// The score of all records.
    pub fn all(&self) -> Score {
        self.all
    }

    /// Each group's score: numbers in ascending order, and then other names.
    pub fn groups(&self) -> Vec<(&str, Score)> {
        let number = |name: &str| Number::parse(name).map_or(f64::INFINITY, Number::approximate);
        let mut groups = Vec::from_iter(self.groups.iter().map(|(name, score)| (name.as_str(), *score)));
        groups.sort_by(|(one, _), (other, _)| number(one).total_cmp(&number(other)).then(one.cmp(other)));
        groups
    }

    /// CSV with the row `all`, and then one for each group.
    pub fn to_csv(&self) -> String {
        let mut out = format!("group,{}\n", Score::NAMES.join(",")).into_bytes();
        for (name, score) in [("all", self.all)].into_iter().chain(self.groups()) {
            match Number::parse(name) {
                Some(_) => out.extend_from_slice(name.as_bytes()),
                None => write_csv_text(name, &mut out),
            }
            for count in score.counts() {
                out.push(b',');
                write_number(count, &mut out);
            }
            out.push(b'\n');
        }
        String::from_utf8_lossy(&out).into_owned()
    }
}
