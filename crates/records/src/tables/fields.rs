//! The fields of a binary table as a CSV file would have them, which is how roles are given and read.

use lanedoku_core::{Shape, Symbols, grid_text};
use lanedoku_tables::{Cells, Column, Datum};
use std::{borrow::Cow, sync::OnceLock};

pub struct Texts {
    columns: Vec<Column>,
    /// For each column, its lists of cells.
    lists: Vec<OnceLock<Option<Cells>>>,
    offset: u8,
}

impl Texts {
    pub fn new(columns: &[Column], offset: u8) -> Self {
        Self { columns: columns.into(), lists: columns.iter().map(|_| OnceLock::new()).collect(), offset }
    }

    pub fn lists(&self, column: usize) -> Option<&Cells> {
        self.lists[column].get_or_init(|| Cells::of(&self.columns[column..=column], self.offset)).as_ref()
    }

    pub fn string(&self, column: usize, row: usize) -> Option<&[u8]> {
        self.columns[column].text(row).map(<[u8]>::trim_ascii)
    }

    /// Grids of numbers lose the offset. So does a small number that `may_be_cell`.
    pub fn get(&self, column: usize, row: usize, may_be_cell: bool) -> Cow<'_, [u8]> {
        if let Some(text) = self.string(column, row) {
            return text.into();
        }
        let cells = self.lists(column).and_then(|lists| lists.row(row)).filter(|cells| is_grid(cells));
        if let Some(cells) = cells.filter(|cells| cells.len() <= 81) {
            return cells.iter().map(|cell| b'0' + cell).collect();
        }
        let offset = if may_be_cell { self.offset } else { 0 };
        let text = match (cells, self.columns[column].get(row)) {
            (Some(cells), _) => format!("{cells:?}"),
            (_, Datum::Integer(number @ 0..=64)) => (number - i128::from(offset)).to_string(),
            (_, Datum::Number(number @ 0.0..=64.0)) => (number - f64::from(offset)).to_string(),
            (_, Datum::Number(number)) if number.is_nan() => String::new(),
            // As a spreadsheet shows a grid that it took for a number, so that the damage is known.
            (_, Datum::Number(number @ 1e15..)) => format!("{number:.5E}").replace('E', "E+"),
            (_, other) => other.to_string(),
        };
        text.into_bytes().into()
    }
}

#[inline]
fn is_grid(cells: &[u8]) -> bool {
    let side = if cells.len() == 81 { 9 } else { cells.len().isqrt() };
    let largest = usize::from(cells.iter().fold(0, |largest, &cell| cell.max(largest)));
    side * side == cells.len() && (Shape::MIN_SIDE.max(largest)..=Shape::MAX_SIDE).contains(&side)
}

/// Appends cells as a line, if they are a grid's.
#[inline]
pub fn write_line(cells: &[u8], out: &mut Vec<u8>) -> bool {
    match cells.as_array() {
        _ if !is_grid(cells) => return false,
        Some(grid) => out.extend_from_slice(&grid_text(grid, b'.')),
        None => Symbols::standard(cells.len().isqrt()).write(cells, b'.', out),
    }
    true
}
