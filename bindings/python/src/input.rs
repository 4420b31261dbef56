//! Python's columns, tables and files, as readers for the library's jobs.

use crate::errors::{INPUT, OTHER, bad_argument, parsed, raised};
use crate::rows::{Buffers, Lent};
use crate::watch::{self, Faults};
use arrow_array::ffi_stream::RecordBatchStreamReader;
use lanedoku::input::{ReadOptions, Reader};
use lanedoku::{Error, Pipeline, Puzzle, Shape, Symbols};
use pyo3::{prelude::*, types::PyCapsule};
use std::{num::NonZeroUsize, path::PathBuf};

/// `_input.Input`, which has `rows`, a `table` or a `path`.
#[derive(FromPyObject)]
pub struct Input<'py> {
    rows: Option<Buffers<'py>>,
    /// A region map for each of the rows.
    maps: Option<Buffers<'py>>,
    table: Option<Bound<'py, PyAny>>,
    path: Option<PathBuf>,
    stated: Option<Stated>,
    threads: Option<NonZeroUsize>,
    is_single: bool,
}

/// The keywords that say how to read it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Stated {
    #[pyo3(item("box"))]
    boxes: Option<(usize, usize)>,
    size: Option<usize>,
    regions: Option<String>,
    symbols: Option<String>,
    rules: String,
    offset: u8,
    column: Option<String>,
    regions_column: Option<String>,
    layout: Option<String>,
    sheet: Option<String>,
    shard: Option<String>,
    mixed: bool,
    no_comments: bool,
    puzzles_optional: bool,
}

impl Stated {
    pub fn options(&self) -> PyResult<ReadOptions> {
        let shape = match (self.regions.as_deref(), self.boxes, self.size) {
            (None, None, None) => None,
            (Some(map), None, None) => Some(regions(map.as_bytes())),
            (None, Some((rows, columns)), None) => Some(Shape::with_boxes(rows, columns)),
            (None, None, Some(side)) => Some(Shape::with_side(side)),
            _ => return Err(bad_argument("give only one of box, size and regions")),
        };
        Ok(ReadOptions {
            shape: shape.transpose().map_err(raised)?,
            symbols: self.symbols.as_deref().map(Symbols::from_alphabet).transpose().map_err(raised)?,
            rules: parsed(&self.rules)?,
            column: self.column.as_ref().map(parsed).transpose()?,
            regions_column: self.regions_column.as_ref().map(parsed).transpose()?,
            layout: self.layout.as_ref().map(parsed).transpose()?,
            shard: self.shard.as_ref().map(parsed).transpose()?,
            sheet: self.sheet.clone(),
            offset: self.offset,
            mixed: self.mixed,
            no_comments: self.no_comments,
            puzzles_optional: self.puzzles_optional,
            ..ReadOptions::default()
        })
    }
}

pub fn regions(map: &[u8]) -> Result<Shape, Error> {
    Shape::with_regions(&Vec::from_iter(map.iter().copied().filter(|label| !label.is_ascii_whitespace())))
}

/// How a job takes its rows.
#[derive(Clone, Copy)]
pub struct Manner {
    /// One row can take long, so a short column is cut finely.
    pub is_slow: bool,
    /// The job spreads even one chunk over the threads.
    pub shares_work: bool,
    pub faults: Faults,
}

impl Manner {
    pub const QUICK: Self = Self { is_slow: false, shares_work: false, faults: Faults::Shown };
    pub const SLOW: Self = Self { is_slow: true, ..Self::QUICK };
    pub const SHARED: Self = Self { shares_work: true, ..Self::QUICK };
    pub const HUNT: Self = Self { is_slow: true, shares_work: true, faults: Faults::Warned };

    pub fn with(self, faults: Faults) -> Self {
        Self { faults, ..self }
    }
}

/// An [`Input`] that other threads can read.
enum Source<'a> {
    Rows(Lent<'a>),
    Table(RecordBatchStreamReader, ReadOptions),
    File(PathBuf, ReadOptions),
}

