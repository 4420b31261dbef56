//! What a batch asks of the text, table or array that it was made from.

use super::field::{Fields, Schema};
use crate::output::Format;
use lanedoku_core::Puzzle;
use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

pub(super) const NOT_TEXT: &str = "tables";

/// Where a record is within its [`Origin`]: bytes of a text, or rows of a table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn row(index: usize) -> Self {
        Self { start: index as u32, end: index as u32 + 1 }
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The data behind a batch. Only the puzzles are read at once; all else is read from here, if a job asks for it.
pub trait Origin: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The same for all of an input's readable records.
    fn schema(&self) -> &Schema;

    /// Appends a record's fields.
    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>);

    /// The record as written; in a table, the puzzle's field if that is text.
    fn text(&self, place: Place) -> &[u8];

    /// The digits of the solution stored beside `puzzle`, with 0 wherever it is damaged.
    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>>;

    fn stored_count(&self, _place: Place) -> Option<u64> {
        None
    }

    /// What stands above the records, in an input's first chunk.
    fn header(&self) -> &[u8] {
        &[]
    }

    /// The values of a field from the lowest up, if its type gives them an order.
    fn categories(&self, _field: usize) -> Vec<String> {
        Vec::new()
    }

    /// What its numbers have added to each cell.
    fn offset(&self) -> u8 {
        0
    }

    /// A plural noun for how [`Origin::write_back`] lays records out, such as "lines". Records of different layouts
    /// cannot share a file. An origin that is not text keeps the default, and is never asked to write.
    fn layout(&self) -> &'static str {
        NOT_TEXT
    }

    /// The table format that [`Origin::write_back`] keeps to, if any.
    fn format(&self) -> Option<Format> {
        None
    }

    /// Appends the record so that the header and any records written this way make a readable file.
    fn write_back(&self, _place: Place, _out: &mut Vec<u8>) {}

    /// Like [`Origin::write_back`], with other digits in the same symbols, blanks and spacing. Pencilmarks take either
    /// givens, or a digit or 0 for every slot.
    fn write_replaced(&self, _: Place, _: &Puzzle, _cells: &[u8], _solution: Option<&[u8]>, _out: &mut Vec<u8>) {}
}
