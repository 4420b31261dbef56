//! Compares predicted grids with their puzzles' solutions.

mod feed;
mod ids;
mod prediction;
mod reply;
mod report;
mod tally;

pub use reply::read_reply;
pub use tally::{Score, Scores};

use super::order::group_of;
use super::subject::Subject;
use crate::batches::answers::Answers;
use crate::batches::measures::{MeasureOptions, Measurer, piece_size};
use crate::batches::{Batch, Reader};
use crate::output::{Encoder, Part, Sink};
use crate::pipeline::Pipeline;
use feed::Feed;
use lanedoku_core::solver::check;
use lanedoku_core::{Error, Limits, Puzzle};
use prediction::Source;

/// Where [`score`] finds the predictions.
#[derive(Debug)]
pub enum Predictions {
    /// In the field whose name says so, such as `prediction` or `response`.
    Beside,
    /// In the field of this name.
    Field(String),
    /// In an input with a record for each puzzle, in the same order: in the field of this name, or else in its one
    /// column of grids beside the puzzles. Of several, it takes one that is named as a prediction, or refuses.
    Input(Box<Reader>, Option<String>),
}

/// How [`score`] groups.
#[derive(Clone, Debug, Default)]
pub struct ScoreOptions {
    /// Also score each value of this field, or else of this measure.
    pub by: Option<String>,
}

/// Scores a prediction for each record, which may be a grid or a [reply](read_reply) in words. Any grid that solves the
/// puzzle is right. Other grids are compared with the stored solution if that solves it, or else with one found here.
///
/// `report` gets each record's fields, the grid that was predicted, and its score.
///
/// ```
/// use lanedoku::dataset::{Predictions, ScoreOptions, score};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let table = "puzzle,guess\n12343412214343..,It is 1234341221434321.\n12343412214343..,1234341221434322\n";
/// let input = Reader::from_stream("example", table.as_bytes(), &Default::default());
/// let guesses = Predictions::Field("guess".into());
/// let all = score(&Pipeline::new(None)?, [input], guesses, &ScoreOptions::default(), None)?.all();
/// assert_eq!((all.solved, all.blank_cells, all.right_cells), (1, 4, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn score(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    predictions: Predictions,
    options: &ScoreOptions,
    mut report: Option<&mut Sink<'_>>,
) -> Result<Scores, Error> {
    let (field, mut feed) = match predictions {
        Predictions::Beside => (None, None),
        Predictions::Field(name) => (Some(name), None),
        Predictions::Input(reader, name) => (None, Some(Feed::new(*reader, name))),
    };
    let (mut scores, measuring) = (Scores::default(), MeasureOptions::default());
    for reader in inputs {
        let mut reader = reader?;
        let (first, file) = (reader.peek()?, reader.name().to_owned());
        let encoder = report.as_mut().map(|sink| sink.begin(&mut reader, &report::plan(first.schema()))).transpose()?;
        if first.is_empty() {
            continue;
        }
        feed.as_mut().map_or(Ok(()), |feed| feed.begin(&first, &file))?;
        let source = feed.is_none().then(|| Source::beside(first.schema(), field.as_deref())).transpose();
        let by = options.by.as_ref().map(|name| Subject::to_group_by(name, first.schema())).transpose();
        let ids = feed.as_ref().map_or(Vec::new(), Feed::id_names);
        let job = source
            .and_then(|source| Ok(Job { source, by: by?, ids, encoder }))
            .map_err(|error| error.in_file(&file))?;
        pipeline.stream(
            &mut reader,
            piece_size(job.by.and_then(Subject::measure).as_slice(), &measuring),
            || (Answers::new(pipeline.solver()), pipeline.measurer(&measuring)),
            |tools, batch, _| job.examine(tools, batch),
            |paper| {
                let mut paper = paper?;
                if let Some(feed) = &mut feed {
                    let ids = |row: usize| paper.ids.iter().map(move |ids| ids.get(row).copied());
                    let take = |(row, puzzle): (usize, &Option<Puzzle>)| feed.take(puzzle.as_ref(), ids(row));
                    let predictions = paper.puzzles.iter().enumerate().map(take).collect::<Result<_, _>>()?;
                    job.mark(&mut paper, predictions)?;
                }
                paper.warnings.into_iter().for_each(|warning| pipeline.observer().warning(&warning.in_file(&file)));
                let mut groups = paper.groups.into_iter();
                paper.scores.into_iter().for_each(|score| scores.add(groups.next(), score));
                report.as_mut().map_or(Ok(()), |sink| sink.put(paper.report))
            },
        )?;
    }
    feed.map_or(Ok(()), Feed::finish)?;
    Ok(scores)
}

