//! Writes Parquet. The library encodes each column, unless it comes as pages or holds categories.

use super::dictionary::Dictionary;
use super::page::Page;
use super::table::Values;
use super::writer::{Encoder, Out};
use crate::column::columns_differ;
use crate::failure::Fallible;
use crate::parquet_types::restored;
use arrow_array::cast::AsArray;
use arrow_schema::{DataType, Field, SchemaRef};
use bytes::Bytes;
use parquet::arrow::arrow_writer::{ArrowColumnWriter, ArrowRowGroupWriterFactory, ArrowWriterOptions, compute_leaves};
use parquet::arrow::{ArrowSchemaConverter, ArrowWriter};
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{self, CompressedPage, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use std::io::BufWriter;

/// A row group is held in memory until it is whole, and is the unit of a shard.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_BYTES: usize = 32 << 20;
/// A page is copied twice on its way out, and one this small stays in the cache meanwhile.
const PAGE_BYTES: usize = 128 << 10;
/// The library hands a column on in pieces of 8 KiB, which are too small for a system call each.
const WRITE_BYTES: usize = 256 << 10;

type File<'a> = BufWriter<Out<'a>>;

pub struct ParquetEncoder<'a> {
    file: SerializedFileWriter<File<'a>>,
    factory: ArrowRowGroupWriterFactory,
    schema: SchemaRef,
    /// For each column.
    own: Vec<Option<Chunk>>,
    /// For each leaf of each column, in the open row group. Those of our own chunks stay unused.
    writers: Vec<ArrowColumnWriter>,
    rows: usize,
}

/// A column of the open row group, whose pages we write.
#[derive(Default)]
struct Chunk {
    pages: Vec<u8>,
    /// The library would list categories in the order of their first rows, and drop the unused ones.
    categories: Option<Dictionary>,
}

impl<'a> ParquetEncoder<'a> {
    pub fn new(out: Out<'a>, schema: &SchemaRef, first: &[Values]) -> Fallible<Self> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_data_page_size_limit(PAGE_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        let columns = restored(&ArrowSchemaConverter::new().convert(schema)?, schema.fields())?;
        let options = ArrowWriterOptions::new().with_properties(properties.build()).with_parquet_schema(columns);
        let writer =
            ArrowWriter::try_new_with_options(BufWriter::with_capacity(WRITE_BYTES, out), schema.clone(), options)?;
        let (file, factory) = writer.into_serialized_writer()?;
        let own = schema.fields().iter().zip(first).map(|(field, values)| match (field.data_type(), values) {
            (_, Values::Page(_)) => Some(Chunk::default()),
            (DataType::Dictionary(_, kind), _) if matches!(**kind, DataType::Utf8 | DataType::LargeUtf8) => {
                Some(Chunk { categories: Some(Dictionary::default()), ..Chunk::default() })
            }
            _ => None,
        });
        Ok(Self {
            writers: factory.create_column_writers(0)?,
            file,
            factory,
            schema: schema.clone(),
            own: own.collect(),
            rows: 0,
        })
    }

    fn close_group(&mut self) -> Fallible<()> {
        let (rows, columns) = (std::mem::take(&mut self.rows), self.file.schema_descr().clone());
        if rows == 0 {
            return Ok(());
        }
        let fresh = self.factory.create_column_writers(self.file.flushed_row_groups().len() + 1)?;
        let mut group = self.file.next_row_group()?;
        for (leaf, writer) in std::mem::replace(&mut self.writers, fresh).into_iter().enumerate() {
            match &mut self.own[columns.get_column_root_idx(leaf)] {
                Some(chunk) => chunk.close(columns.column(leaf), rows, &mut group)?,
                None => writer.close()?.append_to_row_group(&mut group)?,
            }
        }
        Ok(group.close().map(drop)?)
    }
}

