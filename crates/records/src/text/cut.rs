//! The account of a stretch of text, in which each line is part of a record or is skipped for a reason.

use super::window::{Span, Window};
use crate::batches::Skipped;
use lanedoku_core::{Error, Grid};
use std::ops::Range;

/// One record's text, and what the framer already knows of it.
#[derive(Clone, Debug)]
pub struct Frame {
    pub span: Span,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Unread,
    /// An ordinary 9x9, by its place in [`Cut::grids`].
    Grid(usize),
    /// A record that was scattered through the input. Its span is in [`Cut::gathered`].
    Gathered,
    Fault(Error),
    /// A fault that stops the run if it is among the first records, since it casts doubt on the others.
    Omen(Error),
}

#[derive(Default)]
pub struct Cut {
    pub frames: Vec<Frame>,
    pub grids: Vec<Grid>,
    pub gathered: Vec<u8>,
    pub skipped: Vec<Skipped>,
    /// The first line that is not yet accounted for.
    pub next_line: u64,
    /// Whether a partial window ended within a record.
    pub ran_out: bool,
}

impl Cut {
    pub fn at(next_line: u64) -> Self {
        Self { next_line, ..Self::default() }
    }

    #[inline]
    pub fn record(&mut self, span: Span, last_line: u64, content: Content) {
        self.frames.push(Frame { span, content });
        self.next_line = last_line + 1;
    }

    pub fn record_gathered(&mut self, text: &[u8], line: u64, last_line: u64) {
        let start = self.gathered.len();
        self.gathered.extend_from_slice(text);
        self.record(Span { start, end: self.gathered.len(), line }, last_line, Content::Gathered);
    }

    /// Skips whichever lines up to `last_line` are not yet accounted for.
    #[inline]
    pub fn skip(&mut self, last_line: u64, reason: &'static str) {
        let lines: Range<u64> = self.next_line..last_line + 1;
        match self.skipped.last_mut() {
            _ if lines.is_empty() => return,
            Some(last) if last.lines.end == lines.start && last.reason == reason => last.lines.end = lines.end,
            _ => self.skipped.push(Skipped { lines, reason }),
        }
        self.next_line = last_line + 1;
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty() && self.skipped.is_empty()
    }

    pub fn text<'a>(&'a self, frame: &Frame, window: &'a Window) -> &'a [u8] {
        match frame.content {
            Content::Gathered => &self.gathered[frame.span.start..frame.span.end],
            _ => window.text(frame.span),
        }
    }
}
