//! Sends rows to the encoder of a format, which starts once the columns are known.

use super::ipc::ArrowEncoder;
use super::npy::NpyEncoder;
use super::npz::NpzEncoder;
use super::parquet::ParquetEncoder;
use super::table::{Table, Values};
use crate::column::conformed;
use crate::failure::{Cause, Fallible, known_cause, unsupported};
use arrow_schema::{Fields, Schema, SchemaRef};
use lanedoku_core::Error;
use std::io::{self, Seek, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Parquet,
    Arrow,
    Npy,
    Npz,
}

pub trait Destination: Write + Seek + Send {}

impl<T: Write + Seek + Send> Destination for T {}

pub type Out<'a> = Box<dyn Destination + 'a>;

pub trait Encoder: Send {
    /// Takes some rows, in the types of the first ones.
    fn put(&mut self, rows: usize, columns: Vec<Values>) -> Fallible<()>;

    fn finish(self: Box<Self>) -> Fallible<()>;
}

/// Takes cells for [`Format::Npy`], and tables for any other.
pub struct Writer<'a> {
    format: Format,
    stage: Stage<'a>,
    /// The width of an array that gets no rows.
    width: usize,
}

enum Stage<'a> {
    Waiting(Out<'a>),
    Cells(NpyEncoder<'a>),
    Tables(SchemaRef, Box<dyn Encoder + 'a>),
}

fn failure(cause: Cause) -> Error {
    known_cause(&*cause).or_else(|| io_cause(&*cause)).unwrap_or_else(|| unsupported(cause))
}

/// A caller's own destination may fail in any words.
fn io_cause(error: &(dyn std::error::Error + 'static)) -> Option<Error> {
    let found = error.downcast_ref::<io::Error>().map(|error| io::Error::new(error.kind(), error.to_string()).into());
    found.or_else(|| io_cause(error.source()?))
}

impl<'a> Writer<'a> {
    pub fn new(format: Format, out: impl Write + Seek + Send + 'a) -> Self {
        Self { format, stage: Stage::Waiting(Box::new(out)), width: 81 }
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::Waiting(_))
    }

    /// Sets the width of an array that gets no rows.
    pub fn expect_rows_of(&mut self, width: usize) {
        self.width = width;
    }

    /// The destination, unless an encoder has it.
    fn unused(&mut self) -> Option<Out<'a>> {
        let Stage::Waiting(out) = &mut self.stage else { return None };
        Some(std::mem::replace(out, Box::new(io::empty())))
    }

    pub fn put_cells(&mut self, cells: &[u8], rows: usize) -> Result<(), Error> {
        if let Some(out) = self.unused() {
            self.stage = Stage::Cells(NpyEncoder::new(out, cells.len().checked_div(rows).unwrap_or(self.width))?);
        }
        let Stage::Cells(encoder) = &mut self.stage else { unreachable!("only an array takes cells") };
        encoder.put(cells, rows).map_err(failure)
    }

    pub fn put_table(&mut self, table: Table) -> Result<(), Error> {
        self.put(table).map_err(failure)
    }

    fn put(&mut self, Table { rows, columns, index, metadata, .. }: Table) -> Fallible<()> {
        let (fields, mut columns): (Vec<_>, Vec<_>) = columns.into_iter().chain(index).unzip();
        if let Some(out) = self.unused() {
            let schema = SchemaRef::new(Schema::new_with_metadata(Fields::from(fields), metadata));
            let encoder: Box<dyn Encoder> = match self.format {
                Format::Parquet => Box::new(ParquetEncoder::new(out, &schema, &columns)?),
                Format::Arrow => Box::new(ArrowEncoder::new(out, &schema)?),
                Format::Npy | Format::Npz => Box::new(NpzEncoder::new(out, &schema)?),
            };
            self.stage = Stage::Tables(schema, encoder);
        }
        let Stage::Tables(schema, encoder) = &mut self.stage else { unreachable!("an array takes no tables") };
        if rows == 0 {
            return Ok(());
        } else if columns.len() < schema.fields().len() {
            return Err(unsupported("only some of the inputs have a pandas index, so they cannot share a table").into());
        }
        // An unnamed index is dropped if the first input had none.
        columns.truncate(schema.fields().len());
        for (values, field) in columns.iter_mut().zip(schema.fields()) {
            if let Values::Array(array) = values {
                *array = conformed(array, field)?;
            }
        }
        encoder.put(rows, columns)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        match self.stage {
            Stage::Cells(encoder) => return encoder.finish().map_err(failure),
            Stage::Tables(_, encoder) => return encoder.finish().map_err(failure),
            Stage::Waiting(_) if self.format == Format::Npy => self.put_cells(&[], 0)?,
            Stage::Waiting(_) => {
                let mut table = Table::new(self.format, 0);
                table.push_texts("puzzle", false, |_, _| false)?;
                self.put_table(table)?;
            }
        }
        self.finish()
    }
}
