//! Python's puzzles and fields, as batches for the library.

use crate::errors::{bad_argument, raised};
use crate::rows::{Buffers, Rows};
use crate::watch;
use lanedoku::input::{Chunk, ReadOptions, Reader};
use lanedoku::{Batch, Error, Pipeline, Shape, Stop, Symbols, Value};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};
use std::{num::NonZeroUsize, ops::Range, sync::Arc};

/// Enough puzzles to keep the lanes full for most of a chunk.
const FULL_CHUNK: usize = 2048;
/// Slow work is cut into at least this many chunks, so that a short batch uses every core.
const LEAST_CHUNKS: usize = 64;

/// `_input.Input`.
#[derive(FromPyObject)]
pub struct Input<'py> {
    rows: Buffers<'py>,
    boxes: Option<(usize, usize)>,
    /// One map for all, or one for each.
    regions: Option<Buffers<'py>>,
    symbols: Option<String>,
    fields: Vec<(String, FieldData<'py>)>,
    solution: Option<String>,
    pub threads: Option<NonZeroUsize>,
}

#[derive(FromPyObject)]
enum FieldData<'py> {
    /// Or any other texts.
    Grids(Buffers<'py>),
    Integers(PyReadonlyArray1<'py, i64>),
    Numbers(PyReadonlyArray1<'py, f64>),
    /// Without any, the field has only a name.
    Values(Vec<Bound<'py, PyAny>>),
}

#[derive(Clone)]
enum Field<'a> {
    Grids(Rows<'a>),
    Integers(&'a [i64]),
    Numbers(&'a [f64]),
    Values(Arc<[Value<'static>]>),
}

impl Field<'_> {
    fn value(&self, row: usize) -> Value<'static> {
        match self {
            Self::Grids(grids) => grids.value(row),
            Self::Integers(numbers) => Value::Integer(numbers[row].into()),
            Self::Numbers(numbers) if numbers[row].is_nan() => Value::Null,
            Self::Numbers(numbers) => Value::Number(numbers[row]),
            Self::Values(values) => values.get(row).cloned().unwrap_or(Value::Null),
        }
    }
}

/// An [`Input`] that other threads can read.
#[derive(Clone)]
pub struct Data<'a> {
    pub rows: Rows<'a>,
    options: Option<ReadOptions>,
    regions: Option<Rows<'a>>,
    fields: Vec<(String, Field<'a>)>,
    solution: Option<String>,
}

/// How long one puzzle takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Solving,
    Slow,
}

pub fn shape_of(boxes: Option<(usize, usize)>, regions: Option<&[u8]>) -> Result<Option<Shape>, Error> {
    let labels = regions.map(|map| Vec::from_iter(map.iter().copied().filter(|label| !label.is_ascii_whitespace())));
    let by_boxes = || boxes.map(|(rows, columns)| Shape::with_boxes(rows, columns));
    Ok(labels.map(|labels| Shape::with_regions(&labels)).or_else(by_boxes).transpose()?)
}

impl Input<'_> {
    pub fn data(&self) -> PyResult<Data<'_>> {
        let (rows, maps) = (self.rows.rows()?, self.regions.as_ref().map(Buffers::rows).transpose()?);
        let (for_all, regions) = (maps.filter(|maps| maps.len() == 1), maps.filter(|maps| maps.len() != 1));
        let mut options = ReadOptions::default();
        options.shape = shape_of(self.boxes, for_all.map(|maps| maps.bytes(0))).map_err(raised)?;
        options.symbols = self.symbols.as_deref().map(Symbols::from_alphabet).transpose().map_err(raised)?;
        let options = (self.boxes.is_some() || maps.is_some() || self.symbols.is_some()).then_some(options);
        let fields = self.fields.iter().map(|(name, data)| match data {
            FieldData::Grids(buffers) => Ok((name.clone(), Field::Grids(buffers.rows()?))),
            FieldData::Integers(array) => Ok((name.clone(), Field::Integers(array.as_slice()?))),
            FieldData::Numbers(array) => Ok((name.clone(), Field::Numbers(array.as_slice()?))),
            FieldData::Values(values) => Ok((name.clone(), Field::Values(values.iter().map(value_of).collect()))),
        });
        let fields = fields.collect::<PyResult<Vec<_>>>()?;
        if let Some(maps) = regions.filter(|maps| maps.len() != rows.len()) {
            return Err(bad_argument(format!("there are {} puzzles, but {} region maps", rows.len(), maps.len())));
        }
        Ok(Data { rows, options, regions, fields, solution: self.solution.clone() })
    }

    /// Runs `work` on each chunk and gives `sink` the results in order. Each thread makes one `State`.
    pub fn map<State, Out: Send>(
        &self,
        py: Python<'_>,
        pace: Pace,
        init: impl Fn(&Stop) -> State + Sync,
        work: impl Fn(&mut State, &Batch) -> Result<Out, Error> + Sync,
        mut sink: impl FnMut(Out) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let data = self.data()?;
        if data.rows.len() <= data.chunk_rows(pace) {
            return watch::here(py, |stop| sink(work(&mut init(stop), &data.batch())?));
        }
        watch::on_threads(py, self.threads, |pipeline| {
            let run = |mut reader| pipeline.run(&mut reader, || init(pipeline.stop()), &work, |out| sink(out?));
            data.with_reader("input", pace, run).map(drop)
        })
    }

    /// Runs a job of the library on these puzzles.
    pub fn job<Out: Send, E: Into<Error>>(
        &self,
        py: Python<'_>,
        pace: Pace,
        job: impl FnOnce(&Pipeline, Reader) -> Result<Out, E> + Send,
    ) -> PyResult<Out> {
        self.job_against(py, pace, None, |pipeline, reader, _| job(pipeline, reader))
    }

    /// As [`Input::job`], with other puzzles to compare them with.
    pub fn job_against<Out: Send, E: Into<Error>>(
        &self,
        py: Python<'_>,
        pace: Pace,
        against: Option<&Input<'_>>,
        job: impl FnOnce(&Pipeline, Reader, Option<Reader>) -> Result<Out, E> + Send,
    ) -> PyResult<Out> {
        let (data, other) = (self.data()?, against.map(Input::data).transpose()?);
        watch::on_threads(py, self.threads, |pipeline| {
            let ended = data.with_reader("input", pace, |reader| match &other {
                Some(other) => other.with_reader("against", Pace::Solving, |other| job(pipeline, reader, Some(other))),
                None => job(pipeline, reader, None),
            });
            ended.map_err(Into::into)
        })
    }
}

impl Data<'_> {
    /// No size depends on the number of threads, so no result does.
    fn chunk_rows(&self, pace: Pace) -> usize {
        let is_slow = pace == Pace::Slow || self.rows.are_large();
        if is_slow { self.rows.len().div_ceil(LEAST_CHUNKS).clamp(1, FULL_CHUNK) } else { FULL_CHUNK }
    }

    pub fn batch(&self) -> Batch {
        let mut batch = Batch::default();
        self.fill(0..self.rows.len(), &mut batch);
        batch
    }

    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        (0..self.rows.len()).step_by(FULL_CHUNK).map(|start| {
            let mut batch = Batch::default();
            self.fill(start..self.rows.len().min(start + FULL_CHUNK), &mut batch);
            batch
        })
    }

    /// The number of cells of the first puzzle.
    pub fn width(&self) -> usize {
        let first = self.batches().find_map(|batch| batch.iter().find_map(|record| record.to_puzzle().ok()));
        first.map_or(81, |puzzle| puzzle.cells().len())
    }

    fn fill(&self, rows: Range<usize>, batch: &mut Batch) {
        for row in rows.clone() {
            match self.regions.map(|maps| shape_of(None, Some(maps.bytes(row)))) {
                None => self.rows.push(row, self.options.as_ref(), batch),
                Some(Err(error)) => batch.push(row as u64 + 1, Err(error)),
                Some(Ok(shape)) => {
                    let mut options = self.options.clone().unwrap_or_default();
                    options.shape = shape;
                    self.rows.push(row, Some(&options), batch);
                }
            }
        }
        let values = |field: &Field<'_>| rows.clone().map(|row| field.value(row)).collect();
        if !self.fields.is_empty() {
            let fields = self.fields.iter().map(|(name, field)| (name.clone(), values(field))).collect();
            batch.set_fields(fields, self.solution.as_deref()).expect("the package gives distinct names");
        }
    }

    /// `job` must not let the reader or its chunks outlive the call.
    fn with_reader<Out>(&self, name: &str, pace: Pace, job: impl FnOnce(Reader) -> Out) -> Out {
        // SAFETY: only the lifetime changes, and the check below sees to it that nothing uses the buffers after it.
        #[expect(unsafe_code)]
        let data = Arc::new(unsafe { std::mem::transmute::<Data<'_>, Data<'static>>(self.clone()) });
        let (lent, count, size) = (Arc::clone(&data), self.rows.len(), self.chunk_rows(pace));
        let chunks = (0..count).step_by(size).map(move |start| {
            let (data, rows) = (Arc::clone(&lent), start..count.min(start + size));
            Ok(Chunk::new(rows.len() as u64, move |batch| data.fill(rows, batch)))
        });
        let out = job(Reader::from_batches(name, chunks));
        if Arc::strong_count(&data) > 1 {
            std::process::abort();
        }
        out
    }
}

fn value_of(value: &Bound<'_, PyAny>) -> Value<'static> {
    let text = || value.str().map_or(Value::Null, |text| Value::Text(text.to_string_lossy().into_owned().into()));
    if value.is_none() {
        Value::Null
    } else if value.is_instance_of::<PyString>() {
        text()
    } else if value.is_instance_of::<PyBool>() {
        value.extract().map_or(Value::Null, Value::Boolean)
    } else if value.is_instance_of::<PyInt>() {
        value.extract().map_or_else(|_| text(), Value::Integer)
    } else if value.is_instance_of::<PyFloat>() {
        value.extract().map_or(Value::Null, Value::Number)
    } else {
        text()
    }
}
