//! A column of puzzles, borrowed from NumPy.

use crate::input::regions;
use lanedoku::input::{Chunk, ReadOptions, Reader, parse_grid, parse_puzzle};
use lanedoku::{Batch, Error, Grid, Puzzle, Shape};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::{ops::Range, sync::Arc};

/// Enough puzzles to keep the lanes full for most of a chunk.
const FULL_CHUNK: usize = 2048;
/// Slow work is cut into at least this many chunks, so that a short batch uses every core.
const LEAST_CHUNKS: usize = 64;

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
    fn are_large(self) -> bool {
        match self {
            Self::Cells { width, .. } => width > 81,
            Self::Texts { offsets: [first, .., last], .. } => (last - first) as usize / self.len() > 2 * 81,
            Self::Texts { .. } => false,
        }
    }

    /// Adds a row's puzzle to `batch`. `options` is `None` where nothing is stated about it.
    #[inline]
    fn push(self, row: usize, options: Option<&ReadOptions>, batch: &mut Batch) {
        let (line, bytes) = (row as u64 + 1, self.bytes(row));
        match (self, options) {
            (Self::Cells { width: 81, .. }, None) => batch.push_grid(line, bytes.try_into().expect("81 cells")),
            (Self::Cells { .. }, _) => batch.push(line, of_cells(bytes, options.unwrap_or(&ReadOptions::default()))),
            (Self::Texts { .. }, _) => match plain_grid(bytes).filter(|_| options.is_none()) {
                Some(grid) => batch.push_grid(line, &grid),
                None => batch.push(line, of_text(bytes, options.unwrap_or(&ReadOptions::default()))),
            },
        }
    }
}

/// Rows, and what is stated about them.
pub struct Lent<'a> {
    pub rows: Rows<'a>,
    /// A region map for each.
    pub maps: Option<Rows<'a>>,
    pub options: Option<ReadOptions>,
}

impl Lent<'_> {
    /// No size depends on the number of threads, so no result does.
    fn chunk_rows(&self, is_slow: bool) -> usize {
        let is_slow = is_slow || self.rows.are_large();
        if is_slow { self.rows.len().div_ceil(LEAST_CHUNKS).clamp(1, FULL_CHUNK) } else { FULL_CHUNK }
    }

    pub fn is_one_chunk(&self, is_slow: bool) -> bool {
        self.rows.len() <= self.chunk_rows(is_slow)
    }

    fn fill(&self, rows: Range<usize>, batch: &mut Batch) {
        for row in rows {
            match self.maps.map(|maps| regions(maps.bytes(row))).transpose() {
                Ok(None) => self.rows.push(row, self.options.as_ref(), batch),
                Ok(shape) => {
                    let options = ReadOptions { shape, ..self.options.clone().unwrap_or_default() };
                    self.rows.push(row, Some(&options), batch);
                }
                Err(error) => batch.push(row as u64 + 1, Err(error)),
            }
        }
    }

    /// `job` must not let the reader or its chunks outlive the call.
    pub fn read<Out>(self, name: &str, is_slow: bool, job: impl FnOnce(Reader) -> Out) -> Out {
        let (count, size) = (self.rows.len(), self.chunk_rows(is_slow));
        // SAFETY: only the lifetime changes, and the check below sees to it that nothing uses the buffers after it.
        #[expect(unsafe_code)]
        let own = Arc::new(unsafe { std::mem::transmute::<Lent<'_>, Lent<'static>>(self) });
        let lent = Arc::clone(&own);
        let chunks = (0..count).step_by(size).map(move |start| {
            let (lent, rows) = (Arc::clone(&lent), start..count.min(start + size));
            Ok(Chunk::new(rows.len() as u64, move |batch| lent.fill(rows, batch)))
        });
        let out = job(Reader::from_batches(name, chunks));
        if Arc::strong_count(&own) > 1 {
            std::process::abort();
        }
        out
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

pub fn of_cells(cells: &[u8], options: &ReadOptions) -> Result<Puzzle, Error> {
    Puzzle::new(options.shape.clone().map_or_else(|| Shape::with_side(cells.len().isqrt()), Ok)?, cells)?
        .under(options.rules)
}

pub fn of_text(text: &[u8], options: &ReadOptions) -> Result<Puzzle, Error> {
    parse_puzzle(str::from_utf8(text).map_err(|_| Error::bad_input("the text is not valid Unicode"))?, options)
}
