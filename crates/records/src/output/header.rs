//! The one header of an output whose records keep their layout.

use crate::batches::Batch;
use std::io::{self, Write};

/// What a batch shows of the text above its input's records.
#[derive(Default)]
pub(super) struct Front {
    /// Empty except in an input's first batch.
    header: Vec<u8>,
    has_puzzle: bool,
}

impl Front {
    pub fn of(batch: &Batch) -> Self {
        Self { header: batch.header().into(), has_puzzle: batch.iter().any(|record| record.error().is_none()) }
    }
}

/// The first header that has a puzzle below it. Those of later inputs are dropped.
#[derive(Default)]
pub(super) struct Header {
    waiting: Vec<u8>,
    is_written: bool,
}

impl Header {
    pub fn next_input(&mut self) {
        self.waiting.clear();
    }

    pub fn offer(&mut self, front: Front, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_written {
            self.waiting.extend(front.header);
            self.is_written = front.has_puzzle;
            return if self.is_written { out.write_all(&self.waiting) } else { Ok(()) };
        }
        Ok(())
    }
}
