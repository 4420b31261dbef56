//! Sends a sink's rows to the writer of its binary format, which starts once the columns are known.

use super::destination::Destination;
use super::ipc::ArrowWriter;
use super::npy::NumpyWriter;
use super::paged_parquet::PagedParquetWriter;
use super::pages::Pages;
use super::parquet::{ParquetWriter, parquet_failure};
use super::table::{Table, arrow_failure};
use crate::output::format::Format;
use arrow_array::RecordBatch;
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use lanedoku_core::{Error, ErrorKind};
use std::sync::Arc;

pub struct BinaryWriter<'a> {
    format: Format,
    /// Until one of the writers takes it.
    out: Option<Box<dyn Destination + 'a>>,
    tables: Option<(SchemaRef, TableWriter<'a>)>,
    pages: Option<Box<PagedParquetWriter<'a>>>,
    cells: Option<NumpyWriter<'a>>,
    width: usize,
}

enum TableWriter<'a> {
    Parquet(Box<ParquetWriter<'a>>),
    Arrow(Box<ArrowWriter<'a>>),
}

impl<'a> BinaryWriter<'a> {
    pub fn new(format: Format, out: Box<dyn Destination + 'a>) -> Self {
        Self { format, out: Some(out), tables: None, pages: None, cells: None, width: 81 }
    }

    pub fn has_begun(&self) -> bool {
        self.out.is_none()
    }

    /// Sets the width of an array that gets no rows.
    pub fn expect_rows_of(&mut self, width: usize) {
        self.width = width;
    }

    pub fn put_cells(&mut self, cells: &[u8], rows: usize) -> Result<(), Error> {
        if let Some(out) = self.out.take() {
            self.cells = Some(NumpyWriter::new(out, cells.len().checked_div(rows).unwrap_or(self.width))?);
        }
        self.cells.as_mut().map_or(Ok(()), |writer| writer.put(cells, rows))
    }

    pub fn put_pages(&mut self, pages: Pages) -> Result<(), Error> {
        if let Some(out) = self.out.take() {
            self.pages = Some(PagedParquetWriter::new(out, &pages.names).map_err(parquet_failure)?.into());
        }
        self.pages.as_mut().map_or(Ok(()), |writer| writer.put(pages).map_err(parquet_failure))
    }

    pub fn put_table(&mut self, Table { rows, grids }: Table) -> Result<(), Error> {
        if let Some(out) = self.out.take() {
            let writer = match self.format {
                Format::Parquet => TableWriter::Parquet(ParquetWriter::new(out, rows.schema(), &grids)?.into()),
                _ => TableWriter::Arrow(ArrowWriter::new(out, rows.schema()).map_err(arrow_failure)?.into()),
            };
            self.tables = Some((rows.schema(), writer));
        }
        let Some((schema, writer)) = self.tables.as_mut().filter(|_| rows.num_rows() > 0) else { return Ok(()) };
        let rows = RecordBatch::try_new(Arc::clone(schema), rows.columns().into()).map_err(|error| {
            Error::new(
                ErrorKind::Unsupported,
                format!("the inputs' columns differ, so they cannot share an output: {error}"),
            )
        })?;
        match writer {
            TableWriter::Parquet(writer) => writer.put(&rows),
            TableWriter::Arrow(writer) => writer.put(&rows).map_err(arrow_failure),
        }
    }

    pub fn finish(mut self) -> Result<(), Error> {
        if self.format == Format::Npy {
            self.put_cells(&[], 0)?;
        } else if !self.has_begun() {
            let schema = Schema::new(vec![Field::new("puzzle", DataType::Utf8, true)]);
            self.put_table(Table { rows: RecordBatch::new_empty(schema.into()), grids: Vec::new() })?;
        }
        match (self.tables, self.pages) {
            (Some((_, TableWriter::Parquet(writer))), _) => writer.finish(),
            (Some((_, TableWriter::Arrow(writer))), _) => writer.finish().map_err(arrow_failure),
            (None, Some(writer)) => writer.finish().map_err(parquet_failure),
            (None, None) => self.cells.map_or(Ok(()), NumpyWriter::finish),
        }
    }
}
