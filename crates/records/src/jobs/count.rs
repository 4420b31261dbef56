//! The number of solutions of each record, exactly or by sampling.

use super::dataset::Totals;
use super::tabulate::{Results, Tabulation};
use crate::batches::answers::undecided;
use crate::batches::measures::Kind;
use crate::batches::{Batch, Content, Reader, Record, Value};
use crate::output::{Plan, RowWriter, Sink};
use crate::pipeline::Pipeline;
use crate::report::summary::Tally;
use lanedoku_core::counting::{Count, CountOptions, Countable, Counter, Gauge};
use lanedoku_core::{Error, ErrorKind, Remedy, Status, Stop};
use std::sync::Arc;
use web_time::{Duration, Instant};

/// After this long on counts that cannot tell how far they are, the watch hears of it.
const LONG: Duration = Duration::from_secs(5);

/// Follows the counts that take long.
pub trait CountWatch: Send + Sync {
    /// Counts that have no gauge are taking long.
    fn still_counting(&self) {}

    /// Calls `count`, which moves `gauge` as it counts the puzzle at `place`.
    fn follow(&self, _place: &str, _gauge: &Gauge, count: &mut dyn FnMut()) {
        count();
    }
}

impl CountWatch for () {}

/// What [`count`] found in all.
#[derive(Clone, Debug, Default)]
pub struct Counted {
    /// The records of each status.
    pub tally: Tally,
    /// The sum of the counts.
    pub solutions: u128,
}

struct Job<'a> {
    options: &'a CountOptions,
    /// Threads for the parts of one puzzle. The pipeline's own are busy with batches, or waiting for them.
    helpers: Pipeline,
    watch: Arc<dyn CountWatch>,
}

/// Counts the solutions of each record. A table gets `file`, `line`, `puzzle`, `status`, `solutions` and `capped`.
pub fn count(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &CountOptions,
    watch: Arc<dyn CountWatch>,
    sink: &mut Sink<'_>,
) -> Result<Counted, Error> {
    let plan = Plan::placed(&[
        ("puzzle", Kind::Grid),
        ("status", Kind::Text),
        ("solutions", Kind::Integer),
        ("capped", Kind::Boolean),
    ]);
    let (job, mut total) = (Job { options, helpers: pipeline.with_own_threads()?, watch }, Counted::default());
    Tabulation { pipeline, plan, pieces_of: None }.run(
        inputs,
        sink,
        || pipeline.counter(),
        |counter, batch, results| job.count(counter, batch, results),
        |counted| {
            total.tally.add(&counted.tally);
            total.solutions = total.solutions.saturating_add(counted.solutions);
        },
    )?;
    Ok(total)
}

impl Job<'_> {
    fn count(&self, counter: &mut Counter, batch: &Batch, results: &mut Results<'_, Counted>) -> Result<(), Error> {
        counter.set_stop(self.clocked_stop());
        let mut of_grids = self.count_soon(counter, batch.grids())?.into_iter();
        let mut of_others = self.count_soon(counter, &batch.other_puzzles())?.into_iter();
        counter.set_stop(self.helpers.stop().clone());
        for record in batch.iter() {
            let begun = match record.content() {
                Content::Grid(_) => of_grids.next(),
                Content::Puzzle(_) => of_others.next(),
                Content::Invalid(_) => Some(Count::INVALID),
            };
            let mut count = Ok(begun.expect("each puzzle was begun"));
            if let Ok(begun) = count
                && Counter::is_long(&begun, self.options)
                && let Ok(puzzle) = record.to_puzzle()
            {
                // This may take very long, and the answers before it need not wait.
                results.pass_on()?;
                let (place, gauge) = (format!("{}:{}", results.rows.encoder().file(), record.line()), Gauge::default());
                let mut finish = || count = counter.finish(&puzzle, begun, self.options, self.helpers.pool(), &gauge);
                self.watch.follow(&place, &gauge, &mut finish);
            }
            let count = count?;
            results.note.tally.statuses[count.status() as usize] += 1;
            results.note.solutions = results.note.solutions.saturating_add(count.solutions());
            if count.status() == Status::Undecided {
                results.faults.push(undecided(count.guesses()).at_line(record.line()));
            }
            write_count(record, &count, &mut results.rows);
        }
        Ok(())
    }

    /// The pipeline's stop, which also serves as the clock of a search.
    fn clocked_stop(&self) -> Stop {
        let (watch, stop, start) = (Arc::clone(&self.watch), self.helpers.stop().clone(), Instant::now());
        Stop::when(move || {
            if start.elapsed() > LONG {
                watch.still_counting();
            }
            stop.is_requested()
        })
    }

    /// All counts but those that are long enough to be watched.
    fn count_soon(&self, counter: &mut Counter, puzzles: &[impl Countable]) -> Result<Vec<Count>, Error> {
        let mut counts = counter.begin(puzzles, self.options)?;
        self.helpers.finish_brief(puzzles, &mut counts, self.options, self.helpers.stop())?;
        Ok(counts)
    }
}

#[inline]
fn write_count(record: Record<'_>, count: &Count, rows: &mut RowWriter<'_>) {
    if rows.own_format().is_some() {
        count.write(rows.plain_text());
        return rows.plain_text().push(b'\n');
    }
    let is_known = !matches!(count.status(), Status::Invalid | Status::Undecided);
    let solutions = i128::try_from(count.solutions());
    rows.place(record.line()).puzzle_of(record).word(Some(count.status().name()));
    rows.value(is_known.then_some(Value::Integer(solutions.unwrap_or(i128::MAX))));
    rows.flag(is_known.then_some(count.capped() || solutions.is_err())).end();
}

/// Estimates the solutions of each record. A table gets `file`, `line`, `puzzle`, the `estimate` as text, and
/// the logarithms `log10_estimate`, `log10_low` and `log10_high`, since the counts of large grids are beyond any float.
pub fn estimate(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    (samples, seed): (u64, u64),
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let logarithms = ["log10_estimate", "log10_low", "log10_high"].map(|name| (name, Kind::Number));
    let plan = Plan::placed(&[&[("puzzle", Kind::Grid), ("estimate", Kind::Text)], &logarithms[..]].concat());
    let helpers = pipeline.with_own_threads()?;
    let work = |(): &mut (), batch: &Batch, results: &mut Results<'_>| {
        for record in batch.iter() {
            let puzzle = record.to_puzzle().map_err(|_| Status::Invalid);
            let estimate = puzzle.and_then(|puzzle| helpers.estimate(&puzzle, samples, seed).ok_or(Status::Undecided));
            if estimate == Err(Status::Undecided) {
                let fault = Error::new(ErrorKind::Limit, "too few samples reached a solution for an estimate");
                results.faults.push(
                    fault.with_remedy(Remedy::new("raise {}, or count exactly", "samples")).at_line(record.line()),
                );
            }
            let line = estimate.map_or_else(|status| status.to_string(), |estimate| estimate.to_string());
            if results.rows.own_format().is_some() {
                results.rows.text_row(|out| out.extend(line.bytes()));
                continue;
            }
            let rows = results.rows.place(record.line()).puzzle_of(record).text(line.split('\t').next());
            (0..3).for_each(|index| _ = rows.decimal(estimate.ok().map(|it| it.logarithms()[index]), 6));
            rows.end();
        }
        Ok(())
    };
    Tabulation { pipeline, plan, pieces_of: None }.run(inputs, sink, || (), work, drop)
}
