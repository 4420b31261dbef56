//! `lanedoku bench`: a fair comparison of solvers.

mod corpus;
mod judge;
mod kernel;
mod measurement;
mod peer;
mod plot;
mod probe;
mod process;
mod tables;

use super::Failure;
use super::flags::{Common, parse_limit};
use super::session::{Ending, Session};
use crate::machinery::simd::Backend;
use crate::values::Limits;
use corpus::Corpus;
use measurement::{Measurement, Setting};
use peer::Peer;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

/// Time this solver, and any others, on the same puzzles
#[derive(clap::Args)]
#[command(after_help = "\
A peer's command is split into words as a shell would, but no shell runs it. {} becomes a file with one puzzle a line;
without {}, that file is its standard input. It must print one answer a line, in order: the solution, the number
of solutions, or both; other words mean that there is not exactly one. Each solver goes round the puzzles as often as
suits its speed, and must first tell puzzles with several solutions or none, unless the mode is first.

Examples:
  lanedoku bench datasets/easy.txt datasets/hard.txt --csv bench.csv
  lanedoku bench datasets/hard.txt --mode first --vs 'qqwing=qqwing --solve --one-line' --plot bench.svg")]
pub struct Args {
    /// What is asked of each puzzle
    #[arg(long, value_enum, default_value_t = Mode::Unique)]
    mode: Mode,
    /// With --mode count, stop at N solutions [default: no limit]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,
    /// Another solver to run in turns with this one
    #[arg(long, value_name = "NAME=COMMAND {}", value_parser = Peer::parse)]
    vs: Vec<Peer>,
    /// Timed runs of each measurement, after warming up
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Puzzles in each round; a smaller corpus is repeated, a larger one sampled [default: at least 100000 for 9x9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=50_000_000))]
    puzzles: Option<u64>,
    /// Add rounds until a run of a process takes this long, and a run of the kernel a third of it
    #[arg(long, value_name = "SECONDS", default_value = "0.3", value_parser = parse_seconds)]
    min_time: Duration,
    /// The seed of the shuffle, and of the transform that disguises each puzzle
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Keep the puzzles as they are, and in their order
    #[arg(long)]
    no_permute: bool,
    /// Seconds that one run of a peer may take, and with --mode count also finding the right answers
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
    /// Also write every measurement as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also draw the comparison
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Args {
    fn limits(&self) -> Limits {
        self.limit.map_or(self.mode.limits(), Limits::up_to)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Mode {
    /// Find one solution
    First,
    /// Prove whether it is the only one
    Unique,
    /// Count all solutions
    Count,
}

impl Mode {
    fn limits(self) -> Limits {
        [Limits::FIRST, Limits::UNIQUE, Limits::ALL][self as usize]
    }

    fn name(self) -> &'static str {
        ["first", "unique", "count"][self as usize]
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected 0.001 to 1000000 seconds")
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    if args.limit.is_some() && args.mode != Mode::Count {
        return Err("--limit is for --mode count".into());
    }
    let mut session = Session::open(&args.common)?;
    session.refuse_shard("bench")?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let mut csv = session.optional_output(args.csv.as_ref())?;
    let mut plot = session.optional_output(args.plot.as_ref())?;
    let backends = args.common.running.backend.0.map_or_else(|| Backend::available().collect(), |named| vec![named]);
    let setting = Setting::here(args.mode.name(), args.limit, (!args.no_permute).then_some(args.seed), args.repeats);
    let most = session.pipeline.threads();
    let thread_counts = (2..=most).filter(|&threads| threads.is_power_of_two() || threads == most);
    let mut setups = Vec::from_iter(backends.iter().map(|&backend| (backend, 1)));
    setups.extend(thread_counts.map(|threads| (backends[0], threads)));

    let mut rows: Vec<Measurement> = Vec::new();
    for reader in session.readers() {
        let corpus = Corpus::prepare(&session, &mut reader?, args)?;
        session.console.note(&format!("timing {}", corpus.name));
        rows.extend(kernel::throughput(&corpus, args, &setups)?);
        rows.push(kernel::latency(&corpus, args, backends[0])?);
        rows.extend(process::compare(&corpus, args, backends[0])?);
    }

    output.put(tables::markdown(&setting, &rows));
    csv.iter_mut().for_each(|csv| csv.put(tables::csv(&setting, &rows)));
    plot.iter_mut().for_each(|plot| plot.put(plot::svg(&setting, &rows)));
    let mut ending = Ending::Clean;
    for row in &rows {
        let (corpus, solver) = (&row.corpus, &row.solver);
        if let Some(fault) = &row.fault {
            super::console::error(&format!("{corpus}: {solver}: {fault}"));
            ending = Ending::Faulty;
        } else if row.is_swayed_by_starting() {
            session.console.note(&format!(
                "warning: {corpus}: starting {solver} is over a tenth of its time, so no ratio is taken with it; \
                 raise --timeout, or use harder puzzles"
            ));
        } else if row.is_noisy() {
            let scope = row.scope.name();
            session.console.note(&format!(
                "warning: {corpus}: {solver}'s {scope} runs differ by over a quarter; close other programs, or raise \
                 --min-time"
            ));
        }
    }
    let finished = session.finish([Some(output), csv, plot].into_iter().flatten(), "")?;
    Ok(if finished == Ending::Clean { ending } else { finished })
}
