//! Opening an input, in whichever format its first bytes announce.

use crate::batches::{ReadError, Reader};
use crate::formats::options::ReadOptions;
use crate::formats::text::TextSource;
use crate::values::Error;
use std::{io::Read, path::Path};

impl Reader {
    /// Opens a path. A regular file of plain text is mapped; anything else is streamed.
    ///
    /// # A file that shrinks
    /// On Unix, reading a part of a mapped file that another process has cut off raises SIGBUS, which ends the program
    /// unless it has a handler. Set [`ReadOptions::no_mmap`] wherever that could happen; a file that shrinks is then
    /// an error like any other.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reader, ReadError> {
        let name = path.as_ref().display().to_string();
        let source = TextSource::open(path.as_ref(), &name, options);
        source.map(|source| Reader::new(&name, source)).map_err(|error| ReadError(Error::from(error).in_file(&name)))
    }

    /// Reads a stream, under a name for messages. This waits for its first few bytes.
    pub fn from_stream(
        name: &str,
        stream: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let source = TextSource::from_stream(Box::new(stream), options);
        source.map(|source| Reader::new(name, source)).map_err(|error| ReadError(Error::from(error).in_file(name)))
    }
}
