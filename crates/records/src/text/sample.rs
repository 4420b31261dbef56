//! The start of an input, which every layout reads to give its evidence.

use super::decoder::Decoder;
use super::lines;
use super::window::{BOM, CHUNK_BYTES, Cursor, Span, Store, Window};
use std::sync::Arc;

/// A sample of few lines stops at this length too.
const BYTES_PER_LINE: usize = 1 << 10;

/// Its offsets count from its own start, and its lines from the input's.
pub struct Sample<'a> {
    pub decoder: &'a Decoder,
    pub text: Arc<[u8]>,
    pub start: Cursor,
    /// The lines that are neither empty nor comments.
    pub content: Vec<Span>,
    /// Whether it reaches the end of the input.
    pub is_whole: bool,
    /// Whether unreadable records have been handed out already. No title can follow them.
    pub is_resumed: bool,
    eager: bool,
}

impl<'a> Sample<'a> {
    /// Up to `wanted` lines of content from `cursor` on.
    pub fn take(window: &mut Window, cursor: Cursor, wanted: usize, decoder: &'a Decoder) -> Self {
        let (options, eager) = (&decoder.options, window.eager);
        let is_content = |line: &[u8]| {
            let line = line.strip_prefix(BOM).unwrap_or(line);
            lines::filler(line, options).is_none() || may_be_header(line)
        };
        // A writer that waits may have ended its grid with a row of empty cells.
        let counts = |line: &[u8]| is_content(line) || eager && lines::sheet_width(line).is_some();
        let most = if eager { CHUNK_BYTES } else { CHUNK_BYTES.min(wanted * BYTES_PER_LINE) };
        let (end, is_whole) = window.reach(cursor.offset, wanted, cursor.offset + most, counts);
        let (text, start) = (window.bytes(cursor.offset..end).into(), Cursor::at(0, cursor.line));
        let mut sample = Self { decoder, text, start, content: Vec::new(), is_whole, is_resumed: false, eager };
        sample.content = sample.lines().filter(|&span| is_content(sample.bytes(span))).collect();
        sample
    }

    pub fn window(&self) -> Window {
        let mut window = Window::new(Store::Sample(Arc::clone(&self.text)), self.eager);
        window.is_partial = !self.is_whole;
        window
    }

    pub fn lines(&self) -> impl Iterator<Item = Span> + use<> {
        let (mut window, mut cursor) = (self.window(), self.start);
        std::iter::from_fn(move || window.next_line(&mut cursor))
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.text[span.start..span.end]
    }

    /// The text of each line of content.
    pub fn texts(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.content.iter().map(|&span| self.bytes(span))
    }

    /// The text from its first content on, and where that is.
    pub fn opening(&self) -> (&[u8], Cursor) {
        let first = self.content.first().map_or(self.start, |span| Cursor::at(span.start, span.line));
        (self.text[first.offset..].trim_ascii_start(), first)
    }

    /// Whether an option names the layout, so that only layouts of that name are asked.
    pub fn is_stated(&self) -> bool {
        self.decoder.options.layout.is_some()
    }
}

/// A table's first column may be named `#`.
fn may_be_header(line: &[u8]) -> bool {
    let [b'#', mark @ (b',' | b';' | b'\t'), rest @ ..] = line else { return false };
    rest.contains(mark) && !lines::is_empty_row(rest)
}
