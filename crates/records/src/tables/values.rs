//! One element of an Arrow array, as a field.

use crate::batches::{Field, Value};
use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, downcast_dictionary_array};
use arrow_cast::display::array_value_to_string;
use arrow_schema::DataType;

#[inline]
pub fn field_at(array: &dyn Array, row: usize) -> Field<'_> {
    let integer = |number: i128| Field::Value(Value::Integer(number));
    if array.is_null(row) {
        return Field::NULL;
    }
    match array.data_type() {
        DataType::Null => Field::NULL,
        DataType::Utf8 => Field::Bare(array.as_string::<i32>().value(row).as_bytes()),
        DataType::LargeUtf8 => Field::Bare(array.as_string::<i64>().value(row).as_bytes()),
        DataType::Utf8View => Field::Bare(array.as_string_view().value(row).as_bytes()),
        DataType::Binary => Field::Bare(array.as_binary::<i32>().value(row)),
        DataType::LargeBinary => Field::Bare(array.as_binary::<i64>().value(row)),
        DataType::BinaryView => Field::Bare(array.as_binary_view().value(row)),
        DataType::FixedSizeBinary(_) => Field::Bare(array.as_fixed_size_binary().value(row)),
        DataType::Boolean => Field::Value(array.as_boolean().value(row).into()),
        DataType::Int8 => integer(array.as_primitive::<Int8Type>().value(row).into()),
        DataType::Int16 => integer(array.as_primitive::<Int16Type>().value(row).into()),
        DataType::Int32 => integer(array.as_primitive::<Int32Type>().value(row).into()),
        DataType::Int64 => integer(array.as_primitive::<Int64Type>().value(row).into()),
        DataType::UInt8 => integer(array.as_primitive::<UInt8Type>().value(row).into()),
        DataType::UInt16 => integer(array.as_primitive::<UInt16Type>().value(row).into()),
        DataType::UInt32 => integer(array.as_primitive::<UInt32Type>().value(row).into()),
        DataType::UInt64 => integer(array.as_primitive::<UInt64Type>().value(row).into()),
        DataType::Float64 => Field::Value(Value::Number(array.as_primitive::<Float64Type>().value(row))),
        DataType::Dictionary(..) => downcast_dictionary_array! {
            array => array.key(row).map_or(Field::NULL, |key| field_at(array.values(), key)),
            _ => Field::NULL,
        },
        _ => Field::Value(uncommon_value(array, row)),
    }
}

fn uncommon_value(array: &dyn Array, row: usize) -> Value<'static> {
    let printed = |array: &dyn Array, row| array_value_to_string(array, row).unwrap_or_else(|error| error.to_string());
    match array.data_type() {
        // By way of its shortest digits, so that 0.1 stays 0.1.
        DataType::Float16 | DataType::Float32 => Value::Number(printed(array, row).parse().unwrap_or(f64::NAN)),
        // Named time zones would need their database.
        DataType::Timestamp(unit, Some(_)) => {
            let in_utc = arrow_cast::cast(&array.slice(row, 1), &DataType::Timestamp(*unit, Some("+00:00".into())));
            Value::Text(in_utc.map_or_else(|error| error.to_string(), |time| printed(&time, 0)).into())
        }
        DataType::Struct(fields) => {
            let members = fields.iter().zip(array.as_struct().columns());
            let members = members.map(|(field, column)| (field.name().clone(), json_at(column, row)));
            Value::Json(serde_json::Value::Object(members.collect()).to_string())
        }
        _ => match list_at(array, row) {
            Some(items) => {
                Value::Json(serde_json::Value::from_iter((0..items.len()).map(|at| json_at(&items, at))).to_string())
            }
            None => Value::Text(printed(array, row).into()),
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

fn json_at(array: &dyn Array, row: usize) -> serde_json::Value {
    match field_at(array, row).value() {
        Value::Text(text) => text.into(),
        other => serde_json::from_str(&other.to_string()).unwrap_or_default(),
    }
}
