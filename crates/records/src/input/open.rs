//! Opening an input, in whichever format its first bytes announce.

use crate::batches::Reader;
use crate::options::ReadOptions;
use crate::tables::{self, Binary, SIGNATURES};
use crate::text::TextSource;
use crate::watch::Watch;
use lanedoku_core::{Error, Remedy};
use std::io::{self, Read};
use std::{fs::File, path::Path};

impl Reader {
    /// Opens a file, or a folder of Parquet files. One that changes meanwhile is an error, but see [`ReadOptions::mmap`].
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reader, Error> {
        let name = path.as_ref().display().to_string();
        Self::of_path(path.as_ref(), &name, options)
            .map(|reader| reader.stating(options))
            .map_err(|error| error.in_file(&name))
    }

    /// Reads a stream, under a name for messages. This waits for its first few bytes. A binary table is copied to a
    /// temporary file first.
    pub fn from_stream(name: &str, stream: impl Read + Send + 'static, options: &ReadOptions) -> Result<Reader, Error> {
        Self::of_stream(stream, name, options)
            .map(|reader| reader.stating(options))
            .map_err(|error| error.in_file(name))
    }

    fn of_path(path: &Path, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        let kind = path.metadata()?.file_type();
        if kind.is_file() {
            let mut file = File::open(path)?;
            let watch = Watch::of(&file)?;
            let mut reader = match sniff(&mut file)? {
                (_, Some(binary)) => tables::open(binary, file, name, options)?,
                (_, None) => Self::new(name, TextSource::of_file(file, name, options)?),
            };
            reader.watch = watch;
            return Ok(reader);
        } else if kind.is_dir() {
            return tables::open_folder(path, name, options);
        }
        // Opening a FIFO waits for a writer.
        refuse_shard(options)?;
        Self::of_stream(File::open(path)?, name, options)
    }

    fn of_stream(mut stream: impl Read + Send + 'static, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        refuse_shard(options)?;
        let (head, binary) = sniff(&mut stream)?;
        let Some(binary) = binary else {
            let mut reader =
                Self::new(name, TextSource::of_stream(Box::new(io::Cursor::new(head).chain(stream)), options)?);
            reader.is_interactive = options.line_buffered;
            return Ok(reader);
        };
        // A browser has no temporary files, and no build should copy a table only to refuse it.
        if !cfg!(any(feature = "tables", feature = "workbooks")) {
            return Err(match binary {
                Binary::Zip => Error::lacks_feature("workbooks", "read workbooks or NumPy archives"),
                _ => Error::lacks_feature("tables", "read Parquet, Arrow or NumPy files"),
            });
        }
        tables::open(binary, lanedoku_tables::spooled(io::Cursor::new(head).chain(stream))?, name, options)
    }
}

fn refuse_shard(options: &ReadOptions) -> Result<(), Error> {
    let error = || Error::bad_argument("a shard needs a regular file, because a pipe has no length to divide");
    options
        .shard
        .map_or(Ok(()), |_| Err(error().with_remedy(Remedy::new("save it to a file, or leave out {}", "shard"))))
}

/// Reads until the bytes so far are a signature or cannot become one, so that a typed line is never waited beyond.
fn sniff(input: &mut impl Read) -> io::Result<(Vec<u8>, Option<Binary>)> {
    let (mut head, mut more) = (Vec::new(), [0; 512]);
    loop {
        let found = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)).map(|(_, binary)| *binary);
        if found.is_some() || !SIGNATURES.iter().any(|(signature, _)| signature.starts_with(&head)) {
            return Ok((head, found));
        }
        match input.read(&mut more) {
            Ok(0) => return Ok((head, None)),
            Ok(count) => head.extend_from_slice(&more[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
