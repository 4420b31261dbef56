//! Records as Arrow columns. Those of a binary table keep their types; those of a text become strings.

use crate::batches::measures::{Column, Kind};
use crate::batches::{Field, Fields, Schema, Value, unquoted};
use crate::output::rows::{Plan, Rows, no_column_for};
use crate::output::texts::usual_length;
use crate::tables::{TableOrigin, overlaid, with_cells};
use arrow_array::builder::{NullBufferBuilder, StringBuilder};
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray, UInt8Array, UInt32Array,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{ArrowError, DataType};
use lanedoku_core::{Error, ErrorKind};
use std::sync::Arc;

pub struct Table {
    pub(super) rows: RecordBatch,
    /// The columns of grids, whose values are long, and too seldom equal or ordered for dictionaries and statistics.
    pub(super) grids: Vec<String>,
}

pub(super) fn arrow_failure(error: ArrowError) -> Error {
    match error {
        ArrowError::IoError(_, error) => error.into(),
        other => Error::new(ErrorKind::Unsupported, other),
    }
}

impl Table {
    pub fn of(rows: Rows<'_>, schema: &Schema, plan: &Plan) -> Result<Self, Error> {
        let (mut fields, mut columns, mut metadata) = (Vec::new(), Vec::new(), Default::default());
        let mut grids = Vec::new();
        if !plan.drops_fields {
            match rows.batch.origin::<TableOrigin>().map(TableOrigin::table) {
                Some(table) => {
                    columns = typed_columns(table, rows, schema).map_err(arrow_failure)?;
                    let retyped = |(field, column): (&arrow_schema::FieldRef, &ArrayRef)| {
                        field.as_ref().clone().with_data_type(column.data_type().clone())
                    };
                    fields.extend(table.schema_ref().fields().iter().zip(&columns).map(retyped));
                    metadata = table.schema_ref().metadata().clone();
                }
                None => {
                    columns = text_columns(rows, schema)?;
                    fields.extend(schema.names.iter().map(|name| arrow_schema::Field::new(name, DataType::Utf8, true)));
                }
            }
            let alone =
                [Some(&schema.puzzle), schema.solution.as_ref()].into_iter().flatten().filter(|at| at.len() == 1);
            grids.extend(alone.map(|at| schema.names[at.start].clone()));
        }
        for ((name, kind), column) in plan.added.iter().zip(rows.added) {
            columns.push(array_of(column)?);
            fields.push(arrow_schema::Field::new(name, columns[columns.len() - 1].data_type().clone(), true));
            grids.extend((*kind == Kind::Grid).then(|| name.clone()));
        }
        let schema = Arc::new(arrow_schema::Schema::new_with_metadata(fields, metadata));
        Ok(Self { rows: RecordBatch::try_new(schema, columns).map_err(arrow_failure)?, grids })
    }

    pub fn len(&self) -> usize {
        self.rows.num_rows()
    }

    pub fn picked(&self, rows: &[usize]) -> Self {
        let indices = UInt32Array::from_iter_values(rows.iter().map(|&row| row as u32));
        let rows = arrow_select::take::take_record_batch(&self.rows, &indices).expect("the rows are in the table");
        Self { rows, grids: self.grids.clone() }
    }
}

fn typed_columns(table: &RecordBatch, rows: Rows<'_>, schema: &Schema) -> Result<Vec<ArrayRef>, ArrowError> {
    if rows.picked.is_none() && rows.len() == table.num_rows() {
        return Ok(table.columns().into());
    }
    let indices = UInt32Array::from_iter_values(rows.records().map(|record| record.place().start));
    let mut columns = arrow_select::take::take_arrays(table.columns(), &indices, None)?;
    let offset = rows.batch.offset();
    for (place, new) in
        [Some(&schema.puzzle), schema.solution.as_ref()].into_iter().zip(rows.variants.into_iter().flatten())
    {
        let Some(place) = place else { continue };
        for (cell, column) in columns[place.clone()].iter_mut().enumerate() {
            // No dictionary could hold every variant.
            if let DataType::Dictionary(_, values) = column.data_type() {
                *column = arrow_cast::cast(column, values)?;
            }
            *column = if place.len() > 1 {
                let digits = (0..rows.len()).map(|row| new.cells(row)?.get(cell)?.checked_add(offset));
                overlaid(column, &UInt8Array::from_iter(digits))?
            } else if let Some(lists) = with_cells(column, offset, |row| new.cells(row)) {
                lists?
            } else {
                overlaid(column, &respelt(rows, schema, place.start))?
            };
        }
    }
    Ok(columns)
}

