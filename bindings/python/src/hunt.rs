//! `neighbours`, `minimize`, `unavoidable` and `repairs`.

use crate::columns::{Grids, indices};
use crate::errors::keyword;
use crate::input::{Input, Pace};
use crate::search::{only_puzzle, solver};
use crate::texts::Array;
use crate::watch;
use lanedoku::hunt::{self, Found, MinimizeOptions, NeighbourOptions, Repair, UnavoidableOptions};
use lanedoku::{Cell, Error};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::{num::NonZeroU64, path::PathBuf};

/// Where each result came from, and the rows that gave none, with the reason.
#[derive(Default)]
struct Sources {
    rows: Vec<i64>,
    refused: Vec<(u64, String)>,
}

type Results<'py, Values> = (Values, Array<'py, i64>, Vec<(u64, String)>);

impl Sources {
    fn sink<Value>(
        &mut self,
        mut keep: impl FnMut(Value) + Send,
    ) -> impl FnMut(&str, Vec<Found<Value>>) -> Result<(), Error> + Send {
        move |_, found| {
            for Found { line, value, .. } in found {
                match value {
                    Ok(value) => {
                        keep(value);
                        self.rows.extend(indices([line]));
                    }
                    Err(refusal) => self.refused.push((line - 1, refusal.error.advised_reason(keyword))),
                }
            }
            Ok(())
        }
    }

    fn with<Values>(self, py: Python<'_>, values: Values) -> Results<'_, Values> {
        (values, self.rows.into_pyarray(py), self.refused)
    }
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
}

impl Wishes {
    fn options(&self) -> NeighbourOptions {
        let mut options = NeighbourOptions::default();
        (options.remove, options.add) = (self.remove, self.add);
        (options.minimal, options.raw, options.closure) = (self.minimal, self.raw, self.closure);
        options
    }
}

#[pyfunction]
pub fn neighbours<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    against: Option<Input<'py>>,
    wishes: Wishes,
) -> PyResult<Results<'py, Grids>> {
    let (mut puzzles, mut sources) = (Grids::new(width, 0), Sources::default());
    input.job_against(py, Pace::Slow, against.as_ref(), |pipeline, reader, against| {
        let sink = sources.sink(|puzzle| puzzles.push_puzzle(&puzzle));
        hunt::neighbours(pipeline, [Ok(reader)], against.map(Ok), &wishes.options(), sink)
    })?;
    Ok(sources.with(py, puzzles))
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
    let totals = input.job_against(py, Pace::Slow, against.as_ref(), |pipeline, reader, against| {
        hunt::close_in_file(pipeline, [Ok(reader)], against.map(Ok), &wishes.options(), &path)
    })?;
    Ok(totals.found)
}

#[pyfunction]
pub fn minimize<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    seed: u64,
    all: bool,
    limit: Option<NonZeroU64>,
) -> PyResult<Results<'py, Grids>> {
    let (mut options, mut puzzles, mut sources) =
        (MinimizeOptions::default(), Grids::new(width, 0), Sources::default());
    (options.seed, options.all, options.limit) = (seed, all, limit);
    input.job(py, Pace::Slow, |pipeline, reader| {
        hunt::minimize(pipeline, [Ok(reader)], &options, sources.sink(|puzzle| puzzles.push_puzzle(&puzzle)))
    })?;
    Ok(sources.with(py, puzzles))
}

type Cells = Vec<(usize, usize)>;

/// Each set as rows and columns, counted from 1.
#[pyfunction]
pub fn unavoidable<'py>(py: Python<'py>, input: Input<'py>, max_size: usize) -> PyResult<Results<'py, Vec<Cells>>> {
    let (mut options, mut sets, mut sources) = (UnavoidableOptions::default(), Vec::new(), Sources::default());
    options.max_size = max_size;
    let keep = |cells: Vec<Cell>| sets.push(cells.iter().map(|cell| (cell.row + 1, cell.column + 1)).collect());
    input.job(py, Pace::Slow, |pipeline, reader| {
        hunt::unavoidable(pipeline, [Ok(reader)], &options, sources.sink(keep))
    })?;
    Ok(sources.with(py, sets))
}

/// The fields of each `Repair`.
#[pyfunction]
pub fn repairs(py: Python<'_>, input: Input<'_>) -> PyResult<Vec<(&'static str, usize, usize, u8)>> {
    let puzzle = only_puzzle(&input)?;
    let repairs = watch::here(py, |stop| hunt::repairs(&mut solver(stop), &puzzle))?;
    let side = puzzle.shape().side();
    let fields = |repair| match repair {
        Repair::Remove { cell, digit } => Some(("remove", cell, digit)),
        Repair::Change { cell, to, .. } => Some(("change", cell, to)),
        Repair::Add { cell, digit } => Some(("add", cell, digit)),
        Repair::Allow { cell, digit } => Some(("allow", cell, digit)),
        Repair::RuleOut { cell, digit } => Some(("rule_out", cell, digit)),
        _ => None,
    };
    Ok(repairs
        .into_iter()
        .filter_map(fields)
        .map(|(kind, cell, digit)| (kind, cell / side + 1, cell % side + 1, digit))
        .collect())
}
