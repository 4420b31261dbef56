//! `explain`: the steps of a whole batch, as columns.

use crate::columns::{Array, Texts, code};
use crate::input::{Input, Manner};
use lanedoku::jobs::ExplainOptions;
use lanedoku::logic::{Score, Step};
use lanedoku::{Batch, Cell, Error, Status, Stop};
use numpy::IntoPyArray;
use pyo3::prelude::*;

#[derive(Default)]
struct Steps {
    /// For each puzzle.
    lengths: Vec<i64>,
    statuses: Vec<u8>,
    /// For each step: kind, technique, text, and the lines of its chain.
    words: [Texts; 4],
    /// For each step: depth, row, column, digit, and its number of eliminations.
    numbers: [Vec<i32>; 5],
    ratings: Vec<f64>,
    /// A row, a column and a digit for each.
    eliminations: Vec<i32>,
}

fn candidate(&(cell, digit): &(Cell, u8)) -> [i32; 3] {
    [cell.row as i32 + 1, cell.column as i32 + 1, digit.into()]
}

impl Steps {
    fn of(batch: &Batch, options: &ExplainOptions, stop: &Stop) -> Self {
        let mut steps = Self::default();
        for record in batch.iter().take_while(|_| !stop.is_requested()) {
            let before = steps.ratings.len();
            let status = record.to_puzzle().map_or(Status::Invalid, |puzzle| {
                let mut explanation = options.explanation(&puzzle, stop);
                explanation.by_ref().for_each(|step| steps.push(&step));
                explanation.status()
            });
            steps.lengths.push((steps.ratings.len() - before) as i64);
            steps.statuses.push(code(status.name()));
        }
        steps
    }

    fn push(&mut self, step: &Step) {
        let [kinds, techniques, texts, details] = &mut self.words;
        kinds.push(step.kind().name());
        techniques.push(step.technique().unwrap_or_default());
        texts.push(step);
        details.push(step.details().join("\n"));
        let [row, column, digit] = step.placement().as_ref().map_or([0; 3], candidate);
        let numbers = [step.depth() as i32, row, column, digit, step.eliminations().len() as i32];
        self.numbers.iter_mut().zip(numbers).for_each(|(column, number)| column.push(number));
        self.ratings.push(step.score().map_or(f64::NAN, Score::value));
        self.eliminations.extend(step.eliminations().iter().flat_map(candidate));
    }

    fn append(&mut self, other: Self) {
        self.lengths.extend(other.lengths);
        self.statuses.extend(other.statuses);
        self.words.iter_mut().zip(other.words).for_each(|(mine, theirs)| mine.append(theirs));
        self.numbers.iter_mut().zip(other.numbers).for_each(|(mine, theirs)| mine.extend(theirs));
        self.ratings.extend(other.ratings);
        self.eliminations.extend(other.eliminations);
    }
}

/// The arguments of `_steps.Steps`.
type Columns<'py> = (Array<'py, i64>, [Texts; 4], [Array<'py, i32>; 5], Array<'py, f64>, Array<'py, i32>);

/// The steps' columns, and the statuses.
#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    input: Input<'py>,
    max: Option<f64>,
    path: bool,
    next: bool,
    max_guesses: Option<u64>,
) -> PyResult<(Columns<'py>, Array<'py, u8>)> {
    let options = ExplainOptions { max: max.map(Score::at_most), path, next, max_guesses, repair: false };
    let mut steps = Steps::default();
    input.job(py, Manner::SLOW, |pipeline, mut reader| {
        let work = |(): &mut (), batch: &Batch| Steps::of(batch, &options, pipeline.stop());
        let gather = |part| {
            steps.append(part);
            Ok::<_, Error>(())
        };
        pipeline.run(&mut reader, || (), work, gather)
    })?;
    let Steps { lengths, statuses, words, numbers, ratings, eliminations } = steps;
    let numbers = numbers.map(|column| column.into_pyarray(py));
    let columns = (lengths.into_pyarray(py), words, numbers, ratings.into_pyarray(py), eliminations.into_pyarray(py));
    Ok((columns, statuses.into_pyarray(py)))
}