impl Encoder for ParquetEncoder<'_> {
    fn put(&mut self, rows: usize, columns: Vec<Values>) -> Fallible<()> {
        let own = self.own.iter().flatten().map(|chunk| chunk.pages.len());
        let bytes: usize = own.chain(self.writers.iter().map(ArrowColumnWriter::get_estimated_total_bytes)).sum();
        if self.rows + rows > GROUP_ROWS || bytes >= GROUP_BYTES {
            self.close_group()?;
        }
        self.rows += rows;
        let mut writers = self.writers.iter_mut();
        for ((field, own), values) in self.schema.fields().iter().zip(&mut self.own).zip(columns) {
            match (own, values) {
                (Some(chunk), values) => {
                    chunk.put(field, values)?;
                    writers.next();
                }
                (None, Values::Array(array)) => {
                    compute_leaves(field, &array)?.iter().zip(&mut writers).try_for_each(|(leaf, to)| to.write(leaf))?
                }
                (None, Values::Page(_)) => return Err(stored_otherwise(field)),
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Fallible<()> {
        self.close_group()?;
        Ok(self.file.close().map(drop)?)
    }
}

fn stored_otherwise(field: &Field) -> crate::failure::Cause {
    columns_differ(field, format_args!("is {} in the first input, but not in another", field.data_type())).into()
}

impl Chunk {
    fn put(&mut self, field: &Field, values: Values) -> Fallible<()> {
        let (page, encoding) = match (&mut self.categories, values) {
            (Some(categories), Values::Array(array)) => {
                let keys = categories.keys_of(array.as_any_dictionary())?;
                (Page::of_keys(&keys, categories.count()), Encoding::RLE_DICTIONARY)
            }
            (None, Values::Array(array)) => {
                (Page::of_array(&array).ok_or_else(|| stored_otherwise(field))?, Encoding::PLAIN)
            }
            (None, Values::Page(page)) if page.width.is_some() == field.data_type().is_integer() => {
                (page, Encoding::PLAIN)
            }
            (_, Values::Page(_)) => return Err(stored_otherwise(field)),
        };
        if !field.is_nullable() && !(0..page.rows).all(|row| page.has_value(row)) {
            return Err(columns_differ(field, "has nulls in one input, and allows none in the first").into());
        }
        let buf = Bytes::from(page.body).slice(if field.is_nullable() { 0 } else { page.values_start }..);
        let (def_level_encoding, rep_level_encoding, num_values) = (Encoding::RLE, Encoding::RLE, page.rows as u32);
        let page = page::Page::DataPage {
            buf,
            num_values,
            encoding,
            def_level_encoding,
            rep_level_encoding,
            statistics: None,
        };
        write_page(page, &mut self.pages)
    }

    fn close(
        &mut self,
        column: ColumnDescPtr,
        rows: usize,
        group: &mut SerializedRowGroupWriter<'_, File<'_>>,
    ) -> Fallible<()> {
        let mut metadata = ColumnChunkMetaData::builder(column).set_encodings(vec![Encoding::PLAIN, Encoding::RLE]);
        if let Some(categories) = &mut self.categories {
            let values = Page::of_array(&std::mem::take(categories).values()?).ok_or("categories are strings")?;
            let (num_values, buf) = (values.rows as u32, Bytes::from(values.body).slice(values.values_start..));
            let mut head = Vec::new();
            write_page(
                page::Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false },
                &mut head,
            )?;
            metadata = metadata.set_dictionary_page_offset(Some(0)).set_data_page_offset(head.len() as i64);
            metadata = metadata.set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY]);
            self.pages.splice(..0, head);
        }
        let pages = Bytes::from(std::mem::take(&mut self.pages));
        let size = pages.len() as i64;
        let metadata =
            metadata.set_num_values(rows as i64).set_total_compressed_size(size).set_total_uncompressed_size(size);
        let written = ColumnCloseResult {
            bytes_written: size as u64,
            rows_written: rows as u64,
            metadata: metadata.build()?,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        group.append_column(&pages, written)?;
        // The next group gets the same memory, which spares it the page faults.
        self.pages = pages.into();
        self.pages.clear();
        Ok(())
    }
}

fn write_page(page: page::Page, out: &mut Vec<u8>) -> Fallible<()> {
    let size = page.buffer().len();
    i32::try_from(size).map_err(|_| "a page would be over 2 GiB")?;
    let mut out = TrackedWrite::new(out);
    let mut writer = SerializedPageWriter::new(&mut out);
    writer.write_page(CompressedPage::new(page, size))?;
    Ok(writer.close()?)
}
