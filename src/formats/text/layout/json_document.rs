//! JSON documents of any length: values that fit a window are parsed whole, and larger ones are stepped into.

use super::json::{self, MAX_DEPTH, NO_PUZZLE_IN_VALUE, Place, TOO_DEEP};
use crate::formats::text::cells;
use crate::formats::text::decoder::Decoder;
use crate::formats::text::error::Refusal;
use crate::formats::text::frames::{Frame, Step};
use crate::formats::text::source::{BOM, Cursor, MAX_LINE_BYTES, Source, Span, range_in};
use serde::de::IgnoredAny;
use std::collections::VecDeque;

const WINDOW: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct JsonDocument {
    /// The containers that were too large to parse whole, outermost first.
    open: Vec<Container>,
    found: VecDeque<Frame>,
    has_records: bool,
}

#[derive(Clone)]
struct Container {
    closer: u8,
    place: Place,
    /// Whether a child came last, so that a comma or the closer is due.
    after_child: bool,
    is_list: bool,
}

/// The end of the value at `cursor`, or `None` if it is longer than `most` bytes.
pub fn value_end(source: &mut Source, cursor: Cursor, most: usize) -> Result<Option<usize>, Refusal> {
    let start = cursor.offset;
    loop {
        let stop = if source.eager { source.available().min(start + most) } else { source.fill_to(start + most) };
        let text = source.bytes(start..stop);
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        let (result, length) = (values.next(), values.byte_offset());
        let error = match result {
            Some(Err(error)) if !error.is_eof() => error,
            // A number may go on in the next read.
            Some(Ok(_)) if length < text.len() || matches!(text[0], b'[' | b'{' | b'"') => {
                return Ok(Some(start + length));
            }
            _ if text.len() == most => return Ok(None),
            _ if source.fill_to(stop + 1) > stop => continue,
            Some(Err(error)) => error,
            _ => return Ok(Some(stop)),
        };
        return Err(Refusal::at(cursor.line + error.line().max(1) as u64 - 1, json::malformed(&error)));
    }
}

/// Passes some white space, and returns the byte that it stopped at.
pub fn skip_space(source: &mut Source, cursor: &mut Cursor) -> Option<u8> {
    let mut at = cursor.offset;
    let next = loop {
        match source.byte(at) {
            Some(byte)
                if byte.is_ascii_whitespace()
                    && (at - cursor.offset < WINDOW || byte == b'\n' && source.bytes(at - 1..at) == b"\r") =>
            {
                at += 1
            }
            Some(0xef) if source.fill_to(at + 3) == at + 3 && source.bytes(at..at + 3) == BOM => at += BOM.len(),
            next => break next,
        }
    };
    source.advance(cursor, at);
    next
}

/// Like [`skip_space`], for the outside of a document, where comment lines may stand too.
pub fn skip_comments(source: &mut Source, cursor: &mut Cursor) -> Option<u8> {
    let limit = cursor.offset + WINDOW;
    loop {
        let next = skip_space(source, cursor)?;
        let mut after = *cursor;
        let line = (cursor.offset < limit && b"#/`".contains(&next)).then(|| source.next_line(&mut after)).flatten();
        match line.filter(|&line| cells::is_comment(source.text(line))) {
            Some(line) => source.advance(cursor, line.end),
            None => return Some(next),
        }
    }
}

/// The extent of the first value, if it is no larger than the window.
pub fn first_value(source: &mut Source, cursor: Cursor) -> Result<Option<Span>, Refusal> {
    Ok(value_end(source, cursor, WINDOW)?.map(|end| Span { start: cursor.offset, end, line: cursor.line }))
}

impl JsonDocument {
    /// Where the next record starts, if it has been found already.
    pub fn next_start(&self) -> Option<usize> {
        self.found.front().map(|frame| frame.span.start)
    }

    pub fn step(&mut self, source: &mut Source, cursor: &mut Cursor, decoder: &Decoder) -> Result<Step, Refusal> {
        if let Some(frame) = self.found.pop_front() {
            return Ok(Step::Record(frame));
        }
        let next = if self.open.is_empty() { skip_comments(source, cursor) } else { skip_space(source, cursor) };
        let refuse = |reason: &str| Err(Refusal::at(cursor.line, reason));
        let place = match (next, self.open.last_mut()) {
            (None, None) => return Ok(Step::End),
            (None, Some(_)) => return refuse("the JSON is cut off, so puzzles may be missing; export it again"),
            (Some(byte), _) if byte.is_ascii_whitespace() => return Ok(Step::Skip),
            (Some(_), None) => Place::top(decoder),
            (Some(byte), Some(container)) if byte == container.closer || container.after_child => {
                container.after_child = false;
                if byte == container.closer {
                    self.open.pop();
                } else if byte != b',' {
                    return refuse("the JSON is malformed (expected `,`); correct it, or export it again");
                }
                cursor.offset += 1;
                return Ok(Step::Skip);
            }
            (Some(_), Some(container)) => {
                container.after_child = true;
                let key = (container.closer == b'}').then(|| read_key(source, cursor)).transpose()?;
                container.place.inside(key.as_deref(), decoder)
            }
        };
        self.read_value(source, cursor, place, decoder).map(|()| Step::Skip)
    }

    fn read_value(
        &mut self,
        source: &mut Source,
        cursor: &mut Cursor,
        place: Place,
        decoder: &Decoder,
    ) -> Result<(), Refusal> {
        let closer = match source.byte(cursor.offset) {
            Some(b'[') => Some(b']'),
            Some(b'{') => Some(b'}'),
            _ => None,
        };
        let Some(end) = value_end(source, *cursor, if closer.is_some() { WINDOW } else { MAX_LINE_BYTES })? else {
            let closer = closer.ok_or(Refusal::at(cursor.line, "a JSON string is longer than the limit of 16 MiB"))?;
            if place.depth >= MAX_DEPTH {
                return Err(Refusal::at(cursor.line, TOO_DEEP));
            }
            self.open.push(Container { closer, place, after_child: false, is_list: false });
            cursor.offset += 1;
            return Ok(());
        };
        let (start, mut found) = (cursor.offset, Vec::new());
        let value = source.bytes(start..end);
        json::find(value, place, decoder, &mut found).map_err(|reason| Refusal::at(cursor.line, reason))?;
        let is_list = self.open.last_mut().map_or(&mut self.has_records, |container| &mut container.is_list);
        *is_list |= found.len() == 1 && (place.listed || place.depth == 0);
        if found.is_empty() && *is_list && !value.is_empty() {
            found.push(json::Found { value, contents: Err(NO_PUZZLE_IN_VALUE.into()) });
        }
        for record in found {
            let range = range_in(value, record.value);
            source.advance(cursor, start + range.start);
            let span = Span { start: cursor.offset, end: start + range.end, line: cursor.line };
            self.found.push_back(Frame { span, fault: record.contents.err() });
        }
        source.advance(cursor, end);
        Ok(())
    }
}

/// Passes `"key":`, and returns the key.
fn read_key(source: &mut Source, cursor: &mut Cursor) -> Result<String, Refusal> {
    let malformed =
        Refusal::at(cursor.line, "the JSON is malformed (expected a key and `:`); correct it, or export it again");
    let end = value_end(source, *cursor, WINDOW)?.ok_or(malformed.clone())?;
    let key = serde_json::from_str(&String::from_utf8_lossy(source.bytes(cursor.offset..end))).ok();
    source.advance(cursor, end);
    let key = key.filter(|_| skip_space(source, cursor) == Some(b':')).ok_or(malformed)?;
    cursor.offset += 1;
    skip_space(source, cursor);
    Ok(key)
}
