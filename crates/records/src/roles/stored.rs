//! Grids that stand beside a puzzle: reading them in its symbols, and writing other digits in their place.

use super::{prose, survey::leaves};
use crate::text::normalise::{Token, Value, field_token, glyphs, range_in};
use crate::text::{alphabet, json::scan, notation, parse_grid};
use lanedoku_core::{Puzzle, Status, Symbols, notation::iss_text};

/// The cells in a field for each.
pub fn cells_apart<'a>(fields: &[&'a [u8]]) -> Vec<Token<'a>> {
    fields.iter().map(|&text| field_token(text).unwrap_or(Token { text, value: Value::Foreign })).collect()
}

/// Every grid of `count` cells in a field, or in the members of a struct.
fn grids(field: &[u8], count: usize) -> Vec<Vec<Token<'_>>> {
    leaves(&[field]).into_iter().flat_map(|(_, text)| grids_in_text(text, count)).collect()
}

/// As [`grids`], or else those in the items of a list.
fn grids_or_listed(field: &[u8], count: usize) -> Vec<Vec<Token<'_>>> {
    let found = grids(field, count);
    let items = scan::children(field).filter(|item| item.value.len() >= count && !scan::is_object(field));
    if found.is_empty() { items.flat_map(|item| grids(scan::text(item.value), count)).collect() } else { found }
}

/// The digits of each grid that [`respelt`] replaces, and whether each of its cells is a digit or a blank.
pub fn spelt_in(field: &[u8], puzzle: &Puzzle) -> Vec<(Vec<u8>, bool)> {
    let is_spelt =
        |grid: &[Token]| alphabet::digits(grid, *puzzle.symbols(), puzzle.shape().side()).all(|it| it.is_some());
    grids_or_listed(field, puzzle.cells().len()).iter().map(|grid| (digits(grid, puzzle), is_spelt(grid))).collect()
}

/// The whole of a text, or the grids among its words.
fn grids_in_text(text: &[u8], count: usize) -> Vec<Vec<Token<'_>>> {
    let (mut tokens, fits) = (Vec::with_capacity(count), |tokens: &[Token]| tokens.len() == count);
    // A spreadsheet keeps digits as text in `="..."`.
    let text = text.strip_prefix(b"=").unwrap_or(text);
    // A data frame writes a column of numbers with a point.
    let text = text.strip_suffix(b".0").filter(|digits| digits.len() == count).unwrap_or(text);
    match notation::split(text, &mut tokens, fits) {
        true => vec![tokens],
        false if text.contains(&b'\n') || prose::has_words(text) => prose::grids(text, fits),
        false => Vec::new(),
    }
}

/// The cells of an answer, in one field or in one for each. Of several grids, it is the last without blanks.
pub fn answer<'a>(fields: &[&'a [u8]], count: usize) -> Option<Vec<Token<'a>>> {
    let [text] = *fields else { return Some(cells_apart(fields)).filter(|cells| cells.len() == count) };
    grids(text, count).into_iter().max_by_key(|grid| !grid.iter().any(Token::is_open))
}

fn digits(tokens: &[Token], puzzle: &Puzzle) -> Vec<u8> {
    alphabet::digits(tokens, *puzzle.symbols(), puzzle.shape().side()).map(|digit| digit.unwrap_or(0)).collect()
}

/// The digits of the grid in a field, bare or within prose, with 0 for each cell that holds none of the puzzle's.
pub fn digits_in(text: &[u8], puzzle: &Puzzle) -> Option<Vec<u8>> {
    let quick = parse_grid(text).filter(|_| *puzzle.symbols() == Symbols::standard(9));
    quick.map(Vec::from).or_else(|| Some(digits(&answer(&[text], puzzle.cells().len())?, puzzle)))
}

