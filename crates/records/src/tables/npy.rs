//! NumPy arrays: of cells, of puzzles paired with solutions, or of strings.

use super::groups::{BATCH_ROWS, Fallible, Groups, check_claim, read_at};
use crate::mapping::Mapping;
use arrow_array::types::{ArrowPrimitiveType, Float16Type};
use arrow_array::{ArrayRef, FixedSizeListArray, Float64Array, RecordBatch, StringArray, UInt8Array};
use arrow_buffer::Buffer;
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use bytes::Bytes;
use lanedoku_core::{Error, ErrorKind, Shape};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use std::io::{Seek, SeekFrom};
use std::{fs::File, sync::Arc};

type Half = <Float16Type as ArrowPrimitiveType>::Native;

pub struct NumpyFile {
    file: File,
    mapping: Option<Mapping>,
    data_start: u64,
    item: Item,
    rows: u64,
    /// For each item of a row, in order, where it is in the file's first row and so in all, counted in items.
    places: Vec<u64>,
    is_row_major: bool,
    /// One grid in each row, or a puzzle and its solution.
    schema: SchemaRef,
    open: Option<u64>,
}

#[derive(Clone, Copy)]
struct Item {
    kind: TypeChar,
    size: usize,
    is_big_endian: bool,
}

fn unsupported(reason: String) -> Box<dyn std::error::Error> {
    Error::new(ErrorKind::Unsupported, reason).into()
}

impl NumpyFile {
    /// The items of `count` rows, row by row.
    fn read_rows(&mut self, first: u64, count: usize) -> Fallible<Buffer> {
        let (size, width) = (self.item.size, self.places.len());
        check_claim((count * width * size) as u64)?;
        if let Some(mapping) = &mut self.mapping {
            let start = self.data_start as usize + first as usize * width * size;
            return Ok(Bytes::from_owner(mapping.take(start..start + count * width * size)).into());
        }
        let items = |start: u64, count: usize| {
            read_at(&self.file, self.data_start + start * size as u64, (count * size) as u64)
        };
        if self.is_row_major {
            return items(first * width as u64, count * width).map(Buffer::from_vec);
        }
        let mut rows = vec![0; count * width * size];
        for (index, place) in self.places.iter().enumerate() {
            for (row, item) in items(place + first, count)?.chunks_exact(size).enumerate() {
                rows[(row * width + index) * size..][..size].copy_from_slice(item);
            }
        }
        Ok(Buffer::from_vec(rows))
    }
}

/// Whether the first axis counts rows, and how many grids a row has.
fn rows_of_cells(shape: &[u64]) -> Option<(bool, usize)> {
    let is_side = |side: u64| (Shape::MIN_SIDE as u64..=Shape::MAX_SIDE as u64).contains(&side);
    let is_cells = |count: u64| count.isqrt().pow(2) == count && is_side(count.isqrt());
    let is_grid =
        |axes: &[u64]| matches!(*axes, [count] if is_cells(count)) || matches!(*axes, [a, b] if a == b && is_side(a));
    match shape {
        _ if is_grid(shape) => Some((false, 1)),
        [_, axes @ ..] | [_, 1, axes @ ..] | [_, axes @ .., 1] if is_grid(axes) => Some((true, 1)),
        [_, 2, axes @ ..] if is_grid(axes) => Some((true, 2)),
        _ => None,
    }
}

/// The shape (16, 16) fits one grid, or sixteen 4x4 ones. Those are told by their digits, even if stored plus 1.
fn are_small_grids(shape: &[u64], item: Item, read: impl FnOnce() -> Fallible<Vec<u8>>) -> Fallible<bool> {
    let &[rows, cells] = shape else { return Ok(false) };
    if rows != cells || cells < 16 || cells.isqrt().pow(2) != cells {
        return Ok(false);
    }
    let largest = read()?.chunks_exact(item.size).map(|cell| item.number(cell)).fold(0.0, f64::max);
    Ok((2.0..=(cells.isqrt() + 1) as f64).contains(&largest))
}

fn rows_of_text(shape: &[u64]) -> Option<(bool, usize)> {
    match *shape {
        [] => Some((false, 1)),
        [_] => Some((true, 1)),
        [_, grids @ (1 | 2)] => Some((true, grids as usize)),
        _ => None,
    }
}

impl Item {
    fn of(dtype: &DType) -> Fallible<Self> {
        let DType::Plain(plain) = dtype else {
            return Err(unsupported("a structured array cannot be read; save its puzzles by themselves".into()));
        };
        let (kind, size) = (plain.type_char(), plain.num_bytes().unwrap_or(0));
        match (kind, size) {
            (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Float, 2 | 4 | 8) => {}
            (TypeChar::ByteStr | TypeChar::UnicodeStr, 1..) => {}
            _ => return Err(unsupported(format!("an array of {plain} cannot be read; save it as uint8 or str"))),
        }
        Ok(Self { kind, size, is_big_endian: plain.endianness() == Endianness::Big })
    }

