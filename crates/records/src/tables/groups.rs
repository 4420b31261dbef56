//! What each binary format provides: rows, in groups that can be read by themselves.

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use lanedoku_core::{Error, ErrorKind};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

/// Enough puzzles to keep the lanes full for most of a batch.
pub const BATCH_ROWS: usize = 2048;
/// The most that one page or record batch may unpack to.
const MOST_BYTES: u64 = 2 << 30;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// A file's row groups. A shard takes whole groups.
pub trait Groups: Send {
    /// What to call the file in messages.
    fn format() -> &'static str
    where
        Self: Sized;

    fn read(file: File) -> Fallible<Self>
    where
        Self: Sized;

    /// Maps the file, where that spares a copy of its rows. `name` is for the message if it then shrinks.
    fn map(&mut self, _name: &str) {}

    fn schema(&self) -> SchemaRef;

    /// The number of rows in each group.
    fn sizes(&self) -> Vec<u64>;

    fn open(&mut self, group: usize) -> Fallible<()>;

    /// More rows of the open group.
    fn next_rows(&mut self) -> Fallible<Option<RecordBatch>>;
}

/// Refuses a size that a file claims, unless that much memory can be had. Decoders abort where it cannot.
pub fn check_claim(bytes: u64) -> Result<(), Error> {
    const HARMLESS: u64 = 1 << 20;
    if bytes <= HARMLESS || bytes <= MOST_BYTES && Vec::<u8>::new().try_reserve_exact(2 * bytes as usize).is_ok() {
        return Ok(());
    }
    let reason = format!(
        "one part of it claims {} MiB, which is more than the memory there is or the limit of {} MiB; \
         if it is not damaged, write it in smaller row groups",
        bytes >> 20,
        MOST_BYTES >> 20
    );
    Err(Error::new(ErrorKind::Limit, reason))
}

/// Reads a stretch that the file says it has, trusting it only as far as its length.
pub fn read_at(mut file: &File, start: u64, length: u64) -> Fallible<Vec<u8>> {
    if start.checked_add(length).is_none_or(|end| file.metadata().is_ok_and(|file| end > file.len())) {
        return Err("a part lies beyond its end; it was cut off, or shrank while it was being read".into());
    }
    check_claim(length)?;
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::with_capacity(length as usize);
    let read = file.take(length).read_to_end(&mut bytes)?;
    if (read as u64) < length { Err("it shrank while it was being read".into()) } else { Ok(bytes) }
}
