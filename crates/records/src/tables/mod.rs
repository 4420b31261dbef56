//! Binary tables and workbooks as sources of records. The formats themselves are in `lanedoku_tables`.

#[cfg(feature = "tables")]
mod columns;
#[cfg(feature = "tables")]
mod fields;
#[cfg(feature = "tables")]
mod origin;
#[cfg(feature = "tables")]
mod source;
#[cfg(feature = "workbooks")]
mod workbook;

use crate::batches::Reader;
use crate::options::ReadOptions;
use lanedoku_core::{Error, ErrorKind};
use std::io::{self, Read, Seek};
use std::{fs::File, path::Path};

#[cfg(feature = "tables")]
pub use origin::TableOrigin;
#[cfg(feature = "tables")]
use {lanedoku_tables::Stream, source::TableSource};

#[derive(Clone, Copy)]
pub enum Binary {
    Parquet,
    Arrow,
    Npy,
    /// A workbook, or NumPy's archive.
    Zip,
}

pub const SIGNATURES: [(&[u8], Binary); 5] = [
    // The fifth byte begins a page or a footer, and tells Parquet from a text that starts with these letters.
    (b"PAR1\x15", Binary::Parquet),
    (b"ARROW1\0\0", Binary::Arrow),
    (b"\xff\xff\xff\xff", Binary::Arrow),
    (b"\x93NUMPY", Binary::Npy),
    (b"PK\x03\x04", Binary::Zip),
];

#[cfg_attr(not(any(feature = "tables", feature = "workbooks")), expect(unused_variables))]
pub fn open(binary: Binary, mut file: File, name: &str, options: &ReadOptions) -> Result<Reader, Error> {
    let is_workbook = matches!(binary, Binary::Zip) && !begins_with_array(&mut file)?;
    file.rewind()?;
    if is_workbook {
        #[cfg(feature = "workbooks")]
        return Ok(Reader::new(name, workbook::open(file, options)?));
        #[cfg(not(feature = "workbooks"))]
        return Err(Error::lacks_feature("workbooks", "read workbooks"));
    }
    #[cfg(not(feature = "tables"))]
    return Err(Error::lacks_feature("tables", "read Parquet, Arrow or NumPy files"));
    #[cfg(feature = "tables")]
    {
        let stream = match binary {
            Binary::Parquet => Stream::parquet(file),
            Binary::Arrow => Stream::arrow(file),
            Binary::Npy => {
                let mapper = options.mmap.then(|| mapper(&file, name)).flatten();
                Stream::npy(file, mapper)
            }
            Binary::Zip => Stream::npz(file, options.column.as_ref().map(ToString::to_string).as_deref()),
        };
        Ok(Reader::new(name, TableSource::new(stream?, matches!(binary, Binary::Npy | Binary::Zip), options)?))
    }
}

#[cfg(feature = "tables")]
impl Reader {
    /// Reads a table that is in memory, by the roles of its columns. It ties the caller to our version of Arrow.
    #[doc(hidden)]
    pub fn from_arrow(
        name: &str,
        table: impl lanedoku_tables::RecordBatchReader,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let source = Stream::in_memory(table).and_then(|stream| TableSource::new(stream, false, options));
        Ok(Self::new(name, source.map_err(|error| error.in_file(name))?).stating(options))
    }
}

/// Opens the Parquet files below a folder as one table.
#[cfg_attr(not(feature = "tables"), expect(unused_variables))]
pub fn open_folder(path: &Path, name: &str, options: &ReadOptions) -> Result<Reader, Error> {
    #[cfg(feature = "tables")]
    if let Some(stream) = Stream::folder(path)? {
        return Ok(Reader::new(name, TableSource::new(stream, false, options)?));
    }
    let why = match cfg!(feature = "tables") {
        true => " without Parquet files",
        false => ", and only a build with the feature `tables` reads one of Parquet files",
    };
    Err(Error::new(
        ErrorKind::Io(io::ErrorKind::IsADirectory),
        format!("this is a directory{why}; name the files in it"),
    ))
}

/// Whether the first member of a zip archive is a NumPy array.
fn begins_with_array(archive: &mut File) -> io::Result<bool> {
    let mut head = Vec::new();
    archive.rewind()?;
    archive.take(1024).read_to_end(&mut head)?;
    let length = head.get(26..28).map_or(0, |length| usize::from(length[0]) + 256 * usize::from(length[1]));
    Ok(head.get(30..30 + length).is_some_and(|name| name.ends_with(b".npy")))
}

#[cfg(feature = "tables")]
fn mapper(file: &File, name: &str) -> Option<lanedoku_tables::Mapper> {
    let mut mapping = crate::mapping::Mapping::new(file, name).ok()?;
    Some(Box::new(move |range| {
        (range.end <= mapping.bytes().len()).then(|| lanedoku_tables::Bytes::from_owner(mapping.take(range)))
    }))
}
