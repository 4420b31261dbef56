//! Grids that a table keeps as numbers: in lists, in lists of rows, or in a column for each cell.

use super::values::field_at;
use crate::batches::{Field, Value};
use arrow_array::cast::AsArray;
use arrow_array::types::UInt8Type;
use arrow_array::{Array, ArrayRef, FixedSizeListArray, GenericListArray, UInt8Array};
use arrow_buffer::ScalarBuffer;
use arrow_schema::{ArrowError, DataType};
use std::{ops::Range, sync::Arc};

/// Stands for a value that is no cell.
pub const NO_CELL: u8 = u8::MAX;

/// The cells of each row, less the offset.
pub struct Cells {
    digits: ScalarBuffer<u8>,
    /// `None` for a row that is null, or whose rows differ in length.
    rows: Vec<Option<Range<usize>>>,
}

impl Cells {
    /// `None` if the columns are one of text.
    pub fn of(columns: &[ArrayRef], offset: u8) -> Option<Self> {
        let [column] = columns else {
            let (width, count) = (columns.len(), columns.first()?.len());
            let mut digits = vec![0; width * count];
            for (index, column) in columns.iter().enumerate() {
                let places = digits.iter_mut().skip(index).step_by(width);
                places.zip(&digits_of(column, offset)).for_each(|(place, digit)| *place = *digit);
            }
            let rows = (0..count).map(|row| Some(row * width..(row + 1) * width)).collect();
            return Some(Self { digits: digits.into(), rows });
        };
        let (items, mut rows) = items_of(column)?;
        let Some((cells, lines)) = items_of(&items) else {
            return Some(Self { digits: digits_of(&items, offset), rows });
        };
        for row in &mut rows {
            *row = row.take().and_then(|row| {
                let lines = &lines[row];
                let is_square = lines.iter().all(|line| line.as_ref().is_some_and(|line| line.len() == lines.len()));
                Some(lines.first()?.as_ref()?.start..lines.last()?.as_ref()?.end).filter(|_| is_square)
            });
        }
        Some(Self { digits: digits_of(&cells, offset), rows })
    }

    #[inline]
    pub fn row(&self, row: usize) -> Option<&[u8]> {
        self.rows[row].clone().map(|cells| &self.digits[cells])
    }
}

type Spans = Vec<Option<Range<usize>>>;

/// The items of a column of lists, and each list's place among them.
fn items_of(column: &dyn Array) -> Option<(ArrayRef, Spans)> {
    let (items, bounds): (_, Vec<usize>) = match column.data_type() {
        DataType::List(_) => {
            let lists = column.as_list::<i32>();
            (lists.values(), lists.offsets().iter().map(|&bound| bound as usize).collect())
        }
        DataType::LargeList(_) => {
            let lists = column.as_list::<i64>();
            (lists.values(), lists.offsets().iter().map(|&bound| bound as usize).collect())
        }
        DataType::FixedSizeList(_, size) => {
            (column.as_fixed_size_list().values(), (0..=column.len()).map(|row| row * *size as usize).collect())
        }
        _ => return None,
    };
    // A slice of a column still has all of its items.
    let (first, last) = (bounds[0], bounds[column.len()]);
    let nulls = column.nulls();
    let span = |row: usize| {
        nulls.is_none_or(|nulls| nulls.is_valid(row)).then(|| bounds[row] - first..bounds[row + 1] - first)
    };
    Some((items.slice(first, last - first), (0..column.len()).map(span).collect()))
}

