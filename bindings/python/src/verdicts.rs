//! `validate`, `stats` and scores.

use crate::columns::{Array, Gathered, as_arrow, gathering};
use crate::input::{Input, Manner};
use crate::rows::Buffers;
use crate::watch::Faults;
use lanedoku::dataset::{self, Check, Predictions, Score, ScoreOptions, StatsOptions, ValidateOptions};
use lanedoku::measures::Kind::{Boolean, Grid, Integer};
use lanedoku::{Answers, Batch, Error, Limits};
use numpy::IntoPyArray;
use pyo3::prelude::*;

/// The keywords of Python's `validate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    clues: Option<(usize, usize)>,
    minimal: bool,
    distinct: bool,
    complete: bool,
    compare_only: bool,
    max_guesses: Option<u64>,
}

/// The fields of `Validation`.
#[derive(IntoPyObject)]
pub struct Validation<'py> {
    passed: bool,
    records: u64,
    checked: Vec<(&'static str, u64)>,
    failed: Vec<(&'static str, u64)>,
    clues: Vec<(usize, u64)>,
    classes: Option<u64>,
    solution_grids: Option<u64>,
    overlap: Option<[u64; 4]>,
    text: String,
    html: String,
    /// An Arrow file.
    rows: Array<'py, u8>,
}

#[pyfunction]
pub fn validate<'py>(
    py: Python<'py>,
    input: Input<'py>,
    against: Option<Input<'py>>,
    wishes: Wishes,
) -> PyResult<Validation<'py>> {
    let Wishes { clues, minimal, distinct, complete, compare_only, max_guesses } = wishes;
    let clues = clues.map(|(least, most)| least..=most);
    let options = ValidateOptions { clues, minimal, distinct, complete, compare_only, max_guesses };
    let (rows, found) = input.job_with(py, Manner::SHARED, against.as_ref(), |pipeline, reader, against| {
        as_arrow(|report| dataset::validate(pipeline, [Ok(reader)], against.map(Ok), &options, Some(report)))
    })?;
    let ran = || Check::ALL.iter().copied().filter(|&check| found.checked(check) > 0);
    Ok(Validation {
        passed: found.passed(),
        records: found.records(),
        checked: ran().map(|check| (check.name(), found.checked(check))).collect(),
        failed: ran().map(|check| (check.name(), found.failed(check))).collect(),
        clues: found.clue_counts().collect(),
        classes: found.classes(),
        solution_grids: found.solution_grids(),
        overlap: found.overlap().map(|overlap| [overlap.shared, overlap.new, overlap.missing, overlap.solution_grids]),
        text: found.to_string(),
        html: found.to_html(),
        rows: rows.into_pyarray(py),
    })
}

/// As JSON, as text and as a page.
#[pyfunction]
pub fn stats(py: Python<'_>, input: Input<'_>, max_guesses: Option<u64>) -> PyResult<[String; 3]> {
    let stats = input
        .job(py, Manner::SHARED, |pipeline, it| dataset::stats(pipeline, [Ok(it)], &StatsOptions { max_guesses }))?;
    Ok([stats.to_json().to_string(), stats.to_string(), stats.to_html()])
}

/// The totals as an Arrow file, and the report's own columns, which are empty unless it `reports`.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    input: Input<'py>,
    apart: Option<Input<'py>>,
    name: Option<String>,
    by: Option<String>,
    reports: bool,
) -> PyResult<(Array<'py, u8>, [Gathered; 6])> {
    let mut columns = [Grid, Boolean, Integer, Integer, Integer, Boolean].map(|kind| Gathered::new(kind, None));
    let (totals, ()) = input.job_with(py, Manner::SHARED, apart.as_ref(), |pipeline, reader, apart| {
        let predictions = match apart {
            Some(reader) => Predictions::Input(reader.into(), name),
            None => name.map_or(Predictions::Beside, Predictions::Field),
        };
        let mut report = reports.then(|| gathering(&mut columns));
        let scores = dataset::score(pipeline, [Ok(reader)], predictions, &ScoreOptions { by }, report.as_mut())?;
        as_arrow(|sink| scores.write(sink))
    })?;
    Ok((totals.into_pyarray(py), columns))
}

/// For each reply in turn, the counts of its score.
#[pyfunction]
pub fn score_replies<'py>(py: Python<'py>, input: Input<'py>, replies: Buffers<'py>) -> PyResult<Array<'py, u64>> {
    let (replies, mut counts) = (replies.rows()?, Vec::new());
    let work = |answers: &mut Answers, batch: &Batch| {
        answers.solve(batch, Limits::FIRST);
        let scores = answers.of(batch).filter_map(|answer| {
            let reply = replies.bytes(answer.record.line() as usize - 1);
            let reply = str::from_utf8(reply).map_or_else(|_| String::from_utf8_lossy(reply), Into::into);
            Some(Score::of_reply(&answer.record.to_puzzle().ok()?, answer.solution(), &reply).counts())
        });
        Vec::from_iter(scores.flatten())
    };
    input.job(py, Manner::QUICK.with(Faults::Raised), |pipeline, mut reader| {
        let gather = |some| {
            counts.extend(some);
            Ok::<_, Error>(())
        };
        pipeline.run(&mut reader, || Answers::new(pipeline.solver()), work, gather)
    })?;
    Ok(counts.into_pyarray(py))
}
