//! `neighbours`, `minimize`, `scan`, `unavoidable` and `repairs`.

use crate::columns::{Array, Gathered, tracing};
use crate::errors::{parsed, raised};
use crate::input::{Input, Manner};
use lanedoku::hunt::{self, MinimizeOptions, NeighbourOptions, Repair, ScanOptions, UnavoidableOptions, writing_to};
use lanedoku::measures::{Measure, MeasureOptions};
use lanedoku::{Error, Pipeline, input::Reader, output::Sink};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::{num::NonZeroU64, path::PathBuf};

/// The results, and the index of each one's row.
type Found<'py> = (Gathered, Array<'py, i64>);

fn search<'py, Out: Send>(
    py: Python<'py>,
    (input, against): (Input<'py>, Option<Input<'py>>),
    width: Option<usize>,
    job: impl FnOnce(&Pipeline, Reader, Option<Reader>, &mut Sink<'_>) -> Result<Out, Error> + Send,
) -> PyResult<Found<'py>> {
    let (mut found, mut rows) = (Gathered::grids(width, 0), Vec::new());
    input.job_with(py, Manner::HUNT, against.as_ref(), |pipeline, reader, against| {
        job(pipeline, reader, against, &mut tracing(&mut rows, Some(&mut found)).only(&["puzzle", "cells"]))
    })?;
    Ok((found, rows.into_pyarray(py)))
}

/// The keywords of Python's `neighbours`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    remove: usize,
    add: usize,
    minimal: bool,
    raw: bool,
    closure: bool,
    tests: Vec<String>,
    best: Option<String>,
    visits: Option<u64>,
    max_guesses: Option<u64>,
}

impl Wishes {
    fn options(self) -> PyResult<NeighbourOptions> {
        let Self { remove, add, minimal, raw, closure, tests, best, visits, max_guesses } = self;
        let conditions = tests.iter().map(parsed).collect::<PyResult<_>>()?;
        let best = best.as_deref().map(Measure::named).transpose().map_err(raised)?;
        let measuring = MeasureOptions { max_guesses, ..MeasureOptions::default() };
        Ok(NeighbourOptions { remove, add, minimal, raw, closure, conditions, best, visits, measuring })
    }
}

#[pyfunction]
pub fn neighbours<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    against: Option<Input<'py>>,
    wishes: Wishes,
) -> PyResult<Found<'py>> {
    let options = wishes.options()?;
    search(py, (input, against), width, |pipeline, reader, against, sink| {
        hunt::neighbours(pipeline, [Ok(reader)], against.map(Ok), &options, writing_to(sink, false)?)
    })
}

/// The number of classes that were added to the file.
#[pyfunction]
pub fn close_in_file(
    py: Python<'_>,
    input: Input<'_>,
    against: Option<Input<'_>>,
    wishes: Wishes,
    path: PathBuf,
) -> PyResult<u64> {
    let options = wishes.options()?;
    input.job_with(py, Manner::HUNT, against.as_ref(), |pipeline, reader, against| {
        Ok(hunt::close_in_file(pipeline, [Ok(reader)], against.map(Ok), &options, &path)?.found)
    })
}

#[pyfunction]
pub fn minimize<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    seed: u64,
    all: bool,
    limit: Option<NonZeroU64>,
) -> PyResult<Found<'py>> {
    search(py, (input, None), width, |pipeline, reader, _, sink| {
        hunt::minimize(pipeline, [Ok(reader)], &MinimizeOptions { seed, all, limit }, writing_to(sink, false)?)
    })
}

#[pyfunction]
pub fn scan<'py>(py: Python<'py>, input: Input<'py>, width: Option<usize>, clues: usize) -> PyResult<Found<'py>> {
    search(py, (input, None), width, |pipeline, reader, _, sink| {
        hunt::scan(pipeline, [Ok(reader)], &ScanOptions { clues }, None, writing_to(sink, false)?)
    })
}

/// Each set as the names of its cells.
#[pyfunction]
pub fn unavoidable<'py>(py: Python<'py>, input: Input<'py>, max_size: usize) -> PyResult<Found<'py>> {
    search(py, (input, None), None, |pipeline, reader, _, sink| {
        hunt::unavoidable(pipeline, [Ok(reader)], &UnavoidableOptions { max_size }, writing_to(sink, false)?)
    })
}

/// The fields of each `Repair`.
#[pyfunction]
pub fn repairs(py: Python<'_>, input: Input<'_>) -> PyResult<Vec<(&'static str, usize, usize, u8)>> {
    let (repairs, side) = input.on_the_puzzle(py, Manner::QUICK, |pipeline, puzzle| {
        Ok((hunt::repairs(&mut pipeline.solver(), puzzle)?, puzzle.shape().side()))
    })?;
    let fields = |repair| match repair {
        Repair::Remove { cell, digit } => ("remove", cell, digit),
        Repair::Change { cell, to, .. } => ("change", cell, to),
        Repair::Add { cell, digit } => ("add", cell, digit),
        Repair::Allow { cell, digit } => ("allow", cell, digit),
        Repair::RuleOut { cell, digit } => ("rule_out", cell, digit),
    };
    Ok(repairs.into_iter().map(fields).map(|(kind, at, digit)| (kind, at / side + 1, at % side + 1, digit)).collect())
}
