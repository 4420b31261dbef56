//! OpenSudoku XML: a `game` element for each puzzle, with its cells in the `data` attribute.

use crate::formats::text::error::Refusal;
use crate::formats::text::frames::Step;
use crate::formats::text::source::{Cursor, MAX_LINE_BYTES, Source, Span, range_in};
use quick_xml::events::{Event, attributes::Attributes};
use std::borrow::Cow;

/// Passes one piece of markup. `depth` counts the open elements.
pub fn step(source: &mut Source, cursor: &mut Cursor, depth: &mut usize) -> Result<Step, Refusal> {
    let mut start = cursor.offset;
    // Only markup matters, so the text before it need not be well formed.
    while let Some(byte) = source.byte(start).filter(|&byte| byte != b'<') {
        start += 1;
        if byte != b'\r' && start - cursor.offset > 4096 {
            source.advance(cursor, start);
            return Ok(Step::Skip);
        }
    }
    source.advance(cursor, start);
    if source.byte(start).is_none() {
        return if *depth == 0 { Ok(Step::End) } else { Err(Refusal::at(cursor.line, TRUNCATED)) };
    }
    loop {
        let stop = source.available().min(start + MAX_LINE_BYTES);
        let mut reader = quick_xml::Reader::from_reader(source.bytes(start..stop));
        reader.config_mut().allow_unmatched_ends = true;
        let error = match reader.read_event() {
            Ok(event) => {
                let span = Span { start, end: start + reader.buffer_position() as usize, line: cursor.line };
                match event {
                    Event::Start(_) => *depth += 1,
                    Event::End(_) => *depth = depth.saturating_sub(1),
                    _ => {}
                }
                let is_game =
                    matches!(event, Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == b"game");
                source.advance(cursor, span.end);
                return Ok(if is_game { Step::record(span) } else { Step::Skip });
            }
            Err(error) => error,
        };
        // Unless someone is waiting, double the text so that long markup is not parsed again for every read.
        let wanted = if source.eager { stop + 1 } else { 2 * stop - start };
        if stop - start == MAX_LINE_BYTES || source.fill_to(wanted) == stop {
            return Err(Refusal::at(
                cursor.line,
                format!("the XML is malformed or cut off ({error}); export it again"),
            ));
        }
    }
}

const TRUNCATED: &str = "the XML ends before its closing tags, so puzzles may be missing; export it again";

/// The value of the `data` attribute in a `game` tag.
pub fn game_data(tag: &[u8]) -> Result<&[u8], String> {
    let inside = tag.strip_prefix(b"<").and_then(|tag| tag.strip_suffix(b">")).unwrap_or_default();
    let inside = inside.strip_suffix(b"/").unwrap_or(inside);
    // Other attributes may be in any encoding; replacing byte for byte keeps the positions.
    let ascii: String = inside.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
    let name_length = inside.iter().position(u8::is_ascii_whitespace).unwrap_or(inside.len());
    match Attributes::new(&ascii, name_length)
        .flatten()
        .find(|attribute| attribute.key.as_ref() == b"data")
        .map(|it| it.value)
    {
        Some(Cow::Borrowed(value)) if value.starts_with(b"version") => {
            Err("this is a saved game in OpenSudoku's own notation; export the puzzles instead".into())
        }
        Some(Cow::Borrowed(value)) => Ok(&inside[range_in(ascii.as_bytes(), value)]),
        _ => Err("the game has no data attribute; add it, or remove the game".into()),
    }
}
