//! The jobs on records. They answer with the indices of rows, and the package takes those from the user's own table.

use crate::columns::{Gathered, indices};
use crate::errors::raised;
use crate::input::{Input, Pace};
use crate::texts::Array;
use crate::watch;
use lanedoku::dataset::{self, AnnotateOptions, Annotation, AugmentOptions, Condition, DedupOptions};
use lanedoku::dataset::{SelectOptions, SplitOptions};
use lanedoku::measures::{Kind, Measure, MeasureOptions};
use lanedoku::output::{Collected, Sink};
use lanedoku::symmetry::Shuffle;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use std::num::NonZeroU64;

/// A limit on solutions, and one on guesses.
type Measuring = (Option<NonZeroU64>, Option<u64>);

fn measuring((limit, max_guesses): Measuring) -> MeasureOptions {
    let mut options = MeasureOptions::default();
    (options.limit, options.max_guesses) = (limit, max_guesses);
    options
}

fn into_rows(rows: &mut Vec<i64>) -> Sink<'_> {
    Sink::collect(|collected: Collected| rows.extend(indices(collected.lines)))
}

/// Each measure's name and help.
#[pyfunction]
pub fn measures() -> Vec<(&'static str, &'static str)> {
    Measure::all().iter().map(|measure| (measure.name(), measure.help())).collect()
}

/// The name that a test is about.
#[pyfunction]
pub fn tested_name(condition: &str) -> PyResult<String> {
    Ok(condition.parse::<Condition>().map_err(raised)?.name().into())
}

/// Each new column, with its name.
#[pyfunction]
pub fn annotate(
    py: Python<'_>,
    input: Input<'_>,
    width: Option<usize>,
    add: Vec<String>,
    limits: Measuring,
) -> PyResult<Vec<(String, Gathered)>> {
    let mut options = AnnotateOptions::default();
    options.add = add.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(raised)?;
    (options.drop_fields, options.measuring) = (true, measuring(limits));
    let empty = |column: &Annotation| (column.name().to_owned(), Gathered::new(column.measure().kind(), width));
    let mut columns = Vec::from_iter(options.add.iter().map(empty));
    let gather = |collected: Collected| {
        columns.iter_mut().zip(&collected.columns).for_each(|((_, whole), part)| whole.extend(part));
    };
    input.job(py, Pace::Solving, |pipeline, reader| {
        dataset::annotate(pipeline, [Ok(reader)], &options, &mut Sink::collect(gather))
    })?;
    Ok(columns)
}

/// The name of the column that each of `add` makes.
#[pyfunction]
pub fn annotation_names(add: Vec<String>) -> PyResult<Vec<String>> {
    add.iter().map(|text| Ok(text.parse::<Annotation>().map_err(raised)?.name().into())).collect()
}

#[pyfunction]
pub fn select<'py>(
    py: Python<'py>,
    input: Input<'py>,
    conditions: Vec<String>,
    sample: Option<u64>,
    seed: u64,
    limits: Measuring,
) -> PyResult<Array<'py, i64>> {
    let (mut options, mut rows) = (SelectOptions::default(), Vec::new());
    options.conditions = conditions.iter().map(|text| text.parse()).collect::<Result<_, _>>().map_err(raised)?;
    (options.sample, options.seed, options.measuring) = (sample, seed, measuring(limits));
    input.job(py, Pace::Solving, |pipeline, reader| {
        dataset::select(pipeline, [Ok(reader)], &options, &mut into_rows(&mut rows))
    })?;
    Ok(rows.into_pyarray(py))
}

/// The rows that are kept, and the number of invalid ones.
#[pyfunction]
pub fn dedup<'py>(py: Python<'py>, input: Input<'py>, against: Option<Input<'py>>) -> PyResult<(Array<'py, i64>, u64)> {
    let mut rows = Vec::new();
    let totals = input.job_against(py, Pace::Solving, against.as_ref(), |pipeline, reader, against| {
        let options = DedupOptions::default().against(against.map(Ok));
        dataset::dedup(pipeline, [Ok(reader)], options, &mut into_rows(&mut rows))
    })?;
    Ok((rows.into_pyarray(py), totals.invalid))
}

#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    input: Input<'py>,
    shares: Vec<f64>,
    by: &str,
    seed: u64,
) -> PyResult<Vec<Array<'py, i64>>> {
    let (mut parts, mut options) = (vec![Vec::new(); shares.len()], SplitOptions::default());
    (options.shares, options.by, options.seed) = (shares, by.parse().map_err(raised)?, seed);
    input.job(py, Pace::Solving, |pipeline, reader| {
        dataset::split(pipeline, [Ok(reader)], &options, &mut Vec::from_iter(parts.iter_mut().map(into_rows)))
    })?;
    Ok(parts.into_iter().map(|rows| rows.into_pyarray(py)).collect())
}

/// The variants' puzzles and solutions, and the number of invalid rows.
#[pyfunction]
pub fn augment(
    py: Python<'_>,
    input: Input<'_>,
    widths: [Option<usize>; 2],
    copies: u64,
    seed: u64,
) -> PyResult<([Gathered; 2], u64)> {
    let (mut options, mut columns) = (AugmentOptions::default(), widths.map(|width| Gathered::new(Kind::Grid, width)));
    (options.copies, options.seed) = (copies, seed);
    let gather =
        |collected: Collected| columns.iter_mut().zip(&collected.columns).for_each(|(whole, part)| whole.extend(part));
    let totals = input.job(py, Pace::Solving, |pipeline, reader| {
        dataset::augment(pipeline, [Ok(reader)], &options, &mut Sink::collect(gather))
    })?;
    Ok((columns, totals.invalid))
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
    let count = sources[0].len().checked_mul(copies).ok_or_else(|| crate::errors::bad_argument("too many copies"))?;
    // NumPy's own call, since it raises where memory is short.
    let empty =
        |_| Ok(py.import("numpy")?.call_method1("empty", ((count, 81), "uint8"))?.cast_into::<PyArray2<u8>>()?);
    let results = sources.iter().map(empty).collect::<PyResult<Vec<_>>>()?;
    let mut borrowed = Vec::from_iter(results.iter().map(|array| array.readwrite()));
    let targets = borrowed.iter_mut().map(|array| Ok(array.as_slice_mut()?.as_chunks_mut::<81>().0));
    let mut targets = targets.collect::<PyResult<Vec<_>>>()?;
    watch::here(py, |stop| {
        for index in 0..count {
            if index % 65_536 == 0 {
                stop.check()?;
            }
            let shuffle = Shuffle::new(seed, index as u64);
            sources.iter().zip(&mut targets).for_each(|(from, to)| to[index] = shuffle.apply(&from[index / copies]));
        }
        Ok(())
    })?;
    drop(borrowed);
    Ok(results)
}
