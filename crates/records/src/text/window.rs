//! A window on an input's text that looks the same whether the text is mapped or streamed.

use super::faults::binary;
use super::stream::Stream;
use crate::mapping::{MappedBytes, Mapping};
use lanedoku_core::{Error, ErrorKind};
use memchr::{memchr, memchr_iter, memchr2, memrchr2};
use std::{ops::Range, sync::Arc};

pub const MAX_LINE_BYTES: usize = 16 << 20;
/// A chunk ends early once it is this long.
pub const CHUNK_BYTES: usize = 4 << 20;
pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// A position in the text.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub offset: usize,
    pub line: u64,
    /// The last line ended in a CR, and the next byte had not arrived.
    after_cr: bool,
}

impl Cursor {
    pub const fn at(offset: usize, line: u64) -> Self {
        Self { offset, line, after_cr: false }
    }
}

/// A stretch of text without its last line end, and the line on which it starts.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub line: u64,
}

/// Text that has left the window.
pub enum Text {
    Mapped(MappedBytes),
    Owned(Vec<u8>),
}

impl Text {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Text::Mapped(text) => text.bytes(),
            Text::Owned(text) => text,
        }
    }
}

pub enum Store {
    Mapped(Mapping),
    /// A copy of the start of a text.
    Sample(Arc<[u8]>),
    /// `buffer[0]` is the byte at offset `base`.
    Streamed {
        stream: Stream,
        buffer: Vec<u8>,
        base: usize,
    },
}

/// Offsets count from the start of the text, and stay valid until [`Window::take`] passes them.
pub struct Window {
    store: Store,
    window: Range<usize>,
    ended: bool,
    /// Why the text ended early. It is held back until the text before it has been used.
    pub failure: Option<Error>,
    /// Never wait for more input than the current record.
    pub eager: bool,
    /// The text goes on beyond the end of this window.
    pub is_partial: bool,
}

impl Window {
    pub fn new(store: Store, eager: bool) -> Self {
        let (end, ended) = match &store {
            Store::Mapped(mapping) => (mapping.bytes().len(), true),
            Store::Sample(text) => (text.len(), true),
            Store::Streamed { .. } => (0, false),
        };
        Self { store, window: 0..end, ended, failure: None, eager, is_partial: false }
    }

    #[inline(always)]
    pub fn bytes(&self, range: Range<usize>) -> &[u8] {
        match &self.store {
            Store::Mapped(mapping) => &mapping.bytes()[range],
            Store::Sample(text) => &text[range],
            Store::Streamed { buffer, base, .. } => &buffer[range.start - base..range.end - base],
        }
    }

    #[inline]
    pub fn text(&self, span: Span) -> &[u8] {
        self.bytes(span.start..span.end)
    }

    /// Reads until the text reaches `offset` or ends, and returns whichever comes first.
    #[inline]
    pub fn fill_to(&mut self, offset: usize) -> usize {
        while self.window.end < offset && self.fill() {}
        self.window.end.min(offset)
    }

    /// How far the text can be seen without waiting.
    pub fn available(&self) -> usize {
        self.window.end
    }

    /// Whether the text is known to end here.
    pub fn ends_at(&self, offset: usize) -> bool {
        self.ended && offset == self.window.end
    }

    /// Reads once, and says whether that brought more text.
    pub fn fill(&mut self) -> bool {
        let (false, Store::Streamed { stream, buffer, base }) = (self.ended, &mut self.store) else { return false };
        if self.window.end - *base == buffer.len() {
            buffer.copy_within(self.window.start - *base.., 0);
            *base = self.window.start;
            // Short texts stay cheap, and long ones are seldom moved.
            let wanted = (2 * self.window.len()).max((4 * buffer.len()).clamp(4 << 10, 1 << 20));
            buffer.resize(wanted.max(buffer.len()), 0);
        }
        let count = stream.read(&mut buffer[self.window.end - *base..]).unwrap_or_else(|error| {
            self.failure = Some(error.into());
            0
        });
        self.window.end += count;
        self.ended = count == 0;
        !self.ended
    }

    /// Hands out `range`, and forgets everything before its end.
    pub fn take(&mut self, range: Range<usize>) -> Text {
        self.window.start = range.end;
        match &mut self.store {
            Store::Mapped(mapping) => Text::Mapped(mapping.take(range)),
            Store::Sample(_) | Store::Streamed { .. } => Text::Owned(self.bytes(range).to_vec()),
        }
    }

    pub fn forget_before(&mut self, offset: usize) {
        self.take(offset..offset);
    }

    /// The line at `cursor`, without any byte-order mark. LF, CRLF and a lone CR each end a line.
    #[inline]
    pub fn next_line(&mut self, cursor: &mut Cursor) -> Option<Span> {
        self.pass_late_line_feed(cursor);
        let (start, line) = (cursor.offset, cursor.line);
        if let Some(length) = short_line(self.bytes(start..self.window.end)) {
            *cursor = Cursor::at(start + length + 1, line + 1);
            return Some(Span { start, end: start + length, line });
        }
        let end = self.line_end(start, line)?;
        cursor.line += 1;
        cursor.offset = self.window.end.min(end + 1);
        if self.bytes(end..cursor.offset) == b"\r" {
            cursor.after_cr = self.eager && cursor.offset == self.window.end;
            cursor.offset += usize::from(!cursor.after_cr && self.byte(cursor.offset) == Some(b'\n'));
        }
        let mark = if self.bytes(start..end).starts_with(BOM) { BOM.len() } else { 0 };
        Some(Span { start: start + mark, end, line })
    }

