//! The jobs that answer each puzzle.

use crate::columns::{Array, Gathered, Texts, gathering, tracing};
use crate::errors::keyword;
use crate::input::{Input, Manner};
use crate::watch::Faults;
use lanedoku::dataset::{self, AnnotateOptions};
use lanedoku::jobs::{self, RateOptions, SolveOptions};
use lanedoku::measures::Kind;
use lanedoku::output::{Collected, Sink};
use lanedoku::{Answer, Answers, Batch, CountOptions, Error, Limits, logic::Score};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::num::{NonZeroU64, NonZeroU128};
use std::sync::Arc;

/// Statuses and solutions.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    input: Input<'_>,
    width: Option<usize>,
    first: bool,
    max_guesses: Option<u64>,
) -> PyResult<(Gathered, Gathered)> {
    let limits = if first { Limits::FIRST } else { Limits::UNIQUE }.with_max_guesses(max_guesses.unwrap_or(u64::MAX));
    let options = SolveOptions { limits, ..SolveOptions::default() };
    let mut columns = [Gathered::Statuses(Vec::new()), Gathered::grids(width, input.len())];
    input.job(py, Manner::QUICK, |pipeline, reader| {
        jobs::solve(pipeline, [Ok(reader)], &options, &mut gathering(&mut columns).only(&["status", "solution"]), None)
    })?;
    Ok(columns.into())
}

/// Statuses, counts, and whether each stopped at the limit.
#[pyfunction]
pub fn count(
    py: Python<'_>,
    input: Input<'_>,
    limit: Option<NonZeroU128>,
    max_guesses: Option<u64>,
) -> PyResult<[Gathered; 3]> {
    let mut columns =
        [Gathered::Statuses(Vec::new()), Gathered::new(Kind::Integer, None), Gathered::new(Kind::Boolean, None)];
    // A count that ends at a low limit is over before a thread could start.
    let is_brief = input.len() == 1 && limit.is_some_and(|limit| limit.get() <= 1000);
    input.job(py, if is_brief { Manner::QUICK } else { Manner::SHARED }, |pipeline, reader| {
        let mut sink = gathering(&mut columns).only(&["status", "solutions", "capped"]);
        jobs::count(pipeline, [Ok(reader)], &CountOptions { limit, max_guesses }, Arc::new(()), &mut sink)
    })?;
    Ok(columns)
}

/// Statuses, ratings and techniques.
#[pyfunction]
pub fn rate(py: Python<'_>, input: Input<'_>, max: Option<f64>, max_guesses: Option<u64>) -> PyResult<[Gathered; 3]> {
    let options = RateOptions { max: max.map(Score::at_most), max_guesses };
    let mut columns = [Gathered::Statuses(Vec::new()), Gathered::Numbers(Vec::new()), Gathered::new(Kind::Text, None)];
    input.job(py, Manner::SLOW, |pipeline, reader| {
        jobs::rate(pipeline, [Ok(reader)], &options, &mut gathering(&mut columns).only(&["status", "er", "technique"]))
    })?;
    Ok(columns)
}

/// Forms, and whether each row has one.
#[pyfunction]
pub fn canon<'py>(py: Python<'py>, input: Input<'py>, width: Option<usize>) -> PyResult<(Gathered, Array<'py, bool>)> {
    let (mut forms, mut are_there) = (Gathered::grids(width, input.len()), Vec::new());
    let gather = |Collected { columns, .. }| {
        are_there.extend((0..columns[0].len()).map(|row| columns[0].cells(row).is_some()));
        forms.extend(&columns[0]);
    };
    input.job(py, Manner::SLOW, |pipeline, reader| {
        let options = AnnotateOptions { add: vec!["canon".parse()?], drop_fields: true, ..AnnotateOptions::default() };
        dataset::annotate(pipeline, [Ok(reader)], &options, &mut Sink::collect(gather))
    })?;
    Ok((forms, are_there.into_pyarray(py)))
}

/// Solutions, and the index of each one's puzzle.
#[pyfunction]
pub fn enumerate<'py>(
    py: Python<'py>,
    input: Input<'py>,
    width: Option<usize>,
    limit: Option<NonZeroU64>,
) -> PyResult<(Gathered, Array<'py, i64>)> {
    let (mut solutions, mut rows) = (Gathered::grids(width, 0), Vec::new());
    input.job(py, Manner::SLOW.with(Faults::Raised), |pipeline, reader| {
        let mut sink = tracing(&mut rows, Some(&mut solutions)).only(&["solution"]);
        jobs::enumerate(pipeline, [Ok(reader)], limit.map_or(Limits::ALL, Limits::up_to), &mut sink)
    })?;
    Ok((solutions, rows.into_pyarray(py)))
}

/// The estimate and the ends of its interval, unless too few samples reached a solution.
#[pyfunction]
pub fn estimate(py: Python<'_>, input: Input<'_>, samples: u64, seed: u64) -> PyResult<Option<(f64, f64, f64)>> {
    let found = input.on_the_puzzle(py, Manner::SHARED, |pipeline, it| Ok(pipeline.estimate(it, samples, seed)))?;
    Ok(found.map(|estimate| (estimate.solutions(), estimate.interval().0, estimate.interval().1)))
}

/// For each row, why it is invalid or has no unique solution.
#[pyfunction]
pub fn why(py: Python<'_>, input: Input<'_>) -> PyResult<Texts> {
    let reason = |answer: Answer<'_>| answer.flaw().map_or(String::new(), |flaw| flaw.advised_reason(keyword));
    let work = |answers: &mut Answers, batch: &Batch| {
        answers.solve(batch, Limits::UNIQUE);
        Vec::from_iter(answers.of(batch).map(reason))
    };
    let mut reasons = Texts::default();
    input.job(py, Manner::QUICK, |pipeline, mut reader| {
        let gather = |some: Vec<String>| {
            some.iter().for_each(|reason| reasons.push(reason));
            Ok::<_, Error>(())
        };
        pipeline.run(&mut reader, || Answers::new(pipeline.solver()), work, gather)
    })?;
    Ok(reasons)
}