    fn is_text(self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    fn grid_type(self, cells: usize) -> DataType {
        let cell = if self.size == 1 { DataType::UInt8 } else { DataType::Float64 };
        if self.is_text() { DataType::Utf8 } else { DataType::new_fixed_size_list(cell, cells as i32, true) }
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, shift_in) } else { bytes.iter().rev().fold(0, shift_in) }
    }

    /// A negative integer comes out huge, and is as little a digit.
    fn number(self, bytes: &[u8]) -> f64 {
        match (self.kind, self.size) {
            (TypeChar::Float, 2) => Half::from_bits(self.bits(bytes) as u16).into(),
            (TypeChar::Float, 4) => f32::from_bits(self.bits(bytes) as u32).into(),
            (TypeChar::Float, _) => f64::from_bits(self.bits(bytes)),
            _ => self.bits(bytes) as f64,
        }
    }

    fn text(self, bytes: &[u8]) -> String {
        let codes =
            bytes.chunks_exact(if self.kind == TypeChar::UnicodeStr { 4 } else { 1 }).map(|code| self.bits(code));
        let text =
            String::from_iter(codes.map(|code| char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)));
        text.trim_end_matches('\0').into()
    }

    fn column(self, bytes: Buffer, field: &Field) -> ArrayRef {
        let DataType::FixedSizeList(cell, cells) = field.data_type() else {
            return Arc::new(StringArray::from_iter_values(bytes.chunks_exact(self.size).map(|text| self.text(text))));
        };
        let values: ArrayRef = match self.size {
            1 => Arc::new(UInt8Array::new(bytes.into(), None)),
            size => Arc::new(Float64Array::from_iter_values(bytes.chunks_exact(size).map(|item| self.number(item)))),
        };
        Arc::new(FixedSizeListArray::new(Arc::clone(cell), *cells, values, None))
    }
}

impl Groups for NumpyFile {
    fn format() -> &'static str {
        "NumPy file"
    }

    fn read(mut file: File) -> Fallible<Self> {
        if let [.., 2..=255, _, a, b, c, d] = read_at(&file, 0, 12)?[..] {
            read_at(&file, 0, u32::from_le_bytes([a, b, c, d]).into())?;
        }
        file.seek(SeekFrom::Start(0))?;
        let header = NpyHeader::from_reader(&mut file)?;
        let (item, shape, data_start) = (Item::of(&header.dtype())?, header.shape(), file.stream_position()?);
        let bytes = shape.iter().try_fold(item.size as u64, |bytes, &length| bytes.checked_mul(length));
        let held = file.metadata()?.len() - data_start;
        if bytes != Some(held) {
            return Err(format!("its shape is {shape:?}, but it holds {held} bytes").into());
        }
        let (has_rows, grids) =
            if item.is_text() { rows_of_text(shape) } else { rows_of_cells(shape) }.ok_or_else(|| {
                let expected = "(N, 81), (N, 9, 9), or (N, 2, 81) with solutions, and likewise for other sizes";
                unsupported(format!("an array of shape {shape:?} holds no puzzles; the shape must be {expected}"))
            })?;
        let has_rows = has_rows || are_small_grids(shape, item, || read_at(&file, data_start, held))?;
        let mut places = vec![0];
        for (&length, &stride) in shape.iter().zip(header.strides()).skip(has_rows.into()) {
            places = places.iter().flat_map(|place| (0..length).map(move |index| place + index * stride)).collect();
        }
        let fields = ["puzzle", "solution"].map(|name| Field::new(name, item.grid_type(places.len() / grids), true));
        let (rows, is_row_major) = (if has_rows { shape[0] } else { 1 }, header.order() == Order::C);
        let schema = Arc::new(Schema::new(fields[..grids].to_vec()));
        Ok(Self { file, mapping: None, data_start, item, rows, places, is_row_major, schema, open: None })
    }

    fn map(&mut self, name: &str) {
        let length = self.data_start + self.rows * (self.places.len() * self.item.size) as u64;
        let mapping = self.is_row_major.then(|| Mapping::new(&self.file, name).ok()).flatten();
        self.mapping = mapping.filter(|mapping| mapping.bytes().len() as u64 == length);
    }

    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn sizes(&self) -> Vec<u64> {
        (0..self.rows).step_by(BATCH_ROWS).map(|first| (self.rows - first).min(BATCH_ROWS as u64)).collect()
    }

    fn open(&mut self, group: usize) -> Fallible<()> {
        self.open = Some((group * BATCH_ROWS) as u64);
        Ok(())
    }

    fn next_rows(&mut self) -> Fallible<Option<RecordBatch>> {
        let Some(first) = self.open.take() else { return Ok(None) };
        let bytes = self.read_rows(first, (self.rows - first).min(BATCH_ROWS as u64) as usize)?;
        let columns = match &self.schema.fields()[..] {
            [only] => vec![self.item.column(bytes, only)],
            fields => Vec::from_iter(fields.iter().enumerate().map(|(index, field)| {
                let grids = bytes.chunks_exact(self.places.len() / 2 * self.item.size).skip(index).step_by(2);
                self.item.column(Buffer::from_vec(Vec::from_iter(grids).concat()), field)
            })),
        };
        Ok(Some(RecordBatch::try_new(self.schema(), columns)?))
    }
}
