//! `solve`, `count`, `enumerate`, `estimate` and `why`.

use crate::columns::{Grids, code, indices};
use crate::errors::{keyword, raised};
use crate::input::{Input, Pace};
use crate::texts::{Array, Texts};
use crate::watch;
use lanedoku::input::Record;
use lanedoku::{Answers, Batch, CountOptions, Counter, Limits, Puzzle, Solver, Status, Stop};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::num::{NonZeroU64, NonZeroU128};

pub fn solver(stop: &Stop) -> Solver {
    Solver::new().with_stop(stop.clone())
}

/// The one puzzle of an input, or why it is none.
pub fn only_puzzle(input: &Input<'_>) -> PyResult<Puzzle> {
    let batch = input.data()?.batch();
    let record =
        batch.get(0).filter(|_| batch.len() == 1).ok_or_else(|| crate::errors::bad_argument("give one puzzle"))?;
    record.to_puzzle().map_err(crate::errors::bad_argument)
}

/// Solutions and statuses.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    first: bool,
    max_guesses: Option<u64>,
) -> PyResult<(Grids, Array<'py, u8>)> {
    let limits = if first { Limits::FIRST } else { Limits::UNIQUE }.with_max_guesses(max_guesses.unwrap_or(u64::MAX));
    let (mut solutions, mut statuses) = (Grids::new(width, input.data()?.rows.len()), Vec::new());
    let work = |answers: &mut Answers, batch: &Batch| {
        let mut found = Grids::new(width, batch.len());
        answers.solve(batch, limits);
        let codes = answers.of(batch).inspect(|answer| found.push(answer.solution(), Some(answer.record)));
        let codes = Vec::from_iter(codes.map(|answer| code(answer.status())));
        Ok((found, codes))
    };
    input.map(
        py,
        Pace::Solving,
        |stop| Answers::new(solver(stop)),
        work,
        |(found, codes)| {
            statuses.extend(codes);
            solutions.append(found)
        },
    )?;
    Ok((solutions, statuses.into_pyarray(py)))
}

/// The low and high 64 bits of each count, and the statuses.
#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    input: Input<'py>,
    limit: Option<NonZeroU128>,
    max_guesses: Option<u64>,
) -> PyResult<(Array<'py, u64>, Array<'py, u8>)> {
    let mut options = CountOptions::default();
    (options.limit, options.max_guesses) = (limit, max_guesses);
    let batch = input.data()?.batch();
    let others = || Vec::from_iter(batch.iter().filter_map(|record| record.to_puzzle().ok()));
    let is_plain = batch.grids().len() == batch.len();
    // A count that ends at a low limit is over before a thread could start.
    let counts = if batch.len() == 1 && limit.is_some_and(|limit| limit.get() <= 1000) {
        watch::here(py, |stop| Counter::new().with_stop(stop.clone()).count_puzzles(&others(), &options))?
    } else {
        watch::on_threads(py, input.threads, |pipeline| match is_plain {
            true => pipeline.count_grids(batch.grids(), &options),
            false => pipeline.count_puzzles(&others(), &options),
        })?
    };
    let (mut counts, mut halves, mut statuses) = (counts.iter(), Vec::new(), Vec::new());
    for record in batch.iter() {
        let count = record.error().is_none().then(|| counts.next()).flatten();
        let status = count.map_or(Status::Invalid, |count| count.status());
        let solutions = count.filter(|_| status != Status::Undecided).map_or(0, |count| count.solutions());
        halves.extend([solutions as u64, (solutions >> 64) as u64]);
        statuses.push(code(status));
    }
    Ok((halves.into_pyarray(py), statuses.into_pyarray(py)))
}

