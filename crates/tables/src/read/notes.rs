//! What a table's metadata says about its rows: a pandas index that is stored as a range, and the order of a
//! tensor's axes. Both would be lost or wrong in another table, so they become plain values here.

use crate::column::{Column, Rows, picked};
use crate::failure::Fallible;
use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, FixedSizeListArray, Int64Array, UInt32Array};
use arrow_schema::{DataType, Field, FieldRef, Metadata, Schema};
use serde_json::{Value, json};
use std::sync::Arc;

/// The column in which pandas keeps an index that has no name.
pub const UNNAMED_INDEX: &str = "__index_level_0__";
const EXTENSION_METADATA: &str = "ARROW:extension:metadata";

pub struct Notes {
    /// For a permuted tensor, also where each of its items is stored.
    fields: Vec<(FieldRef, Option<Vec<u32>>)>,
    /// Its field, start and step.
    index: Option<(FieldRef, i64, i64)>,
    metadata: Metadata,
}

impl Notes {
    pub fn of(schema: &Schema, rows: u64) -> Fallible<Self> {
        let mut metadata = schema.metadata().clone();
        let index = range_index(schema, rows, &mut metadata);
        Ok(Self { fields: schema.fields().iter().map(unpermuted).collect::<Fallible<_>>()?, index, metadata })
    }

    /// Names the arrays of the rows from number `first` on.
    pub fn rows(&self, arrays: Vec<ArrayRef>, first: u64) -> Fallible<Rows> {
        let (numbers, mut columns) = (first as i64..first as i64 + arrays[0].len() as i64, Vec::new());
        for ((field, places), mut array) in self.fields.iter().zip(arrays) {
            if let Some((places, tensors)) = places.as_ref().zip(array.as_fixed_size_list_opt()) {
                let (item, size, items, nulls) = tensors.clone().into_parts();
                let starts = (0..items.len() as u32).step_by(places.len());
                let order = UInt32Array::from_iter_values(starts.flat_map(|at| places.iter().map(move |it| at + it)));
                array = Arc::new(FixedSizeListArray::try_new(item, size, picked(&items, &order), nulls)?);
            }
            columns.push(Column { field: Arc::clone(field), array });
        }
        let mut index = self.index.as_ref().map(|(field, start, step)| {
            let labels = Int64Array::from_iter_values(numbers.map(|row| start.wrapping_add(row.wrapping_mul(*step))));
            Column { field: Arc::clone(field), array: Arc::new(labels) }
        });
        columns.extend(index.take_if(|index| index.name() != UNNAMED_INDEX));
        Ok(Rows { columns, index, metadata: self.metadata.clone() })
    }
}

/// Finds an index that says more than the rows' numbers, and has `metadata` describe it as a column.
fn range_index(schema: &Schema, rows: u64, metadata: &mut Metadata) -> Option<(FieldRef, i64, i64)> {
    let mut pandas: Value = serde_json::from_str(metadata.get("pandas")?).ok()?;
    let [range] = &pandas["index_columns"].as_array()?[..] else { return None };
    let (start, stop, step) = (range["start"].as_i64()?, range["stop"].as_i64()?, range["step"].as_i64()?);
    let name = range["name"].clone();
    let field = name.as_str().filter(|name| schema.index_of(name).is_err()).unwrap_or(UNNAMED_INDEX);
    // pandas too ignores a range of the wrong length.
    if step == 0
        || stop.abs_diff(start).div_ceil(step.unsigned_abs()) != rows
        || name.is_null() && (start, step) == (0, 1)
    {
        return None;
    }
    let column =
        json!({"name": name, "field_name": field, "pandas_type": "int64", "numpy_type": "int64", "metadata": null});
    pandas["columns"].as_array_mut()?.push(column);
    pandas["index_columns"] = json!([field]);
    metadata.insert("pandas", pandas.to_string());
    Some((Field::new(field, DataType::Int64, true).into(), start, step))
}

/// The field of a tensor whose axes are stored in their logical order, and where its items are now.
fn unpermuted(field: &FieldRef) -> Fallible<(FieldRef, Option<Vec<u32>>)> {
    let is_tensor = field.extension_type_name() == Some("arrow.fixed_shape_tensor");
    let mut notes: Value =
        field.extension_type_metadata().and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
    let order = notes.as_object_mut().filter(|_| is_tensor).and_then(|notes| notes.remove("permutation"));
    let (Some(order @ Value::Array(_)), &DataType::FixedSizeList(_, size @ 1..)) = (order, field.data_type()) else {
        return Ok((Arc::clone(field), None));
    };
    let (order, shape): (Vec<usize>, Vec<u32>) =
        (serde_json::from_value(order)?, serde_json::from_value(notes["shape"].clone())?);
    let is_whole = order.len() == shape.len() && (0..shape.len()).all(|axis| order.contains(&axis));
    if !is_whole || shape.iter().try_fold(1u32, |count, &length| count.checked_mul(length)) != Some(size as u32) {
        return Err("a tensor's shape does not fit its items".into());
    }
    let mut places = vec![0];
    for &axis in &order {
        let (length, stride) = (shape[axis], shape[axis + 1..].iter().product::<u32>());
        places = places.iter().flat_map(|place| (0..length).map(move |index| place + index * stride)).collect();
    }
    for key in ["shape", "dim_names"] {
        if notes[key].is_array() {
            notes[key] = order.iter().map(|&axis| notes[key][axis].clone()).collect();
        }
    }
    let metadata = field.metadata().clone().with(EXTENSION_METADATA, notes.to_string());
    Ok((field.as_ref().clone().with_metadata(metadata).into(), Some(places)))
}
