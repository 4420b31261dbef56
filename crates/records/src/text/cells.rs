//! Splitting text into cells, however it is spaced, boxed or bracketed.

use super::normalise::{Token, Value, field_token, glyphs, range_in, word_token, words};
use super::plain::has_only_digits_and_dots;

/// No puzzle, however it is padded, takes more text than this.
pub const MAX_PUZZLE_BYTES: usize = 256 << 10;

/// Tries each way to split `text` into cells until `accept` likes one, which is left in `tokens`.
pub fn split<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>, accept: impl Fn(&[Token]) -> bool) -> bool {
    if is_compact(text, tokens) {
        return accept(tokens);
    }
    text.len() <= MAX_PUZZLE_BYTES
        && (with_space_blanks(text, tokens) && accept(tokens)
            || split_row(text, tokens, &accept)
            || b",;\t".iter().any(|&delimiter| {
                by_fields(text, delimiter, tokens)
                    && (accept(tokens) || tokens.pop().is_some_and(|last| last.text.is_empty()) && accept(tokens))
            }))
}

/// Like [`split`], but only in the ways that leave no doubt about where a short row's cells are.
pub fn split_row<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>, accept: impl Fn(&[Token]) -> bool) -> bool {
    if is_compact(text, tokens) {
        return accept(tokens);
    }
    let between_bars = || text.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|");
    text.len() <= MAX_PUZZLE_BYTES
        && (between_bars().is_some_and(|inside| by_fields(inside, b'|', tokens) && accept(tokens))
            || !has_many_gaps(text)
                && (by_words(text, tokens) && accept(tokens) || by_glyphs(text, tokens) && accept(tokens)))
}

/// The split that best explains a text that is no puzzle.
pub fn split_anyhow<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) {
    let text = &text[..text.len().min(MAX_PUZZLE_BYTES)];
    if !(has_many_gaps(text) && b",;\t".iter().any(|&byte| by_fields(text, byte, tokens)) || by_words(text, tokens)) {
        refill(tokens, glyphs(text).map(Some));
    }
}

fn refill<'a>(tokens: &mut Vec<Token<'a>>, mut source: impl Iterator<Item = Option<Token<'a>>>) -> bool {
    tokens.clear();
    source.all(|token| token.map(|token| tokens.push(token)).is_some())
}

/// The common case, with only one way to split it: one word of letters, digits and dots.
fn is_compact<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    let is_plain = |all: bool, &byte: &u8| all & (byte.is_ascii_alphanumeric() | (byte == b'.'));
    let is_compact = (1..=MAX_PUZZLE_BYTES).contains(&text.len()) && text.iter().fold(true, is_plain);
    if is_compact {
        let token = |byte: &'a u8| Token {
            text: std::slice::from_ref(byte),
            value: if *byte == b'.' { Value::Blank } else { Value::Symbol(*byte) },
        };
        tokens.clear();
        tokens.extend(text.iter().map(token));
    }
    is_compact
}

fn by_words<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    refill(tokens, words(text).map(word_token))
}

/// Groups must be alike, or a list of integers that lacks one would pass by its characters. Grids side by side are not
/// the parts of a larger one.
fn by_glyphs<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    tokens.clear();
    let mut group = None;
    words(text).all(|word| {
        let before = tokens.len();
        tokens.extend(glyphs(word));
        *group.get_or_insert(tokens.len()) == tokens.len() - before
    }) && group.is_none_or(|it| it < 16 || it.isqrt().pow(2) != it || [it, it * it].contains(&tokens.len()))
}

fn by_fields<'a>(text: &'a [u8], delimiter: u8, tokens: &mut Vec<Token<'a>>) -> bool {
    text.contains(&delimiter) && refill(tokens, text.split(|&byte| byte == delimiter).map(field_token))
}

/// Whether there are too many empty fields for them to be mere spacing between boxes.
fn has_many_gaps(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let gaps = text.windows(2).filter(|pair| pair[0] == pair[1] && matches!(pair[0], b',' | b';' | b'\t')).count();
    gaps > 0 && 3 * gaps > words(text).count()
}

