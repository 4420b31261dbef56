//! Seeded puzzles and boards, on which tests compare the quick routines with plain ones.

use super::{board::Board, geometry::Classic, ladder::Ladder, scale::Score, technique::Technique};
use crate::generate::Recipe;
use crate::solver::Solver;
use crate::values::{Grid, Shape, Stop};

/// Minimal puzzles.
pub(super) fn puzzles(count: u64) -> Vec<Grid> {
    let (recipe, stop) = (Recipe::new(Shape::CLASSIC).with_seed(1), Stop::NEVER);
    let attempts = recipe.workshop(Solver::new(), &stop).attempt(0..count).unwrap();
    attempts.iter().filter_map(|attempt| attempt.puzzle()?.as_grid().copied()).collect()
}

/// The boards on the way through so many puzzles on which no technique before `technique` applies.
pub(super) fn boards_for(technique: Technique, count: u64) -> Vec<Board<Classic>> {
    let (mut boards, mut ladder) = (Vec::new(), Ladder::new(Score::READABLE, true));
    for puzzle in puzzles(count) {
        let mut board = Board::new(Classic, &puzzle, None);
        while !board.is_full()
            && let Some(step) = ladder.next(&mut board, &Stop::NEVER).unwrap()
        {
            boards.extend((step.technique >= technique).then(|| board.clone()));
            board.apply(&step.finding);
        }
    }
    boards
}
