//! Writes Parquet from the pages that workers have made.

use super::destination::Destination;
use super::pages::Pages;
use super::parquet::{GROUP_BYTES, GROUP_ROWS};
use arrow_schema::{DataType, Field, Schema};
use bytes::Bytes;
use parquet::arrow::ArrowWriter;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use std::io::BufWriter;

/// The library hands a column on in pieces of 8 KiB, which are too small for a system call each.
const WRITE_BYTES: usize = 256 << 10;

pub struct PagedParquetWriter<'a> {
    file: SerializedFileWriter<BufWriter<Box<dyn Destination + 'a>>>,
    /// Each column's pages of the open row group, with their headers.
    columns: Vec<Vec<u8>>,
    rows: usize,
}

impl<'a> PagedParquetWriter<'a> {
    pub fn new(out: Box<dyn Destination + 'a>, names: &[String]) -> Result<Self> {
        let schema = Schema::new(Vec::from_iter(names.iter().map(|name| Field::new(name, DataType::Utf8, true))));
        let writer = ArrowWriter::try_new(BufWriter::with_capacity(WRITE_BYTES, out), schema.into(), None)?;
        Ok(Self { file: writer.into_serialized_writer()?.0, columns: vec![Vec::new(); names.len()], rows: 0 })
    }

    pub fn put(&mut self, Pages { rows, bodies, .. }: Pages) -> Result<()> {
        if rows == 0 {
            return Ok(());
        }
        if self.rows + rows > GROUP_ROWS || self.columns.iter().map(Vec::len).sum::<usize>() >= GROUP_BYTES {
            self.close_group()?;
        }
        for (column, body) in self.columns.iter_mut().zip(bodies) {
            let size = body.len();
            i32::try_from(size).map_err(|_| ParquetError::General("a page would be over 2 GiB".into()))?;
            let page = Page::DataPage {
                buf: body.into(),
                num_values: rows as u32,
                encoding: Encoding::PLAIN,
                def_level_encoding: Encoding::RLE,
                rep_level_encoding: Encoding::RLE,
                statistics: None,
            };
            let mut column = TrackedWrite::new(column);
            let mut writer = SerializedPageWriter::new(&mut column);
            writer.write_page(CompressedPage::new(page, size))?;
            writer.close()?;
        }
        self.rows += rows;
        Ok(())
    }

    fn close_group(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.rows);
        if rows == 0 {
            return Ok(());
        }
        let descriptions = self.file.schema_descr().columns().to_vec();
        let mut group = self.file.next_row_group()?;
        for (column, description) in self.columns.iter_mut().zip(descriptions) {
            let pages = Bytes::from(std::mem::take(column));
            let metadata = ColumnChunkMetaData::builder(description)
                .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
                .set_num_values(rows as i64)
                .set_total_compressed_size(pages.len() as i64)
                .set_total_uncompressed_size(pages.len() as i64)
                .build()?;
            let written = ColumnCloseResult {
                bytes_written: pages.len() as u64,
                rows_written: rows as u64,
                metadata,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            };
            group.append_column(&pages, written)?;
            // The next group gets the same memory, which spares it the page faults.
            *column = pages.into();
            column.clear();
        }
        group.close().map(drop)
    }

    pub fn finish(mut self) -> Result<()> {
        self.close_group()?;
        self.file.close().map(drop)
    }
}