/// What is done with the records of one input.
struct Job {
    /// `None` if the predictions come from another input.
    source: Option<Source>,
    by: Option<Subject>,
    /// The ids that those predictions have too.
    ids: Vec<String>,
    encoder: Option<Encoder>,
}

/// One batch on its way to being scored.
#[derive(Default)]
struct Paper {
    /// Only for the report.
    records: Batch,
    puzzles: Vec<Option<Puzzle>>,
    keys: Vec<Option<Vec<u8>>>,
    ids: Vec<Vec<u64>>,
    groups: Vec<String>,
    warnings: Vec<Error>,
    scores: Vec<Score>,
    report: Part,
}

impl Job {
    fn examine(&self, (answers, measurer): &mut (Answers, Measurer), batch: &Batch) -> Result<Paper, Error> {
        let mut paper =
            Paper { puzzles: batch.iter().map(|record| record.to_puzzle().ok()).collect(), ..Paper::default() };
        paper.ids = self.ids.iter().map(|name| ids::hashes(batch, name)).collect();
        if let Some(by) = self.by {
            paper.groups = by.values(batch, measurer, &mut paper.warnings)?.iter().map(group_of).collect();
        }
        if self.encoder.is_some() {
            paper.records.cut_from(batch, 0..batch.len());
        }
        self.find_keys(&mut paper, batch, answers);
        if let Some(source) = &self.source {
            let read = |(record, puzzle): (_, &Option<Puzzle>)| source.read(batch, record, puzzle.as_ref()?);
            let predictions = batch.iter().zip(&paper.puzzles).map(read).collect();
            self.mark(&mut paper, predictions)?;
        }
        Ok(paper)
    }

    fn find_keys(&self, paper: &mut Paper, batch: &Batch, answers: &mut Answers) {
        // A file with no solutions may have its predictions taken for them.
        let has_keys =
            batch.solution_fields().is_some_and(|at| !self.source.as_ref().is_some_and(|source| source.is_in(&at)));
        for (record, puzzle) in batch.iter().zip(&paper.puzzles) {
            let mut key = has_keys.then(|| record.stored_solution()).flatten();
            if let Some(fault) = puzzle.as_ref().zip(key.as_ref()).and_then(|(puzzle, key)| check(puzzle, key).err()) {
                let reason = format!("the stored solution is wrong, so a true one takes its place: {fault}");
                paper.warnings.push(Error::bad_input(reason).at_line(record.line()));
                key = None;
            }
            paper.keys.push(key);
        }
        if paper.keys.contains(&None) {
            answers.solve(batch, Limits::FIRST);
            for (key, answer) in paper.keys.iter_mut().zip(answers.of(batch)) {
                *key = key.take().or_else(|| answer.solution().map(Vec::from));
            }
        }
    }

    fn mark(&self, paper: &mut Paper, predictions: Vec<Option<Vec<u8>>>) -> Result<(), Error> {
        let rows = paper.puzzles.iter().zip(&paper.keys).zip(&predictions);
        paper.scores =
            rows.map(|((puzzle, key), cells)| Score::of(puzzle.as_ref(), key.as_deref(), cells.as_deref())).collect();
        if let Some(encoder) = &self.encoder {
            paper.report = report::encode(encoder, &paper.records, &predictions, &paper.scores)?;
        }
        Ok(())
    }
}
