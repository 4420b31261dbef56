//! What a line is, if it is no record: a comment, a rule, a title, a count, or a failed attempt at a puzzle.

use super::cells;
use super::delimited::Delimiter;
use super::normalise::{Token, Value, counts_up, field_token, glyphs, integer, without_wrapper, words};
use super::notation;
use crate::options::ReadOptions;
use lanedoku_core::{Shape, Status};

/// The reasons for which lines are skipped.
pub mod reason {
    pub const EMPTY: &str = "empty";
    pub const COMMENT: &str = "comment";
    pub const RULE: &str = "rule or bracket";
    pub const TITLE: &str = "title or note";
    pub const HEADER: &str = "header";
    pub const COUNT: &str = "count of records";
}

/// The most empty rows and columns that may surround a spreadsheet's grids.
pub const MAX_SPACING: usize = 4;

/// Whether a line is empty, or an empty row of a table.
pub fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_whitespace() || b",;\"\x1a".contains(byte))
}

#[inline]
pub fn is_comment(line: &[u8], options: &ReadOptions) -> bool {
    // A spreadsheet quotes a comment that holds a comma, and text pasted from Markdown comes in fences. A spreadsheet's
    // error, such as #REF!, stands for a value.
    match line.trim_ascii_start() {
        error @ [b'#', b'A'..=b'Z', ..]
            if error.starts_with(b"#N/A") || error.len() <= 7 && matches!(error, [.., b'!' | b'?']) =>
        {
            false
        }
        // A field of several lines may begin with a heading, and ISS text with a comment.
        [b'"', b'#', b' ', rest @ ..] if !rest.contains(&b'"') || rest.contains(&b'~') => false,
        [b'#', ..] | [b'"', b'#', b' ', ..] => !options.no_comments,
        [b'/', b'/', ..] => true,
        _ => line.starts_with(b"```") && line.len() < 16,
    }
}

/// Why every layout skips this line, if it does.
pub fn filler(line: &[u8], options: &ReadOptions) -> Option<&'static str> {
    if is_empty_row(line) { Some(reason::EMPTY) } else { is_comment(line, options).then_some(reason::COMMENT) }
}

/// Why a line that has nothing of a puzzle is skipped.
pub fn why_skipped(line: &[u8], options: &ReadOptions) -> &'static str {
    filler(line, options).unwrap_or(if is_rule(line) { reason::RULE } else { reason::TITLE })
}

/// Whether a line only draws a border. Empty rows written in dashes pass too.
pub fn is_rule(line: &[u8]) -> bool {
    let (mut strokes, mut corners) = (0, 0);
    for token in glyphs(line) {
        match token.text {
            _ if token.is_stroke() => strokes += 1,
            b"." | b"#" => corners += 1,
            _ => return false,
        }
    }
    strokes >= corners
}

/// Whether a line of source code only opens or closes a list.
pub fn is_bracket(line: &[u8]) -> bool {
    let has = |brackets: &[u8]| line.iter().any(|byte| brackets.contains(byte));
    let rest = without_wrapper(line);
    let is_open = matches!(rest.trim_ascii_end().last(), Some(b'[' | b'(' | b'{'));
    (is_open || has(b"])}") && !has(b"[({")) && glyphs(rest).next().is_none()
}

/// Whether a line among puzzles heads a group of them: it is a date, or a few words and a colon.
pub fn is_heading(line: &[u8]) -> bool {
    let words = line.trim_ascii_end().strip_suffix(b":").filter(|words| !matches!(*words, b"http" | b"https"));
    line.len() <= 48 && (is_date(words.unwrap_or(line)) || words.is_some_and(|words| !is_attempt(words)))
}

