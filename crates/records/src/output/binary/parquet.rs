//! Writes Parquet.

use super::destination::Destination;
use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use lanedoku_core::{Error, ErrorKind};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

/// A row group is held in memory until it is whole, and is the unit of a shard.
pub const GROUP_ROWS: usize = 1 << 17;
pub const GROUP_BYTES: usize = 32 << 20;
/// A page is copied twice on its way out, and one this small stays in the cache meanwhile.
const PAGE_BYTES: usize = 128 << 10;

pub struct ParquetWriter<'a>(ArrowWriter<Box<dyn Destination + 'a>>);

impl<'a> ParquetWriter<'a> {
    /// Columns of `grids` are stored plainly: packing them takes longer than solving, and saves little.
    pub fn new(out: Box<dyn Destination + 'a>, schema: SchemaRef, grids: &[String]) -> Result<Self, Error> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_data_page_size_limit(PAGE_BYTES)
            .set_max_row_group_row_count(Some(GROUP_ROWS))
            .set_max_row_group_bytes(Some(GROUP_BYTES));
        for name in grids {
            properties = properties
                .set_column_compression(name.as_str().into(), Compression::UNCOMPRESSED)
                .set_column_dictionary_enabled(name.as_str().into(), false)
                .set_column_statistics_enabled(name.as_str().into(), EnabledStatistics::None);
        }
        ArrowWriter::try_new(out, schema, Some(properties.build())).map(Self).map_err(parquet_failure)
    }

    pub fn put(&mut self, rows: &RecordBatch) -> Result<(), Error> {
        self.0.write(rows).map_err(parquet_failure)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.0.close().map(drop).map_err(parquet_failure)
    }
}

pub fn parquet_failure(error: ParquetError) -> Error {
    let ParquetError::External(cause) = error else { return Error::new(ErrorKind::Unsupported, error) };
    cause.downcast::<std::io::Error>().map_or_else(|cause| Error::new(ErrorKind::Unsupported, cause), |io| (*io).into())
}
