//! Parquet pages that workers make side by side.
//!
//! The library's column writers can only share out whole row groups, and so would encode every value on the one
//! thread that writes. For the three columns of text of a million easy puzzles, that measured 0.1 to 0.2 s more than
//! these pages, in a run of 0.3 s.

use crate::column::make_room;
use crate::datum::{Datum, datum_at};
use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_schema::DataType;

/// The body of a version 1 data page of an optional column: a bit for each row that tells whether it has a value, and
/// then the values.
pub struct Page {
    pub rows: usize,
    pub body: Vec<u8>,
    /// The bytes of each value. `None` for strings, each of which follows its length.
    pub width: Option<usize>,
    pub values_start: usize,
}

impl Page {
    /// `write` appends a row's value, if it has one.
    #[inline]
    pub fn of(rows: usize, width: Option<usize>, mut write: impl FnMut(usize, &mut Vec<u8>) -> bool) -> Self {
        let mut body = vec![0; 4];
        open_packed_run(rows, &mut body);
        let (flags, values_start) = (body.len(), body.len() + rows.div_ceil(8));
        body.resize(values_start, 0);
        fill_in_length(&mut body, 0);
        for row in 0..rows {
            let start = body.len();
            if width.is_none() {
                body.extend_from_slice(&[0; 4]);
            }
            if !write(row, &mut body) {
                body.truncate(start);
                continue;
            } else if width.is_none() {
                fill_in_length(&mut body, start);
            }
            body[flags + row / 8] |= 1 << (row % 8);
            make_room(&mut body, row, rows, start);
        }
        Self { rows, body, width, values_start }
    }

    /// `None` unless the array is of strings or of 64-bit integers.
    pub fn of_array(array: &dyn Array) -> Option<Self> {
        if let Some(numbers) = array.as_primitive_opt::<Int64Type>() {
            let write = |row, out: &mut Vec<u8>| {
                numbers.is_valid(row).then(|| out.extend(numbers.value(row).to_le_bytes())).is_some()
            };
            return Some(Self::of(array.len(), Some(8), write));
        }
        matches!(array.data_type(), DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View).then(|| {
            Self::of(array.len(), None, |row, out| {
                let Datum::Bytes(text) = datum_at(array, row) else { return false };
                out.extend_from_slice(text);
                true
            })
        })
    }

    /// Keys of a dictionary that has `count` values.
    pub fn of_keys(keys: &arrow_array::UInt32Array, count: usize) -> Self {
        let width = (count.max(1).ilog2() / 8 + 1) as usize;
        let mut page = Self::of(keys.len(), Some(0), |row, _| keys.is_valid(row));
        let present = keys.len() - keys.null_count();
        page.body.push(8 * width as u8);
        open_packed_run(present, &mut page.body);
        let end = page.body.len() + present.next_multiple_of(8) * width;
        keys.iter().flatten().for_each(|key| page.body.extend_from_slice(&key.to_le_bytes()[..width]));
        page.body.resize(end, 0);
        page
    }

    pub fn has_value(&self, row: usize) -> bool {
        self.body[self.values_start - self.rows.div_ceil(8) + row / 8] >> (row % 8) & 1 == 1
    }

    pub fn picked(&self, rows: &[usize]) -> Self {
        let mut rest = &self.body[self.values_start..];
        let values = Vec::from_iter((0..self.rows).map(|row| {
            self.has_value(row).then_some(())?;
            let stated = |rest: &mut &[u8]| Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize);
            let length = self.width.or_else(|| stated(&mut rest))?;
            rest.split_off(..length)
        }));
        Self::of(rows.len(), self.width, |row, out| {
            values[rows[row]].map(|value| out.extend_from_slice(value)).is_some()
        })
    }
}

/// Writes, in the four bytes at `start`, how many follow them.
#[inline]
fn fill_in_length(body: &mut [u8], start: usize) {
    let length = (body.len() - start - 4) as u32;
    body[start..start + 4].copy_from_slice(&length.to_le_bytes());
}

/// A run of packed values opens with its number of eights, made odd.
fn open_packed_run(values: usize, out: &mut Vec<u8>) {
    let mut number = values.div_ceil(8) << 1 | 1;
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
