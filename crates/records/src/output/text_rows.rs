//! Fields and values as CSV, TSV and JSON. A field that is already in the right syntax is copied as it stands.

use crate::batches::measures::Column;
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
            (Self::Delimited(delimiter), Field::Delimited(written)) => match needs_quotes(written, delimiter) {
                true if !stands_alone(written, delimiter) => write_quoted(&unquoted(written), out),
                _ => out.extend_from_slice(written),
            },
            (Self::Delimited(delimiter), Field::Bare(text)) => write_delimited_text(text, delimiter, out),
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
        if column.cells(row).is_none() {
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

    #[inline]
    pub fn write_text(self, text: &str, out: &mut Vec<u8>) {
        match self {
            Self::Delimited(delimiter) => write_delimited_text(text.as_bytes(), delimiter, out),
            Self::Json => serde_json::to_writer(out, text).expect("a string always serialises into memory"),
        }
    }
}

#[inline]
fn needs_quotes(text: &[u8], delimiter: u8) -> bool {
    // Without an early exit, this vectorises.
    text.iter().fold(false, |any, &byte| any | (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r'))
}

/// Whether a field that has quotes reads as one field: they enclose it, or they are only in its middle, as in `="12"`.
fn stands_alone(written: &[u8], delimiter: u8) -> bool {
    let is_open = written.trim_ascii_start().starts_with(b"\"");
    inside_quotes(written).is_some() || !is_open && !written.iter().any(|byte| [delimiter, b'\n', b'\r'].contains(byte))
}

/// Text that is new to CSV gets an apostrophe if a spreadsheet would run it as a formula. Numbers and grids need none.
#[inline]
fn write_delimited_text(text: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    let is_formula = matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', rest @ ..]
        if !rest.iter().all(|byte| byte.is_ascii_digit() || b".-".contains(byte)));
    match (is_formula, needs_quotes(text, delimiter) || text.starts_with(b"#") || text.contains(&b';')) {
        (false, false) => out.extend_from_slice(text),
        (false, true) => write_quoted(text, out),
        (true, _) => write_quoted(&[b"'", text].concat(), out),
    }
}

fn write_quoted(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    for &byte in text {
        out.extend((byte == b'"').then_some(b'"'));
        out.push(byte);
    }
    out.push(b'"');
}

/// The reader also takes `NaN`, Python's spelling and Latin-1, which JSON does not.
fn is_json(written: &[u8]) -> bool {
    let is_valid = |text: String| serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
    String::from_utf8(written.to_vec()).is_ok_and(is_valid)
}
