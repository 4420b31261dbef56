//! `lanedoku count`.

mod watch;

use super::Failure;
use super::advice::advised;
use super::flags::{Budget, Common};
use super::session::{Ending, Session};
use lanedoku_core::counting::{Count, CountOptions, Countable, Counter};
use lanedoku_core::{Error, Status, Stop};
use lanedoku_records::batches::answers::undecided;
use lanedoku_records::input::{Content, Records};
use lanedoku_records::pipeline::Pipeline;
use lanedoku_records::report::summary::Tally;
use lanedoku_records::report::text::counted;
use std::num::{NonZeroU128, NonZeroUsize};
use std::sync::Arc;
use watch::{Watch, solutions};

/// Count solutions, exactly or by sampling
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku count puzzles.txt
  lanedoku count --limit 1000 sparse.txt
  lanedoku count .................................................................................
  lanedoku count --estimate sparse-16x16.txt")]
pub struct Args {
    /// Stop at N solutions, and print N+ [default: no limit]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU128>,
    #[command(flatten)]
    budget: Budget,
    /// Print an unbiased estimate and the ends of its 95% confidence interval, separated by tabs
    #[arg(long, conflicts_with_all = ["limit", "max_guesses"])]
    estimate: bool,
    /// Random descents for each estimate
    #[arg(long, value_name = "N", default_value = "100000", requires = "estimate", value_parser = clap::value_parser!(u64).range(100..))]
    samples: u64,
    /// The seed of the estimate
    #[arg(long, value_name = "S", default_value = "0", requires = "estimate")]
    seed: u64,
    #[command(flatten)]
    common: Common,
}

fn parse_limit(text: &str) -> Result<NonZeroU128, &'static str> {
    text.parse().map_err(|_| "expected a whole number of at least 1, and below 2^128")
}

#[derive(Default)]
struct Counted {
    text: Vec<u8>,
    tally: Tally,
    /// The tally's own total is too narrow.
    solutions: u128,
    /// Line and reason.
    faults: Vec<(u64, String)>,
}

struct Job<'a> {
    args: &'a Args,
    options: CountOptions,
    /// Threads for the parts of one puzzle. The session's own are busy with chunks, or waiting for them.
    helpers: Pipeline,
    watch: Arc<Watch>,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let job = Job {
        args,
        options: CountOptions { limit: args.limit, max_guesses: args.budget.max_guesses },
        helpers: Pipeline::new(NonZeroUsize::new(session.pipeline.threads()))?
            .with_backend(session.pipeline.backend())?,
        watch: Arc::new(Watch::new(Arc::clone(&session.console))),
    };
    let (mut total, mut found, mut puzzles) = (Tally::default(), 0_u128, 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        puzzles += session.pipeline.run_in_parts(
            &mut reader,
            || session.pipeline.counter(),
            |counter, records, send| {
                if args.estimate { Ok(job.estimate(records)) } else { job.count(counter, &name, records, send) }
            },
            |counted| {
                let counted = counted?;
                found = found.saturating_add(counted.solutions);
                counted.faults.iter().for_each(|(line, reason)| session.console.fault(&name, *line, reason));
                total.add(&counted.tally);
                output.put_ok(counted.text)
            },
        )?;
    }
    let summary = if args.estimate {
        let seconds = session.elapsed().as_secs_f64();
        format!(
            "{} estimated from {} each in {seconds:.3} s",
            counted(puzzles, "puzzle"),
            counted(args.samples, "sample")
        )
    } else {
        format!("{} of {}", solutions(found), session.summary("", total, session.elapsed()).sentence())
    };
    session.finish([output], &summary)
}

impl Job<'_> {
    fn count(
        &self,
        counter: &mut Counter,
        name: &str,
        records: &Records,
        send: &dyn Fn(Result<Counted, Error>) -> bool,
    ) -> Result<Counted, Error> {
        let mut others = Vec::new();
        if records.grids().len() < records.len() {
            others.extend(records.iter().filter_map(|record| match record.content() {
                Content::Puzzle(puzzle) => Some(puzzle),
                _ => None,
            }));
        }
        counter.set_stop(self.watch.clock());
        let mut of_grids = self.count_soon(counter, records.grids())?.into_iter();
        let mut of_others = self.count_soon(counter, &others)?.into_iter();
        counter.set_stop(Stop::NEVER);
        let mut counted = Counted::default();
        for record in records.iter() {
            let begun = match record.content() {
                Content::Grid(_) => of_grids.next(),
                Content::Puzzle(_) => of_others.next(),
                Content::Invalid(_) => Some(Count::INVALID),
            };
            let mut count = begun.expect("each puzzle was begun");
            if Counter::is_long(&count, &self.options)
                && let Ok(puzzle) = record.to_puzzle()
            {
                // This may take very long, and the answers before it need not wait.
                if !send(Ok(std::mem::take(&mut counted))) {
                    break;
                }
                count = self.watch.follow(&format!("{name}:{}", record.line()), |gauge| {
                    counter.finish(&puzzle, count, &self.options, self.helpers.pool(), gauge)
                })?;
            }
            counted.tally.statuses[count.status() as usize] += 1;
            counted.solutions = counted.solutions.saturating_add(count.solutions());
            count.write(&mut counted.text);
            counted.text.push(b'\n');
            if count.status() == Status::Undecided {
                counted.faults.push((record.line(), advised(&undecided(count.guesses()))));
            }
        }
        Ok(counted)
    }

    /// All counts but those that are long enough to be watched.
    fn count_soon(&self, counter: &mut Counter, puzzles: &[impl Countable]) -> Result<Vec<Count>, Error> {
        let mut counts = counter.begin(puzzles, &self.options)?;
        self.helpers.finish_brief(puzzles, &mut counts, &self.options, &Stop::NEVER)?;
        Ok(counts)
    }

    fn estimate(&self, records: &Records) -> Counted {
        let mut counted = Counted::default();
        for record in records.iter() {
            let estimate =
                record.to_puzzle().map(|puzzle| self.helpers.estimate(&puzzle, self.args.samples, self.args.seed));
            let line = match estimate {
                Ok(Some(estimate)) => estimate.to_string(),
                Ok(None) => {
                    let reason =
                        "too few samples reached a solution for an estimate; raise --samples, or count exactly";
                    counted.faults.push((record.line(), reason.into()));
                    Status::Undecided.to_string()
                }
                Err(_) => Status::Invalid.to_string(),
            };
            counted.text.extend(line.bytes().chain(*b"\n"));
        }
        counted
    }
}
