//! Parsing one chunk, which is the workers' share of reading.

use super::cut::{Content, Cut, Frame};
use super::decoder::Decoder;
use super::layout::Layout;
use super::normalise::Token;
use super::origin::TextOrigin;
use super::plain::read_grid;
use super::window::{BOM, Span};
use crate::batches::{Batch, Place};
use memchr::memchr2;

/// Fills `records` with what the framer found, and then with the text's lines if they are left to the workers.
pub fn parse(origin: TextOrigin, cut: Cut, first_line: Option<u64>, records: &mut Batch) {
    let (layout, decoder) = (&*origin.format.layout, &origin.format.decoder);
    let (text, is_plain) = (origin.text.bytes(), decoder.is_plain());
    cut.skipped.into_iter().for_each(|skipped| records.skip(skipped.lines, skipped.reason));
    let mut parser = Parser { text, layout, decoder, is_plain, records, tokens: Vec::new() };
    for Frame { span, content } in cut.frames {
        match content {
            Content::Fault(error) | Content::Omen(error) => parser.records.push_at(span.line, place(span), Err(error)),
            Content::Grid(index) if is_plain => {
                *parser.records.next_grid() = cut.grids[index];
                parser.records.keep_grid(span.line, place(span));
            }
            _ if parser.is_plain_record(span) => {}
            _ => parser.record(span),
        }
    }
    if let Some(first) = first_line {
        parser.lines(first);
    }
    records.set_origin(std::sync::Arc::new(origin));
}

struct Parser<'a> {
    text: &'a [u8],
    layout: &'a dyn Layout,
    decoder: &'a Decoder,
    is_plain: bool,
    records: &'a mut Batch,
    tokens: Vec<Token<'a>>,
}

impl Parser<'_> {
    fn lines(&mut self, first: u64) {
        let (text, mut start, mut line, mut length) = (self.text, 0, first, 0);
        let bare_blank = self.layout.bare_blank().filter(|_| self.is_plain);
        let compact = self.layout.bare_blank().filter(|_| !self.is_plain).and_then(|_| self.decoder.compact());
        loop {
            if let Some(blank) = bare_blank {
                (start, line) = self.bare_lines(start, line, blank);
            }
            let Some(rest) = text.get(start..).filter(|rest| !rest.is_empty()) else { break };
            length = line_length(rest, length);
            let end = start + length;
            let span = Span { start: if rest.starts_with(BOM) { start + BOM.len() } else { start }, end, line };
            if let Some(puzzle) = compact.as_ref().and_then(|compact| compact.read(&text[span.start..end])) {
                self.records.push_at(line, place(span), Ok(puzzle));
            } else if !self.is_plain_record(span) {
                self.line(span);
            }
            start = end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
            line += 1;
        }
    }

    /// Takes lines of 81 cells and nothing else for as long as they last, and says where they end.
    #[inline]
    fn bare_lines(&mut self, mut start: usize, mut line: u64, blank: u8) -> (usize, u64) {
        while let Some((cells, after)) = self.text.get(start..).and_then(<[u8]>::split_first_chunk) {
            let line_end = match after {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            if !read_grid(cells, blank, self.records.next_grid()) {
                break;
            }
            self.records.keep_grid(line, place(Span { start, end: start + cells.len(), line }));
            start += cells.len() + line_end;
            line += 1;
        }
        (start, line)
    }

    /// Takes the record if it is an ordinary grid.
    #[inline(always)]
    fn is_plain_record(&mut self, span: Span) -> bool {
        let is_read =
            self.is_plain && self.layout.read_plain(&self.text[span.start..span.end], self.records.next_grid());
        if is_read {
            self.records.keep_grid(span.line, place(span));
        }
        is_read
    }

    fn line(&mut self, span: Span) {
        match self.layout.skips(&self.text[span.start..span.end], self.decoder) {
            Some(reason) => self.records.skip(span.line..span.line + 1, reason),
            None => self.record(span),
        }
    }

    fn record(&mut self, span: Span) {
        let parts = self.layout.locate(&self.text[span.start..span.end], self.decoder, &mut self.tokens);
        let puzzle = parts.and_then(|parts| parts.puzzle(&self.tokens, self.decoder));
        self.records.push_at(span.line, place(span), puzzle);
    }
}

/// Most lines are as long as the `last`, and that is quicker to confirm than an end is to find.
#[inline(always)]
fn line_length(text: &[u8], last: usize) -> usize {
    let is_whole = |line: &[u8]| {
        let Some(&tail) = line.last_chunk::<16>() else { return false };
        let lower = |least: [u8; 16], next: &[u8; 16]| std::array::from_fn(|at| least[at].min(next[at]));
        line.as_chunks().0.iter().fold(tail, lower).iter().fold(true, |all, &least| all & (least > b'\r'))
    };
    match text.get(last) {
        Some(b'\n' | b'\r') if is_whole(&text[..last]) => last,
        _ => memchr2(b'\n', b'\r', text).unwrap_or(text.len()),
    }
}

/// The limits on lines and chunks keep offsets far below 4 GiB.
#[inline(always)]
fn place(span: Span) -> Place {
    Place { start: span.start as u32, end: span.end as u32 }
}
