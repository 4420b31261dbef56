//! Reading JSON records, whether a document or a line holds each.

use super::document::Document;
use super::grids::{Grid as Kind, as_grid};
use super::scan::{self, Child, children, is_container, is_null, name};
use super::{find, plain};
use crate::batches::{Field, Fields, Schema, Value};
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::faults::{copied, fault};
use crate::text::layout::{Framer, Layout, Parts};
use crate::text::lines;
use crate::text::names::Role;
use crate::text::normalise::Token;
use crate::text::window::{Cursor, Window};
use lanedoku_core::{Error, Grid};
use std::sync::Arc;

/// Later keys are extra fields.
const MAX_NAMES: usize = 256;

#[derive(Clone)]
pub struct Records {
    is_by_line: bool,
    schema: Schema,
    /// The key of each name, as written; a tuple's are empty. Records that are bare grids have none.
    keys: Vec<Vec<u8>>,
    /// Whether the puzzle's key leaves no doubt, whatever else a record holds.
    is_sure: bool,
    /// Whether most puzzles have blanks, so that a full grid under another key is a solution.
    is_open: bool,
}

impl Records {
    pub fn new(is_by_line: bool) -> Self {
        Self { is_by_line, schema: Schema::bare(), keys: Vec::new(), is_sure: false, is_open: false }
    }

    /// The field that a record's child is, by its place and key.
    fn field_of(&self, place: usize, key: &[u8]) -> Option<usize> {
        match self.keys.get(place) {
            Some(known) if known == key => Some(place),
            _ if key.is_empty() => None,
            _ => self.schema.names.iter().position(|known| *known.as_bytes() == *name(key)),
        }
    }

    /// The field within which `part` of a record lies.
    fn holder(&self, record: &[u8], part: &[u8]) -> Option<usize> {
        let holds = |(_, child): &(usize, Child)| child.value.as_ptr_range().contains(&part.as_ptr());
        children(record).enumerate().find(holds).and_then(|(place, child)| self.field_of(place, child.key))
    }
}

/// Whether a record is an object or a tuple, rather than a bare grid.
fn has_fields(record: &[u8], decoder: &Decoder) -> bool {
    scan::is_object(record) || is_container(record) && as_grid(record, decoder).is_none()
}

/// A value as written, unless that is not JSON on one line.
fn field(value: &[u8]) -> Field<'_> {
    let is_python = || {
        value.iter().any(|byte| b"'(NTF".contains(byte))
            && serde_json::from_str::<serde::de::IgnoredAny>(&copied(value)).is_err()
    };
    match value {
        [b'"', ..] => Field::Json(value),
        [b'\'', ..] => Field::Bare(scan::unquoted(value)),
        b"True" | b"False" => Field::Value(Value::Boolean(value == b"True")),
        _ if is_null(value) && value != b"null" => Field::NULL,
        _ if !is_container(value) => {
            if value.ends_with(b"nf") || value.ends_with(b"y") {
                Field::Bare(value)
            } else {
                Field::Json(value)
            }
        }
        _ if is_python() => Field::Bare(value),
        _ if value.contains(&b'\n') => Field::Value(Value::Json(copied(&Vec::from_iter(on_one_line(value))))),
        _ => Field::Json(value),
    }
}

/// JSON has no line ends inside its strings.
fn on_one_line(text: &[u8]) -> impl Iterator<Item = u8> {
    text.split(|byte| b"\r\n".contains(byte)).flat_map(<[u8]>::trim_ascii).copied()
}

fn most_common(fields: &[usize]) -> Option<usize> {
    fields.iter().rev().copied().max_by_key(|field| fields.iter().filter(|other| *other == field).count())
}

impl Layout for Records {
    fn describe(&self) -> String {
        if self.is_by_line { "one JSON value on each line" } else { "a JSON document" }.into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        if self.is_by_line { Box::new(Lines) } else { Box::new(Document::default()) }
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let parts = find::locate(text, decoder)?;
        decoder.cells(parts.puzzle, tokens)?;
        let is_elsewhere = || self.holder(text.trim_ascii(), parts.puzzle) != Some(self.schema.puzzle.start);
        if self.is_open && !tokens.iter().any(Token::is_open) && is_elsewhere() {
            return Err(fault(
                "the puzzle is missing, and only a full grid stands beside it; fill it in, or remove the record",
            ));
        }
        Ok(parts)
    }