/// Spaces are blanks only where nothing else is.
fn with_space_blanks<'a>(text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> bool {
    let token = |text: &'a [u8]| match text[0] {
        b' ' => Some(Token { text, value: Value::Blank }),
        symbol => {
            (symbol.is_ascii_alphanumeric() && symbol != b'0').then_some(Token { text, value: Value::Symbol(symbol) })
        }
    };
    text.contains(&b' ')
        && !text.trim_ascii().is_empty()
        && (text.len() == 81 || text.windows(2).any(|pair| pair == b"  "))
        && refill(tokens, text.chunks(1).map(token))
}

/// Whether text is a puzzle, or a damaged one, of more than half the length of a 9x9.
#[inline]
pub fn resembles_long_puzzle(text: &[u8]) -> bool {
    text.len() > 40 && resembles_puzzle(text)
}

/// Whether a word is long enough, and enough like a puzzle, that it must not be passed over in silence.
pub fn resembles_puzzle(word: &[u8]) -> bool {
    if word.len() < 12 {
        return is_scientific(word);
    } else if has_only_digits_and_dots(word) {
        return true;
    }
    let (mut all, mut numeric, mut dots, mut symbols, mut foreign) = (0, 0, 0, 0, 0);
    for token in glyphs(word) {
        all += 1;
        numeric += usize::from(token.is_numeric());
        dots += usize::from(token.text == b".");
        symbols += usize::from(token.rank().is_some());
        foreign += usize::from(token.value == Value::Foreign);
    }
    let (in_digits, in_letters) = (8 * numeric >= 7 * all, all >= 32 && 5 * dots >= all && 8 * foreign <= all);
    symbols + dots > 0 && (in_digits || in_letters) || is_scientific(word)
}

/// Whether the text holds a number such as `4.30021E+78`, too long for a spreadsheet to have kept its digits.
pub fn is_scientific(text: &[u8]) -> bool {
    memchr::memchr_iter(b'+', text).any(|plus| {
        matches!(text[..plus], [.., b'0'..=b'9', b'E' | b'e'])
            && matches!(text[plus + 1..], [b'1'..=b'9', b'0'..=b'9', ..])
    })
}

/// Whether the text has a run of `count` cells or more, with blanks among them.
pub fn has_run_of_cells(text: &[u8], count: usize) -> bool {
    let is_run = |word: &[u8]| {
        let cells = || glyphs(word).filter(|token| token.value != Value::Foreign);
        word.len() >= count && cells().count() >= count && 8 * cells().filter(Token::is_open).count() >= count
    };
    words(text).any(is_run)
}

/// Whether brackets put the cells of `text` in rows of unequal length.
pub fn is_ragged(text: &[u8], tokens: &[Token]) -> bool {
    let is_closer = |byte: &u8| matches!(byte, b']' | b')' | b'}');
    if memchr::memchr3(b']', b')', b'}', text).is_none() {
        return false;
    }
    let is_one_row = |left: &Token, right: &Token| {
        let between = text.get(range_in(text, left.text).end..range_in(text, right.text).start);
        !between.is_some_and(|between| between.iter().any(is_closer))
    };
    let rows = Vec::from_iter(tokens.chunk_by(is_one_row).map(<[Token]>::len));
    rows.len().abs_diff(tokens.len().isqrt()) <= 1 && rows.iter().any(|&row| row != rows[0])
}

/// Whether a given comes twice among these cells.
pub fn has_repeats(row: &[Token]) -> bool {
    let mut seen = 0u64;
    row.iter().map(Token::given).any(|given| {
        let before = seen;
        seen |= 1 << given;
        given != 0 && seen == before
    })
}

/// How many rows of a grid have some digit twice.
pub fn rows_with_repeats(digits: &[u8], side: usize) -> usize {
    digits.chunks(side).filter(|row| (0..side).any(|at| row[at] != 0 && row[..at].contains(&row[at]))).count()
}
