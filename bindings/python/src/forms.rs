//! `canon` and `rate`, which take only 9x9 puzzles.

use crate::columns::{Grids, OK, code};
use crate::input::{Input, Pace};
use crate::texts::{Array, Texts};
use lanedoku::logic::{Rater, Score};
use lanedoku::{Batch, Status, Stop, symmetry::Canonizer};
use numpy::IntoPyArray;
use pyo3::prelude::*;

/// Minlex forms and statuses.
#[pyfunction]
pub fn canon<'py>(py: Python<'py>, input: Input<'py>, width: Option<usize>) -> PyResult<(Grids, Array<'py, u8>)> {
    let (mut forms, mut statuses) = (Grids::new(width, 0), Vec::new());
    let work = |(canonizer, stop): &mut (Canonizer, Stop), batch: &Batch| {
        let (mut forms, mut statuses) = (Grids::new(width, batch.len()), Vec::new());
        for record in batch.iter() {
            stop.check()?;
            let form = record.grid().map(|grid| canonizer.canon(grid));
            forms.push(form.as_ref().map(|form| &form.grid()[..]), None);
            statuses.push(form.map_or(code(Status::Invalid), |_| OK));
        }
        Ok((forms, statuses))
    };
    input.map(
        py,
        Pace::Slow,
        |stop| (Canonizer::new(), stop.clone()),
        work,
        |(part, codes)| {
            statuses.extend(codes);
            forms.append(part)
        },
    )?;
    Ok((forms, statuses.into_pyarray(py)))
}

/// Ratings, techniques and statuses. A rating is infinite above the cap, and NaN if there is none.
#[pyfunction]
pub fn rate<'py>(py: Python<'py>, input: Input<'py>, cap: f64) -> PyResult<(Array<'py, f64>, Texts, Array<'py, u8>)> {
    let (mut values, mut techniques, mut statuses) = (Vec::new(), Texts::default(), Vec::new());
    let init = |stop: &Stop| Rater::new().with_cap(Score::at_most(cap)).with_stop(stop.clone());
    let work = |rater: &mut Rater, batch: &Batch| {
        let puzzles = batch.iter().map(|record| record.to_puzzle().ok());
        puzzles.map(|puzzle| puzzle.map(|puzzle| rater.rate(&puzzle)).transpose()).collect::<Result<Vec<_>, _>>()
    };
    input.map(py, Pace::Slow, init, work, |assessments| {
        for rating in assessments.into_iter().map(|assessment| assessment.map(|assessment| assessment.rating())) {
            let status = rating.map_or(Status::Invalid, |rating| rating.status());
            let unrated = if status == Status::Unique { f64::INFINITY } else { f64::NAN };
            values.push(rating.and_then(|rating| rating.value()).unwrap_or(unrated));
            techniques.push(rating.and_then(|rating| rating.technique()).unwrap_or_default());
            statuses.push(code(status));
        }
        Ok(())
    })?;
    Ok((values.into_pyarray(py), techniques, statuses.into_pyarray(py)))
}
