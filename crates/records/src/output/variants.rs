//! Writes other digits into a record's fields, in the way that those fields are spelt.

use crate::batches::measures::Column;
use crate::batches::{Field, Value};
use lanedoku_core::{Puzzle, Symbols};
use std::ops::Range;

/// What takes the place of one field in each row, or of a field for each cell.
#[derive(Clone)]
pub struct Variant {
    pub fields: Range<usize>,
    /// The new grid, where there is one.
    pub grids: Column,
    /// The new value, where that is more than the grid as a line or a list of numbers.
    pub values: Column,
}

impl Variant {
    /// Adds a row. The cells are spelt as those of `puzzle` are.
    pub(crate) fn push(&mut self, cells: Option<&[u8]>, puzzle: Option<&Puzzle>, value: Value<'static>) {
        self.grids.push_grid(cells, puzzle.map(Puzzle::symbols).filter(|symbols| **symbols != Symbols::standard(9)));
        self.values.push(value);
    }

    /// Whether it holds a measure, and no grids.
    #[cfg(feature = "tables")]
    pub(super) fn is_label(&self) -> bool {
        self.grids.len() < self.values.len()
    }

    /// Gives a record's fields what this has in `row`.
    pub(super) fn replace(&self, fields: &mut [Field<'_>], row: usize, offset: u8) {
        match (&mut fields[self.fields.clone()], self.values.get(row), self.grids.cells(row)) {
            ([field], Value::Null, Some(cells)) => {
                *field = Field::Value(respelt(&field.value(), cells, &self.grids.symbols(row), offset))
            }
            (fields, Value::Null, Some(cells)) => {
                let number = |&cell: &u8| Field::Value(Value::Integer(i128::from(cell) + i128::from(offset)));
                fields.iter_mut().zip(cells).for_each(|(field, cell)| *field = number(cell));
            }
            (_, Value::Null, None) => {}
            (fields, value, _) => fields.fill(Field::Value(value.into_owned())),
        }
    }
}

fn respelt(old: &Value<'_>, cells: &[u8], symbols: &Symbols, offset: u8) -> Value<'static> {
    let Value::Json(list) = old else {
        let (old, mut text) = (old.to_string(), Vec::new());
        let blank = old.bytes().find(|byte| b".0_-*".contains(byte)).unwrap_or(b'.');
        symbols.write(cells, blank, &mut text);
        return Value::Text(String::from_iter(text.into_iter().map(char::from)).into());
    };
    let numbers = |cells: &[u8]| {
        let numbers = Vec::from_iter(cells.iter().map(|&cell| (u32::from(cell) + u32::from(offset)).to_string()));
        format!("[{}]", numbers.join(","))
    };
    Value::Json(match list[1..].trim_start().starts_with('[') {
        true => format!("[{}]", Vec::from_iter(cells.chunks(cells.len().isqrt()).map(numbers)).join(",")),
        false => numbers(cells),
    })
}
