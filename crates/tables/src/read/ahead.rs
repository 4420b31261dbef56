//! The pages of a Parquet row group. Their sizes are checked before the decoder sets memory aside for them, and any
//! thread can unpack the next ones, which is most of the work of reading.

use super::groups::{Errand, check_claim, read_at};
use crate::failure::{Fallible, guarded};
use bytes::Bytes;
use lanedoku_core::crew::lock;
use parquet::arrow::arrow_reader::RowGroups;
use parquet::basic::Compression;
use parquet::column::page::{Page, PageIterator, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

/// How many pages of a column can be unpacked at once.
const TURNS: usize = 8;
/// No more is unpacked while this much is waiting. A smaller column is read as it is needed.
const AHEAD_BYTES: usize = 512 << 10;

#[derive(Clone)]
pub struct Shared {
    file: Arc<Mutex<File>>,
    length: u64,
    /// The size of the column that is being read, which no page can exceed.
    column_bytes: Option<u64>,
}

impl Shared {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), file: Arc::new(Mutex::new(file)), column_bytes: None })
    }

    pub fn lock(&self) -> MutexGuard<'_, File> {
        lock(&self.file)
    }
}

impl Length for Shared {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for Shared {
    type T = BufReader<Onwards>;

    /// The decoder reads this way only the footer's end and each page's header.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::with_capacity(512, Onwards(self.clone(), start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        read_at(&self.lock(), start, length as u64).map(Bytes::from).map_err(ParquetError::External)
    }
}

/// The file from a position on.
pub struct Onwards(Shared, u64);

impl Read for Onwards {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Self(file, position) = self;
        let count = file.length.saturating_sub(*position).min(into.len() as u64);
        let bytes = read_at(&file.lock(), *position, count).map_err(io::Error::other)?;
        file.column_bytes.take().map_or(Ok(()), |most| check_page(&bytes, most)).map_err(io::Error::other)?;
        into[..bytes.len()].copy_from_slice(&bytes);
        *position += count;
        Ok(bytes.len())
    }
}

fn check_page(mut header: &[u8], most: u64) -> Fallible<()> {
    let [_kind, Some(size), _packed, _checksum] = [(); 4].map(|()| thrift_integer(&mut header)) else { return Ok(()) };
    // A dictionary page goes on with its number of values, none of which takes less than a byte.
    let values = if let [0x3c | 0x4c, rest @ ..] = header { thrift_integer(&mut { rest }) } else { None };
    if size > most || values.is_some_and(|values| values > size) {
        return Err("a page claims more than its column holds".into());
    }
    Ok(check_claim(size)?)
}

/// The next field of a struct in Thrift's compact protocol, if it is a 32-bit integer.
fn thrift_integer(bytes: &mut &[u8]) -> Option<u64> {
    let rest = bytes.strip_prefix(&[0x15])?;
    let (digits, rest) = rest.split_at(rest.iter().take(9).position(|byte| byte & 0x80 == 0)? + 1);
    *bytes = rest;
    Some(digits.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)) >> 1)
}

pub struct Group<'a> {
    file: &'a Shared,
    metadata: &'a ParquetMetaData,
    group: &'a RowGroupMetaData,
    unpacked_ahead: RefCell<Vec<Ahead>>,
}

impl<'a> Group<'a> {
    pub fn new(file: &'a Shared, metadata: &'a ParquetMetaData, group: usize) -> Self {
        Self { file, metadata, group: metadata.row_group(group), unpacked_ahead: RefCell::default() }
    }

    pub fn into_errand(self) -> Option<Errand> {
        let columns = Some(self.unpacked_ahead.into_inner()).filter(|columns| !columns.is_empty())?;
        Some(Arc::new(move || columns.iter().for_each(Ahead::unpack)))
    }
}

impl RowGroups for Group<'_> {
    fn num_rows(&self) -> usize {
        self.group.num_rows() as usize
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>> {
        let chunk = self.group.column(leaf);
        let file = Arc::new(Shared { column_bytes: Some(chunk.uncompressed_size() as u64), ..self.file.clone() });
        let pages = || SerializedPageReader::new(Arc::clone(&file), chunk, self.num_rows(), None);
        let is_light =
            chunk.compression() == Compression::UNCOMPRESSED || chunk.uncompressed_size() < AHEAD_BYTES as i64;
        if is_light || chunk.column_descr().max_rep_level() > 0 {
            return Ok(Box::new(Only(Some(Box::new(pages()?)))));
        }
        let turns = (0..TURNS).map(|skip| Ok(Mutex::new(Turn { pages: pages()?, skip, ready: None })));
        let ahead = Ahead { turns: turns.collect::<Result<_>>()?, next: Arc::default() };
        self.unpacked_ahead.borrow_mut().push(ahead.clone());
        Ok(Box::new(Only(Some(Box::new(ahead)))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(std::iter::once(self.group))
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.metadata
    }
}

struct Only(Option<Box<dyn PageReader>>);

impl Iterator for Only {
    type Item = Result<Box<dyn PageReader>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take().map(Ok)
    }
}

impl PageIterator for Only {}

/// The pages of a column without lists, from readers that take turns.
#[derive(Clone)]
struct Ahead {
    turns: Arc<[Mutex<Turn>]>,
    next: Arc<AtomicUsize>,
}

struct Turn {
    pages: SerializedPageReader<Shared>,
    /// The pages before its next, which are the other readers'.
    skip: usize,
    ready: Option<Result<Option<Page>>>,
}

impl Turn {
    fn read(&mut self) -> Result<Option<Page>> {
        let read = guarded("Parquet file", || {
            for _ in 0..std::mem::replace(&mut self.skip, TURNS - 1) {
                if self.pages.peek_next_page()?.is_some() {
                    self.pages.skip_next_page()?;
                }
            }
            Ok(self.pages.get_next_page()?)
        });
        read.map_err(|error| ParquetError::External(error.into()))
    }
}

impl Ahead {
    fn unpack(&self) {
        let (next, mut waiting) = (self.next.load(Relaxed), 0);
        for mut turn in (next..next + TURNS).filter_map(|page| self.turns[page % TURNS].try_lock().ok()) {
            let page = turn.ready.take().unwrap_or_else(|| turn.read());
            waiting += if let Ok(Some(page)) = &page { page.buffer().len() } else { AHEAD_BYTES };
            turn.ready = Some(page);
            if waiting >= AHEAD_BYTES {
                break;
            }
        }
    }
}

impl Iterator for Ahead {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

impl PageReader for Ahead {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut turn = lock(&self.turns[self.next.fetch_add(1, Relaxed) % TURNS]);
        turn.ready.take().unwrap_or_else(|| turn.read())
    }

    /// The decoder peeks only to skip rows, or to find where a list ends.
    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Err(ParquetError::NYI("peeking at a page that is unpacked ahead".into()))
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.get_next_page().map(drop)
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        Ok(true)
    }
}
