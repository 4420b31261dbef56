//! OpenSudoku XML: a `game` element for each puzzle, with its cells in the `data` attribute.

use crate::text::cells::has_run_of_cells;
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::fault;
use crate::text::layout::{Framer, Layout, Parts};
use crate::text::normalise::{Token, Value, field_token, range_in};
use crate::text::sample::Sample;
use crate::text::window::{Cursor, MAX_LINE_BYTES, Span, Window};
use lanedoku_core::Error;
use memchr::memmem;
use quick_xml::events::{Event, attributes::Attributes};
use std::{borrow::Cow, sync::Arc};

const MARKUP: &str = "markup around the games";

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let (text, start) = sample.opening();
    let head = text[..text.len().min(4096)].to_ascii_lowercase();
    let is_html = [&b"html"[..], b"<table"].iter().any(|sign| memmem::find(&head, sign).is_some())
        && memmem::find(text, b"<game").is_none();
    let is_xml = matches!(text, [b'<', b'?' | b'!' | b'o', ..]) || sample.is_stated();
    Vec::from_iter((is_xml && !is_html).then(|| Evidence::of_trial(Xml, sample, start, Strength::Parses)))
}

struct Xml;

impl Layout for Xml {
    fn describe(&self) -> String {
        "OpenSudoku XML".into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Elements { depth: 0 })
    }

    fn locate<'a>(&self, tag: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        if memmem::rfind(tag, b"<game") > Some(0) {
            return Err(fault("the game's tag runs on into the next game; close it"));
        }
        let data = game_data(tag).ok_or_else(|| fault("the game has no data attribute; add it, or remove the game"))?;
        match data.strip_prefix(b"version:") {
            Some(saved) => saved_givens(saved, tokens)
                .ok_or_else(|| fault("the saved game does not have 81 whole cells; export it again"))?,
            None => _ = decoder.cells(data, tokens)?,
        }
        Ok(Parts::bare(data))
    }

    fn write(&self, tag: &[u8], _: &[u8], out: &mut Vec<u8>) -> bool {
        game_data(tag).filter(|data| !data.starts_with(b"version:")).map(|data| out.extend_from_slice(data)).is_some()
    }
}

/// The value of the `data` attribute in a `game` tag.
fn game_data(tag: &[u8]) -> Option<&[u8]> {
    let inside = tag.strip_prefix(b"<")?.strip_suffix(b">")?;
    let inside = inside.strip_suffix(b"/").unwrap_or(inside);
    // Other attributes may be in any encoding; replacing byte for byte keeps the positions.
    let ascii: String = inside.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
    let name_length = ascii.find(char::is_whitespace).unwrap_or(ascii.len());
    let data = Attributes::new(&ascii, name_length).flatten().find(|attribute| attribute.key.as_ref() == b"data")?;
    if let Cow::Borrowed(value) = data.value { Some(&inside[range_in(ascii.as_bytes(), value)]) } else { None }
}

/// After the version, each cell has its value, one or two fields of notes, and whether it is editable. Givens are not.
fn saved_givens<'a>(saved: &'a [u8], tokens: &mut Vec<Token<'a>>) -> Option<()> {
    let mut fields =
        Vec::from_iter(saved.trim_ascii_end().strip_suffix(b"|").unwrap_or(saved).split(|&byte| byte == b'|'));
    fields[0] = fields[0].rsplit(|byte| !byte.is_ascii_digit()).next()?;
    let width = [3, 4].into_iter().find(|width| fields.len() == 81 * width)?;
    tokens.clear();
    fields.chunks(width).try_for_each(|cell| {
        let token = field_token(cell[0]).filter(|token| !token.text.is_empty())?;
        let value = match cell[width - 1] {
            b"0" => token.value,
            b"1" => Value::Blank,
            _ => return None,
        };
        tokens.push(Token { value, ..token });
        Some(())
    })
}

#[derive(Clone)]
struct Elements {
    /// How many are open.
    depth: usize,
}

impl Elements {
    /// The end of the markup at `start`, and whether it is a game.
    fn markup(&mut self, window: &mut Window, start: usize) -> Result<(usize, bool), quick_xml::Error> {
        loop {
            let stop = window.available().min(start + MAX_LINE_BYTES);
            // Markup ends at some `>`. The parser gets a copy, since it may take its input for a `str`.
            let mut ends = memchr::memchr_iter(b'>', window.bytes(start..stop))
                .enumerate()
                .filter(|(tries, _)| (tries + 1).is_power_of_two());
            let mut read = |end: usize| {
                self.parse(window.bytes(start..end).to_vec()).map(|(length, is_game)| (start + length, is_game))
            };
            let error = match ends.find_map(|(_, end)| read(start + end + 1).ok()).map_or_else(|| read(stop), Ok) {
                Ok(found) => return Ok(found),
                Err(error) => error,
            };
            // Unless someone is waiting, double the text so that long markup is not parsed again for every read.
            let wanted = if window.eager { stop + 1 } else { 2 * stop - start };
            if stop - start == MAX_LINE_BYTES || window.fill_to(wanted) == stop {
                return Err(error);
            }
        }
    }

    fn parse(&mut self, text: Vec<u8>) -> Result<(usize, bool), quick_xml::Error> {
        let mut reader = quick_xml::Reader::from_reader(&text[..]);
        reader.config_mut().allow_unmatched_ends = true;
        let event = reader.read_event()?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let is_game = matches!(event, Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == b"game");
        Ok((reader.buffer_position() as usize, is_game))
    }
}

impl Framer for Elements {
    fn step(&mut self, window: &mut Window, cursor: &mut Cursor, _: &Decoder, cut: &mut Cut) -> Result<bool, Error> {
        let (from, mut start) = (*cursor, cursor.offset);
        // Only markup matters, so the text before it need not be well formed.
        while let Some(byte) = window.byte(start).filter(|&byte| byte != b'<') {
            start += 1;
            if byte != b'\r' && start - from.offset > 4096 {
                window.advance(cursor, start);
                return Ok(true);
            }
        }
        window.advance(cursor, start);
        let line = cursor.line;
        let (end, is_game) = match window.byte(start).map(|_| self.markup(window, start)) {
            Some(Ok(found)) => found,
            _ if window.is_partial => {
                cut.ran_out = true;
                return Ok(false);
            }
            Some(Err(error)) => {
                return Err(fault(format!("the XML is malformed or cut off ({error}); export it again")).at_line(line));
            }
            None if self.depth > 0 => {
                return Err(fault("the XML ends before its closing tags, so puzzles may be missing; export it again")
                    .at_line(line));
            }
            None => {
                cut.skip(line - u64::from(line > from.line), MARKUP);
                return Ok(false);
            }
        };
        window.advance(cursor, end);
        let unread = window
            .bytes(from.offset..if is_game || window.bytes(start..end).starts_with(b"<!--") { start } else { end });
        cut.warn(line, has_run_of_cells(unread, 81).then(|| fault("a puzzle outside a game element is not read")));
        if is_game {
            cut.skip(line - 1, MARKUP);
            cut.record(Span { start, end, line }, cursor.line, Content::Unread);
        }
        Ok(true)
    }
}
