//! Compares predicted grids with their puzzles' solutions.

mod predictions;
mod tally;

pub use predictions::Predictions;
pub use tally::{Score, Scores};

use crate::batches::answers::Answers;
use crate::batches::measures::{Measure, MeasureOptions, Measurer, piece_size};
use crate::batches::{Batch, Fields, Reader, Schema};
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Limits, Puzzle, Remedy};
use predictions::Feed;

/// How [`score`] groups.
#[derive(Clone, Debug, Default)]
pub struct ScoreOptions {
    /// Also score each value of this field, or else of this measure.
    pub by: Option<String>,
}

/// Where one input keeps what.
struct Sources {
    prediction: Option<usize>,
    has_solution: bool,
    group_field: Option<usize>,
    group_measure: Option<&'static Measure>,
}

/// One record, ready to be scored.
struct Question {
    puzzle: Option<Puzzle>,
    solution: Option<Vec<u8>>,
    prediction: Option<Vec<u8>>,
    group: Option<String>,
}

/// Scores a prediction for each record. Any grid that solves the puzzle is right. Otherwise cells are compared with
/// the stored solution, or else with one that is found here.
///
/// ```
/// use lanedoku::dataset::{Predictions, ScoreOptions, score};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let table = "puzzle,guess\n12343412214343..,1234341221434321\n12343412214343..,1234341221434322\n";
/// let input = Reader::from_stream("example", table.as_bytes(), &Default::default());
/// let guesses = Predictions::Field("guess".into());
/// let all = score(&Pipeline::new(None)?, [input], guesses, &ScoreOptions::default())?.all();
/// assert_eq!((all.solved, all.blank_cells, all.right_cells), (1, 4, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn score(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    predictions: Predictions,
    options: &ScoreOptions,
) -> Result<Scores, Error> {
    let (field, mut feed) = match predictions {
        Predictions::Field(name) => (Some(name), None),
        Predictions::Input(reader) => (None, Some(Feed::new(reader))),
    };
    let (mut scores, measuring) = (Scores::default(), MeasureOptions::default());
    for reader in inputs {
        let mut reader = reader?;
        let first = reader.peek()?;
        if first.is_empty() {
            continue;
        }
        let sources = Sources::new(first.schema(), field.as_deref(), options);
        let sources = sources.map_err(|error| error.in_file(reader.name()))?;
        pipeline.stream(
            &mut reader,
            piece_size(sources.group_measure.as_slice(), &measuring),
            || (Answers::new(pipeline.solver()), pipeline.measurer(&measuring)),
            |tools, batch, _| sources.questions(tools, batch),
            |questions| {
                for Question { puzzle, solution, prediction, group } in questions? {
                    let prediction = feed.as_mut().map_or(Ok(prediction), Feed::take)?;
                    scores.add(group, Score::of(puzzle.as_ref(), solution.as_deref(), prediction.as_deref()));
                }
                Ok::<_, Error>(())
            },
        )?;
    }
    feed.map_or(Ok(()), Feed::finish)?;
    Ok(scores)
}

impl Sources {
    fn new(schema: &Schema, prediction: Option<&str>, options: &ScoreOptions) -> Result<Self, Error> {
        let prediction = prediction.map(|name| schema.field(name)).transpose()?;
        if let Some(index) = prediction.filter(|index| schema.puzzle.contains(index)) {
            let error = Error::bad_argument(format!("{:?} was taken for the puzzle", schema.names[index]));
            return Err(error.with_remedy(Remedy::new("name the puzzle's field with {}", "column")));
        }
        // A file with no solutions has its predictions taken for them.
        let has_solution =
            schema.solution.as_ref().is_some_and(|at| prediction.is_none_or(|index| !at.contains(&index)));
        let by = options.by.as_deref();
        let group_measure = by.filter(|name| schema.find(name).is_none()).and_then(|name| Measure::named(name).ok());
        let group_field = by.filter(|_| group_measure.is_none()).map(|name| schema.field(name)).transpose()?;
        Ok(Self { prediction, has_solution, group_field, group_measure })
    }

    fn questions(&self, (answers, measurer): &mut (Answers, Measurer), batch: &Batch) -> Result<Vec<Question>, Error> {
        let measured = measurer.measure(batch, self.group_measure.as_slice())?.columns.pop();
        let mut fields = Fields::default();
        let mut questions = Vec::from_iter(batch.iter().enumerate().map(|(row, record)| {
            record.fields(&mut fields);
            let value = |index: Option<usize>| Some(fields.named.get(index?)?.value());
            let puzzle = record.to_puzzle().ok();
            let prediction = value(self.prediction).zip(puzzle.as_ref());
            let group = value(self.group_field).or_else(|| Some(measured.as_ref()?.get(row)));
            Question {
                prediction: prediction.and_then(|(value, puzzle)| value.grid_for(puzzle, batch.offset())),
                solution: self.has_solution.then(|| record.stored_solution()).flatten(),
                group: group.map(|value| value.to_string().trim().into()),
                puzzle,
            }
        }));
        if questions.iter().any(|question| question.solution.is_none()) {
            answers.solve(batch, Limits::FIRST);
            for (question, answer) in questions.iter_mut().zip(answers.of(batch)) {
                question.solution = question.solution.take().or_else(|| answer.solution().map(Vec::from));
            }
        }
        Ok(questions)
    }
}