/// A null is a blank, whatever the offset.
fn digits_of(values: &dyn Array, offset: u8) -> ScalarBuffer<u8> {
    let less_offset = |number: u8| number.checked_sub(offset).filter(|_| number != NO_CELL).unwrap_or(NO_CELL);
    // The cast makes a null of whatever is out of range.
    let bytes = values.data_type().is_integer().then(|| arrow_cast::cast(values, &DataType::UInt8).ok()).flatten();
    if let Some(bytes) = bytes.filter(|bytes| bytes.null_count() == 0) {
        let numbers = bytes.as_primitive::<UInt8Type>().values();
        return if offset == 0 { numbers.clone() } else { numbers.iter().map(|&number| less_offset(number)).collect() };
    }
    let of_number = |number: f64| match number {
        _ if number.is_nan() => 0,
        0.0..255.0 if number.fract() == 0.0 => less_offset(number as u8),
        _ => NO_CELL,
    };
    let digit = |row| match field_at(values, row) {
        Field::Value(Value::Null) | Field::Bare(b"" | b" " | b"." | b"_" | b"-" | b"*") => 0,
        Field::Value(Value::Integer(number)) => of_number(number as f64),
        Field::Value(Value::Number(number)) => of_number(number),
        Field::Bare(&[letter]) if letter.is_ascii_alphabetic() => letter.to_ascii_uppercase() - b'A' + 10,
        other => other.value().to_string().parse().map_or(NO_CELL, of_number),
    };
    (0..values.len()).map(digit).collect()
}

/// A column of lists, with the cells that `new` has for a row in place of its own. `None` if it is not of lists.
pub fn with_cells<'a>(
    column: &ArrayRef,
    offset: u8,
    new: impl Fn(usize) -> Option<&'a [u8]>,
) -> Option<Result<ArrayRef, ArrowError>> {
    let old = Cells::of(std::slice::from_ref(column), offset)?;
    let mut cells = vec![None; old.digits.len()];
    for (row, span) in old.rows.into_iter().enumerate() {
        if let Some((span, new)) = span.zip(new(row)).filter(|(span, new)| span.len() == new.len()) {
            cells[span].iter_mut().zip(new).for_each(|(cell, digit)| *cell = digit.checked_add(offset));
        }
    }
    Some(with_leaves(column, &UInt8Array::from(cells)))
}

/// Replaces the innermost values of lists that have no unused items, wherever `leaves` is not null.
fn with_leaves(column: &ArrayRef, leaves: &UInt8Array) -> Result<ArrayRef, ArrowError> {
    fn rebuilt<Offset: arrow_array::OffsetSizeTrait>(
        column: &ArrayRef,
        leaves: &UInt8Array,
    ) -> Result<ArrayRef, ArrowError> {
        let (field, offsets, items, nulls) = column.as_list::<Offset>().clone().into_parts();
        Ok(Arc::new(GenericListArray::try_new(field, offsets, with_leaves(&items, leaves)?, nulls)?))
    }
    match column.data_type() {
        DataType::List(_) => rebuilt::<i32>(column, leaves),
        DataType::LargeList(_) => rebuilt::<i64>(column, leaves),
        DataType::FixedSizeList(..) => {
            let (field, size, items, nulls) = column.as_fixed_size_list().clone().into_parts();
            Ok(Arc::new(FixedSizeListArray::try_new(field, size, with_leaves(&items, leaves)?, nulls)?))
        }
        _ => overlaid(column, leaves),
    }
}

/// `new` in the type of `old`, and `old` wherever `new` is null.
pub fn overlaid(old: &ArrayRef, new: &dyn Array) -> Result<ArrayRef, ArrowError> {
    let strict = arrow_cast::CastOptions { safe: false, ..Default::default() };
    let is_fixed = matches!(old.data_type(), DataType::FixedSizeBinary(_));
    let bytes = is_fixed.then(|| arrow_cast::cast(new, &DataType::Binary)).transpose()?;
    let cast = arrow_cast::cast_with_options(bytes.as_deref().unwrap_or(new), old.data_type(), &strict)?;
    match new.nulls().filter(|nulls| nulls.null_count() > 0) {
        Some(nulls) => arrow_select::zip::zip(&arrow_array::BooleanArray::new(nulls.inner().clone(), None), &cast, old),
        None => Ok(cast),
    }
}