impl Source<'_> {
    fn read<Out>(
        self,
        name: &str,
        is_slow: bool,
        job: impl FnOnce(Reader) -> Result<Out, Error>,
    ) -> Result<Out, Error> {
        match self {
            Self::Rows(rows) => rows.read(name, is_slow, job),
            Self::Table(table, options) => job(Reader::from_arrow(name, table, &options)?),
            Self::File(path, options) => job(Reader::open(path, &options)?),
        }
    }
}

impl Input<'_> {
    pub fn options(&self) -> PyResult<Option<ReadOptions>> {
        self.stated.as_ref().map(Stated::options).transpose()
    }

    /// The number of rows of a column, and else 0.
    pub fn len(&self) -> usize {
        self.rows.as_ref().and_then(|rows| rows.rows().ok()).map_or(0, |rows| rows.len())
    }

    pub fn has_maps(&self) -> bool {
        self.maps.is_some()
    }

    fn source(&self) -> PyResult<Source<'_>> {
        let options = self.options()?;
        if let Some(rows) = &self.rows {
            let maps = self.maps.as_ref().map(Buffers::rows).transpose()?;
            return Ok(Source::Rows(Lent { rows: rows.rows()?, maps, options }));
        }
        let Some(table) = &self.table else {
            return Ok(Source::File(self.path.clone().unwrap_or_default(), options.unwrap_or_default()));
        };
        let capsule = table.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: by Arrow's PyCapsule protocol, a capsule of this name holds a stream, which its user may move out.
        #[expect(unsafe_code)]
        let stream = unsafe { RecordBatchStreamReader::from_raw(stream.as_ptr().cast()) };
        Ok(Source::Table(stream.map_err(bad_argument)?, options.unwrap_or_default()))
    }

    /// Runs a job of the library on these puzzles.
    pub fn job<Out: Send>(
        &self,
        py: Python<'_>,
        manner: Manner,
        job: impl FnOnce(&Pipeline, Reader) -> Result<Out, Error> + Send,
    ) -> PyResult<Out> {
        self.job_with(py, manner, None, |pipeline, reader, _| job(pipeline, reader))
    }

    /// As [`Input::job`], with a second input.
    pub fn job_with<Out: Send>(
        &self,
        py: Python<'_>,
        Manner { is_slow, shares_work, faults }: Manner,
        other: Option<&Input<'_>>,
        job: impl FnOnce(&Pipeline, Reader, Option<Reader>) -> Result<Out, Error> + Send,
    ) -> PyResult<Out> {
        let (own, other) = (self.source()?, other.map(Input::source).transpose()?);
        let is_brief = !shares_work && matches!(&own, Source::Rows(lent) if lent.is_one_chunk(is_slow));
        let faults = if self.is_single { Faults::Alone } else { faults };
        let run = |pipeline: &Pipeline| {
            own.read(INPUT, is_slow, |reader| match other {
                Some(other) => other.read(OTHER, false, |other| job(pipeline, reader, Some(other))),
                None => job(pipeline, reader, None),
            })
        };
        if is_brief { watch::here(py, faults, run) } else { watch::on_threads(py, self.threads, faults, run) }
    }

    /// Runs something that takes one puzzle.
    pub fn on_the_puzzle<Out: Send>(
        &self,
        py: Python<'_>,
        manner: Manner,
        job: impl FnOnce(&Pipeline, &Puzzle) -> Result<Out, Error> + Send,
    ) -> PyResult<Out> {
        if self.len() != 1 {
            return Err(bad_argument("give one puzzle"));
        }
        self.job(py, manner, |pipeline, mut reader| {
            let puzzle = reader.peek()?.iter().next().map(|record| record.to_puzzle().map_err(Error::bad_input));
            job(pipeline, &puzzle.expect("there is one row")?)
        })
    }
}
