//! Splitting a row of a table into fields. Fields are slices of the row, so that they can be replaced in place.

use crate::formats::text::cells;
use crate::formats::text::source::{Cursor, Source, Span};
use memchr::{memchr, memchr_iter};

/// How far a quoted field may run on.
const MAX_QUOTED_LINES: usize = 100;
const MAX_QUOTED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    /// Any run of spaces and other delimiters.
    Any,
}

impl Delimiter {
    /// In order of preference.
    pub const ALL: [Delimiter; 6] =
        [Self::Byte(b'\t'), Self::Byte(b','), Self::Byte(b';'), Self::Byte(b'|'), Self::Byte(b':'), Self::Any];

    #[inline]
    pub fn matches(self, byte: u8) -> bool {
        match self {
            Self::Byte(delimiter) => byte == delimiter,
            Self::Any => matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|'),
        }
    }

    #[inline]
    pub fn split(self, row: &[u8]) -> Fields<'_> {
        Fields { delimiter: self, rest: Some(row) }
    }

    /// The fields without their quotes and padding.
    pub fn values(self, row: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.split(row).map(|field| unquote(field).trim_ascii())
    }
}

/// The fields of a row, with their quotes and padding.
pub struct Fields<'a> {
    delimiter: Delimiter,
    rest: Option<&'a [u8]>,
}

impl<'a> Fields<'a> {
    /// The row from the start of the next field.
    #[inline]
    pub fn rest(&self) -> Option<&'a [u8]> {
        let rest = self.rest?;
        match self.delimiter {
            Delimiter::Byte(_) => Some(rest),
            Delimiter::Any => Some(&rest[rest.iter().position(|&byte| !Delimiter::Any.matches(byte))?..]),
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = self.rest()?;
        let padding = rest.iter().take_while(|&&byte| byte == b' ').count();
        let quoted = match &rest[padding..] {
            [b'"', inside @ ..] => closing_quote(inside).map_or(0, |quote| padding + quote + 2),
            _ => 0,
        };
        let end = match self.delimiter {
            Delimiter::Byte(delimiter) => memchr(delimiter, &rest[quoted..]),
            Delimiter::Any => rest[quoted..].iter().position(|&byte| Delimiter::Any.matches(byte)),
        };
        self.rest = end.map(|end| &rest[quoted + end + 1..]);
        Some(end.map_or(rest, |end| &rest[..quoted + end]))
    }
}

/// The first quote that is not doubled.
fn closing_quote(inside: &[u8]) -> Option<usize> {
    let mut quotes = memchr_iter(b'"', inside);
    loop {
        let quote = quotes.next()?;
        if inside.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        quotes.next();
    }
}

/// A field without its quotes, nor the `="..."` or apostrophe that keeps digits as text in a spreadsheet.
pub fn unquote(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', b'=', b'"', b'"', inside @ .., b'"', b'"', b'"']
        | [b'=', b'"', inside @ .., b'"']
        | [b'"', inside @ .., b'"']
        | [b'\'', inside @ .., b'\'']
        | [b'\'', inside @ ..] => inside,
        _ => field,
    }
}

/// The next line, joined with those after it while a quoted field runs on.
pub fn next_row(source: &mut Source, cursor: &mut Cursor) -> Option<Span> {
    let first = source.next_line(cursor)?;
    let text = source.text(first);
    if !ends_in_quotes(text) || cells::is_comment(text) {
        return Some(first);
    }
    let mut ahead = *cursor;
    for _ in 0..MAX_QUOTED_LINES {
        let Some(line) = source.next_line(&mut ahead).filter(|line| line.end - first.start <= MAX_QUOTED_BYTES) else {
            break;
        };
        let text = source.text(line);
        let closing = closing_quote(text);
        // A stray quote must not swallow the puzzles below it.
        if cells::words(&text[..closing.unwrap_or(text.len())])
            .any(|word| word.len() >= 16 && cells::resembles_puzzle(word))
        {
            break;
        }
        let Some(after) = closing.map(|quote| &text[quote + 1..]) else { continue };
        if after.first().is_some_and(|&byte| !Delimiter::Any.matches(byte)) {
            break;
        }
        if !ends_in_quotes(after) {
            *cursor = ahead;
            return Some(Span { end: line.end, ..first });
        }
    }
    Some(first)
}

/// Whether a quote opens a field that the line does not close.
fn ends_in_quotes(mut line: &[u8]) -> bool {
    if memchr_iter(b'"', line).count().is_multiple_of(2) {
        return false;
    }
    while let Some(quote) = memchr(b'"', line) {
        let opens = quote == 0 || matches!(line[quote - 1], b',' | b';' | b'\t' | b'|');
        line = &line[quote + 1..];
        if opens {
            let Some(closing) = closing_quote(line) else { return true };
            line = &line[closing + 1..];
        }
    }
    false
}