    fn learn(&self, records: &[&[u8]], decoder: &Decoder) -> Option<Arc<dyn Layout>> {
        let located = records
            .iter()
            .map(|text| text.trim_ascii())
            .filter_map(|text| Some((text, find::locate(text, decoder).ok()?)));
        let located = Vec::from_iter(located.filter(|(text, _)| has_fields(text, decoder)));
        let mut learnt = Self { schema: Schema { names: Vec::new(), ..Schema::bare() }, ..Self::new(self.is_by_line) };
        for (place, child) in located.iter().flat_map(|(text, _)| children(text).enumerate()) {
            if learnt.field_of(place, child.key).is_none()
                && learnt.keys.len() < MAX_NAMES
                && (!child.key.is_empty() || place == learnt.keys.len())
            {
                learnt.schema.names.push(if child.key.is_empty() {
                    format!("field{}", place + 1)
                } else {
                    copied(&name(child.key))
                });
                learnt.keys.push(child.key.to_vec());
            }
        }
        let is_open = |parts: &Parts| decoder.probe(parts.puzzle).is_some_and(|(_, is_open)| is_open);
        let open = Vec::from_iter(
            located.iter().filter(|(_, it)| is_open(it)).filter_map(|(text, it)| learnt.holder(text, it.puzzle)),
        );
        let all = Vec::from_iter(located.iter().filter_map(|(text, parts)| learnt.holder(text, parts.puzzle)));
        let solutions = Vec::from_iter(located.iter().filter_map(|(text, parts)| learnt.holder(text, parts.solution?)));
        let puzzle = most_common(&open).or(most_common(&all))?;
        let solution = most_common(&solutions).filter(|&solution| solution != puzzle);
        let is_grid = |child: &Child| matches!(as_grid(child.value, decoder), Some(Kind::Full(_) | Kind::Open(9..)));
        let grids = located
            .iter()
            .take(16)
            .flat_map(|(text, _)| children(text).enumerate())
            .filter(|(_, child)| is_grid(child));
        let mut other_grids = Vec::from_iter(grids.filter_map(|(place, it)| learnt.field_of(place, it.key)));
        other_grids.sort_unstable();
        other_grids.dedup();
        other_grids
            .retain(|&field| field != puzzle && Some(field) != solution && decoder.options.regions_column.is_none());
        if learnt.keys[puzzle].is_empty() {
            learnt.schema.names[puzzle] = "puzzle".into();
        }
        learnt.is_sure = decoder.options.column.is_some() || Role::of(&name(&learnt.keys[puzzle])) == Role::Puzzle;
        learnt.is_open = !open.is_empty() && solution.is_some() && decoder.options.column.is_none();
        learnt.schema = Schema {
            puzzle: puzzle..puzzle + 1,
            solution: solution.map(|at| at..at + 1),
            other_grids,
            ..learnt.schema
        };
        Some(Arc::new(learnt))
    }

    fn schema(&self) -> Option<&Schema> {
        Some(&self.schema)
    }

    fn fields<'a>(&self, text: &'a [u8], decoder: &Decoder, fields: &mut Fields<'a>) {
        let (text, puzzle) = (text.trim_ascii(), self.schema.puzzle.start);
        fields.named.resize(self.schema.names.len(), Field::NULL);
        if scan::check(text).is_err() {
            fields.named[puzzle] = Field::Bare(text);
        } else if !has_fields(text, decoder) {
            fields.named[puzzle] = field(text);
        } else {
            for (place, Child { key, value }) in children(text).enumerate() {
                match self.field_of(place, key) {
                    Some(index) => fields.named[index] = field(value),
                    None if key.is_empty() => fields.extra.push((format!("field{}", place + 1), field(value))),
                    None => fields.extra.push((copied(&name(key)), field(value))),
                }
            }
        }
    }

    fn written_as(&self) -> &'static str {
        "JSON"
    }

    fn write(&self, text: &[u8], _: &[u8], out: &mut Vec<u8>) -> bool {
        if self.is_by_line {
            out.extend_from_slice(text)
        } else {
            out.extend(on_one_line(text))
        }
        true
    }

    fn is_by_line(&self, _: &[u8]) -> bool {
        self.is_by_line
    }

    fn skips(&self, line: &[u8], decoder: &Decoder) -> Option<(&'static str, Option<Error>)> {
        lines::filler(line, &decoder.options).map(|why| (why, None))
    }

    fn read_plain(&self, text: &[u8], grid: &mut Grid) -> bool {
        let (text, field) = (text.trim_ascii(), self.schema.puzzle.start);
        let Some(own) = self.keys.get(field) else { return plain::read_bare(text, grid) };
        let is_puzzle = |place: usize, key: &[u8]| key == own && (!key.is_empty() || place == field);
        plain::read_child(text, is_puzzle, self.is_sure, grid).is_some()
    }
}

#[derive(Clone)]
struct Lines;

impl Framer for Lines {
    fn step(
        &mut self,
        window: &mut Window,
        cursor: &mut Cursor,
        decoder: &Decoder,
        cut: &mut Cut,
    ) -> Result<bool, Error> {
        let Some(span) = window.next_line(cursor) else { return Ok(false) };
        match lines::filler(window.text(span), &decoder.options) {
            Some(why) => cut.skip(span.line, why),
            None => cut.record(span, span.line, Content::Unread),
        }
        Ok(true)
    }
}
