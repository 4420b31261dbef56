//! The items of one NumPy array, in the order of its rows.

use super::groups::{check_claim, read_at};
use crate::failure::{Fallible, unsupported};
use arrow_array::{ArrayRef, BooleanArray, StringArray, make_array};
use arrow_buffer::Buffer;
use arrow_data::ArrayData;
use arrow_schema::DataType;
use bytes::Bytes;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use std::io::{Seek, SeekFrom};
use std::{fs::File, ops::Range, sync::Arc};

/// Hands out a file's bytes without a copy, if it has them.
pub type Mapper = Box<dyn FnMut(Range<usize>) -> Option<Bytes> + Send>;

pub struct Npy {
    file: File,
    pub mapper: Option<Mapper>,
    header: NpyHeader,
    data_start: u64,
}

impl Npy {
    pub fn read(mut file: File) -> Fallible<Self> {
        // A later version's header may claim any length.
        if let [.., 2..=255, _, a, b, c, d] = read_at(&file, 0, 12)?[..] {
            read_at(&file, 0, u32::from_le_bytes([a, b, c, d]).into())?;
        }
        file.seek(SeekFrom::Start(0))?;
        let header = NpyHeader::from_reader(&mut file)?;
        Ok(Self { data_start: file.stream_position()?, file, mapper: None, header })
    }

    pub fn shape(&self) -> &[u64] {
        self.header.shape()
    }

    /// The type of its items, once they are known to fill the file.
    pub fn item(&self) -> Fallible<Item> {
        let (item, shape) = (Item::of(&self.header.dtype())?, self.shape());
        let held = self.file.metadata()?.len() - self.data_start;
        match shape.iter().try_fold(item.size as u64, |bytes, &length| bytes.checked_mul(length)) {
            Some(bytes) if bytes == held => Ok(item),
            _ => Err(format!("its shape is {shape:?}, but it holds {held} bytes").into()),
        }
    }

    /// The items at these places of the first axis.
    pub fn items(&mut self, item: &Item, rows: Range<u64>) -> Fallible<Buffer> {
        let (size, count) = (item.size as u64, rows.end - rows.start);
        let width: u64 = self.shape().iter().skip(1).product();
        check_claim(count * width * size)?;
        let items = |first: u64, count: u64| read_at(&self.file, self.data_start + first * size, count * size);
        if self.header.order() == Order::C || count == 0 {
            let place = |row: u64| (self.data_start + row * width * size) as usize;
            return Ok(match self.mapper.as_mut().and_then(|mapper| mapper(place(rows.start)..place(rows.end))) {
                Some(mapped) => mapped.into(),
                None => items(rows.start * width, count * width)?.into(),
            });
        }
        let mut places = vec![rows.start];
        for (&length, &stride) in self.shape().iter().zip(self.header.strides()).skip(1) {
            places = places.iter().flat_map(|place| (0..length).map(move |index| place + index * stride)).collect();
        }
        let mut bytes = vec![0; (count * width * size) as usize];
        for (index, &place) in places.iter().enumerate() {
            for (row, one) in items(place, count)?.chunks_exact(item.size).enumerate() {
                bytes[(row * places.len() + index) * item.size..][..item.size].copy_from_slice(one);
            }
        }
        Ok(bytes.into())
    }
}

pub struct Item {
    pub kind: DataType,
    pub size: usize,
    /// The bytes of a number, or of a character.
    unit: usize,
    is_swapped: bool,
}

impl Item {
    fn of(dtype: &DType) -> Fallible<Self> {
        let DType::Plain(plain) = dtype else {
            return Err(unsupported("a structured array cannot be read; save its puzzles by themselves").into());
        };
        let size = plain.num_bytes().unwrap_or(0);
        let sized = |[one, two, four, eight]: [DataType; 4]| [one, two, four, eight][size.ilog2() as usize].clone();
        use DataType::*;
        let (kind, unit) = match (plain.type_char(), size) {
            (TypeChar::Bool, 1) => (Boolean, 1),
            (TypeChar::Int, 1 | 2 | 4 | 8) => (sized([Int8, Int16, Int32, Int64]), size),
            (TypeChar::Uint, 1 | 2 | 4 | 8) => (sized([UInt8, UInt16, UInt32, UInt64]), size),
            (TypeChar::Float, 2 | 4 | 8) => (sized([Null, Float16, Float32, Float64]), size),
            (TypeChar::ByteStr, 1..) => (Utf8, 1),
            (TypeChar::UnicodeStr, 1..) => (Utf8, 4),
            _ => return Err(unsupported(format!("an array of {plain} cannot be read; save it as uint8 or str")).into()),
        };
        Ok(Self { kind, size, unit, is_swapped: unit > 1 && plain.endianness() != Endianness::of_machine() })
    }

    pub fn values(&self, mut bytes: Buffer) -> Fallible<ArrayRef> {
        if self.is_swapped {
            bytes = Vec::from_iter(bytes.chunks_exact(self.unit).flat_map(|unit| unit.iter().rev().copied())).into();
        }
        Ok(match self.kind {
            DataType::Boolean => Arc::new(BooleanArray::new(bytes.iter().map(|&byte| byte != 0).collect(), None)),
            DataType::Utf8 => {
                Arc::new(StringArray::from_iter_values(bytes.chunks_exact(self.size).map(|it| self.text(it))))
            }
            _ => {
                let data = ArrayData::builder(self.kind.clone()).len(bytes.len() / self.size).add_buffer(bytes);
                make_array(data.align_buffers(true).build()?)
            }
        })
    }

    fn text(&self, bytes: &[u8]) -> String {
        let code = |unit: &[u8]| unit.try_into().map_or(unit[0].into(), u32::from_ne_bytes);
        let letter = |unit: &[u8]| char::from_u32(code(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
        String::from_iter(bytes.chunks_exact(self.unit).map(letter)).trim_end_matches('\0').into()
    }
}
