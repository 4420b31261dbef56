//! The solution that is stored beside a puzzle.

use super::normalise::glyphs;
use super::plain::parse_grid;
use super::{alphabet, notation};
use lanedoku_core::{Puzzle, Status, Symbols};

/// The digits of the solution that `text` stores for `puzzle`, with 0 wherever it is damaged, and everywhere if its
/// length is wrong. An empty field or a word such as `multiple` stores none.
pub fn stored_solution(text: &[u8], puzzle: &Puzzle) -> Option<Vec<u8>> {
    let (count, symbols, side) = (puzzle.cells().len(), *puzzle.symbols(), puzzle.shape().side());
    if let Some(grid) = parse_grid(text).filter(|_| symbols == Symbols::standard(9)) {
        return Some(grid.into());
    }
    let mut tokens = Vec::with_capacity(count);
    if notation::split(text, &mut tokens, |tokens| tokens.len() == count) {
        return Some(alphabet::digits(&tokens, symbols, side).map(|digit| digit.unwrap_or(0)).collect());
    }
    let tokens = Vec::from_iter(glyphs(text).take(count));
    let digits = Vec::from_iter(alphabet::digits(&tokens, symbols, side));
    let is_spelt = digits.iter().all(Option::is_some) && digits.iter().any(|&digit| digit > Some(0));
    let is_word = Status::ALL.iter().any(|status| text == status.name().as_bytes()) || text == b"null";
    let has_numbers = tokens.iter().any(|token| token.rank().is_some_and(|rank| rank < 10));
    (!is_word && (has_numbers || is_spelt || text.len() >= count * 3 / 4)).then(|| vec![0; count])
}
