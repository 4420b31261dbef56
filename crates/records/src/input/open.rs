//! Opening an input, in whichever format its first bytes announce.

use crate::batches::Reader;
use crate::options::ReadOptions;
use crate::text::TextSource;
use lanedoku_core::Error;
use std::io::{self, Read, Seek, Write};
use std::{fs::File, path::Path};

#[derive(Clone, Copy)]
enum Binary {
    Parquet,
    Arrow,
    Numpy,
    Workbook,
}

const SIGNATURES: [(&[u8], Binary); 5] = [
    // The fifth byte begins a page or a footer, and tells Parquet from a text that starts with these letters.
    (b"PAR1\x15", Binary::Parquet),
    (b"ARROW1\0\0", Binary::Arrow),
    (b"\xff\xff\xff\xff", Binary::Arrow),
    (b"\x93NUMPY", Binary::Numpy),
    (b"PK\x03\x04", Binary::Workbook),
];

impl Reader {
    /// Opens a path. A file that shrinks meanwhile is an error, unless [`ReadOptions::mmap`] is set.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reader, Error> {
        let name = path.as_ref().display().to_string();
        Self::of_path(path.as_ref(), &name, options).map_err(|error| error.in_file(&name))
    }

    /// Reads a stream, under a name for messages. This waits for its first few bytes. A binary table is copied to a
    /// temporary file first.
    pub fn from_stream(name: &str, stream: impl Read + Send + 'static, options: &ReadOptions) -> Result<Reader, Error> {
        Self::of_stream(stream, name, options).map_err(|error| error.in_file(name))
    }

    fn of_path(path: &Path, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        let kind = path.metadata()?.file_type();
        if kind.is_file() {
            let mut file = File::open(path)?;
            if let (_, Some(binary)) = sniff(&mut file)? {
                return Self::of_binary(binary, file, name, options);
            }
        } else if !kind.is_dir() && options.shard.is_none() {
            return Self::of_stream(File::open(path)?, name, options);
        }
        Ok(Self::new(name, TextSource::open(path, name, options)?))
    }

    fn of_stream(mut stream: impl Read + Send + 'static, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        let (head, binary) = if options.shard.is_none() { sniff(&mut stream)? } else { (Vec::new(), None) };
        let Some(binary) = binary else {
            let mut reader =
                Self::new(name, TextSource::from_stream(Box::new(io::Cursor::new(head).chain(stream)), options)?);
            reader.is_interactive = options.line_buffered;
            return Ok(reader);
        };
        let mut file = tempfile::tempfile()?;
        file.write_all(&head)?;
        io::copy(&mut stream, &mut file)?;
        Self::of_binary(binary, file, name, options)
    }

    #[cfg_attr(not(any(feature = "tables", feature = "workbooks")), expect(unused_variables))]
    fn of_binary(binary: Binary, mut file: File, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        #[cfg(feature = "tables")]
        use crate::tables::{ArrowFile, NumpyFile, ParquetFile, TableSource};
        file.rewind()?;
        match binary {
            #[cfg(feature = "tables")]
            Binary::Parquet => Ok(Self::new(name, TableSource::new::<ParquetFile>(file, name, options)?)),
            #[cfg(feature = "tables")]
            Binary::Arrow => Ok(Self::new(name, TableSource::new::<ArrowFile>(file, name, options)?)),
            #[cfg(feature = "tables")]
            Binary::Numpy => Ok(Self::new(name, TableSource::new::<NumpyFile>(file, name, options)?)),
            #[cfg(feature = "workbooks")]
            Binary::Workbook => Ok(Self::new(name, crate::workbook::Workbook::open(file, options)?)),
            #[cfg(not(feature = "workbooks"))]
            Binary::Workbook => Err(Error::lacks_feature("workbooks", "read workbooks")),
            #[cfg(not(feature = "tables"))]
            _ => Err(Error::lacks_feature("tables", "read Parquet, Arrow or NumPy files")),
        }
    }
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