/// One field of each row, where that is text.
fn respelt(rows: Rows<'_>, schema: &Schema, index: usize) -> StringArray {
    let mut fields = Fields::default();
    StringArray::from_iter(rows.records().enumerate().map(|(row, record)| {
        rows.fields(row, record, schema, &mut fields);
        if let Field::Value(Value::Text(text)) = &fields.named[index] { Some(text.to_string()) } else { None }
    }))
}

fn text_columns(rows: Rows<'_>, schema: &Schema) -> Result<Vec<ArrayRef>, Error> {
    let mut builders = Vec::from_iter(schema.names.iter().map(|_| StringBuilder::with_capacity(rows.len(), 0)));
    let (mut fields, mut copy) = (Fields::default(), Vec::new());
    for (row, record) in rows.records().enumerate() {
        rows.fields(row, record, schema, &mut fields);
        if let Some((name, _)) = fields.extra.first() {
            return Err(no_column_for(name).at_line(record.line()));
        }
        for (builder, field) in builders.iter_mut().zip(&fields.named) {
            copy.clear();
            match field {
                Field::Delimited(written) => copy.extend_from_slice(&unquoted(written)),
                Field::Bare(text) => copy.extend_from_slice(text),
                other => match other.value() {
                    Value::Null => {
                        builder.append_null();
                        continue;
                    }
                    value => copy.extend_from_slice(value.to_string().as_bytes()),
                },
            }
            builder.append_value(String::from_utf8_lossy(&copy));
        }
    }
    Ok(builders.iter_mut().map(|builder| Arc::new(builder.finish()) as ArrayRef).collect())
}

fn array_of(column: &Column) -> Result<ArrayRef, Error> {
    let values = (0..column.len()).map(|row| column.get(row));
    Ok(match column.kind() {
        Kind::Boolean => Arc::new(BooleanArray::from_iter(values.map(|value| match value {
            Value::Boolean(flag) => Some(flag),
            _ => None,
        }))),
        Kind::Number => Arc::new(Float64Array::from_iter(values.map(|value| match value {
            Value::Number(number) => Some(number),
            _ => None,
        }))),
        Kind::Integer => {
            let numbers = values
                .map(|value| if let Value::Integer(number) = value { number.try_into().map(Some) } else { Ok(None) });
            let too_large = |_| Error::new(ErrorKind::Limit, "a number is too large for a column of 64 bits");
            Arc::new(numbers.collect::<Result<Int64Array, _>>().map_err(too_large)?)
        }
        Kind::Text | Kind::Grid => strings(column.len(), column.kind(), |row, out| column.write_text(row, out))?,
    })
}

/// `write` appends a row's text, if it has one.
#[inline]
fn strings(rows: usize, kind: Kind, mut write: impl FnMut(usize, &mut Vec<u8>) -> bool) -> Result<ArrayRef, Error> {
    let (mut text, mut nulls) = (Vec::with_capacity(rows * usual_length(kind)), NullBufferBuilder::new(rows));
    let offsets = OffsetBuffer::from_lengths((0..rows).map(|row| {
        let start = text.len();
        nulls.append(write(row, &mut text));
        text.len() - start
    }));
    Ok(Arc::new(StringArray::try_new(offsets, text.into(), nulls.finish()).map_err(arrow_failure)?))
}
