//! Writes a NumPy archive, with an array for each column. Each waits in a temporary file until its length is known.

use super::npy::header;
use super::table::Values;
use super::writer::{Encoder, Out};
use crate::column::Column;
use crate::datum::Datum;
use crate::failure::{Fallible, Spool};
use arrow_array::cast::AsArray;
use arrow_array::types::UInt8Type;
use arrow_schema::{DataType, FieldRef, SchemaRef};
use std::io::{self, BufReader, BufWriter, Read, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

pub struct NpzEncoder<'a> {
    out: Out<'a>,
    arrays: Vec<Array>,
    rows: u64,
}

struct Array {
    field: FieldRef,
    /// Cells as they are, and any other value as text behind its length.
    spool: Spool,
    has_null: bool,
    /// In characters.
    longest: usize,
}

impl<'a> NpzEncoder<'a> {
    pub fn new(out: Out<'a>, schema: &SchemaRef) -> Fallible<Self> {
        let array =
            |field: &FieldRef| Ok(Array { field: field.clone(), spool: Spool::new()?, has_null: false, longest: 1 });
        Ok(Self { out, arrays: schema.fields().iter().map(array).collect::<Fallible<_>>()?, rows: 0 })
    }
}

impl Array {
    /// The type of its items and their number in a row, if it holds lists of numbers that are all as long.
    fn list(&self) -> Option<(&DataType, usize)> {
        let DataType::FixedSizeList(item, width) = self.field.data_type() else { return None };
        let kind = item.data_type();
        (kind.is_integer() || kind.is_floating() || *kind == DataType::Boolean).then_some((kind, *width as usize))
    }

    fn put(&mut self, mut column: Column) -> io::Result<()> {
        if let Some((kind, _)) = self.list() {
            column.array = column.array.as_fixed_size_list().values().clone();
            if *kind == DataType::UInt8 {
                return self.spool.write_all(column.array.as_primitive::<UInt8Type>().values());
            }
        }
        (0..column.array.len()).try_for_each(|row| {
            let text = match column.get(row) {
                Datum::Boolean(flag) => u8::from(flag).to_string(),
                other => other.to_string(),
            };
            (self.has_null, self.longest) = (self.has_null || text.is_empty(), self.longest.max(text.chars().count()));
            self.spool.write_all(&text.len().to_ne_bytes())?;
            self.spool.write_all(text.as_bytes())
        })
    }

    /// As in pandas, numbers with a null among them become floats, with NaN for it.
    fn finish(self, rows: u64, out: &mut impl Write) -> Fallible<()> {
        let (width, unicode) = (self.list().map(|(_, width)| width), format!("<U{}", self.longest));
        let kind = match self.list().map_or(self.field.data_type(), |(kind, _)| kind) {
            DataType::UInt8 if width.is_some() => "|u1",
            DataType::Boolean if !self.has_null => "|b1",
            DataType::UInt64 if !self.has_null => "<u8",
            kind if kind.is_integer() && !self.has_null => "<i8",
            kind if kind.is_integer() || kind.is_floating() || *kind == DataType::Boolean => "<f8",
            _ => &unicode,
        };
        out.write_all(&header(kind, rows, width))?;
        let mut spool = BufReader::with_capacity(1 << 16, self.spool.into_file()?);
        if kind == "|u1" {
            return Ok(io::copy(&mut spool, out).map(drop)?);
        }
        let (mut length, mut text) = (0usize.to_ne_bytes(), String::new());
        for _ in 0..rows * width.unwrap_or(1) as u64 {
            text.clear();
            spool.read_exact(&mut length)?;
            spool.by_ref().take(usize::from_ne_bytes(length) as u64).read_to_string(&mut text)?;
            match kind {
                "|b1" => out.write_all(&[text.parse()?])?,
                "<u8" | "<i8" => out.write_all(&text.parse::<i128>()?.to_le_bytes()[..8])?,
                "<f8" => out.write_all(&text.parse().unwrap_or(f64::NAN).to_le_bytes())?,
                _ => {
                    let codes = text.chars().map(u32::from).chain(std::iter::repeat(0));
                    codes.take(self.longest).try_for_each(|code| out.write_all(&code.to_le_bytes()))?;
                }
            }
        }
        Ok(())
    }
}

impl Encoder for NpzEncoder<'_> {
    fn put(&mut self, rows: usize, columns: Vec<Values>) -> Fallible<()> {
        self.rows += rows as u64;
        for (array, values) in self.arrays.iter_mut().zip(&columns) {
            array.put(Column { field: array.field.clone(), array: values.array().clone() })?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Fallible<()> {
        let mut archive = ZipWriter::new_stream(self.out);
        let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored).large_file(true);
        for array in self.arrays {
            // A column's name must not become a path when the archive is unpacked.
            archive.start_file(array.field.name().replace(['/', '\\'], "_") + ".npy", options)?;
            let mut member = BufWriter::with_capacity(1 << 16, &mut archive);
            array.finish(self.rows, &mut member)?;
            member.flush()?;
        }
        Ok(archive.finish()?.flush()?)
    }
}
