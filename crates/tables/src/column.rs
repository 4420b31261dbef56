//! Named columns, and runs of a table's rows.

use crate::datum::{Datum, datum_at};
use crate::failure::{Fallible, unsupported};
use crate::parquet_types;
use arrow_array::builder::NullBufferBuilder;
use arrow_array::builder::{ListBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BooleanArray, FixedSizeListArray, Float64Array, Int64Array, StringArray};
use arrow_array::{UInt8Array, UInt32Array};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Metadata};
use lanedoku_core::Error;
use std::sync::Arc;

/// Some rows of one column.
#[derive(Clone, Debug)]
pub struct Column {
    /// As the file declares it.
    pub(crate) field: FieldRef,
    /// Its strings may be views of the file's pages, whichever kind the field says.
    pub(crate) array: ArrayRef,
}

/// Some rows of every column.
#[derive(Clone, Debug)]
pub struct Rows {
    pub columns: Vec<Column>,
    /// A pandas index without a name, which only a binary table takes over.
    pub(crate) index: Option<Column>,
    pub(crate) metadata: Metadata,
}

impl Rows {
    pub fn count(&self) -> usize {
        self.columns[0].array.len()
    }

    pub fn slice(&self, start: usize, count: usize) -> Self {
        self.map(|column| Column { field: Arc::clone(&column.field), array: column.array.slice(start, count) })
    }

    /// These of the rows, which may repeat.
    pub fn picked(&self, rows: impl Iterator<Item = u32>) -> Self {
        let indices = UInt32Array::from_iter_values(rows);
        self.map(|column| Column { field: Arc::clone(&column.field), array: picked(&column.array, &indices) })
    }

    fn map(&self, change: impl Fn(&Column) -> Column) -> Self {
        let (columns, index) = (self.columns.iter().map(&change).collect(), self.index.as_ref().map(&change));
        Self { columns, index, metadata: self.metadata.clone() }
    }
}

pub(crate) fn picked(array: &dyn Array, rows: &UInt32Array) -> ArrayRef {
    arrow_select::take::take(array, rows, None).expect("the rows are in the table")
}

impl Column {
    pub(crate) fn new(name: &str, array: impl Array + 'static) -> Self {
        Self { field: Field::new(name, array.data_type().clone(), true).into(), array: Arc::new(array) }
    }

    pub fn of_booleans(name: &str, values: impl Iterator<Item = Option<bool>>) -> Self {
        Self::new(name, BooleanArray::from_iter(values))
    }

    pub fn of_integers(name: &str, values: impl Iterator<Item = Option<i64>>) -> Self {
        Self::new(name, Int64Array::from_iter(values))
    }

    pub fn of_numbers(name: &str, values: impl Iterator<Item = Option<f64>>) -> Self {
        Self::new(name, Float64Array::from_iter(values))
    }

    /// `write` appends a row's UTF-8, and says whether it has any.
    #[inline]
    pub fn of_texts(
        name: &str,
        rows: usize,
        mut write: impl FnMut(usize, &mut Vec<u8>) -> bool,
    ) -> Result<Self, Error> {
        let (mut text, mut nulls) = (Vec::new(), NullBufferBuilder::new(rows));
        let offsets = OffsetBuffer::from_lengths((0..rows).map(|row| {
            let start = text.len();
            nulls.append(write(row, &mut text));
            make_room(&mut text, row, rows, start);
            text.len() - start
        }));
        Ok(Self::new(name, StringArray::try_new(offsets, text.into(), nulls.finish()).map_err(unsupported)?))
    }

    /// Each text as a list of its lines.
    pub fn of_lines(name: &str, texts: impl Iterator<Item = Option<impl AsRef<str>>>) -> Self {
        let mut lists = ListBuilder::new(StringBuilder::new());
        texts.for_each(|text| lists.append_option(text.as_ref().map(|text| text.as_ref().lines().map(Some))));
        Self::new(name, lists.finish())
    }

    /// Grids of `width` cells each.
    pub fn of_cells(name: &str, cells: Vec<u8>, width: usize) -> Self {
        let cell = Field::new_list_field(DataType::UInt8, true).into();
        Self::new(name, FixedSizeListArray::new(cell, width as i32, Arc::new(UInt8Array::from(cells)), None))
    }

