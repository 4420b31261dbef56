//! The minimal puzzles inside each record.

use super::found::{Found, Totals};
use super::unique::{Outbox, Unique, for_unique};
use crate::batches::Reader;
use crate::pipeline::Pipeline;
use crate::spare::SpareThreads;
use lanedoku_core::crew::Crew;
use lanedoku_core::hunt::{self, Feed, each_minimal};
use lanedoku_core::random::Random;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Error, ErrorKind, Puzzle, Remedy, Stop};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use web_time::{Duration, Instant};

/// Enough records to fill the lanes.
const SIDE_BY_SIDE: usize = 128;
/// A worker waits for its turn to deliver once it holds this many puzzles, or has held them this long.
const HELD_PUZZLES: usize = 1 << 15;
const HELD_TIME: Duration = Duration::from_secs(1);
/// Up to this side, even a full grid's minimal puzzles can be listed.
const SMALL_SIDE: usize = 6;

/// Which minimal puzzles to find. The default is one for each record.
#[derive(Clone, Debug, Default)]
pub struct MinimizeOptions {
    /// With the record's line, it decides which one is found.
    pub seed: u64,
    /// Find every one.
    pub all: bool,
    /// With `all`, stop at this many for each record.
    pub limit: Option<NonZeroU64>,
}

/// Finds minimal puzzles among the clues of each record, which may have any shape. With pencilmarks, a clue is a
/// candidate that is ruled out. `sink` gets the name of an input, and the next results from it.
///
/// A record is refused unless it has one solution. So is a full grid under `all` with no `limit`, for that cannot end.
///
/// ```
/// use lanedoku::hunt::{MinimizeOptions, minimize, reader_of};
/// let input = reader_of(&["1234341221434321".parse::<lanedoku::Puzzle>()?]);
/// let mut found = Vec::new();
/// minimize(&lanedoku::Pipeline::new(None)?, [Ok(input)], &MinimizeOptions::default(), |_, more| Ok(found.extend(more)))?;
/// assert!(found[0].value.as_ref().unwrap().clues() <= 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimize(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &MinimizeOptions,
    sink: impl FnMut(&str, Vec<Found<Puzzle>>) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    let spare = SpareThreads::of(pipeline)?;
    let work = |(solver, feed): &mut (Solver, Feed), run: Vec<Unique>, outbox: &mut Outbox<'_, Puzzle>| {
        if options.all {
            let list = |record| list(solver, feed, record, options, (pipeline.stop(), &spare), outbox);
            return spare.without_this(|| run.iter().try_for_each(list));
        }
        let draws = run.iter().map(|record| (&record.puzzle, Random::new(options.seed, record.line)));
        for (record, minimal) in run.iter().zip(hunt::minimize(solver, feed, pipeline.stop(), draws)?) {
            outbox.put(record.line, minimal);
        }
        Ok(())
    };
    let most = if options.all { 1 } else { SIDE_BY_SIDE };
    for_unique(pipeline, inputs, most, || (pipeline.solver(), Feed::default()), work, sink)
}

fn list(
    solver: &mut Solver,
    feed: &mut Feed,
    Unique { line, puzzle, .. }: &Unique,
    options: &MinimizeOptions,
    lent: (&Stop, &dyn Crew),
    outbox: &mut Outbox<'_, Puzzle>,
) -> Result<(), Error> {
    let (cells, blanks) = (puzzle.cells().len(), puzzle.cells().iter().filter(|&&digit| digit == 0).count());
    if options.limit.is_none() && puzzle.shape().side() > SMALL_SIDE {
        let endless = |reason: &str| {
            Error::new(ErrorKind::Limit, reason)
                .with_remedy(Remedy::new("give {} for the first few", "limit").with_value(1000))
        };
        if blanks == 0 {
            outbox.refuse(*line, endless("a full grid holds so many minimal puzzles that a list of all cannot end"));
            return Ok(());
        }
        // Each spare clue multiplies the number of minimal puzzles.
        if 5 * blanks < 2 * cells && !outbox.warn(*line, endless("with so many clues, the list may never end")) {
            return Ok(());
        }
    }
    let (mut left, mut delivered) = (options.limit.map_or(u64::MAX, NonZeroU64::get), Instant::now());
    each_minimal(solver, feed, puzzle, lent, |minimal| {
        left -= 1;
        if outbox.put(*line, minimal) >= HELD_PUZZLES || delivered.elapsed() >= HELD_TIME {
            left *= u64::from(outbox.flush());
            delivered = Instant::now();
        }
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}