/// Solutions, and the index of each one's puzzle.
#[pyfunction]
pub fn enumerate<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    limit: Option<NonZeroU64>,
) -> PyResult<(Grids, Array<'py, i64>)> {
    let (mut solutions, mut rows) = (Grids::new(width, 0), Vec::new());
    let add = |(grids, lines): &mut (Option<Grids>, Vec<u64>), record: Record<'_>, cells: &[u8]| {
        grids.get_or_insert_with(|| Grids::new(width, 0)).push(Some(cells), Some(record));
        lines.push(record.line());
    };
    input.job(py, Pace::Slow, |pipeline, mut reader| {
        lanedoku::dataset::enumerate(
            pipeline,
            &mut reader,
            limit.map_or(Limits::ALL, Limits::up_to),
            add,
            |(grids, lines)| {
                rows.extend(indices(lines));
                solutions.append(grids.unwrap_or_default())
            },
        )
    })?;
    Ok((solutions, rows.into_pyarray(py)))
}

/// The estimate and the ends of its interval, unless too few samples reached a solution.
#[pyfunction]
pub fn estimate(py: Python<'_>, input: Input<'_>, samples: u64, seed: u64) -> PyResult<Option<(f64, f64, f64)>> {
    let puzzle = only_puzzle(&input)?;
    let estimate = watch::on_threads(py, input.threads, |pipeline| Ok(pipeline.estimate(&puzzle, samples, seed)))?;
    Ok(estimate.map(|estimate| (estimate.solutions(), estimate.interval().0, estimate.interval().1)))
}

/// For each row, why it is invalid or has no unique solution.
#[pyfunction]
pub fn why(py: Python<'_>, input: Input<'_>) -> PyResult<Texts> {
    let mut reasons = Texts::default();
    let work = |answers: &mut Answers, batch: &Batch| {
        let mut reasons = Texts::default();
        answers.solve(batch, Limits::UNIQUE);
        answers
            .of(batch)
            .for_each(|answer| reasons.push(answer.flaw().map_or(String::new(), |flaw| flaw.advised_reason(keyword))));
        Ok(reasons)
    };
    input.map(
        py,
        Pace::Solving,
        |stop| Answers::new(solver(stop)),
        work,
        |part| {
            reasons.append(part);
            Ok(())
        },
    )?;
    Ok(reasons)
}

/// Raises the reason why a puzzle on its own is invalid.
#[pyfunction]
pub fn check(input: Input<'_>) -> PyResult<()> {
    let batch = input.data()?.batch();
    if let Some(error) = batch.iter().find_map(|record| record.error()) {
        return Err(crate::errors::bad_argument(error.advised_reason(keyword)));
    }
    let puzzle = only_puzzle(&input)?;
    let marks = if puzzle.pencilmarks().is_some() { " with pencilmarks" } else { "" };
    let reason = format!("this needs an ordinary 9x9 puzzle, not {}{marks}", puzzle.shape());
    Err(raised(lanedoku::Error::new(lanedoku::ErrorKind::Unsupported, reason)))
}

/// Where the first invalid row is, and why.
#[pyfunction]
pub fn first_invalid(input: Input<'_>) -> PyResult<Option<String>> {
    let why = |record: Record<'_>| {
        let reason = record.error()?.advised_reason(keyword);
        Some(format!("the row at index {} is invalid: {reason}", record.line() - 1))
    };
    Ok(input.data()?.batches().find_map(|batch| batch.iter().find_map(why)))
}

/// The number of cells of the first puzzle.
#[pyfunction]
pub fn width(input: Input<'_>) -> PyResult<usize> {
    Ok(input.data()?.width())
}

/// The puzzles as an array. An invalid one is a row that every function finds invalid.
#[pyfunction]
pub fn cells(input: Input<'_>) -> PyResult<Grids> {
    let data = input.data()?;
    let (batch, width) = (data.batch(), data.width());
    let (mut grids, invalid) = (Grids::new(Some(width), batch.len()), vec![u8::MAX; width]);
    for record in batch.iter() {
        match record.to_puzzle() {
            Ok(puzzle) => grids.push_puzzle(&puzzle),
            Err(_) => grids.push(Some(&invalid), None),
        }
    }
    Ok(grids)
}
