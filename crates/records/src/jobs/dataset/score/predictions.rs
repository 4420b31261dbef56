//! Predictions from an input of their own, one for each record.

use crate::batches::{Batch, Reader};
use lanedoku_core::Error;
use lanedoku_core::words::counted;

/// Where [`score`](fn@super::score) finds the predictions.
#[derive(Debug)]
pub enum Predictions {
    /// In the field of this name.
    Field(String),
    /// In an input with a record for each puzzle, in the same order. Where a record has a solution beside a puzzle,
    /// that solution is the prediction.
    Input(Reader),
}

pub(super) struct Feed {
    reader: Reader,
    batch: Batch,
    next: usize,
    taken: u64,
}

impl Feed {
    pub fn new(reader: Reader) -> Self {
        Self { reader, batch: Batch::default(), next: 0, taken: 0 }
    }

    fn has_more(&mut self) -> Result<bool, Error> {
        while self.next == self.batch.len() {
            let Some(chunk) = self.reader.next_chunk()? else { return Ok(false) };
            chunk.parse(&mut self.batch);
            self.next = 0;
        }
        Ok(true)
    }

    /// The next prediction's cells, or `None` if it is unreadable.
    pub fn take(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let Some(record) = self.has_more()?.then(|| self.batch.get(self.next)).flatten() else {
            return Err(
                self.mismatch(format!("it ends after {}, before the puzzles do", counted(self.taken, "prediction")))
            );
        };
        (self.next, self.taken) = (self.next + 1, self.taken + 1);
        Ok(match self.batch.schema().solution {
            Some(_) => record.stored_solution().filter(|cells| cells.iter().any(|&cell| cell != 0)),
            None => record.to_puzzle().ok().map(|grid| grid.cells().into()),
        })
    }

    pub fn finish(mut self) -> Result<(), Error> {
        match self.has_more()? {
            true => Err(self.mismatch(format!("it has more predictions than the {}", counted(self.taken, "puzzle")))),
            false => Ok(()),
        }
    }

    fn mismatch(&self, reason: String) -> Error {
        Error::bad_input(reason + "; there must be one for each, in the same order").in_file(self.reader.name())
    }
}
