//! Records that a worker has made ready for a sink.

use super::binary::Table;
use super::text_target::Front;
use crate::batches::{Batch, measures::Column};
use lanedoku_core::Error;
use std::collections::HashSet;

/// Encoded rows, of which a job can still drop some.
#[derive(Default)]
pub struct Part {
    pub(super) front: Front,
    pub(super) body: Body,
    /// The lines of the records that have no grid for an array, and so got a row of zeros.
    pub(super) gaps: Vec<u64>,
}

pub(super) enum Body {
    /// Text or cells, and where each row ends.
    Bytes(Vec<u8>, Vec<usize>),
    Table(Table),
    /// Each row's line, and the values that it gained.
    Values(Vec<u64>, Vec<Column>),
}

impl Default for Body {
    fn default() -> Self {
        Self::Bytes(Vec::new(), Vec::new())
    }
}

impl From<Body> for Part {
    fn from(body: Body) -> Self {
        Self { body, ..Self::default() }
    }
}

impl Part {
    /// A fault for each row of zeros in an array, unless its record is invalid or among the `faults` already.
    pub fn name_gaps(&self, batch: &Batch, faults: &mut Vec<Error>) {
        if self.gaps.is_empty() {
            return;
        }
        let known =
            HashSet::<u64>::from_iter(batch.iter().filter_map(|it| it.error()).chain(&*faults).filter_map(Error::line));
        let gap =
            |&line| Error::bad_input("there is no grid to write, so its row of the array is all blank").at_line(line);
        faults.extend(self.gaps.iter().filter(|line| !known.contains(line)).map(gap));
    }

    pub fn len(&self) -> usize {
        match &self.body {
            Body::Bytes(_, ends) => ends.len(),
            Body::Table(table) => table.rows(),
            Body::Values(lines, _) => lines.len(),
        }
    }

    /// Keeps only these rows, which are in ascending order, and frees the others.
    pub fn keep(&mut self, rows: &[usize]) {
        if rows.len() < self.len() {
            self.body = self.picked(rows).body;
        }
    }

    /// A copy of these rows, in this order.
    pub fn picked(&self, rows: &[usize]) -> Part {
        Part::from(match &self.body {
            Body::Bytes(bytes, ends) => {
                let mut kept = Vec::new();
                let ends = Vec::from_iter(rows.iter().map(|&row| {
                    kept.extend_from_slice(&bytes[row.checked_sub(1).map_or(0, |above| ends[above])..ends[row]]);
                    kept.len()
                }));
                Body::Bytes(kept, ends)
            }
            Body::Table(table) => Body::Table(table.picked(rows)),
            Body::Values(lines, columns) => Body::Values(
                rows.iter().map(|&row| lines[row]).collect(),
                columns.iter().map(|column| column.picked(rows)).collect(),
            ),
        })
    }

    /// Takes what stands above the rows, or the names and types of the columns, as a part without rows.
    pub fn split_off_heading(&mut self) -> Part {
        let body = if let Body::Table(table) = &self.body { Body::Table(table.picked(&[])) } else { Body::default() };
        Part { front: std::mem::take(&mut self.front), ..body.into() }
    }
}
