//! A column of puzzles, borrowed from NumPy.

use lanedoku::input::{ReadOptions, parse_grid, parse_puzzle};
use lanedoku::{Batch, Error, ErrorKind, Grid, Puzzle, Shape, Value};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub enum Buffers<'py> {
    Cells(PyReadonlyArray2<'py, u8>),
    /// Offsets and bytes, as in an Arrow string array.
    Texts(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, u8>),
}

impl Buffers<'_> {
    pub fn rows(&self) -> PyResult<Rows<'_>> {
        Ok(match self {
            Self::Cells(cells) => Rows::Cells { width: cells.shape()[1].max(1), cells: cells.as_slice()? },
            Self::Texts(offsets, bytes) => Rows::Texts { offsets: offsets.as_slice()?, bytes: bytes.as_slice()? },
        })
    }
}

#[derive(Clone, Copy)]
pub enum Rows<'a> {
    Cells { width: usize, cells: &'a [u8] },
    Texts { offsets: &'a [i64], bytes: &'a [u8] },
}

impl<'a> Rows<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Cells { width, cells } => cells.len() / width,
            Self::Texts { offsets, .. } => offsets.len().saturating_sub(1),
        }
    }

    #[inline]
    pub fn bytes(self, row: usize) -> &'a [u8] {
        match self {
            Self::Cells { width, cells } => &cells[row * width..][..width],
            Self::Texts { offsets, bytes } => &bytes[offsets[row] as usize..offsets[row + 1] as usize],
        }
    }

    /// Whether they are mostly larger than 9x9, and so slow to solve.
    pub fn are_large(self) -> bool {
        match self {
            Self::Cells { width, .. } => width > 81,
            Self::Texts { offsets: [first, .., last], .. } => (last - first) as usize / self.len() > 2 * 81,
            Self::Texts { .. } => false,
        }
    }

    /// Adds a row's puzzle to `batch`. `options` is `None` where nothing is stated about it.
    #[inline]
    pub fn push(self, row: usize, options: Option<&ReadOptions>, batch: &mut Batch) {
        let (line, bytes) = (row as u64 + 1, self.bytes(row));
        match (self, options) {
            (Self::Cells { width: 81, .. }, None) => batch.push_grid(line, bytes.try_into().expect("81 cells")),
            (Self::Cells { width, .. }, _) => {
                let stated = options.and_then(|options| options.shape.clone());
                let shape = stated.map_or_else(|| Shape::with_side(width.isqrt()), Ok);
                batch.push(line, shape.and_then(|shape| Puzzle::new(shape, bytes)));
            }
            (Self::Texts { .. }, _) => match plain_grid(bytes).filter(|_| options.is_none()) {
                Some(grid) => batch.push_grid(line, &grid),
                None => batch.push(line, parse(bytes, options.unwrap_or(&ReadOptions::default()))),
            },
        }
    }

    /// A row as a field.
    pub fn value(self, row: usize) -> Value<'static> {
        match (self, self.bytes(row)) {
            (_, []) => Value::Null,
            (Self::Cells { .. }, cells) if cells.iter().all(|&cell| cell <= 9) => {
                Value::Text(cells.iter().map(|cell| char::from(b'0' + cell)).collect::<String>().into())
            }
            (Self::Cells { .. }, cells) => Value::Json(format!("{cells:?}")),
            (Self::Texts { .. }, text) => Value::Text(String::from_utf8_lossy(text).into_owned().into()),
        }
    }
}

/// A 0 may be a digit if there are few enough, or if something else marks the blanks. The reader decides then.
#[inline]
fn plain_grid(text: &[u8]) -> Option<Grid> {
    let zeros_in = |bytes: &[u8], zero| bytes.iter().fold(0u8, |sum, &byte| sum + u8::from(byte == zero));
    parse_grid(text).filter(|grid| match zeros_in(text, b'0') {
        0 => true,
        zeros => zeros > 9 && zeros == zeros_in(grid, 0),
    })
}

fn parse(text: &[u8], options: &ReadOptions) -> Result<Puzzle, Error> {
    let text = str::from_utf8(text).map_err(|_| Error::new(ErrorKind::BadInput, "the text is not valid Unicode"))?;
    Ok(parse_puzzle(text, options)?)
}
