//! Reading JSON records as the rows of a table, whether a document or a line holds each.

use super::document::Document;
use super::holds::{Holds, as_grid, is_chat};
use super::plain;
use super::scan::{self, Child, children, is_container, is_null, is_object, name};
use crate::batches::{Field, Fields, Value, on_one_line};
use crate::output::Format;
use crate::roles::{Parts, Roles};
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::faults::{copied, fault};
use crate::text::layout::{Framer, Layout, Scan};
use crate::text::lines;
use crate::text::normalise::Token;
use lanedoku_core::{Error, Grid};
use std::sync::Arc;

/// Later keys are extra fields.
const MAX_KEYS: usize = 1024;

#[derive(Clone)]
pub struct Records {
    is_by_line: bool,
    /// `None` until the first records have been seen.
    roles: Option<Roles>,
    /// The key of each column, as written; a tuple's are empty. Records that are bare grids have none.
    keys: Vec<Vec<u8>>,
}

impl Records {
    pub fn new(is_by_line: bool) -> Self {
        Self { is_by_line, roles: None, keys: Vec::new() }
    }

    fn surveyed(&self, records: &[&[u8]], decoder: &Decoder) -> Result<Self, Error> {
        let sound =
            Vec::from_iter(records.iter().map(|text| text.trim_ascii()).filter(|text| scan::check(text).is_ok()));
        let has_fields = |text: &&[u8]| is_container(text) && as_grid(text, decoder).is_none() && !is_chat(text);
        let (rows, bare): (Vec<_>, Vec<_>) = sound.iter().copied().partition(has_fields);
        let are_bare = bare.iter().filter(|it| Holds::of(it, true, 1, decoder).is_record()).count() >= rows.len();
        let mut learnt = Self::new(self.is_by_line);
        for (place, child) in rows.iter().filter(|_| !are_bare).flat_map(|text| children(text).enumerate()) {
            let is_next = !child.key.is_empty() || place == learnt.keys.len();
            if learnt.column(place, child.key).is_none() && learnt.keys.len() < MAX_KEYS && is_next {
                learnt.keys.push(child.key.to_vec());
            }
        }
        let mut names = Vec::from_iter(learnt.keys.iter().map(|key| copied(&name(key))));
        if are_bare {
            names.push(decoder.options.column.as_ref().map_or("puzzle".into(), ToString::to_string));
        } else if names.iter().all(String::is_empty) {
            names.clear();
        }
        let rows = Vec::from_iter(if are_bare { bare } else { rows }.iter().map(|text| learnt.split(text).0));
        Ok(Self { roles: Some(Roles::of(&names, &rows, decoder)?), ..learnt })
    }

    /// The column of a record's child, by its place and key.
    #[inline]
    pub(super) fn column(&self, place: usize, key: &[u8]) -> Option<usize> {
        match self.keys.get(place) {
            Some(known) if known == key => Some(place),
            _ if key.is_empty() => None,
            _ => self.keys.iter().position(|known| name(known) == name(key)),
        }
    }

    /// Calls `put` with each value, and its column or else its name.
    fn each<'a>(&self, text: &'a [u8], mut put: impl FnMut(Result<usize, String>, &'a [u8])) {
        if self.keys.first().is_none_or(|key| !is_container(text) || key.is_empty() == is_object(text)) {
            return put(Ok(self.roles.as_ref().map_or(0, |roles| roles.schema.puzzle.start)), text);
        }
        for (place, Child { key, value }) in children(text).enumerate() {
            let name = || if key.is_empty() { format!("field{}", place + 1) } else { copied(&name(key)) };
            put(self.column(place, key).ok_or_else(name), value);
        }
    }

    /// The text in each column and then under each key that the first records lack, and those keys.
    fn split<'a>(&self, text: &'a [u8]) -> (Vec<&'a [u8]>, Vec<String>) {
        let (mut row, mut names) = (vec![&text[..0]; self.keys.len().max(1)], Vec::new());
        self.each(text.trim_ascii(), |column, value| match column {
            Ok(column) => row[column] = scan::text(value),
            Err(name) => _ = (row.push(scan::text(value)), names.push(name)),
        });
        (row, names)
    }
}

