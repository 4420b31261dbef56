//! What the hunting jobs take and give.

use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Puzzle, Status};
use std::borrow::Borrow;

/// One result for a record, or the reason why the record has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found<Value> {
    /// The record's line or row, counted from 1.
    pub line: u64,
    /// The result.
    pub value: Result<Value, Refusal>,
}

/// Why a job could not be done for one record. The pipeline's observer hears of it too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// [`Status::Unsolvable`] or [`Status::Multiple`] if that is the reason, and else [`Status::Invalid`].
    pub status: Status,
    /// The reason in words, with the record's place.
    pub error: Error,
}

/// What a job did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The records of the inputs.
    pub records: u64,
    /// Those of them that were refused.
    pub refused: u64,
    /// The results that the sink was given.
    pub found: u64,
    /// The classes of neighbours that were left out for being in `against`.
    pub excluded: u64,
    /// The classes that the file of a closure already held, or the puzzles that a scan's progress did.
    pub resumed: u64,
    /// The classes that a closure searched from.
    pub visited: u64,
    /// Those that still wait when it stops.
    pub waiting: u64,
}

impl<Value> Found<Value> {
    pub(super) fn refused(file: &str, line: u64, status: Status, error: Error) -> Self {
        Self { line, value: Err(Refusal { status, error: error.in_file(file).at_line(line) }) }
    }
}

impl Totals {
    pub(super) fn count<Value>(&mut self, found: &[Found<Value>]) {
        let refused = found.iter().filter(|found| found.value.is_err()).count();
        self.refused += refused as u64;
        self.found += (found.len() - refused) as u64;
    }
}

/// Tells the observer of each refusal.
pub(super) fn name_refusals<Value>(pipeline: &Pipeline, found: &[Found<Value>]) {
    let refusals = found.iter().filter_map(|found| found.value.as_ref().err());
    refusals.for_each(|refusal| pipeline.observer().fault(&refusal.error));
}

/// A copy of some puzzles as an input, named `<puzzles>`. Each one's line is its index plus 1.
pub fn reader_of(puzzles: &[impl Borrow<Puzzle>]) -> Reader {
    let mut batch = Batch::default();
    (1..).zip(puzzles).for_each(|(line, puzzle)| batch.push(line, Ok::<_, Error>(puzzle.borrow().clone())));
    Reader::from_batches("<puzzles>", [Ok(batch)])
}