    #[inline]
    pub fn pass_late_line_feed(&mut self, cursor: &mut Cursor) {
        if std::mem::take(&mut cursor.after_cr) && self.byte(cursor.offset) == Some(b'\n') {
            cursor.offset += 1;
        }
    }

    /// Where the text from `start` on has had `lines` lines that count, or else `limit`, or else its end. Also says
    /// whether it was the end. No line is too long for this.
    pub fn reach(
        &mut self,
        start: usize,
        mut lines: usize,
        limit: usize,
        counts: impl Fn(&[u8]) -> bool,
    ) -> (usize, bool) {
        let (mut line_start, mut searched) = (start, start);
        loop {
            let stop = self.window.end.min(limit);
            if let Some(end) = memchr2(b'\n', b'\r', self.bytes(searched..stop)).map(|at| searched + at) {
                lines -= usize::from(counts(self.bytes(line_start..end)));
                (line_start, searched) = (end + 1, end + 1);
                if lines == 0 {
                    let is_crlf = !self.eager && self.byte(end) == Some(b'\r') && self.byte(searched) == Some(b'\n');
                    return (searched + usize::from(is_crlf), false);
                }
            } else if stop == limit || !self.fill() {
                return (stop, stop < limit);
            } else {
                searched = stop;
            }
        }
    }

    /// The line end to write after a line like this one.
    pub fn line_end_of(&mut self, line: Span) -> &'static [u8] {
        if self.byte(line.end) == Some(b'\r') { b"\r\n" } else { b"\n" }
    }

    pub fn byte(&mut self, offset: usize) -> Option<u8> {
        (self.fill_to(offset + 1) > offset).then(|| self.bytes(offset..offset + 1)[0])
    }

    #[inline]
    fn line_end(&mut self, start: usize, line: u64) -> Option<usize> {
        let mut searched = start;
        loop {
            let stop = self.window.end.min(start + MAX_LINE_BYTES + 1);
            if let Some(at) = memchr2(b'\n', b'\r', self.bytes(searched..stop)) {
                return Some(searched + at);
            }
            if stop - start > MAX_LINE_BYTES {
                let too_long = "the line is longer than the limit of 16 MiB; put one puzzle on each line";
                let has_nul = memchr(0, self.bytes(start..stop)).is_some();
                self.failure =
                    Some(if has_nul { binary() } else { Error::new(ErrorKind::Limit, too_long) }.at_line(line));
                (self.window.end, self.ended) = (start, true);
                return None;
            }
            searched = stop;
            if !self.fill() {
                // A line that a failure cut short could pass for something else.
                return (stop > start && self.failure.is_none()).then_some(stop);
            }
        }
    }

    /// Where the first line from `mark` on starts, or else the text ends. A line that cannot be read whole is left out,
    /// and then this is where that one starts, at `start` or later.
    pub fn line_start_from(&mut self, start: usize, mark: usize) -> usize {
        let reached = self.fill_to(mark);
        let before = self.bytes(start..reached.saturating_sub(1).max(start));
        let last = memrchr2(b'\n', b'\r', before).map_or(start, |end| start + end + 1);
        match self.reach(last, 1, last + MAX_LINE_BYTES, |_| true) {
            (end, _) if end == last + MAX_LINE_BYTES => last,
            (_, true) if self.failure.is_some() => last,
            (end, _) => end,
        }
    }

    /// All of a mapped file, for other threads to look at.
    pub fn whole_mapping(&self) -> Option<MappedBytes> {
        if let Store::Mapped(mapping) = &self.store { Some(mapping.whole()) } else { None }
    }

    /// Moves `cursor` to `offset`, which must not be inside a CRLF.
    pub fn advance(&self, cursor: &mut Cursor, offset: usize) {
        let passed = self.bytes(cursor.offset..offset);
        let is_counted = cursor.after_cr && passed.starts_with(b"\n");
        *cursor = Cursor::at(offset, cursor.line + count_line_ends(passed) - u64::from(is_counted));
    }
}

/// The length of a line that a line feed ends within 32 bytes. For the rows of grids, this is quicker than a call.
#[inline(always)]
fn short_line(text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let head = text.first_chunk::<32>().filter(|head| head[0] != BOM[0])?;
    let is_control = |(word, index): (&[u8; 8], usize)| {
        // The lowest bit that is set marks the first byte up to a carriage return in value.
        let word = u64::from_le_bytes(*word);
        let marks = word.wrapping_sub(ONES * (u64::from(b'\r') + 1)) & !word & (ONES * 0x80);
        (marks != 0).then(|| 8 * index + marks.trailing_zeros() as usize / 8)
    };
    head.as_chunks().0.iter().zip(0..).find_map(is_control).filter(|&end| head[end] == b'\n')
}

pub fn count_line_ends(text: &[u8]) -> u64 {
    let mut count = memchr_iter(b'\n', text).count();
    if memchr(b'\r', text).is_some() {
        // Byte sums vectorise well, and 240 pairs cannot overflow one.
        for (bytes, next) in text.chunks(240).zip(text[1..].chunks(240)) {
            let lone = bytes.iter().zip(next).map(|(&byte, &next)| u8::from(byte == b'\r') & u8::from(next != b'\n'));
            count += usize::from(lone.fold(0, u8::wrapping_add));
        }
        count += usize::from(text.ends_with(b"\r"));
    }
    count as u64
}
