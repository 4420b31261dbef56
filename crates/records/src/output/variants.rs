//! Writes other digits into a record's fields, in the way that those fields are spelt.

use crate::batches::measures::Column;
use crate::batches::{Field, Schema, Value};
use lanedoku_core::Symbols;

/// Gives a record the puzzle and the solution that `variants` have in `row`.
pub(super) fn replace_grids(fields: &mut [Field<'_>], schema: &Schema, variants: &[Column; 2], row: usize, offset: u8) {
    for (place, column) in [Some(&schema.puzzle), schema.solution.as_ref()].into_iter().zip(variants) {
        let Some(place) = place else { continue };
        match (&mut fields[place.clone()], column.cells(row)) {
            ([field], Some(cells)) => {
                *field = Field::Value(respelt(&field.value(), cells, &column.symbols(row), offset))
            }
            (fields, Some(cells)) => {
                let number = |&cell: &u8| Field::Value(Value::Integer(i128::from(cell) + i128::from(offset)));
                fields.iter_mut().zip(cells).for_each(|(field, cell)| *field = number(cell));
            }
            ([field], None) if column.get(row) != Value::Null => *field = Field::Value(column.get(row).into_owned()),
            _ => {}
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