/// Whether a line is a date, perhaps with a time.
pub fn is_date(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    let length = line.iter().take(11).take_while(|byte| byte.is_ascii_digit() || b"-/.".contains(byte)).count();
    let (date, time) = line.split_at(length);
    let is_within =
        |digits: &[u8], most| digits.len() <= 2 && integer(digits).is_some_and(|it| (1..=most).contains(&it));
    let is_year = |digits: &[u8]| matches!(digits, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let is_day = match Vec::from_iter(date.split(|byte| !byte.is_ascii_digit()))[..] {
        [digits] => {
            digits.len() == 8 && is_year(&digits[..4]) && is_within(&digits[4..6], 12) && is_within(&digits[6..], 31)
        }
        [year, month, day] if is_year(year) => is_within(month, 12) && is_within(day, 31),
        [day, month, year] => {
            is_within(day, 31) && is_within(month, 31) && (is_year(year) || year.len() == 2 && date.contains(&b'/'))
        }
        _ => false,
    };
    let is_time = time.len() <= 26 && time.contains(&b':') && matches!(time[0], b' ' | b'T');
    is_day && (is_time || is_empty_row(time))
}

/// The count in a line that has only that, or that and a side.
pub fn declared_count(line: &[u8]) -> Option<u64> {
    let mut words =
        line.split(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte)).filter(|word| !word.is_empty());
    let count = words.next().filter(|count| count.len() <= 11 && (count.len() == 1 || count[0] != b'0'))?;
    let is_side = |word: &[u8]| line.contains(&b' ') && integer(word).is_some_and(|side| (4..=36).contains(&side));
    let is_bare = count.iter().all(u8::is_ascii_digit) && words.next().is_none_or(is_side) && words.next().is_none();
    integer(count).filter(|_| is_bare && !is_date(line))
}

/// The delimiter and number of fields, if a line could be a spreadsheet's row of cells.
pub fn sheet_width(line: &[u8]) -> Option<(u8, usize)> {
    const WIDEST: usize = Shape::MAX_SIDE + MAX_SPACING;
    let delimiter = *b"\t,;".iter().find(|delimiter| line.contains(delimiter))?;
    let mut fields = Delimiter::Byte(delimiter).split(line).take(WIDEST + 1);
    let width = fields.try_fold(0, |width, field| field_token(field).map(|_| width + 1))?;
    (Shape::MIN_SIDE..=WIDEST).contains(&width).then_some((delimiter, width))
}

/// Whether a word is too much like a puzzle to be passed over in silence.
pub fn is_puzzle_word(word: &[u8]) -> bool {
    // A SHA-256 hash may stand in a title, but nothing much longer.
    let is_too_long = || match word.is_ascii() {
        true => word.len() > 72 && word.iter().any(u8::is_ascii_alphanumeric),
        false => glyphs(word).count() > 72 && glyphs(word).filter(|token| token.value != Value::Foreign).count() > 12,
    };
    if word.len() < 15 { cells::is_scientific(word) } else { cells::resembles_puzzle(word) || is_too_long() }
}

/// Whether a line is too much like a puzzle to be a title.
pub fn is_attempt(line: &[u8]) -> bool {
    let line = &line[..line.len().min(cells::MAX_PUZZLE_BYTES)];
    if is_rule(line) || declared_count(line).is_some() || is_date(line.strip_suffix(b":").unwrap_or(line)) {
        return false;
    }
    // In our own output, a status stands for a puzzle.
    if Status::ALL.iter().any(|status| line == status.name().as_bytes())
        || line.split(|&byte| byte == b' ').any(|word| is_game_id(word) || crate::roles::rules::is_notation(word))
    {
        return true;
    }
    let is_numbering = words(line).count() > 1 && counts_up(words(line));
    let (all, numeric) = (glyphs(line).count(), glyphs(line).filter(Token::is_numeric).count());
    let singles = words(line).filter(|word| word.len() == 1).count();
    let is_sheet_row = all == numeric && sheet_width(line).is_some_and(|(_, width)| width >= 9);
    let is_mostly_cells = numeric >= 4 && 4 * numeric >= 3 * all || singles >= 64 || is_sheet_row;
    !is_numbering && is_mostly_cells || words(line).any(is_puzzle_word)
}

/// Whether a word starts as Solo's ids do, in any of its variants, or ends in such an id.
fn is_game_id(word: &[u8]) -> bool {
    let is_size = |size: &[u8]| size.len() <= 6 && size[0].is_ascii_digit() && size.iter().any(|it| b"xj".contains(it));
    let is_id_at = |colon: usize| {
        colon > 0 && is_size(&word[..colon]) || notation::solo_id(&word[colon.saturating_sub(3)..]).is_some()
    };
    notation::solo_id(word).is_some()
        || memchr::memrchr(b':', word).is_some_and(|at| word.len() >= at + 21 && is_id_at(at))
}
