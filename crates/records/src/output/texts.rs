//! Columns of text that are spelt straight into a binary format.

use crate::batches::measures::{Column, Kind};

pub trait Texts {
    fn rows(&self) -> usize;

    /// Appends one value as UTF-8, and says whether there is one.
    fn write(&self, column: usize, row: usize, out: &mut Vec<u8>) -> bool;
}

impl Texts for &[Column] {
    fn rows(&self) -> usize {
        self.first().map_or(0, Column::len)
    }

    fn write(&self, column: usize, row: usize, out: &mut Vec<u8>) -> bool {
        self[column].write_text(row, out)
    }
}

/// How many bytes to set aside for each value.
pub(super) fn usual_length(kind: Kind) -> usize {
    if kind == Kind::Grid { 81 } else { 8 }
}
