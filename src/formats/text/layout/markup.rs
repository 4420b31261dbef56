//! Telling JSON, JSON Lines and XML from each other, and from grids that only use brackets.

use super::json::{self, Place};
use super::json_document::{first_value, skip_space};
use crate::formats::options::Layout;
use crate::formats::text::decoder::Decoder;
use crate::formats::text::format::Syntax;
use crate::formats::text::source::{Cursor, Source, Span};

/// The syntax of the text that starts with the byte `first`, unless it is plain text.
pub fn recognise(source: &mut Source, start: Cursor, first: u8, decoder: &Decoder) -> Option<Syntax> {
    match (decoder.options.layout, first) {
        (Some(Layout::Json), _) => Some(Syntax::Json),
        (Some(Layout::JsonLines), _) => Some(Syntax::JsonLines),
        (Some(Layout::Xml), _) => Some(Syntax::Xml),
        (None, b'<') => matches!(source.byte(start.offset + 1)?, b'?' | b'!' | b'o').then_some(Syntax::Xml),
        (None, b'[' | b'{') => match first_value(source, start) {
            Ok(None) => Some(Syntax::Json),
            Ok(Some(value)) if first == b'[' && json::is_row(source.text(value), decoder) => None,
            Ok(Some(value)) if is_line_of_one_record(source, start, value, decoder) => Some(Syntax::JsonLines),
            Ok(Some(_)) => Some(Syntax::Json),
            Err(refusal) => malformed(source, start, first, refusal.reason.contains(json::CUT_OFF), decoder),
        },
        _ => None,
    }
}

fn is_line_of_one_record(source: &mut Source, mut start: Cursor, value: Span, decoder: &Decoder) -> bool {
    let (text, mut found) = (source.text(value), Vec::new());
    json::find(text, Place::top(decoder), decoder, &mut found).is_ok()
        && found.len() == 1
        && json::locate(text, decoder).is_ok()
        && source
            .next_line(&mut start)
            .is_some_and(|line| line.end >= value.end && source.bytes(value.end..line.end).trim_ascii().is_empty())
}

/// Text whose first value is not JSON may be broken JSON, JSON Lines with a broken first line, or source code.
fn malformed(source: &mut Source, start: Cursor, first: u8, is_cut_off: bool, decoder: &Decoder) -> Option<Syntax> {
    let (mut inside, mut ahead) = (start, start);
    inside.offset += 1;
    let second = skip_space(source, &mut inside)?;
    let first_line = source.next_line(&mut ahead)?;
    let ends_open = matches!(source.text(first_line).trim_ascii_end().last(), Some(b'[' | b'{'));
    let has_quotes = source.text(first_line).contains(&b'"');
    let is_record = |text: &[u8]| text.first() == Some(&first) && json::locate(text, decoder).is_ok();
    if !ends_open && !source.eager && source.next_line(&mut ahead).is_some_and(|line| is_record(source.text(line))) {
        return Some(Syntax::JsonLines);
    }
    let is_json = match second {
        b'"' => true,
        b'{' => has_quotes || ends_open && first == b'[',
        b'[' => is_cut_off,
        _ => false,
    };
    is_json.then_some(Syntax::Json)
}
