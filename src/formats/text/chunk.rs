//! Parsing one chunk, which is the workers' share of reading.

use super::cells::Token;
use super::format::Format;
use super::frames::Frame;
use super::origin::TextOrigin;
use super::plain::read_grid;
use super::source::{BOM, Span};
use crate::batches::{Batch, Place};
use crate::values::{Error, Grid, Puzzle};
use memchr::memchr2;

pub(super) enum Body {
    /// Whole lines, with at most one record in each.
    Lines { first: u64 },
    /// Records that the reader had to find one by one.
    Frames(Vec<Frame>),
}

pub(super) fn parse(origin: TextOrigin, body: Body, records: &mut Batch) {
    let mut parser = Parser { text: origin.text.bytes(), format: &origin.format, records, tokens: Vec::new() };
    match body {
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
    records.set_origin(std::sync::Arc::new(origin));
}

struct Parser<'a> {
    text: &'a [u8],
    format: &'a Format,
    records: &'a mut Batch,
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
        self.records.push_at(span.line, place(span), content.map_err(Error::bad_input));
    }

    #[inline(always)]
    fn next_grid(&mut self) -> &mut Grid {
        self.records.next_grid()
    }

    #[inline(always)]
    fn keep_grid(&mut self, span: Span) {
        self.records.keep_grid(span.line, place(span));
    }
}

/// The limits on lines and chunks keep offsets far below 4 GiB.
#[inline(always)]
fn place(span: Span) -> Place {
    Place { start: span.start as u32, end: span.end as u32 }
}
