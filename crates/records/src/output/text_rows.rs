//! Fields and values as CSV, TSV and JSON. A field that is already in the right syntax is copied as it stands.

use super::guard::{guarded, is_live};
use crate::batches::measures::{Column, Kind};
use crate::batches::{Field, Value, inside_quotes, unquoted};
use crate::report::text::write_number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Delimited(u8),
    Json,
}

impl Syntax {
    #[inline]
    pub fn write_field(self, field: &Field<'_>, out: &mut Vec<u8>) {
        match (self, field) {
            (Self::Delimited(delimiter), Field::Delimited(written) | Field::Bare(written))
                if !needs_quotes(written, delimiter) && !is_live(written) && !written.starts_with(b"'") =>
            {
                out.extend_from_slice(written);
            }
            (Self::Delimited(delimiter), Field::Delimited(written))
                if stands_alone(written, delimiter) && !is_live(&unquoted(written)) =>
            {
                out.extend_from_slice(written);
            }
            (Self::Json, Field::Json(written)) if is_json(written) => {
                // JSON has no line ends inside its strings.
                out.extend(written.split(|&byte| byte == b'\n' || byte == b'\r').flat_map(<[u8]>::trim_ascii));
            }
            (Self::Delimited(_), Field::Json(number @ [b'-' | b'0'..=b'9', ..])) if is_json(number) => {
                out.extend_from_slice(number);
            }
            (_, Field::Value(value)) => self.write_value(value, out),
            _ => self.write_value(&field.value(), out),
        }
    }

    #[inline]
    pub fn write_measure(self, column: &Column, row: usize, out: &mut Vec<u8>) {
        if let (Self::Json, Kind::Lines) = (self, column.kind())
            && let Value::Text(text) = column.get(row)
        {
            return serde_json::to_writer(out, &Vec::from_iter(text.lines())).expect("memory takes any write");
        } else if column.cells(row).is_none() {
            return self.write_value(&column.get(row), out);
        }
        let quote = (self == Self::Json).then_some(b'"');
        out.extend(quote);
        column.write_grid(row, out);
        out.extend(quote);
    }

    #[inline]
    pub fn write_value(self, value: &Value<'_>, out: &mut Vec<u8>) {
        match (self, value) {
            (_, &Value::Integer(number)) if u64::try_from(number).is_ok() => write_number(number as u64, out),
            (Self::Json, Value::Null) => out.extend_from_slice(b"null"),
            (Self::Json, Value::Number(number)) if !number.is_finite() => out.extend_from_slice(b"null"),
            (Self::Json, Value::Json(text)) if is_json(text.as_bytes()) => {
                self.write_field(&Field::Json(text.as_bytes()), out);
            }
            (_, Value::Text(text)) => self.write_text(text, out),
            (_, Value::Json(text)) => self.write_text(text, out),
            (_, Value::Null) => {}
            _ => out.extend_from_slice(value.to_string().as_bytes()),
        }
    }

    /// For a name or a message whose control characters are escapes already.
    pub fn write_printable(self, text: &str, out: &mut Vec<u8>) {
        match self {
            Self::Delimited(delimiter) if is_live(text.as_bytes()) => {
                write_field_text(&format!("'{text}"), delimiter, out)
            }
            _ => self.write_text(text, out),
        }
    }

    #[inline]
    pub fn write_text(self, text: &str, out: &mut Vec<u8>) {
        match self {
            Self::Delimited(delimiter) => write_delimited_text(text, delimiter, out),
            Self::Json => serde_json::to_writer(out, text).expect("a string always serialises into memory"),
        }
    }
}

#[inline]
fn needs_quotes(text: &[u8], delimiter: u8) -> bool {
    // Some locales split on semicolons, which could start a formula in mid-field.
    let is_special = |byte| (byte == delimiter) | (byte == b';') | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    // Without an early exit, this vectorises.
    text.iter().fold(false, |any, &byte| any | is_special(byte))
}

/// Whether a field that has quotes reads as one field: they enclose it, or they are only in its middle, as in `5" wide`.
fn stands_alone(written: &[u8], delimiter: u8) -> bool {
    let is_open = written.trim_ascii_start().starts_with(b"\"");
    inside_quotes(written).is_some()
        || !is_open && !written.iter().any(|byte| [delimiter, b';', b'\n', b'\r'].contains(byte))
}

#[inline]
fn write_delimited_text(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    let guarded = guarded(text);
    write_field_text(guarded.as_deref().unwrap_or(text), delimiter, out);
}

#[inline]
fn write_field_text(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    match needs_quotes(text.as_bytes(), delimiter) || text.starts_with('#') {
        true => write_quoted(text, out),
        false => out.extend_from_slice(text.as_bytes()),
    }
}

fn write_quoted(text: &str, out: &mut Vec<u8>) {
    let start = out.len() + 1;
    out.resize(start + 2 * text.len() + 1, b'"');
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + written + 1);
}

/// The reader also takes `NaN`, Python's spelling and Latin-1, which JSON does not.
fn is_json(written: &[u8]) -> bool {
    let is_valid = |text: String| serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
    String::from_utf8(written.to_vec()).is_ok_and(is_valid)
}
