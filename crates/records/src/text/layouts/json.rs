//! JSON with a value on each line, JSON documents, and lists in source code that are spelt much the same.

use crate::options::Layout;
use crate::roles::{in_prose, rules::is_notation};
use crate::text::evidence::{Evidence, Strength};
use crate::text::json::holds::{Holds, row_cells};
use crate::text::json::records::Records;
use crate::text::json::scan::{self, Flaw, is_container};
use crate::text::lines;
use crate::text::normalise::{Value, without_wrapper};
use crate::text::sample::Sample;
use crate::text::window::Cursor;
use lanedoku_core::Shape;
use std::sync::Arc;

/// How many lines are searched for a record, if the first is none.
const SEARCHED_LINES: usize = 16;

pub fn lines_evidence(sample: &Sample) -> Vec<Evidence> {
    let (texts, decoder) =
        (Vec::from_iter(sample.texts().take(SEARCHED_LINES).map(<[u8]>::trim_ascii)), sample.decoder);
    let is_title =
        |line: &&[u8]| !is_container(line) && !line.contains(&b'"') && !scan::is_null(line) && !lines::is_attempt(line);
    let start = texts.iter().position(|line| !is_title(line)).unwrap_or(0);
    let (first, texts) = (sample.content[start], &texts[start..]);
    let is_sound = |line: &&&[u8]| is_container(line) && scan::check(line).is_ok() && !is_row(line, sample);
    let held = texts.iter().filter(is_sound).map(|line| Holds::of(line, texts.len() > 1, 0, decoder));
    let held = Vec::from_iter(held.filter(|&holds| holds != Holds::Nothing));
    // In a document, the first value runs on over several lines.
    let is_document = texts[0].ends_with(b"[")
        || sample.content[..start].iter().any(|&it| sample.bytes(it).ends_with(b"["))
        || scan::value_end(sample.text[first.start..].trim_ascii_start(), 0, 0).map_or_else(
            |flaw| flaw == Flaw::CutOff && texts.len() > 1 && !texts[..2].iter().all(|it| it.starts_with(b"{\"")),
            |end| end > texts[0].len(),
        );
    let is_mostly = 2 * texts.iter().filter(|line| is_container(line) || scan::is_null(line)).count() >= texts.len();
    let is_rows = held.first().map_or(
        texts.iter().filter(is_sound).filter(|line| scan::is_object(line)).count()
            > usize::from(!decoder.options.puzzles_optional),
        // Damage can make the first row look like a list of records.
        |first| first.is_record() || 2 * held.iter().filter(|it| it.is_record()).count() > held.len(),
    );
    let is_string = |line: &&[u8]| line.starts_with(b"\"") && scan::check(line).is_ok();
    let is_prose = decoder.options.puzzles_optional || !in_prose(texts[0], decoder).is_empty();
    let is_text =
        texts[0].contains(&b' ') && is_prose || texts[0].contains(&b'\\') && is_notation(scan::text(texts[0]));
    let are_texts = start == 0 && is_text && texts.iter().all(is_string);
    let is_lines =
        decoder.options.layout == Some(Layout::JsonLines) || are_texts || is_rows && is_mostly && !is_document;
    let start = Cursor::at(first.start, first.line);
    Vec::from_iter(is_lines.then(|| Evidence::untried(Ok(Arc::new(Records::new(true))), start, Strength::Parses)))
}

pub fn document_evidence(sample: &Sample) -> Vec<Evidence> {
    let (text, start) = sample.opening();
    let inside = text.get(1..).unwrap_or_default().trim_ascii_start();
    let line = sample.texts().next().unwrap_or_default().trim_ascii();
    let is_bare = matches!(text, [b'[' | b'{', ..]);
    let value = if is_bare { text } else { without_wrapper(line).trim_ascii_start() };
    let first = scan::value_end(value, 0, 0);
    let has_keys = inside.starts_with(b"\"")
        || text.starts_with(b"[")
            && inside.starts_with(b"{")
            && !inside[1..].trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
    if !sample.is_stated() && (!is_container(value) || first.is_ok_and(|end| is_row(&value[..end], sample))) {
        return vec![];
    } else if sample.is_stated() || is_bare && has_keys {
        return vec![Evidence::untried(Ok(Arc::new(Records::new(false))), start, Strength::Parses)];
    }
    // Other text that does not parse may be broken JSON, or rows in brackets.
    let mut evidence = Evidence::of_trial(Records::new(false), sample, start, Strength::Resembles);
    let is_cut_off =
        matches!(first, Err(Flaw::CutOff | Flaw::TooDeep)) && text.starts_with(b"[") && inside.starts_with(b"[");
    if is_bare
        && !inside.is_empty()
        && (is_cut_off || evidence.breakdown.is_none() && (first.is_ok() || evidence.has_puzzles()))
    {
        evidence.strength = Strength::Parses;
    } else if evidence.breakdown.is_some() && !(is_bare && evidence.has_puzzles()) {
        return vec![];
    }
    vec![evidence]
}

/// Whether a flat array is one row of a grid, rather than a puzzle or a list of them.
fn is_row(value: &[u8], sample: &Sample) -> bool {
    let is_cells = row_cells(value, Shape::MAX_SIDE)
        .is_some_and(|row| !row.is_empty() && row.iter().all(|it| it.value != Value::Foreign));
    is_cells && sample.decoder.probe(value).is_none()
}
