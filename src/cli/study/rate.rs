//! `lanedoku rate`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::formats::{Format, one_of, tables};
use crate::cli::session::{Ending, Session};
use lanedoku_core::{logic::Score, words::counted};
use lanedoku_records::jobs::{RateOptions, rate};

const OWN: &[Format] = &[Format::Text, Format::Se];

/// Rate puzzles by the hardest technique they need, on the Sudoku Explainer scale
#[derive(clap::Args)]
#[command(after_help = "\
Each record becomes a rating, a tab and the technique. A record without exactly one solution gets its status instead.

Examples:
  lanedoku rate puzzles.txt
  lanedoku rate --max 7.0 puzzles.txt | sort | uniq -c
  lanedoku rate --format se hardest.txt")]
pub struct Args {
    /// Use every technique of the scale, which ends near 11.9; this is the default
    #[arg(long, conflicts_with = "max")]
    full: bool,
    /// Give a puzzle up as >RATING as soon as it is known to rate higher
    #[arg(long, value_name = "RATING")]
    max: Option<Score>,
    /// Text is the rating, a tab and the technique; se is PUZZLE ED=ER/EP/ED [default: by the name of -o, else text]
    #[arg(long, value_parser = one_of(&tables(OWN)))]
    format: Option<Format>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &tables(OWN))?;
    let options = RateOptions { max: args.max, max_guesses: args.budget.max_guesses };
    let totals = rate(&session.pipeline, session.readers(), &options, &mut sink)?;
    let summary = session.timed(&counted(totals.records, "puzzle"));
    session.finish([sink], &summary)
}
