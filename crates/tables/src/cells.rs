//! Grids that a table keeps as numbers: in lists, in lists of rows, or in a column for each cell.

use crate::column::{Column, cast, without_dictionary};
use crate::datum::{Datum, datum_at};
use crate::failure::{Fallible, unsupported};
use crate::write::dictionary::Dictionary;
use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, UInt8Type, UInt32Type};
use arrow_array::{Array, ArrayRef, BooleanArray, DictionaryArray, Int64Array, StringArray, UInt8Array, make_array};
use arrow_buffer::ScalarBuffer;
use arrow_schema::{ArrowError, DataType};
use lanedoku_core::Error;
use serde_json::Value;
use std::{ops::Range, sync::Arc};

/// Stands for a value that is no cell.
pub const NO_CELL: u8 = u8::MAX;

type Spans = Vec<Option<Range<usize>>>;

/// The cells of each row, less the offset.
pub struct Cells {
    digits: ScalarBuffer<u8>,
    /// `None` for a row that is null, or whose rows differ in length.
    rows: Spans,
}

impl Cells {
    /// `None` if the columns are one that holds no lists of cells.
    pub fn of(columns: &[Column], offset: u8) -> Option<Self> {
        let [column] = columns else {
            let (width, count) = (columns.len(), columns.first()?.array.len());
            let mut digits = vec![0; width * count];
            for (index, column) in columns.iter().enumerate() {
                let places = digits.iter_mut().skip(index).step_by(width);
                places.zip(&digits_of(&column.array, offset)).for_each(|(place, digit)| *place = *digit);
            }
            let rows = (0..count).map(|row| Some(row * width..(row + 1) * width)).collect();
            return Some(Self { digits: digits.into(), rows });
        };
        let (items, mut rows) = items_of(&column.array)?;
        let Some((cells, lines)) = items_of(&items) else {
            let are_cells = !items.data_type().is_nested() && *items.data_type() != DataType::Boolean;
            return are_cells.then(|| Self { digits: digits_of(&items, offset), rows });
        };
        if cells.data_type().is_nested() {
            return None;
        }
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
pub(crate) fn digits_of(values: &dyn Array, offset: u8) -> ScalarBuffer<u8> {
    let less_offset = |number: u8| number.checked_sub(offset).filter(|_| number != NO_CELL).unwrap_or(NO_CELL);
    let of_number = |number: f64| match number as u8 {
        _ if number.is_nan() => 0,
        whole if f64::from(whole) == number => less_offset(whole),
        _ => NO_CELL,
    };
    let kind = values.data_type();
    // The cast makes a null of whatever is out of range.
    let is_whole = kind.is_integer() || *kind == DataType::Boolean;
    let bytes = is_whole.then(|| arrow_cast::cast(values, &DataType::UInt8).ok()).flatten();
    if let Some(bytes) = bytes.filter(|bytes| bytes.null_count() == 0) {
        let numbers = bytes.as_primitive::<UInt8Type>().values();
        return if offset == 0 { numbers.clone() } else { numbers.iter().map(|&number| less_offset(number)).collect() };
    } else if let Some(numbers) = kind.is_floating().then(|| cast(values, &DataType::Float64).ok()).flatten() {
        return numbers.as_primitive::<Float64Type>().iter().map(|number| number.map_or(0, of_number)).collect();
    }
    let digit = |row| match datum_at(values, row) {
        Datum::Null | Datum::Bytes(b"" | b" " | b"." | b"_" | b"-" | b"*") => 0,
        Datum::Integer(number) => of_number(number as f64),
        Datum::Bytes(&[letter]) if letter.is_ascii_alphabetic() => letter.to_ascii_uppercase() - b'A' + 10,
        other => other.to_string().parse().map_or(NO_CELL, of_number),
    };
    (0..values.len()).map(digit).collect()
}

/// Other grids in the same column.
impl Column {
    /// Lists, with the cells that `new` has for a row in place of their own. `None` if the column is not of lists.
    /// It must have been [picked](crate::Rows::picked), and so have no items but those of its rows.
    pub fn with_cells<'a>(&self, offset: u8, new: impl Fn(usize) -> Option<&'a [u8]>) -> Option<Result<Self, Error>> {
        let old = Cells::of(std::slice::from_ref(self), offset)?;
        let mut cells = vec![None; old.digits.len()];
        for (row, span) in old.rows.into_iter().enumerate() {
            if let Some((span, new)) = span.zip(new(row)).filter(|(span, new)| span.len() == new.len()) {
                cells[span].iter_mut().zip(new).for_each(|(cell, digit)| *cell = digit.checked_add(offset));
            }
        }
        let lists = with_innermost(&self.array, &UInt8Array::from(cells));
        Some(lists.map(|array| self.holding(array)).map_err(unsupported))
    }

    /// The values of `new` in the type of this column, and its own wherever `new` is null. For structs and lists, `new`
    /// has JSON of the same build, whose strings and lists of integers are taken. They too must have been picked.
    pub fn overlaid(&self, new: &Self) -> Result<Self, Error> {
        let parsed = |row| new.text(row).and_then(|text| serde_json::from_slice(text).ok()).unwrap_or_default();
        let array = match self.array.data_type().is_nested() {
            true => patched(&self.array, &Vec::from_iter(&Vec::from_iter((0..new.array.len()).map(parsed))), false),
            false => overlaid(&self.array, &new.array),
        };
        array.map(|array| self.holding(array)).map_err(unsupported)
    }

    /// As [`Column::overlaid`], for labels. Categories keep their order, and new ones come after them.
    pub fn relabelled(&self, new: &Self) -> Result<Self, Error> {
        let Some(old) = self.array.as_any_dictionary_opt() else { return self.overlaid(new) };
        let merged = || -> Fallible<ArrayRef> {
            let (mut all, values) = (Dictionary::default(), old.values().data_type());
            let kind = DataType::Dictionary(DataType::UInt32.into(), values.clone().into());
            let (old, new) = (all.keys_of(old)?, cast(&cast(&new.array, values)?, &kind)?);
            let keys = all.keys_of(new.as_any_dictionary())?.iter().zip(&old).map(|(new, old)| new.or(old)).collect();
            Ok(cast(&DictionaryArray::<UInt32Type>::try_new(keys, all.values()?)?, self.array.data_type())?)
        };
        merged().map(|array| self.holding(array)).map_err(unsupported)
    }
}

type Changed = Result<ArrayRef, ArrowError>;

/// Lists, with what `change` makes of their items. `None` if the column is not of lists.
fn with_items(column: &ArrayRef, change: impl FnOnce(&ArrayRef) -> Changed) -> Option<Changed> {
    let items = match column.data_type() {
        DataType::List(_) => column.as_list::<i32>().values(),
        DataType::LargeList(_) => column.as_list::<i64>().values(),
        DataType::FixedSizeList(..) => column.as_fixed_size_list().values(),
        _ => return None,
    };
    Some(change(items).and_then(|new| with_children(column, vec![cast(&new, items.data_type())?])))
}

fn with_children(parent: &ArrayRef, children: Vec<ArrayRef>) -> Changed {
    let children = children.iter().map(|child| child.to_data()).collect();
    parent.to_data().into_builder().child_data(children).build().map(make_array)
}

fn with_innermost(column: &ArrayRef, cells: &UInt8Array) -> Changed {
    with_items(column, |items| with_innermost(items, cells)).unwrap_or_else(|| overlaid(column, cells))
}

fn patched(old: &ArrayRef, new: &[&Value], is_item: bool) -> Changed {
    if let Some(members) = old.as_struct_opt() {
        let members = members.fields().iter().zip(members.columns()).map(|(field, member)| {
            let values = Vec::from_iter(new.iter().map(|object| &object[field.name()]));
            cast(&patched(member, &values, false)?, field.data_type())
        });
        return with_children(old, members.collect::<Result<_, _>>()?);
    } else if let Some((items, spans)) = items_of(old) {
        let mut values = vec![&Value::Null; items.len()];
        for (span, list) in spans.into_iter().zip(new).filter_map(|(span, list)| Some((span?, list))) {
            values[span].iter_mut().enumerate().for_each(|(at, value)| *value = &list[at]);
        }
        return with_items(old, |items| patched(items, &values, true)).expect("it has items");
    }
    match without_dictionary(old)?.data_type() {
        kind if kind.is_string() => overlaid(old, &StringArray::from_iter(new.iter().map(|value| value.as_str()))),
        kind if kind.is_integer() && is_item => overlaid(old, &Int64Array::from_iter(new.iter().map(|it| it.as_i64()))),
        _ => Ok(Arc::clone(old)),
    }
}

fn overlaid(old: &ArrayRef, new: &dyn Array) -> Changed {
    // No dictionary could hold every new grid.
    let old = without_dictionary(old)?;
    let is_fixed = matches!(old.data_type(), DataType::FixedSizeBinary(_));
    let bytes = is_fixed.then(|| cast(new, &DataType::Binary)).transpose()?;
    let cast = cast(bytes.as_deref().unwrap_or(new), old.data_type())?;
    match new.nulls().filter(|nulls| nulls.null_count() > 0) {
        Some(nulls) => arrow_select::zip::zip(&BooleanArray::new(nulls.inner().clone(), None), &cast, &old),
        None => Ok(cast),
    }
}
