//! Parsing one chunk, which is the workers' share of reading.

use super::cells::Token;
use super::format::Format;
use super::frames::Frame;
use super::plain::read_grid;
use super::records::{Entry, Origin, Records, Slot};
use super::source::{BOM, Span};
use crate::{Grid, Puzzle, Symbols};
use memchr::memchr2;

/// A run of unparsed records, which any thread can [`parse`](Self::parse).
pub struct Chunk {
    pub(super) origin: Origin,
    pub(super) body: Body,
    pub(super) size: u64,
}

pub(super) enum Body {
    /// Whole lines, with at most one record in each.
    Lines { first: u64 },
    /// Records that the reader had to find one by one.
    Frames(Vec<Frame>),
}

impl Chunk {
    /// Replaces the contents of `records` with this chunk's.
    pub fn parse(self, records: &mut Records) {
        records.entries.clear();
        records.others.clear();
        records.grid_count = 0;
        let (text, format) = (self.origin.text.bytes(), &*self.origin.format);
        let mut parser = Parser { text, format, records, tokens: Vec::new() };
        match self.body {
            Body::Lines { first } => parser.lines(first),
            Body::Frames(frames) => {
                for Frame { span, fault } in frames {
                    match fault {
                        Some(reason) => parser.push(span, Err(reason)),
                        None => parser.record(span),
                    }
                }
            }
        }
        records.origin = Some(self.origin);
    }

    /// The input bytes that it accounts for, in the units of [`Reader::size`](super::Reader::size).
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl std::fmt::Debug for Chunk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Chunk").field("size", &self.size).finish_non_exhaustive()
    }
}

struct Parser<'a> {
    text: &'a [u8],
    format: &'a Format,
    records: &'a mut Records,
    tokens: Vec<Token<'a>>,
}

impl Parser<'_> {
    fn lines(&mut self, first: u64) {
        let (text, mut start, mut line) = (self.text, 0, first);
        let starts_with_grid = self.format.plain_table().is_some_and(|table| table.starts_with_puzzle());
        while start < text.len() {
            if starts_with_grid {
                (start, line) = self.bare_lines(start, line);
            }
            let rest = &text[start..];
            let end = start + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            self.record(Span { start: if rest.starts_with(BOM) { start + BOM.len() } else { start }, end, line });
            start = end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
            line += 1;
        }
    }

    /// Takes lines of 81 cells and nothing else for as long as they last, and says where they end.
    #[inline]
    fn bare_lines(&mut self, mut start: usize, mut line: u64) -> (usize, u64) {
        while let Some((cells, after)) = self.text[start..].split_first_chunk() {
            let line_end = match after {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            if !read_grid(cells, self.next_grid()) {
                break;
            }
            self.keep_grid(Span { start, end: start + cells.len(), line });
            start += cells.len() + line_end;
            line += 1;
        }
        (start, line)
    }

    #[inline]
    fn record(&mut self, span: Span) {
        let text = &self.text[span.start..span.end];
        let cells = self.format.plain_table().and_then(|table| table.plain_cells(text));
        if cells.is_some_and(|cells| read_grid(cells, self.next_grid())) {
            self.keep_grid(span);
        } else if self.format.is_record(text) {
            let puzzle = self.format.decode(text, &mut self.tokens);
            self.push(span, puzzle);
        }
    }

    fn push(&mut self, span: Span, content: Result<Puzzle, String>) {
        let in_digits = content.as_ref().ok().filter(|puzzle| *puzzle.symbols() == Symbols::standard(9));
        if let Some(grid) = in_digits.and_then(Puzzle::as_grid) {
            *self.next_grid() = *grid;
            return self.keep_grid(span);
        }
        self.push_entry(span, Slot::Other(self.records.others.len() as u32));
        self.records.others.push(content);
    }

    /// Room for a grid, which counts only once it is kept.
    #[inline(always)]
    fn next_grid(&mut self) -> &mut Grid {
        let Records { grids, grid_count, .. } = self.records;
        if *grid_count == grids.len() {
            grids.push([0; 81]);
        }
        &mut grids[*grid_count]
    }

    #[inline(always)]
    fn keep_grid(&mut self, span: Span) {
        self.push_entry(span, Slot::Grid(self.records.grid_count as u32));
        self.records.grid_count += 1;
    }

    #[inline(always)]
    fn push_entry(&mut self, span: Span, slot: Slot) {
        // The limits on lines and chunks keep offsets far below 4 GiB.
        self.records.entries.push(Entry { line: span.line, start: span.start as u32, end: span.end as u32, slot });
    }
}
