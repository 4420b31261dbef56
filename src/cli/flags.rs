//! The flags that several commands share.

pub use super::reading::{Reading, parse_box, parse_regions, parse_size};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lanedoku_core::Limits;
use lanedoku_core::simd::Backend;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The flags of a command that reads puzzles.
#[derive(clap::Args)]
pub struct Common {
    /// Puzzle files, or puzzles themselves; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reading: Reading,
}

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Write here, in the format that the name asks for; .gz, .zst and .xz are compressed
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Show no progress and no summary; errors are still shown
    #[arg(short, long)]
    pub quiet: bool,
    /// Worker threads [default: all]
    #[arg(short = 'j', long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,
    /// The instruction set to solve with
    #[arg(long, default_value = "auto", value_parser = backend_parser())]
    pub backend: BackendChoice,
}

/// A back end, or `None` for `auto`.
#[derive(Clone, Copy)]
pub struct BackendChoice(pub Option<Backend>);

#[derive(clap::Args)]
pub struct Budget {
    /// Give a puzzle up as undecided after N guesses [default: never]
    #[arg(long, value_name = "N")]
    pub max_guesses: Option<u64>,
}

#[derive(clap::Args)]
pub struct Pick {
    /// Take only the Nth record of the input, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    pub record: Option<NonZeroU64>,
}

impl Budget {
    /// No `limit` means every solution.
    pub fn limits(&self, limit: Option<NonZeroU64>) -> Limits {
        limit.map_or(Limits::ALL, Limits::up_to).with_max_guesses(self.max_guesses.unwrap_or(u64::MAX))
    }
}

fn backend_parser() -> impl TypedValueParser<Value = BackendChoice> {
    let names = std::iter::once("auto").chain(Backend::ALL.map(Backend::name));
    PossibleValuesParser::new(names).map(|name| BackendChoice(name.parse().ok().filter(|_| name != "auto")))
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 4096).ok_or("expected a number from 1 to 4096")
}

pub fn parse_limit(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| "expected a whole number of at least 1")
}

pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let bound = |bound: &str, open| if bound.is_empty() { Some(open) } else { bound.parse().ok() };
    let range = bound(low, 0).zip(bound(high, usize::MAX)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty() && !text.is_empty()).ok_or("expected a number, or a range such as 22..24")
}
