//! Choosing one record, for work that takes no more.

use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use lanedoku_core::words::counted;
use lanedoku_core::{Error, Puzzle, Remedy};
use std::num::NonZeroU64;

/// One record of an input.
#[derive(Clone, Debug)]
pub struct Picked {
    /// The input's name.
    pub file: String,
    /// Its line or row.
    pub line: u64,
    /// The puzzle, or why the record is invalid, which the observer has then heard.
    pub puzzle: Result<Puzzle, Error>,
}

/// The record of that number, counted from 1, or else the only one. `what` names the work that needs just one.
pub fn pick(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    number: Option<NonZeroU64>,
    what: &str,
) -> Result<Picked, Error> {
    let (wanted, mut batch, mut seen, mut picked) = (number.map_or(1, NonZeroU64::get), Batch::default(), 0, None);
    'inputs: for reader in inputs {
        let mut reader = reader?;
        while let Some(chunk) = reader.next_chunk()? {
            chunk.parse(&mut batch);
            for record in batch.iter() {
                let (file, line) = (reader.name(), record.line());
                if picked.is_some() {
                    let refusal = Error::bad_argument(format!("a second record, but {what} takes one"));
                    return Err(refusal
                        .with_remedy(Remedy::new("choose one with {} N", "record"))
                        .in_file(file)
                        .at_line(line));
                }
                seen += 1;
                if seen == wanted {
                    pipeline.tell_warnings(&reader, None);
                    let puzzle = record.error().map_or_else(
                        || record.to_puzzle().map_err(Error::bad_input),
                        |error| Err(error.clone().in_file(file)),
                    );
                    puzzle.as_ref().inspect_err(|error| pipeline.observer().fault(error)).ok();
                    picked = Some(Picked { file: file.into(), line, puzzle });
                    if number.is_some() {
                        break 'inputs;
                    }
                }
            }
        }
    }
    picked.ok_or_else(|| {
        Error::bad_argument(format!("there is no record {wanted}; the input has {}", counted(seen, "record")))
    })
}
