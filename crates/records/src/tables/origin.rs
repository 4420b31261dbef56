//! The rows of a binary table behind a batch.

use super::columns::{Design, text_at};
use super::grids::Cells;
use super::values::field_at;
use crate::batches::{Fields, Origin, Place, Schema};
use crate::text::stored_solution;
use arrow_array::RecordBatch;
use lanedoku_core::Puzzle;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

pub struct TableOrigin {
    /// Arrays never change, so no panic can leave one half done.
    table: AssertUnwindSafe<RecordBatch>,
    design: Arc<Design>,
    solutions: OnceLock<Option<Cells>>,
}

impl TableOrigin {
    pub(super) fn new(table: RecordBatch, design: Arc<Design>) -> Self {
        Self { table: AssertUnwindSafe(table), design, solutions: OnceLock::new() }
    }

    pub fn table(&self) -> &RecordBatch {
        &self.table
    }

    fn text_of(&self, column: Option<usize>, place: Place) -> Option<String> {
        Some(field_at(self.table.column(column?), place.start as usize).value().to_string())
    }
}

impl Origin for TableOrigin {
    fn schema(&self) -> &Schema {
        &self.design.columns.schema
    }

    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>) {
        fields.named.extend(self.table.columns().iter().map(|column| field_at(column, place.start as usize)));
    }

    fn text(&self, place: Place) -> &[u8] {
        text_at(self.table.column(self.schema().puzzle.start), place.start as usize).unwrap_or_default()
    }

    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>> {
        let (columns, row) = (&self.table.columns()[self.schema().solution.clone()?], place.start as usize);
        let Some(solutions) = self.solutions.get_or_init(|| Cells::of(columns, self.offset())) else {
            return stored_solution(field_at(&columns[0], row).value().to_string().as_bytes(), puzzle);
        };
        let (count, side) = (puzzle.cells().len(), puzzle.shape().side());
        match solutions.row(row) {
            Some(cells) if cells.len() == count => {
                Some(cells.iter().map(|&cell| if usize::from(cell) > side { 0 } else { cell }).collect())
            }
            _ => columns[0].is_valid(row).then(|| vec![0; count]),
        }
    }

    fn stored_count(&self, place: Place) -> Option<u64> {
        let is_capped = self.text_of(self.design.columns.capped, place).is_some_and(|capped| capped == "true");
        self.text_of(self.design.columns.count, place).filter(|_| !is_capped)?.parse().ok()
    }

    fn offset(&self) -> u8 {
        self.design.options.offset
    }
}
