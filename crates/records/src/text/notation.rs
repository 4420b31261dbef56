//! The ways in which one field can state a puzzle: its cells, or a link, a game id or a size line around them.

use super::cells;
use super::normalise::{Token, Value, integer, word_token, words};
use memchr::memmem;

/// Shorter parts of a link are ids, even if they could be small puzzles.
const SHORTEST_IN_LINK: usize = 36;

/// Tries each notation until `accept` likes the cells, which are left in `tokens`.
pub fn split<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>, accept: impl Fn(&[Token]) -> bool) -> bool {
    if let Some((side, rows)) = size_line(text)
        && cells::split(rows, tokens, |tokens| tokens.len() == side * side)
    {
        return accept(tokens);
    } else if rows_after_size_line(text).is_some() {
        return false;
    }
    let in_rows = |tokens: &[Token]| accept(tokens) && !cells::is_ragged(text, tokens);
    match solo_id(text) {
        Some(((rows, columns), runs)) => {
            unpack(runs, tokens) && tokens.len() == (rows * columns).pow(2) && accept(tokens)
        }
        None if is_link(text) => in_link(text, tokens, accept),
        None => cells::split(text, tokens, in_rows),
    }
}

/// Whether the text only leads to a puzzle, so that a field of plain cells beside it has the better claim.
pub fn is_indirect(text: &[u8]) -> bool {
    is_link(text) || solo_id(text).is_some()
}

pub fn is_link(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let is_address = text.starts_with(b"//")
        || text.starts_with(b"www.")
        || memmem::find(&text[..text.len().min(16)], b"://").is_some();
    is_address && text.len() <= cells::MAX_PUZZLE_BYTES && !text.iter().any(|byte| b" \t,".contains(byte))
}

/// The only part of a link that is a puzzle; a full grid beside one with blanks is its solution.
fn in_link<'a>(link: &'a [u8], tokens: &mut Vec<Token<'a>>, accept: impl Fn(&[Token]) -> bool) -> bool {
    let (mut open, mut full) = (Vec::new(), Vec::new());
    for part in link.trim_ascii().split(|byte| b"/?&=#:;".contains(byte)).filter(|part| part.len() >= SHORTEST_IN_LINK)
    {
        let stem = [".html", ".htm", ".php", ".png", ".svg"].iter().find_map(|it| part.strip_suffix(it.as_bytes()));
        let part = stem.unwrap_or(part);
        if cells::split(part, tokens, &accept) {
            if tokens.iter().any(Token::is_open) { &mut open } else { &mut full }.push(part);
        } else if cells::has_run_of_cells(part, 81) {
            return false;
        }
    }
    open.dedup();
    matches!((&open[..], &full[..]), ([only], _) | ([], [only]) if cells::split(only, tokens, &accept))
}

/// The rows and columns of a box, and the rest, in a game id of Simon Tatham's Solo such as `3x3:8d4g3_1`.
pub fn solo_id(text: &[u8]) -> Option<((usize, usize), &[u8])> {
    let [rows @ b'2'..=b'9', b'x', columns @ b'2'..=b'9', b':', runs @ ..] = text.trim_ascii() else { return None };
    let is_packed = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    let has_runs = runs.iter().all(is_packed) && runs.iter().any(|byte| !byte.is_ascii_digit() && *byte != b'x');
    has_runs.then(|| ((usize::from(rows - b'0'), usize::from(columns - b'0')), runs))
}

/// A letter is a run of blanks, and `_` parts two numbers.
fn unpack<'a>(runs: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    tokens.clear();
    runs.len() <= cells::MAX_PUZZLE_BYTES / 26
        && runs.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()).all(|text| match text[0] {
            b'_' => true,
            letter @ b'a'..=b'z' => {
                tokens.extend((b'a'..=letter).map(|_| Token { text, value: Value::Blank }));
                true
            }
            _ => word_token(text).filter(|token| !token.is_open()).map(|token| tokens.push(token)).is_some(),
        })
}

/// The side that a first line such as `9 9` states, and the text after that line.
fn size_line(text: &[u8]) -> Option<(usize, &[u8])> {
    let head = &text[..text.len().min(9)];
    let end = (0..head.len()).find(|&at| matches!(head[at..], [b'\n' | b'\r', ..] | [b'\\', b'n' | b'r', ..]))?;
    let mut numbers = head[..end].split(|byte| b" x".contains(byte)).filter(|it| !it.is_empty()).map(integer);
    let side = numbers.next()?.filter(|side| (4..=36).contains(side))?;
    numbers.all(|other| other == Some(side)).then(|| (side as usize, &text[end..]))
}

/// The stated side and the number of rows, if a size line is followed by rows of that width.
pub fn rows_after_size_line(text: &[u8]) -> Option<(usize, usize)> {
    let (side, rows) = size_line(text)?;
    let first = rows.split(|byte| b"\n\r\\".contains(byte)).find(|row| row.len() > 1)?;
    let first = first.strip_prefix(b"n").unwrap_or(first);
    (words(first).count() == side).then(|| (side, words(rows).count().div_ceil(side)))
}
