//! How right predictions were.

use super::reply::read_reply;
use crate::batches::measures::Kind;
use crate::jobs::dataset::order::sort_groups;
use crate::output::Sink;
use lanedoku_core::solver::check;
use lanedoku_core::{Error, Puzzle};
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

    /// The score of one [reply](read_reply), as for a reward. It solves nothing, so without a `solution` that solves the
    /// puzzle, a wrong grid has no right cells.
    ///
    /// ```
    /// use lanedoku::dataset::Score;
    ///
    /// let score = Score::of_reply(&"12343412214343..".parse()?, None, "<answer>1234 3412 2143 4321</answer>");
    /// assert_eq!((score.solved, score.right_cells, score.unreadable), (1, 2, 0));
    /// # Ok::<(), lanedoku::Error>(())
    /// ```
    pub fn of_reply(puzzle: &Puzzle, solution: Option<&[u8]>, reply: &str) -> Self {
        let solution = solution.filter(|cells| check(puzzle, cells).is_ok());
        Self::of(Some(puzzle), solution, read_reply(puzzle, reply).as_deref())
    }

    /// One record's score. A `solution` must solve the puzzle.
    pub(super) fn of(puzzle: Option<&Puzzle>, solution: Option<&[u8]>, prediction: Option<&[u8]>) -> Self {
        let givens = puzzle.map_or(&[][..], Puzzle::cells);
        let blank_cells = givens.iter().filter(|&&given| given == 0).count() as u64;
        let mut score = Self { puzzles: 1, blank_cells, ..Self::default() };
        let Some((puzzle, prediction)) = puzzle.zip(prediction).filter(|(_, cells)| cells.len() == givens.len()) else {
            return Self { unreadable: 1, ..score };
        };
        if solution == Some(prediction) || check(puzzle, prediction).is_ok() {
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

    /// Each group's score: numbers and grades in ascending order, and then other names.
    pub fn groups(&self) -> Vec<(&str, Score)> {
        let mut groups = Vec::from_iter(self.groups.iter().map(|(name, score)| (name.as_str(), *score)));
        sort_groups(&mut groups);
        groups
    }

    /// Writes the row `all`, and then one for each group.
    pub fn write(&self, sink: &mut Sink<'_>) -> Result<(), Error> {
        let columns = [("group", Kind::Text)].into_iter().chain(Score::NAMES.map(|name| (name, Kind::Integer)));
        sink.write_table(&Vec::from_iter(columns), |rows| {
            for (name, score) in [("all", self.all)].into_iter().chain(self.groups()) {
                score.counts().into_iter().fold(rows.text(Some(name)), |row, count| row.number(Some(count))).end();
            }
        })
    }
}
