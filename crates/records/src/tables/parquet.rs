//! Parquet, streamed by row group.

use super::groups::{BATCH_ROWS, Fallible, Groups, check_claim, read_at};
use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use bytes::Bytes;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::reader::{ChunkReader, Length};
use std::{fs::File, sync::Arc};

pub struct ParquetFile {
    file: Arc<File>,
    metadata: ArrowReaderMetadata,
    rows: Option<ParquetRecordBatchReader>,
}

impl Groups for ParquetFile {
    fn format() -> &'static str {
        "Parquet file"
    }

    fn read(file: File) -> Fallible<Self> {
        let file = Arc::new(file);
        let metadata = ArrowReaderMetadata::load(&Checked { file: Arc::clone(&file), page: None }, Default::default())?;
        Ok(Self { file, metadata, rows: None })
    }

    fn schema(&self) -> SchemaRef {
        Arc::clone(self.metadata.schema())
    }

    fn sizes(&self) -> Vec<u64> {
        self.metadata.metadata().row_groups().iter().map(|group| group.num_rows() as u64).collect()
    }

    fn open(&mut self, group: usize) -> Fallible<()> {
        let columns = self.metadata.metadata().row_group(group).columns();
        let page = columns.iter().map(|column| column.uncompressed_size() as u64).max();
        let file = Checked { file: Arc::clone(&self.file), page };
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, self.metadata.clone());
        self.rows = Some(builder.with_row_groups(vec![group]).with_batch_size(BATCH_ROWS).build()?);
        Ok(())
    }

    fn next_rows(&mut self) -> Fallible<Option<RecordBatch>> {
        let rows = self.rows.as_mut().and_then(Iterator::next).transpose()?;
        // The decoder leaves out the table's metadata, where pandas keeps its index and its types.
        Ok(rows.map(|rows| rows.with_schema(self.schema())).transpose()?)
    }
}

/// The file, with the sizes that it claims checked before the decoder sets memory aside for them.
struct Checked {
    file: Arc<File>,
    /// While pages are being read, the size of the largest column, which none can exceed.
    page: Option<u64>,
}

impl Checked {
    fn check_page(&self, start: u64, most: u64) -> Fallible<()> {
        let head = read_at(&self.file, start, self.len().saturating_sub(start).min(32))?;
        let mut rest = &head[..];
        let [_kind, Some(size), _packed] = [(); 3].map(|()| thrift_integer(&mut rest)) else { return Ok(()) };
        // A dictionary page goes on with its number of values, none of which takes less than a byte.
        let values = rest.strip_prefix(&[0x4c]).and_then(|mut rest| thrift_integer(&mut rest));
        if size > most || values.is_some_and(|values| values > size) {
            return Err("a page claims more than its column holds".into());
        }
        Ok(check_claim(size)?)
    }
}

/// The next field of a struct in Thrift's compact protocol, if it is a 32-bit integer.
fn thrift_integer(bytes: &mut &[u8]) -> Option<u64> {
    let rest = bytes.strip_prefix(&[0x15])?;
    let (digits, rest) = rest.split_at(rest.iter().take(9).position(|byte| byte & 0x80 == 0)? + 1);
    *bytes = rest;
    Some(digits.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)) >> 1)
}

fn general(error: Box<dyn std::error::Error>) -> ParquetError {
    ParquetError::General(error.to_string())
}

impl Length for Checked {
    fn len(&self) -> u64 {
        Length::len(&*self.file)
    }
}

impl ChunkReader for Checked {
    type T = <File as ChunkReader>::T;

    /// The decoder reads this way only the footer's end and each page's header.
    fn get_read(&self, start: u64) -> ParquetResult<Self::T> {
        self.page.map_or(Ok(()), |most| self.check_page(start, most)).map_err(general)?;
        self.file.get_read(start)
    }

    fn get_bytes(&self, start: u64, length: usize) -> ParquetResult<Bytes> {
        read_at(&self.file, start, length as u64).map(Bytes::from).map_err(general)
    }
}
