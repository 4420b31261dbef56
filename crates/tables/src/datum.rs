//! One element of an Arrow array.

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, downcast_dictionary_array};
use arrow_cast::display::array_value_to_string;
use arrow_schema::DataType;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Datum<'a> {
    Null,
    Boolean(bool),
    Integer(i128),
    Number(f64),
    /// A string, or binary data.
    Bytes(&'a [u8]),
    /// A time, a decimal or the like, as it prints.
    Text(String),
    /// A list, a struct or a map.
    Json(String),
}

impl fmt::Display for Datum<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Boolean(flag) => flag.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Bytes(bytes) => f.write_str(&String::from_utf8_lossy(bytes)),
            Self::Text(text) | Self::Json(text) => f.write_str(text),
        }
    }
}

pub fn datum_at(array: &dyn Array, row: usize) -> Datum<'_> {
    if array.is_null(row) {
        return Datum::Null;
    }
    match array.data_type() {
        DataType::Null => Datum::Null,
        DataType::Utf8 => Datum::Bytes(array.as_string::<i32>().value(row).as_bytes()),
        DataType::LargeUtf8 => Datum::Bytes(array.as_string::<i64>().value(row).as_bytes()),
        DataType::Utf8View => Datum::Bytes(array.as_string_view().value(row).as_bytes()),
        DataType::Binary => Datum::Bytes(array.as_binary::<i32>().value(row)),
        DataType::LargeBinary => Datum::Bytes(array.as_binary::<i64>().value(row)),
        DataType::BinaryView => Datum::Bytes(array.as_binary_view().value(row)),
        DataType::FixedSizeBinary(_) => Datum::Bytes(array.as_fixed_size_binary().value(row)),
        DataType::Boolean => Datum::Boolean(array.as_boolean().value(row)),
        DataType::Int8 => Datum::Integer(array.as_primitive::<Int8Type>().value(row).into()),
        DataType::Int16 => Datum::Integer(array.as_primitive::<Int16Type>().value(row).into()),
        DataType::Int32 => Datum::Integer(array.as_primitive::<Int32Type>().value(row).into()),
        DataType::Int64 => Datum::Integer(array.as_primitive::<Int64Type>().value(row).into()),
        DataType::UInt8 => Datum::Integer(array.as_primitive::<UInt8Type>().value(row).into()),
        DataType::UInt16 => Datum::Integer(array.as_primitive::<UInt16Type>().value(row).into()),
        DataType::UInt32 => Datum::Integer(array.as_primitive::<UInt32Type>().value(row).into()),
        DataType::UInt64 => Datum::Integer(array.as_primitive::<UInt64Type>().value(row).into()),
        DataType::Float64 => Datum::Number(array.as_primitive::<Float64Type>().value(row)),
        DataType::Dictionary(..) => downcast_dictionary_array! {
            array => array.key(row).map_or(Datum::Null, |key| datum_at(array.values(), key)),
            _ => Datum::Null,
        },
        _ => uncommon_datum(array, row),
    }
}

fn uncommon_datum(array: &dyn Array, row: usize) -> Datum<'static> {
    let printed = |array: &dyn Array, row| array_value_to_string(array, row).unwrap_or_else(|error| error.to_string());
    match array.data_type() {
        // By way of its shortest digits, so that 0.1 stays 0.1.
        DataType::Float16 | DataType::Float32 => Datum::Number(printed(array, row).parse().unwrap_or(f64::NAN)),
        // Named time zones would need their database.
        DataType::Timestamp(unit, Some(_)) => {
            let in_utc = arrow_cast::cast(&array.slice(row, 1), &DataType::Timestamp(*unit, Some("+00:00".into())));
            Datum::Text(in_utc.map_or_else(|error| error.to_string(), |time| printed(&time, 0)))
        }
        DataType::Struct(fields) => {
            let values = array.as_struct().columns().iter().map(|column| datum_at(column, row));
            json(['{', '}'], fields.iter().map(|field| Some(field.name().clone())).zip(values))
        }
        DataType::Map(..) => {
            let entries = array.as_map().value(row);
            let key = |at: usize| Some(datum_at(entries.column(0), at).to_string());
            json(['{', '}'], (0..entries.len()).map(|at| (key(at), datum_at(entries.column(1), at))))
        }
        _ => match list_at(array, row) {
            Some(items) => json(['[', ']'], (0..items.len()).map(|at| (None, datum_at(&items, at)))),
            None => Datum::Text(printed(array, row)),
        },
    }
}

fn list_at(array: &dyn Array, row: usize) -> Option<ArrayRef> {
    match array.data_type() {
        DataType::List(_) => Some(array.as_list::<i32>().value(row)),
        DataType::LargeList(_) => Some(array.as_list::<i64>().value(row)),
        DataType::FixedSizeList(..) => Some(array.as_fixed_size_list().value(row)),
        _ => None,
    }
}

/// An object or a list, of items with or without keys.
fn json<'a>([open, close]: [char; 2], items: impl Iterator<Item = (Option<String>, Datum<'a>)>) -> Datum<'static> {
    let mut text = String::with_capacity(2 * items.size_hint().0 + 2);
    text.push(open);
    for (index, (key, item)) in items.enumerate() {
        text.extend((index > 0).then_some(','));
        text.extend(key.map(|key| format!("{}:", serde_json::Value::from(key))));
        match item {
            Datum::Null => text.push_str("null"),
            Datum::Integer(digit @ 0..10) => text.push(char::from(b'0' + digit as u8)),
            Datum::Integer(number) => text.push_str(itoa::Buffer::new().format(number)),
            Datum::Number(number) => text.push_str(&serde_json::Value::from(number).to_string()),
            Datum::Boolean(_) | Datum::Json(_) => text.push_str(&item.to_string()),
            Datum::Bytes(_) | Datum::Text(_) => text.push_str(&serde_json::Value::from(item.to_string()).to_string()),
        }
    }
    text.push(close);
    Datum::Json(text)
}
