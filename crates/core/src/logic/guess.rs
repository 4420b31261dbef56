//! Choosing a guess.

use super::{bits::members, board::Board, geometry::Geometry, techniques::singles};
use std::cmp::Reverse;

/// How many of the cells with the fewest candidates are tried out. The limit keeps one step short on a large grid.
const CELLS_TRIED: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub cell: usize,
    pub digit: usize,
    /// The singles that follow from it.
    pub deductions: usize,
}

/// In a cell with the fewest candidates, the value that leads to the most singles. `None` if no cell has a candidate.
pub(super) fn choose(board: &Board) -> Option<Guess> {
    let sizes = (0..board.geometry.cell_count()).map(|cell| board.candidates(cell).count_ones());
    let fewest = sizes.clone().filter(|&size| size > 0).min()?;
    let cells = sizes.enumerate().filter(|&(_, size)| size == fewest).take(CELLS_TRIED);
    let guesses =
        cells.flat_map(|(cell, _)| members(board.candidates(cell)).map(move |digit| try_out(board, cell, digit)));
    guesses.min_by_key(|guess| Reverse(guess.deductions))
}

fn try_out(board: &Board, cell: usize, digit: usize) -> Guess {
    let (mut board, mut deductions) = (board.clone(), 0);
    board.place(cell, digit);
    while let Some(single) = singles::any(&board).filter(|_| board.dead_end().is_none()) {
        board.apply(&single);
        deductions += 1;
    }
    Guess { cell, digit, deductions }
}
