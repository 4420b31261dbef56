//! The jobs on records. They answer with columns or the indices of rows, which the package joins to the user's table.

use crate::columns::{Array, Gathered, as_arrow, gathering, tracing};
use crate::errors::{bad_argument, parsed};
use crate::input::{Input, Manner};
use crate::watch::{self, Faults};
use lanedoku::dataset::{self, AnnotateOptions, AugmentOptions, DedupOptions, SelectOptions, SplitOptions};
use lanedoku::measures::{Kind, Measure, MeasureOptions};
use lanedoku::{logic::Score, symmetry::Shuffle};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use std::num::NonZeroU64;

const WARNING: Manner = Manner { faults: Faults::Warned, ..Manner::SHARED };

/// The keywords that say how far measures go.
#[derive(FromPyObject)]
pub struct Measuring(Option<NonZeroU64>, Option<f64>, Option<u64>);

impl From<Measuring> for MeasureOptions {
    fn from(Measuring(limit, max, max_guesses): Measuring) -> Self {
        Self { limit, max: max.map(Score::at_most), max_guesses }
    }
}

/// Each measure's name and help.
#[pyfunction]
pub fn measures() -> Vec<(&'static str, &'static str)> {
    Measure::all().iter().map(|measure| (measure.name(), measure.help())).collect()
}

/// The name of the column that an item of `add` makes, and whether it holds grids.
#[pyfunction]
pub fn annotation(text: &str) -> PyResult<(String, bool)> {
    parsed(text).map(|it: dataset::Annotation| (it.name().into(), it.measure().kind() == Kind::Grid))
}

#[pyfunction]
pub fn annotate(
    py: Python<'_>,
    input: Input<'_>,
    width: Option<usize>,
    add: Vec<String>,
    measuring: Measuring,
) -> PyResult<Vec<Gathered>> {
    let add = add.iter().map(parsed).collect::<PyResult<_>>()?;
    let options = AnnotateOptions { add, drop_fields: true, measuring: measuring.into() };
    let mut columns = Vec::from_iter(options.add.iter().map(|it| Gathered::new(it.measure().kind(), width)));
    input.job(py, Manner::SHARED, |pipeline, reader| {
        dataset::annotate(pipeline, [Ok(reader)], &options, &mut gathering(&mut columns))
    })?;
    Ok(columns)
}

#[pyfunction]
pub fn select<'py>(
    py: Python<'py>,
    input: Input<'py>,
    tests: Vec<String>,
    choice: (Option<u64>, Option<u64>, Option<String>, u64),
    measuring: Measuring,
) -> PyResult<Array<'py, i64>> {
    let ((sample, top, by, seed), conditions) = (choice, tests.iter().map(parsed).collect::<PyResult<_>>()?);
    let (options, mut rows) =
        (SelectOptions { conditions, sample, top, by, seed, measuring: measuring.into() }, vec![]);
    input.job(py, WARNING, |pipeline, reader| {
        dataset::select(pipeline, [Ok(reader)], &options, &mut tracing(&mut rows, None))
    })?;
    Ok(rows.into_pyarray(py))
}

#[pyfunction]
pub fn dedup<'py>(py: Python<'py>, input: Input<'py>, against: Option<Input<'py>>) -> PyResult<Array<'py, i64>> {
    let mut rows = Vec::new();
    input.job_with(py, WARNING, against.as_ref(), |pipeline, reader, against| {
        let options = DedupOptions::default().against(against.map(Ok));
        dataset::dedup(pipeline, [Ok(reader)], options, &mut tracing(&mut rows, None))
    })?;
    Ok(rows.into_pyarray(py))
}

#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    input: Input<'py>,
    parts: Vec<(String, String)>,
    by: &str,
    seed: u64,
) -> PyResult<Vec<Array<'py, i64>>> {
    let mut rows = vec![Vec::new(); parts.len()];
    let parts = parts.into_iter().map(|(name, size)| Ok((name, parsed(size)?))).collect::<PyResult<_>>()?;
    let options = SplitOptions { parts, by: parsed(by)?, seed, is_shard: false };
    input.job(py, Manner::SHARED, |pipeline, reader| {
        let mut sinks = Vec::from_iter(rows.iter_mut().map(|rows| tracing(rows, None)));
        dataset::split(pipeline, [Ok(reader)], &options, &mut sinks)
    })?;
    Ok(rows.into_iter().map(|rows| rows.into_pyarray(py)).collect())
}

/// The variants, as an Arrow file.
#[pyfunction]
pub fn augment<'py>(py: Python<'py>, input: Input<'py>, copies: u64, seed: u64) -> PyResult<Array<'py, u8>> {
    let (file, _) = input.job(py, WARNING, |pipeline, reader| {
        as_arrow(|sink| dataset::augment(pipeline, [Ok(reader)], &AugmentOptions { copies, seed }, sink))
    })?;
    Ok(file.into_pyarray(py))
}

/// As [`augment`], for arrays of ordinary 9x9 grids, whose rows are transformed alike.
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    arrays: Vec<PyReadonlyArray2<'py, u8>>,
    copies: usize,
    seed: u64,
) -> PyResult<Vec<Bound<'py, PyArray2<u8>>>> {
    let sources = arrays.iter().map(|array| Ok(array.as_slice()?.as_chunks::<81>().0)).collect::<PyResult<Vec<_>>>()?;
    let count = sources[0].len().checked_mul(copies).ok_or_else(|| bad_argument("too many copies"))?;
    // NumPy's own call, since it raises where memory is short.
    let empty =
        |_| Ok(py.import("numpy")?.call_method1("empty", ((count, 81), "uint8"))?.cast_into::<PyArray2<u8>>()?);
    let results = sources.iter().map(empty).collect::<PyResult<Vec<_>>>()?;
    let mut borrowed = Vec::from_iter(results.iter().map(|array| array.readwrite()));
    let targets = borrowed.iter_mut().map(|array| Ok(array.as_slice_mut()?.as_chunks_mut::<81>().0));
    let mut targets = targets.collect::<PyResult<Vec<_>>>()?;
    watch::here(py, Faults::Shown, |pipeline| {
        for index in 0..count {
            if index % 65_536 == 0 {
                pipeline.stop().check()?;
            }
            let shuffle = Shuffle::new(seed, index as u64);
            sources.iter().zip(&mut targets).for_each(|(from, to)| to[index] = shuffle.apply(&from[index / copies]));
        }
        Ok(())
    })?;
    drop(borrowed);
    Ok(results)
}
