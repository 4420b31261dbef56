//! What each format provides: rows, in groups that can be read by themselves.

use crate::failure::{Fallible, joined_files};
use arrow_array::ArrayRef;
use arrow_schema::SchemaRef;
use lanedoku_core::{Error, ErrorKind};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

/// Enough puzzles to keep the lanes full for most of a batch.
pub const BATCH_ROWS: usize = 2048;
/// Wide rows come in fewer than [`BATCH_ROWS`].
pub const BATCH_BYTES: usize = 8 << 20;
/// The most that one page or record batch may unpack to.
const MOST_BYTES: u64 = 2 << 30;

/// Runs of rows, as an array for each column.
pub type Batches = Box<dyn Iterator<Item = Fallible<Vec<ArrayRef>>> + Send>;
/// Work that any thread may do ahead of the reading, or leave undone.
pub type Errand = Arc<dyn Fn() + Send + Sync>;

/// A file's row groups. A shard takes whole groups.
pub trait Groups: Send {
    fn schema(&self) -> SchemaRef;

    /// The number of rows in each group.
    fn sizes(&self) -> Vec<u64>;

    /// The mean bytes of a row in each column, if the format can leave columns unread.
    fn widths(&self) -> Option<Vec<u64>> {
        None
    }

    /// A column that is not `wanted` may come as nulls.
    fn open(&mut self, group: usize, wanted: &[bool]) -> Fallible<Batches>;

    fn errand(&self) -> Option<Errand> {
        None
    }

    /// Fails if a file that it opened by itself has changed since.
    fn check_unchanged(&self) -> Result<(), Error> {
        Ok(())
    }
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
        return Err("a part lies beyond its end".into());
    }
    check_claim(length)?;
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::with_capacity(length as usize);
    let read = file.take(length).read_to_end(&mut bytes)?;
    if (read as u64) < length { Err("it shrank while it was being read".into()) } else { Ok(bytes) }
}

/// The footer of files joined end to end describes only the last, so the others leave as many bytes `unexplained`
/// as they are long. There, one file's closing `mark` meets the next one's opening mark.
pub fn check_for_seam(file: &File, unexplained: u64, mark: &[u8]) -> Fallible<()> {
    /// What a writer may put between its last column and its footer, without the footer saying so.
    const MOST_SLACK: u64 = 1 << 20;
    let (start, seam) = (unexplained.saturating_sub(MOST_SLACK), mark.repeat(2));
    let around = read_at(file, start, unexplained - start + mark.len() as u64)?;
    if around.windows(seam.len()).any(|bytes| bytes == seam) { Err(joined_files()) } else { Ok(()) }
}