/// A value as written, unless that is not JSON.
fn field(value: &[u8]) -> Field<'_> {
    let is_python = || {
        value.iter().any(|it| b"'(NTFIi".contains(it))
            && serde_json::from_slice::<serde::de::IgnoredAny>(value).is_err()
    };
    match value {
        [b'"', ..] => Field::Json(value),
        [b'\'', ..] => Field::Bare(scan::unquoted(value)),
        b"True" | b"False" => Field::Value(Value::Boolean(value == b"True")),
        _ if is_null(value) && value != b"null" => Field::NULL,
        _ if is_python() => Field::Bare(value),
        _ => Field::Json(value),
    }
}

impl Layout for Records {
    fn describe(&self) -> String {
        if self.is_by_line { "one JSON value on each line" } else { "a JSON document" }.into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        if self.is_by_line { Box::new(Self::new(true)) } else { Box::new(Document::default()) }
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let Some(roles) = &self.roles else { return self.surveyed(&[text], decoder)?.locate(text, decoder, tokens) };
        if is_container(text.trim_ascii()) {
            scan::check(text.trim_ascii())?;
        }
        let (row, names) = self.split(text);
        let parts = roles.locate(&row, decoder, tokens)?;
        if roles.is_open && !is_container(text.trim_ascii()) && !parts.has_rules && !tokens.iter().any(Token::is_open) {
            return Err(fault("the row is only a full grid, unlike the others; it may have lost its puzzle"));
        }
        names
            .iter()
            .zip(&row[row.len() - names.len()..])
            .try_for_each(|(name, value)| roles.check_extra(name, value, decoder))?;
        Ok(parts)
    }

    fn learn(&self, records: &[&[u8]], decoder: &Decoder) -> Result<Option<Arc<dyn Layout>>, Error> {
        Ok(Some(Arc::new(self.surveyed(records, decoder)?)))
    }

    fn roles(&self) -> Option<&Roles> {
        self.roles.as_ref()
    }

    fn row<'a>(&self, text: &'a [u8], _: &Decoder) -> Vec<&'a [u8]> {
        self.split(text).0
    }

    fn fields<'a>(&self, text: &'a [u8], _: &Decoder, fields: &mut Fields<'a>) {
        let (text, Some(Roles { schema, .. })) = (text.trim_ascii(), &self.roles) else { return };
        fields.named.resize(schema.names.len(), Field::NULL);
        if scan::check(text).is_err() {
            return fields.named[schema.puzzle.start] = Field::Bare(text);
        }
        self.each(text, |column, value| match column {
            Ok(column) => fields.named[column] = field(value),
            Err(name) => fields.extra.push((name, field(value))),
        });
    }

    fn written_as(&self) -> (&'static str, Option<Format>) {
        ("JSON", Some(Format::JsonLines))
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

    fn skips(&self, line: &[u8], decoder: &Decoder) -> Option<&'static str> {
        lines::filler(line, &decoder.options).filter(|_| line != b"\"\"")
    }

    fn read_plain(&self, text: &[u8], grid: &mut Grid) -> bool {
        match &self.roles {
            _ if self.keys.is_empty() => plain::read_bare(text.trim_ascii(), grid),
            Some(roles) => roles.is_one_field() && plain::read_row(text.trim_ascii(), self, roles, grid).is_some(),
            None => false,
        }
    }
}

impl Framer for Records {
    fn step(&mut self, Scan { window, cursor, decoder }: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let Some(span) = window.next_line(cursor) else { return Ok(false) };
        match self.skips(window.text(span), decoder) {
            Some(why) => cut.skip(span.line, why),
            None => cut.record(span, span.line, Content::Unread),
        }
        Ok(true)
    }
}
