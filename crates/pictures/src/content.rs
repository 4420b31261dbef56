//! What every kind of picture shows: the content of each cell, and where the heavy borders run.

use lanedoku_core::{Puzzle, Shape};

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

/// Whether a heavy border runs down the left of a cell. The column may be one past the last.
pub(super) fn border_left(shape: &Shape, row: usize, column: usize) -> bool {
    let index = row * shape.side() + column;
    column.is_multiple_of(shape.side()) || shape.region_of(index - 1) != shape.region_of(index)
}

/// Whether a heavy border runs along the top of a cell. The row may be one past the last.
pub(super) fn border_above(shape: &Shape, row: usize, column: usize) -> bool {
    let index = row * shape.side() + column;
    row.is_multiple_of(shape.side()) || shape.region_of(index - shape.side()) != shape.region_of(index)
}