/// The solution that these fields store, with 0 wherever it is damaged, and everywhere if its length is wrong. An empty
/// field or a word such as `multiple` stores none.
pub fn solution(fields: &[&[u8]], puzzle: &Puzzle) -> Option<Vec<u8>> {
    let (count, symbols, side) = (puzzle.cells().len(), *puzzle.symbols(), puzzle.shape().side());
    let [text] = *fields else {
        let cells = answer(fields, count).map_or(vec![0; count], |cells| digits(&cells, puzzle));
        return fields.iter().any(|field| !field.is_empty()).then_some(cells);
    };
    digits_in(text, puzzle).or_else(|| {
        let tokens = Vec::from_iter(glyphs(text).take(count));
        let digits = Vec::from_iter(alphabet::digits(&tokens, symbols, side));
        let is_spelt = digits.iter().all(Option::is_some) && digits.iter().any(|&digit| digit > Some(0));
        let is_word = Status::ALL.iter().any(|status| text == status.name().as_bytes());
        let has_numbers = tokens.iter().any(|token| token.rank().is_some_and(|rank| rank < 10));
        (!is_word && (has_numbers || is_spelt || text.len() >= count * 3 / 4)).then(|| vec![0; count])
    })
}

/// A field with each of its grids replaced by what `change` makes of its digits, in the same blanks and spacing.
pub fn respelt(text: &[u8], puzzle: &Puzzle, change: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let edit = |grid| edits(text, grid, &change(&digits(grid, puzzle)), puzzle);
    edited(text, grids_or_listed(text, puzzle.cells().len()).iter().map(Vec::as_slice).flat_map(edit).collect())
}

/// A part of a text, and what takes its place.
pub type Edit<'a> = (&'a [u8], Vec<u8>);

/// How to give these cells of `text` other digits. Where they have no places of their own, all of it becomes a line.
pub fn edits<'a>(text: &'a [u8], tokens: &[Token<'a>], digits: &[u8], puzzle: &Puzzle) -> Vec<Edit<'a>> {
    let (symbols, side) = (*puzzle.symbols(), puzzle.shape().side());
    let is_by_position = |token: &Token| token.value == Value::Mark && token.text.trim_ascii().is_empty();
    let is_run = |token: &Token| token.value == Value::Blank && matches!(token.text, [b'a'..=b'z']);
    if tokens.is_empty()
        || !tokens.is_sorted_by(|left, right| left.text.as_ptr() < right.text.as_ptr())
        || tokens.iter().any(|token| is_by_position(token) || is_run(token))
    {
        return vec![(text, symbols.spell(digits).into_bytes())];
    }
    let mut blanks = alphabet::digits(tokens, symbols, side).zip(tokens).filter(|(digit, _)| *digit == Some(0));
    let zero_is_free = symbols.alphabet().is_none_or(|alphabet| !alphabet.contains(&b'0'));
    let usual: &[u8] = if zero_is_free && matches!(tokens[0].value, Value::Number(_)) { b"0" } else { b"." };
    let blank = blanks.next().map_or(usual, |(_, token)| token.text);
    let written = |digit: u8| if digit == 0 { blank.to_vec() } else { symbols.name(digit).into_bytes() };
    tokens.iter().zip(digits).map(|(token, &digit)| (token.text, written(digit))).collect()
}

/// ISS text with other givens, to take the place of a notation.
pub fn restated(old: &[u8], cells: &[u8], puzzle: &Puzzle, is_in_json: bool) -> Vec<u8> {
    let text = Puzzle::new(puzzle.shape().clone(), cells).and_then(|new| iss_text(&new));
    let text = text.unwrap_or_else(|_| puzzle.symbols().spell(cells));
    if is_in_json && old.starts_with(b"{") && scan::check(old).is_ok() { format!("\"{text}\"") } else { text }.into()
}

pub fn edited(text: &[u8], mut edits: Vec<Edit<'_>>) -> Vec<u8> {
    edits.sort_by_key(|(old, _)| old.as_ptr());
    let (mut edited, mut copied) = (Vec::new(), 0);
    for (old, new) in edits {
        let range = range_in(text, old);
        edited.extend(text[copied..range.start.max(copied)].iter().chain(&new));
        copied = range.end.max(copied);
    }
    [&edited, &text[copied..]].concat()
}
