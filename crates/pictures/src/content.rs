//! What every kind of picture shows: the content of each cell, and where the heavy borders run.

use lanedoku_core::{Puzzle, Shape, rules::regions};

pub(super) enum Content {
    Blank,
    Given(u8),
    Solved(u8),
    Candidates(Vec<u8>),
}

pub(super) fn contents(puzzle: &Puzzle, solution: Option<&[u8]>) -> Vec<Content> {
    let shape = puzzle.shape();
    if let Some(cells) = solution {
        let fits = cells.len() == shape.cell_count() && cells.iter().all(|&digit| usize::from(digit) <= shape.side());
        assert!(fits, "the solution is not a {shape} grid");
    }
    let content = |index: usize| match (puzzle.cells()[index], solution.map_or(0, |cells| cells[index])) {
        (0, 0) => puzzle.pencilmarks().map_or(Content::Blank, |marks| {
            Content::Candidates((1..=shape.side() as u8).filter(|digit| marks[index] >> (digit - 1) & 1 == 1).collect())
        }),
        (0, digit) => Content::Solved(digit),
        (digit, _) => Content::Given(digit),
    };
    (0..shape.cell_count()).map(content).collect()
}

/// Each cell's region, if it has one.
pub(super) struct Borders(Vec<Option<usize>>, usize);

impl Borders {
    pub fn of(shape: &Shape) -> Self {
        let mut labels = Vec::from_iter((0..shape.cell_count()).map(|cell| Some(shape.region_of(cell))));
        if !shape.rules().is_empty() {
            labels.fill(None);
            for (number, region) in regions(shape).into_iter().enumerate() {
                region.into_iter().for_each(|cell| labels[usize::from(cell)] = Some(number));
            }
        }
        Self(labels, shape.side())
    }

    /// Whether a heavy border runs down the left of a cell. The column may be one past the last.
    pub fn is_left_of(&self, row: usize, column: usize) -> bool {
        let index = row * self.1 + column;
        column.is_multiple_of(self.1) || self.0[index - 1] != self.0[index]
    }

    /// Whether a heavy border runs along the top of a cell. The row may be one past the last.
    pub fn is_above(&self, row: usize, column: usize) -> bool {
        let index = row * self.1 + column;
        row.is_multiple_of(self.1) || self.0[index - self.1] != self.0[index]
    }
}
