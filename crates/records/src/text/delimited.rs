//! Splitting a row of a table into fields. Fields are slices of the row, so that they can be replaced in place.

use super::window::{Cursor, Span, Window};
use memchr::{memchr, memchr_iter};

/// How far a quoted field may run on.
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

    pub fn name(self) -> &'static str {
        match self {
            Self::Byte(b'\t') => "tabs",
            Self::Byte(b',') => "commas",
            Self::Byte(b';') => "semicolons",
            Self::Byte(b'|') => "bars",
            Self::Byte(_) => "colons",
            Self::Any => "spaces or other marks",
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
#[derive(Clone)]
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

/// Joins lines into rows, as RFC 4180 has it.
#[derive(Clone, Default)]
pub struct Joiner {
    /// A search for a closing quote has failed, and rows before this offset do not repeat it.
    unclosed_to: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Closed,
    /// A quote opens a field that nothing closes, so the line is a row by itself.
    Stray,
    /// The window ends within a quoted field.
    Unfinished,
}

impl Joiner {
    /// The row that starts with the line `first`, after which `cursor` stands.
    pub fn row(&mut self, window: &mut Window, cursor: &mut Cursor, first: Span) -> (Span, Quoting) {
        if !ends_in_quotes(window.text(first)) {
            return (first, Quoting::Closed);
        }
        let mut ahead = *cursor;
        while first.start >= self.unclosed_to && ahead.offset - first.start <= MAX_QUOTED_BYTES {
            let Some(line) = window.next_line(&mut ahead) else {
                if window.is_partial {
                    return (first, Quoting::Unfinished);
                }
                break;
            };
            let text = window.text(line);
            let Some(after) = closing_quote(text).map(|quote| &text[quote + 1..]) else { continue };
            if after.first().is_some_and(|&byte| !Delimiter::Any.matches(byte)) {
                self.unclosed_to = line.start;
                return (first, Quoting::Stray);
            } else if !ends_in_quotes(after) {
                *cursor = ahead;
                return (Span { end: line.end, ..first }, Quoting::Closed);
            }
        }
        self.unclosed_to = self.unclosed_to.max(first.start.midpoint(ahead.offset));
        (first, Quoting::Stray)
    }
}

/// Whether a quote opens a field that the line does not close.
fn ends_in_quotes(mut line: &[u8]) -> bool {
    let mut is_start = true;
    while let Some(quote) = memchr(b'"', line) {
        let opens = if quote == 0 { is_start } else { matches!(line[quote - 1], b',' | b';' | b'\t' | b'|') };
        (line, is_start) = (&line[quote + 1..], false);
        if opens {
            let Some(closing) = closing_quote(line) else { return true };
            line = &line[closing + 1..];
        }
    }
    false
}
