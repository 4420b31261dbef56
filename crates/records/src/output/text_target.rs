//! A text output, with what its format puts around the rows.

use super::binary::Destination;
use super::format::Format;
use crate::batches::Batch;
use lanedoku_core::Error;
use std::io::{self, Seek, Write};
use tempfile::SpooledTempFile;

/// Rows that wait for their count are held in memory up to this size, and on disk beyond it.
const SPOOL_IN_MEMORY: usize = 16 << 20;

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

pub(super) type Taker<'a> = Box<dyn FnMut(Vec<u8>) -> io::Result<()> + Send + 'a>;

pub(super) struct TextTarget<'a> {
    pub out: Box<dyn Destination + 'a>,
    /// Takes whole buffers of rows in the place of `out`.
    pub taker: Option<Taker<'a>>,
    frame: Frame,
    rows: usize,
    /// The header of records that keep their layout. It waits for a puzzle, and those of later inputs are dropped.
    header: Option<Vec<u8>>,
}

enum Frame {
    None,
    /// Each row begins with a comma, and the first one's becomes a bracket.
    List,
    Counted(SpooledTempFile),
}

impl<'a> TextTarget<'a> {
    pub fn new(format: Format, out: Box<dyn Destination + 'a>) -> Self {
        let frame = match format {
            Format::Json => Frame::List,
            Format::Golf => Frame::Counted(tempfile::spooled_tempfile(SPOOL_IN_MEMORY)),
            _ => Frame::None,
        };
        Self { out, taker: None, frame, rows: 0, header: Some(Vec::new()) }
    }

    /// Writes a whole document, which needs no frame.
    pub fn put_document(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.frame = Frame::None;
        self.out.write_all(bytes)
    }

    pub fn put(&mut self, front: Front, mut text: Vec<u8>, rows: usize) -> Result<(), Error> {
        if let Some(header) = self.header.as_mut().filter(|_| !front.header.is_empty()) {
            *header = front.header;
        }
        self.header.take_if(|_| front.has_puzzle).map_or(Ok(()), |header| self.out.write_all(&header))?;
        let is_first = self.rows == 0 && rows > 0;
        self.rows += rows;
        match &mut self.frame {
            Frame::Counted(spool) => return spool.write_all(&text).map_err(spool_failure),
            Frame::List if is_first => text[0] = b'[',
            _ => {}
        }
        Ok(match &mut self.taker {
            Some(take) => take(text),
            None => self.out.write_all(&text),
        }?)
    }

    pub fn next_input(&mut self) {
        self.header.iter_mut().for_each(Vec::clear);
    }

    pub fn finish(mut self) -> Result<(), Error> {
        // A table without rows still has its header.
        self.header.filter(|_| self.rows == 0).map_or(Ok(()), |header| self.out.write_all(&header))?;
        match self.frame {
            Frame::None => {}
            Frame::List => self.out.write_all(if self.rows == 0 { b"[]\n" } else { b"\n]\n" })?,
            Frame::Counted(mut spool) => {
                writeln!(self.out, "{}", self.rows)?;
                spool.rewind().map_err(spool_failure)?;
                io::copy(&mut io::BufReader::with_capacity(1 << 18, spool), &mut self.out)?;
            }
        }
        Ok(self.out.flush()?)
    }
}

fn spool_failure(error: io::Error) -> Error {
    let advice = "set TMPDIR to one with room";
    Error::from(error).reworded(|cause| format!("cannot hold the output in the temporary folder: {cause}; {advice}"))
}