    pub fn name(&self) -> &str {
        self.field.name()
    }

    pub fn get(&self, row: usize) -> Datum<'_> {
        match datum_at(&self.array, row) {
            Datum::Bytes(bytes) if !self.field.metadata().is_empty() => parquet_types::printed(&self.field, bytes),
            other => other,
        }
    }

    /// Its categories from the lowest up, if they have an order.
    pub fn ordered_categories(&self) -> Vec<String> {
        let dictionary = self.array.as_any_dictionary_opt().filter(|_| self.field.dict_is_ordered() == Some(true));
        let values = dictionary.into_iter().map(|dictionary| dictionary.values());
        values.flat_map(|values| (0..values.len()).map(|at| datum_at(values, at).to_string())).collect()
    }

    /// The string in a row.
    #[inline]
    pub fn text(&self, row: usize) -> Option<&[u8]> {
        if !self.array.data_type().is_nested()
            && let Datum::Bytes(text) = datum_at(&self.array, row)
        {
            Some(text)
        } else {
            None
        }
    }

    /// The same name, with values that may be of another type.
    pub(crate) fn holding(&self, array: ArrayRef) -> Self {
        let mut field = Arc::clone(&self.field);
        if array.data_type() != self.array.data_type() {
            field = field.as_ref().clone().with_data_type(array.data_type().clone()).into();
        }
        Self { field, array }
    }
}

/// Rows are much alike, so the first tells how much all will need. One huge one must not be multiplied.
#[inline]
pub(crate) fn make_room(bytes: &mut Vec<u8>, row: usize, rows: usize, start: usize) {
    if row == 0 {
        bytes.reserve((bytes.len() - start).min(1024) * rows);
    }
}

/// A cast that fails where a value does not fit.
pub(crate) fn cast(array: &dyn Array, to: &DataType) -> Result<ArrayRef, ArrowError> {
    arrow_cast::cast_with_options(array, to, &arrow_cast::CastOptions { safe: false, ..Default::default() })
}

/// A dictionary's values in place of its keys.
pub(crate) fn without_dictionary(array: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    match array.as_any_dictionary_opt() {
        Some(dictionary) => arrow_select::take::take(dictionary.values(), dictionary.keys(), None),
        None => Ok(Arc::clone(array)),
    }
}

/// The array in the type of `field`, which must be another way to store the same kind of value.
pub(crate) fn conformed(array: &ArrayRef, field: &Field) -> Fallible<ArrayRef> {
    let (from, to) = (array.data_type(), field.data_type());
    if array.null_count() > 0 && !field.is_nullable() {
        return Err(columns_differ(field, "has nulls in one input, and allows none in the first").into());
    } else if from == to {
        return Ok(Arc::clone(array));
    } else if !is_alike(from, to) {
        return Err(columns_differ(field, format_args!("is {to} in one input and {from} in another")).into());
    }
    Ok(cast(&without_dictionary(array)?, to).map_err(|error| columns_differ(field, error))?)
}

pub(crate) fn columns_differ(field: &Field, how: impl std::fmt::Display) -> Error {
    unsupported(format!("the inputs' columns differ, so they cannot share a table: {:?} {how}", field.name()))
}

fn is_alike(from: &DataType, to: &DataType) -> bool {
    use DataType::*;
    match (from, to) {
        (Null, _) | (Float16 | Float32, Float32 | Float64) => true,
        (Dictionary(_, from), _) => is_alike(from, to),
        (_, Dictionary(_, to)) => is_alike(from, to),
        (Utf8 | LargeUtf8 | Utf8View, Utf8 | LargeUtf8 | Utf8View) => true,
        (Binary | LargeBinary | BinaryView, Binary | LargeBinary | BinaryView) => true,
        (List(from) | LargeList(from) | FixedSizeList(from, _), List(to) | LargeList(to) | FixedSizeList(to, _)) => {
            is_alike(from.data_type(), to.data_type())
        }
        (Struct(from), Struct(to)) if from.len() == to.len() => {
            from.iter().zip(to).all(|(from, to)| from.name() == to.name() && is_alike(from.data_type(), to.data_type()))
        }
        _ => from == to || from.is_integer() && to.is_integer(),
    }
}
