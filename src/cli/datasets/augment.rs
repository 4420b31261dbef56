//! `lanedoku augment`.

use crate::cli::Failure;
use crate::cli::flags::{Common, parse_limit};
use crate::cli::formats::{RecordFormat, records};
use crate::cli::session::{Ending, Session};
use lanedoku_records::jobs::dataset::{AugmentOptions, augment};
use lanedoku_records::jobs::generate::random_seed;
use lanedoku_records::report::text::counted;
use std::num::NonZeroU64;

/// Write random equivalents of each puzzle, with its solution transformed alike and other fields kept
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku augment -n 10 train.csv -o larger.csv
  lanedoku augment -n 1 --seed 7 puzzles.txt | lanedoku solve")]
pub struct Args {
    /// Equivalents for each record
    #[arg(short = 'n', long, value_name = "K", value_parser = parse_limit)]
    copies: NonZeroU64,
    /// The same seed and input give the same output [default: a fresh one, which the summary names]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    format: RecordFormat,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format.format, &records())?;
    let options = AugmentOptions { copies: args.copies.get(), seed: args.seed.unwrap_or_else(random_seed) };
    let totals = augment(&session.pipeline, session.readers(), &options, &mut sink)?;
    let made = format!("{} from {}", counted(totals.written, "puzzle"), counted(totals.records, "record"));
    let summary = format!("{}, from --seed {}", session.timed(&made), options.seed);
    session.finish([sink], &summary)
}
