//! `validate` and `score`.

use crate::input::{Input, Pace};
use lanedoku::dataset::{self, Check, Predictions, Score, ScoreOptions, ValidateOptions};
use pyo3::prelude::*;

/// The keywords of Python's `validate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    clues: Option<(usize, usize)>,
    minimal: bool,
    distinct: bool,
    max_guesses: Option<u64>,
}

/// The fields of `Validation`.
#[derive(IntoPyObject)]
pub struct Validation {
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
    report: Vec<u8>,
}

#[pyfunction]
pub fn validate(py: Python<'_>, input: Input<'_>, against: Option<Input<'_>>, wishes: Wishes) -> PyResult<Validation> {
    let (mut options, mut report) = (ValidateOptions::default(), Vec::new());
    options.clues = wishes.clues.map(|(least, most)| least..=most);
    (options.minimal, options.distinct, options.max_guesses) = (wishes.minimal, wishes.distinct, wishes.max_guesses);
    let found = input.job_against(py, Pace::Solving, against.as_ref(), |pipeline, reader, against| {
        dataset::validate(pipeline, [Ok(reader)], against.map(Ok), &options, Some(&mut report))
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
        report,
    })
}

type Scores = (Vec<String>, Vec<(&'static str, Vec<u64>)>);

/// The groups, and each count's name and column.
#[pyfunction]
pub fn score(py: Python<'_>, input: Input<'_>, prediction: String, by: Option<String>) -> PyResult<Scores> {
    let mut options = ScoreOptions::default();
    options.by = by;
    let predictions = Predictions::Field(prediction);
    let scores = input
        .job(py, Pace::Solving, |pipeline, reader| dataset::score(pipeline, [Ok(reader)], predictions, &options))?;
    let rows = [vec![("all", scores.all())], scores.groups()].concat();
    let column = |(index, name): (usize, _)| (name, rows.iter().map(|(_, score)| score.counts()[index]).collect());
    Ok((
        rows.iter().map(|(group, _)| group.to_string()).collect(),
        Score::NAMES.into_iter().enumerate().map(column).collect(),
    ))
}
