//! The rating of each record, on the scale of Sudoku Explainer.

use super::dataset::Totals;
use super::tabulate::{Results, Tabulation};
use crate::batches::answers::{Answer, Answers};
use crate::batches::measures::Kind;
use crate::batches::{Batch, Reader, Record};
use crate::output::{Format, Plan, RowWriter, Sink, write_puzzle};
use crate::pipeline::Pipeline;
use crate::spare::SpareThreads;
use lanedoku_core::logic::{Extent, Rater, Rating, Score, Technique};
use lanedoku_core::{Error, ErrorKind, Limits, Status};
use std::{io::Write, sync::Arc};

/// The most puzzles that a thread takes at a time, once chains may make one slow.
const SLOW_PIECE: usize = 32;

const COLUMNS: [(&str, Kind); 7] = [
    ("puzzle", Kind::Grid),
    ("status", Kind::Text),
    ("er", Kind::Number),
    ("ep", Kind::Number),
    ("ed", Kind::Number),
    ("technique", Kind::Text),
    ("above", Kind::Number),
];

/// How far [`rate`] goes. The default is the whole scale.
#[derive(Clone, Debug, Default)]
pub struct RateOptions {
    /// Give a puzzle up as soon as it is known to rate higher than this.
    pub max: Option<Score>,
    /// Give a puzzle up as `undecided` rather than guess more often while counting its solutions.
    pub max_guesses: Option<u64>,
}

/// Rates each record. A table gets `file`, `line`, `puzzle`, `status`, `er`, `ep`, `ed`, `technique`, and `above`,
/// which holds the cap of a rating that passed it. The other formats are [`Format::Text`] and [`Format::Se`].
pub fn rate(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &RateOptions,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let cap = options.max.unwrap_or(Score::MAX);
    let limits = Limits::UNIQUE.with_max_guesses(options.max_guesses.unwrap_or(u64::MAX));
    let spare = Arc::new(SpareThreads::of(pipeline)?);
    let rater = || Rater::new().with_cap(cap).with_stop(pipeline.stop().clone()).with_crew(spare.clone());
    let tools = || (Answers::new(pipeline.solver()), rater());
    let work = |(answers, rater): &mut (Answers, Rater), batch: &Batch, results: &mut Results<'_>| {
        answers.solve(batch, limits);
        spare.without_this(|| {
            for answer in answers.of(batch) {
                let rating = rating(&answer, rater, &mut results.faults)?;
                write(answer.record, rating, cap, &mut results.rows);
            }
            Ok(())
        })
    };
    let pieces_of = (cap > Score::BASIC).then_some(SLOW_PIECE);
    Tabulation { pipeline, plan: Plan::placed(&COLUMNS), pieces_of }.run(inputs, sink, tools, work, drop)
}

/// A record's rating, or the status that it has instead.
fn rating(answer: &Answer<'_>, rater: &mut Rater, faults: &mut Vec<Error>) -> Result<Result<Rating, Status>, Error> {
    faults.extend(answer.undecided());
    let Some((shape, cells, marks)) = answer.unique_puzzle() else { return Ok(Err(answer.status())) };
    let at_its_line = |error: Error| match error.kind() {
        ErrorKind::Unsupported => {
            error.reworded(|why| format!("{why}; it has a grade instead")).at_line(answer.record.line())
        }
        _ => error,
    };
    rater.rate_unique_to(Extent::Whole, shape, cells, marks).map(Ok).map_err(at_its_line)
}

fn write(record: Record<'_>, rating: Result<Rating, Status>, cap: Score, rows: &mut RowWriter<'_>) {
    let technique = rating.ok().and_then(Rating::technique).map(Technique::name);
    let Some(format) = rows.own_format() else {
        rows.place(record.line())
            .puzzle_of(record)
            .word(Some(rating.map_or_else(Status::name, |it| it.status().name())));
        for score in [Rating::er, Rating::ep, Rating::ed] {
            rows.decimal(rating.ok().and_then(score).map(Score::value), 1);
        }
        return rows.word(technique).decimal(rating.is_ok_and(|it| it.er().is_none()).then(|| cap.value()), 1).end();
    };
    let out = rows.plain_text();
    if format == Format::Se {
        write_puzzle(record, b'.', out);
    }
    match (format, rating) {
        (Format::Se, Ok(rating)) => writeln!(out, " ED={rating:#}"),
        (Format::Se, Err(status)) => writeln!(out, "{}{status}", if record.error().is_some() { "" } else { " " }),
        (_, Ok(rating)) if rating.er() == Some(Score::default()) => writeln!(out, "{rating}\tnone"),
        (_, Ok(rating)) => writeln!(out, "{rating}\t{}", technique.unwrap_or("unknown")),
        (_, Err(status)) => writeln!(out, "{status}\tnone"),
    }
    .expect("memory takes any write");
}
