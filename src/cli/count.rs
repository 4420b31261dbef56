//! `lanedoku count`.

use super::Failure;
use super::console::Console;
use super::flags::{Budget, Common, parse_limit};
use super::session::{Ending, Session};
use crate::batches::answers::{Answers, undecided_reason};
use crate::engines::pipeline::Pipeline;
use crate::formats::input::Records;
use crate::formats::report::summary::Tally;
use crate::formats::report::text::{counted, grouped, write_number};
use crate::values::{Limits, Status};
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

/// An unlimited count that needs more guesses than this, some tens of milliseconds, starts again on all threads.
const GUESSES_IN_ONE_LANE: u64 = 250_000;
/// After this long on one chunk, a count mentions `--estimate`.
const LONG: Duration = Duration::from_secs(5);

/// Count solutions, exactly or by sampling
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku count puzzles.txt
  lanedoku count --limit 1000 sparse.txt
  lanedoku count --estimate .................................................................................")]
pub struct Args {
    /// Stop at N solutions, and print N+ [default: no limit]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,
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

#[derive(Default)]
struct Counted {
    text: Vec<u8>,
    tally: Tally,
    /// Line and reason.
    faults: Vec<(u64, String)>,
}

/// Mentions `--estimate`, once, when a count runs long.
struct Hint {
    console: Arc<Console>,
    given: Once,
}

impl Hint {
    /// A stop check that never stops: it is the clock of a search.
    fn watcher(self: &Arc<Self>) -> impl Fn() -> bool + Clone + Send + Sync + use<> {
        let (hint, start) = (Arc::clone(self), Instant::now());
        move || {
            if start.elapsed() > LONG {
                let advice =
                    "still counting; --estimate approximates a huge count in seconds, and --limit N stops at N";
                hint.given.call_once(|| hint.console.note(advice));
            }
            false
        }
    }
}

struct Job<'a> {
    args: &'a Args,
    /// Threads for the parts of one puzzle. The session's own are busy with chunks, or waiting for them.
    helpers: Pipeline,
    hint: Arc<Hint>,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let job = Job {
        args,
        helpers: Pipeline::new(NonZeroUsize::new(session.pipeline.threads()))?
            .with_backend(session.pipeline.backend())?,
        hint: Arc::new(Hint { console: Arc::clone(&session.console), given: Once::new() }),
    };
    let (mut total, mut puzzles) = (Tally::default(), 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        puzzles += session.pipeline.run_in_parts(
            &mut reader,
            || Answers::new(session.pipeline.solver()),
            |answers, records, send| {
                if args.estimate { job.estimate(records) } else { job.count(answers, records, send) }
            },
            |counted| {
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
        let solutions = counted(total.solutions, "solution");
        format!("{solutions} of {}", session.summary("", total, session.elapsed()).sentence())
    };
    session.finish([output], &summary)
}

impl Job<'_> {
    fn count(&self, answers: &mut Answers, records: &Records, send: &dyn Fn(Counted) -> bool) -> Counted {
        let limits = self.args.budget.limits(self.args.limit);
        let may_divide = limits == Limits::ALL;
        answers.solver.stop_when(self.hint.watcher());
        answers.solve(records, if may_divide { limits.with_max_guesses(GUESSES_IN_ONE_LANE) } else { limits });
        let mut counted = Counted::default();
        for mut answer in answers.of(records) {
            if may_divide
                && answer.outcome.status == Status::Undecided
                && let Ok(puzzle) = answer.record.to_puzzle()
            {
                // This may take very long, and the answers before it need not wait.
                send(std::mem::take(&mut counted));
                let line = answer.record.line();
                answer.outcome.count = self.helpers.count_in_parts(&puzzle, self.hint.watcher(), |share, so_far| {
                    let message =
                        format!("line {line}: {:.0}% of its parts, {} solutions", 100.0 * share, grouped(so_far));
                    self.hint.console.describe_progress(&message);
                });
                answer.outcome.conclude(limits);
            }
            counted.tally.count(&answer);
            match answer.outcome.status {
                Status::Invalid | Status::Undecided => counted.text.extend(answer.outcome.status.name().bytes()),
                _ => write_number(answer.outcome.count, &mut counted.text),
            }
            counted.text.extend_from_slice(if answer.outcome.capped { b"+\n" } else { b"\n" });
            if answer.outcome.status == Status::Undecided {
                counted.faults.push((answer.record.line(), undecided_reason(answer.outcome.guesses)));
            }
        }
        counted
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
