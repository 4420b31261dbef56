//! Grids inside a prompt or a reply.

use super::markup::blanked;
use crate::text::cells::{self, MAX_PUZZLE_BYTES};
use crate::text::lines::is_rule;
use crate::text::normalise::{Token, Value, characters, counts_up, glyphs, is_prose, range_in, word_token, words};
use lanedoku_core::Shape;

/// A word this long is a grid, whatever letters it has.
const LONGEST_WORD: usize = 64;

/// Whether a text has words, labels or bold digits, among which a grid may stand.
pub fn has_words(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| !word.is_ascii() || word.len() < 16 && is_prose(word);
    text.len() > 16 && (text.windows(2).any(|pair| pair == b": " || pair == b"**") || words(text).any(is_word))
}

/// The cells of each grid in `text` that `accept` likes: in one word, along a line, or with a row on each line.
pub fn grids<'a>(text: &'a [u8], accept: impl Fn(&[Token]) -> bool) -> Vec<Vec<Token<'a>>> {
    let text = &text[..text.len().min(16 * MAX_PUZZLE_BYTES)];
    let Some(plain) = blanked(text) else { return in_plain_text(text, accept) };
    let mut whole = Vec::new();
    let is_one_grid = cells::split(&plain, &mut whole, &accept) && !cells::is_ragged(&plain, &whole);
    let found = if is_one_grid { vec![whole] } else { in_plain_text(&plain, accept) };
    let as_written = |token: &Token| Token { text: &text[range_in(&plain, token.text)], value: token.value };
    found.iter().map(|grid| grid.iter().map(as_written).collect()).collect()
}

fn in_plain_text<'a>(text: &'a [u8], accept: impl Fn(&[Token]) -> bool) -> Vec<Vec<Token<'a>>> {
    let (mut found, mut rows, mut tokens) = (Vec::new(), Vec::<Vec<Token>>::new(), Vec::new());
    let is_border = |line: &[u8]| {
        glyphs(line).next().is_none() || is_rule(line) && line.windows(2).any(|it| it == b"--" || it == b"==")
    };
    let lines = parted(text, |character, _| matches!(character, b"\n" | b"\r" | b"\\n" | b"\\r"));
    for line in lines.filter(|line| !is_border(line)).chain([&text[..0]]) {
        let (mut row, mut whole) = (Vec::new(), Vec::new());
        for run in runs(line) {
            let before = whole.len();
            for piece in [run].into_iter().chain(words(run).filter(|word| word.len() >= 16 && word.len() < run.len())) {
                let stars =
                    piece.strip_suffix(b".").unwrap_or(piece).strip_prefix(b"**").and_then(|it| it.strip_suffix(b"**"));
                let mut spellings = [Some(piece), piece.strip_suffix(b"."), stars].into_iter().flatten();
                let is_grid = |it| cells::split(it, &mut tokens, &accept) && !cells::is_ragged(it, &tokens);
                whole.extend(spellings.any(is_grid).then(|| tokens.clone()));
                if whole.len() > before && piece.len() == run.len() {
                    break;
                }
            }
            let is_row =
                |tokens: &[Token]| (Shape::MIN_SIDE.max(row.len())..=Shape::MAX_SIDE + 1).contains(&tokens.len());
            if whole.len() == before && cells::split_row(run, &mut tokens, is_row) {
                row.clone_from(&tokens);
            }
        }
        let width = rows.first().map_or(0, Vec::len);
        // A sentence may end with the last row.
        if row.len() == width + 1 && rows.len() + 1 == width && row[width].text == b"." {
            row.pop();
        }
        if row.len() != width {
            found.extend(in_rows(std::mem::take(&mut rows)).into_iter().filter(|grid| accept(grid)));
        }
        found.append(&mut whole);
        rows.extend(Some(row).filter(|row| !row.is_empty()));
    }
    found
}

/// The grids that rows of one width make, less the numbers of their rows and columns.
fn in_rows(mut rows: Vec<Vec<Token<'_>>>) -> Vec<Vec<Token<'_>>> {
    let Some(width) = rows.first().map(Vec::len) else { return Vec::new() };
    if rows.len() == width + 1 && counts_up(rows[0].iter().map(|label| label.text)) {
        rows.remove(0);
    } else if rows.len() + 1 == width && counts_up(rows.iter().map(|row| row[0].text)) {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    let side = rows[0].len();
    rows.chunks(side).filter(|_| rows.len().is_multiple_of(side)).map(<[_]>::concat).collect()
}

/// The stretches of a line that hold nothing but cells. A colon ends a label.
fn runs(line: &[u8]) -> Vec<&[u8]> {
    let is_cells = |word: &[u8]| {
        word.len() >= LONGEST_WORD
            || glyphs(word).all(|it| it.is_numeric())
            || word_token(word).is_some_and(|it| it.is_numeric())
    };
    let mut runs = Vec::new();
    for part in parted(line, |character, value| character == b":" || value == Some(Value::Foreign)) {
        let words = Vec::from_iter(words(part).map(|word| (is_cells(word), range_in(part, word))));
        let alike = words.chunk_by(|left, right| left.0 == right.0).filter(|run| run[0].0);
        runs.extend(alike.map(|run| &part[run[0].1.start..run[run.len() - 1].1.end]));
    }
    runs
}

/// The text between the characters that `is_break`.
fn parted(text: &[u8], is_break: impl Fn(&[u8], Option<Value>) -> bool) -> impl Iterator<Item = &[u8]> {
    let breaks = characters(text).filter(move |&(it, value)| is_break(it, value)).map(|(it, _)| range_in(text, it));
    let ends = breaks.chain(std::iter::once(text.len()..text.len()));
    ends.scan(0, |start, gap| Some(&text[std::mem::replace(start, gap.end)..gap.start]))
}
