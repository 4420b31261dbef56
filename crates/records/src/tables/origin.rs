//! The rows of a binary table behind a batch.

use super::columns::Design;
use super::fields::{Texts, write_line};
use crate::batches::{Batch, Field, Fields, Origin, Place, Schema, Value};
use lanedoku_core::Puzzle;
use lanedoku_tables::{Cells, Column, Datum, Rows};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

pub struct TableOrigin {
    pub rows: Rows,
    texts: Texts,
    design: Arc<Design>,
    solutions: OnceLock<Option<Cells>>,
    /// For each of NumPy's arrays of grids, those as lines.
    lines: OnceLock<Vec<Option<Column>>>,
}

// Columns never change, so no panic can leave one half done.
impl UnwindSafe for TableOrigin {}
impl RefUnwindSafe for TableOrigin {}

impl TableOrigin {
    /// Makes `batch` the records of `rows`.
    pub(super) fn fill(batch: &mut Batch, rows: Rows, first_line: u64, design: Arc<Design>) {
        let texts = Texts::new(&rows.columns, design.offset);
        design.read(&rows, &texts, first_line, batch);
        batch.set_origin(Arc::new(Self { rows, texts, design, solutions: OnceLock::new(), lines: OnceLock::new() }));
    }

    fn as_lines(&self, column: usize) -> Option<Column> {
        let lists = (self.design.is_array && self.design.holds_grids(column)).then(|| self.texts.lists(column))??;
        Column::of_texts("", self.rows.count(), |row, out| lists.row(row).is_some_and(|cells| write_line(cells, out)))
            .ok()
    }
}

#[inline]
fn field(datum: Datum<'_>) -> Field<'_> {
    Field::Value(match datum {
        Datum::Bytes(text) => return Field::Bare(text),
        Datum::Null => Value::Null,
        Datum::Boolean(flag) => Value::Boolean(flag),
        Datum::Integer(number) => Value::Integer(number),
        Datum::Number(number) => Value::Number(number),
        Datum::Text(text) => Value::Text(text.into()),
        Datum::Json(text) => Value::Json(text),
    })
}

impl Origin for TableOrigin {
    fn schema(&self) -> &Schema {
        self.design.schema()
    }

    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>) {
        let (row, columns) = (place.start as usize, &self.rows.columns);
        let lines = self.lines.get_or_init(|| (0..columns.len()).map(|column| self.as_lines(column)).collect());
        fields.named.extend(columns.iter().zip(lines).map(|(column, lines)| {
            lines.as_ref().and_then(|lines| lines.text(row)).map_or_else(|| field(column.get(row)), Field::Bare)
        }));
    }

    fn text(&self, place: Place) -> &[u8] {
        self.rows.columns[self.schema().puzzle.start].text(place.start as usize).unwrap_or_default()
    }

    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>> {
        let (row, side) = (place.start as usize, puzzle.shape().side());
        let lists = self
            .solutions
            .get_or_init(|| Cells::of(&self.rows.columns[self.schema().solution.clone()?], self.offset()));
        match lists.as_ref().and_then(|lists| lists.row(row)).filter(|cells| cells.len() == side * side) {
            Some(cells) => Some(cells.iter().map(|&cell| if usize::from(cell) > side { 0 } else { cell }).collect()),
            None => self.design.ask(&self.texts, row, true, |row| self.design.reader.stored_solution(row, puzzle)),
        }
    }

    fn stored_count(&self, place: Place) -> Option<u64> {
        self.design.ask(&self.texts, place.start as usize, true, |row| self.design.reader.stored_count(row))
    }

    fn categories(&self, field: usize) -> Vec<String> {
        self.rows.columns[field].ordered_categories()
    }

    fn offset(&self) -> u8 {
        self.design.offset
    }
}
