//! The flags of `bench`.

use super::peer::Peer;
use crate::cli::flags::{Common, parse_limit};
use lanedoku_core::Limits;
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
    pub(super) mode: Mode,
    /// With --mode count, stop at N solutions [default: no limit]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    pub(super) limit: Option<NonZeroU64>,
    /// Another solver to run in turns with this one
    #[arg(long, value_name = "NAME=COMMAND {}", value_parser = Peer::parse)]
    pub(super) vs: Vec<Peer>,
    /// Timed runs of each measurement, after warming up
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) repeats: u32,
    /// Puzzles in each round; a smaller corpus is repeated, a larger one sampled [default: at least 100000 for 9x9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=50_000_000))]
    pub(super) puzzles: Option<u64>,
    /// Add rounds until a run of a process takes this long, and a run of the kernel a third of it
    #[arg(long, value_name = "SECONDS", default_value = "0.3", value_parser = parse_seconds)]
    pub(super) min_time: Duration,
    /// The seed of the shuffle, and of the transform that disguises each puzzle
    #[arg(long, value_name = "S", default_value = "0")]
    pub(super) seed: u64,
    /// Keep the puzzles as they are, and in their order
    #[arg(long)]
    pub(super) no_permute: bool,
    /// Seconds that one run of a peer may take, and with --mode count also finding the right answers
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub(super) timeout: Duration,
    /// Also write every measurement as CSV
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Also draw the comparison, as SVG, PNG or PDF
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<PathBuf>,
    #[command(flatten)]
    pub(super) common: Common,
}

impl Args {
    pub(super) fn limits(&self) -> Limits {
        self.limit.map_or(self.mode.limits(), Limits::up_to)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// Find one solution
    First,
    /// Prove whether it is the only one
    Unique,
    /// Count all solutions
    Count,
}

impl Mode {
    pub(super) fn limits(self) -> Limits {
        [Limits::FIRST, Limits::UNIQUE, Limits::ALL][self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["first", "unique", "count"][self as usize]
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected 0.001 to 1000000 seconds")
}
