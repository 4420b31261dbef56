//! The rows and fields of delimited text. `csv_core` finds where a row of several lines ends. Fields are slices of the
//! row, which it cannot give, so that a record can be written back as it came.

use super::cells::resembles_puzzle;
use super::normalise::range_in;
use super::window::{BOM, Cursor, Span, Window};
use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr_iter, memrchr};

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

    /// A quick proof that no quoted field runs on beyond a line: its last quote neither opens a field nor is doubled.
    #[inline]
    pub fn closes(self, line: &[u8]) -> bool {
        let is_closing = |before: &u8| *before != b'"' && *before != BOM[2] && !self.matches(*before);
        memrchr(b'"', line).is_none_or(|last| line[..last].last().is_some_and(is_closing))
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
    pub rest: Option<&'a [u8]>,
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
            Delimiter::Byte(delimiter) => find(delimiter, &rest[quoted..]),
            Delimiter::Any => rest[quoted..].iter().position(|&byte| Delimiter::Any.matches(byte)),
        };
        self.rest = end.map(|end| &rest[quoted + end + 1..]);
        Some(end.map_or(rest, |end| &rest[..quoted + end]))
    }
}

/// Most fields are too short to pay for a call.
#[inline(always)]
fn find(wanted: u8, text: &[u8]) -> Option<usize> {
    let (head, tail) = text.split_at(text.len().min(8));
    head.iter()
        .position(|&byte| byte == wanted)
        .or_else(|| Some(8 + (!tail.is_empty()).then(|| memchr(wanted, tail))??))
}

/// The first quote that is not doubled.
fn closing_quote(inside: &[u8]) -> Option<usize> {
    let mut quote = find(b'"', inside)?;
    while inside.get(quote + 1) == Some(&b'"') {
        quote += 2 + find(b'"', &inside[quote + 2..])?;
    }
    Some(quote)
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

/// Where the row that starts with some line ends.
pub enum Extent {
    Row(Span),
    /// A quote opens a field that nothing closes, or that would swallow other rows.
    Stray,
    /// The window ends within a quoted field.
    Unfinished,
}

#[derive(Clone)]
pub struct Joiner {
    delimiter: Delimiter,
    /// How many fields a row has, if that is known.
    width: Option<usize>,
    /// A search for a closing quote has failed, and rows before this offset do not repeat it.
    unclosed_to: usize,
}

impl Joiner {
    pub fn new(delimiter: Delimiter, width: Option<usize>) -> Self {
        Self { delimiter, width, unclosed_to: 0 }
    }

    /// `cursor` stands after the line `first`, and moves to the end of its row.
    pub fn row(&mut self, window: &mut Window, cursor: &mut Cursor, first: Span) -> Extent {
        let is_open = |field: &[u8]| field.strip_prefix(b"\"").is_some_and(|inside| closing_quote(inside).is_none());
        let delimiter = match self.delimiter {
            _ if self.delimiter.closes(window.text(first)) => return Extent::Row(first),
            Delimiter::Byte(byte) if self.delimiter.split(window.text(first)).any(is_open) => byte,
            _ => return Extent::Row(first),
        };
        let (mut reader, mut unused) = (ReaderBuilder::new().delimiter(delimiter).build(), [0; 1024]);
        let mut ends_row = |mut text: &[u8]| {
            std::iter::from_fn(|| {
                let (result, read, _) = (!text.is_empty()).then(|| reader.read_field(text, &mut unused))?;
                text = &text[read..];
                Some(result)
            })
            .any(|result| result == ReadFieldResult::Field { record_end: true })
        };
        let (mut ahead, mut last, own) = (*cursor, first, GridPlace::in_line(window.text(first), delimiter));
        while !(ends_row(window.text(last)) || ends_row(b"\n")) {
            if first.start < self.unclosed_to || ahead.offset - first.start > MAX_QUOTED_BYTES {
                self.unclosed_to = self.unclosed_to.max(first.start.midpoint(ahead.offset));
                return Extent::Stray;
            }
            let Some(line) = window.next_line(&mut ahead) else {
                self.unclosed_to = first.start.midpoint(ahead.offset);
                return if window.is_partial { Extent::Unfinished } else { Extent::Stray };
            };
            if let Some((own, next)) = own.zip(GridPlace::in_line(window.text(line), delimiter))
                && (own.follows_odd_quotes || !next.follows_odd_quotes)
                && 2 * own.length.min(next.length) > own.length.max(next.length)
                && (next.before == own.before || next.after == own.after)
                && next.before + next.after + 1 == self.width.unwrap_or(own.before + own.after + 1).max(2)
            {
                return Extent::Stray;
            }
            last = line;
        }
        *cursor = ahead;
        Extent::Row(Span { end: last.end, ..first })
    }
}

/// A line's first grid, with the numbers of fields before and after it if quotes meant nothing.
#[derive(Clone, Copy)]
struct GridPlace {
    before: usize,
    after: usize,
    length: usize,
    follows_odd_quotes: bool,
}

impl GridPlace {
    fn in_line(line: &[u8], delimiter: u8) -> Option<Self> {
        let is_grid = |text: &[u8]| text.len() >= 16 && !text.trim_ascii().contains(&b' ') && resembles_puzzle(text);
        let (before, grid) = line.split(|&byte| byte == delimiter).enumerate().find(|(_, field)| is_grid(field))?;
        let follows_odd_quotes = memchr_iter(b'"', &line[..range_in(line, grid).start]).count() % 2 == 1;
        let after = memchr_iter(delimiter, line).count() - before;
        Some(Self { before, after, length: grid.len(), follows_odd_quotes })
    }
}
