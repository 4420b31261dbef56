//! What a line above the first puzzle is: a title, a count, a failed attempt, or the sign of a file beyond reading.

use super::cells::{self, Token};
use super::decoder::{SPREADSHEET_DAMAGE, side_too_large};
use super::layout::row_styles;
use crate::{Shape, Status};

pub(super) const HODOKU_LIBRARY: &str = "this is a HoDoKu technique library, whose lines are half-solved positions with \
     candidates removed; export the puzzles from HoDoKu as plain lines";

/// Lines such as `:0100:3:...` start with the code of a technique.
pub(super) fn is_hodoku_library(line: &[u8]) -> bool {
    matches!(line, [b':', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b':' | b'-', ..])
}

/// Why a whole input is beyond reading, going by the first of its `records` unreadable lines.
pub(super) fn refusal(line: &[u8], records: usize) -> Option<String> {
    let numbers = cells::words(line).count();
    let is_row = numbers > Shape::MAX_SIDE
        && records >= numbers
        && cells::words(line).any(|word| cells::integer(word) > Some(36));
    if cells::is_scientific(line) { Some(SPREADSHEET_DAMAGE.into()) } else { is_row.then(|| side_too_large(numbers)) }
}

/// The count in a line that has only that, or that and a side.
pub(super) fn declared_count(line: &[u8]) -> Option<u64> {
    let mut words =
        line.split(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte)).filter(|word| !word.is_empty());
    let count = words.next().filter(|count| count.len() <= 11 && (count.len() == 1 || count[0] != b'0'))?;
    let is_side =
        |word: &[u8]| line.contains(&b' ') && cells::integer(word).is_some_and(|side| (4..=36).contains(&side));
    let is_bare = count.iter().all(u8::is_ascii_digit) && words.next().is_none_or(is_side) && words.next().is_none();
    cells::integer(count).filter(|_| is_bare)
}

/// Whether a leading line is too much like a puzzle to be a title.
pub(super) fn is_attempt(line: &[u8]) -> bool {
    if cells::is_rule(line) || declared_count(line).is_some() {
        return false;
    }
    // In our own output, a status stands for a puzzle.
    if Status::ALL.iter().any(|status| line == status.name().as_bytes()) {
        return true;
    }
    let is_numbering = cells::words(line).count() > 1 && cells::counts_up(cells::words(line));
    let (all, numeric) = (cells::glyphs(line).count(), cells::glyphs(line).filter(Token::is_numeric).count());
    let singles = cells::words(line).filter(|word| word.len() == 1).count();
    let is_mostly_cells = numeric >= 4 && 4 * numeric >= 3 * all || singles >= 64 || row_styles::is_sheet_row(line);
    // A SHA-256 hash may stand in a title, but nothing much longer.
    let is_puzzle_word = |word: &[u8]| match word.len() {
        ..15 => cells::is_scientific(word),
        length => {
            cells::resembles_puzzle(word)
                || length > 72 && word.is_ascii() && word.iter().any(u8::is_ascii_alphanumeric)
        }
    };
    !is_numbering && is_mostly_cells || cells::words(line).any(is_puzzle_word)
}
