//! `lanedoku stats`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::formats::{Format, one_of, tables};
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::dataset::{StatsOptions, stats};

const OWN: &[Format] = &[Format::Text, Format::Html];

/// Tell what is in a file: sizes, statuses, clues, grades, repeats and equivalents
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku stats puzzles.csv
  lanedoku stats train.parquet test.parquet -o card.html
  lanedoku stats --format json puzzles.txt")]
pub struct Args {
    /// html is a data card with charts [default: by the name of -o, else text]
    #[arg(long, value_parser = one_of(&tables(OWN)))]
    format: Option<Format>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    session.refuse_shard("stats")?;
    let mut sink = session.sink(args.format, &tables(OWN))?;
    let found = stats(&session.pipeline, session.readers(), &StatsOptions { max_guesses: args.budget.max_guesses })?;
    found.write(&mut sink)?;
    let summary = session.timed(&counted(found.records, "record"));
    session.finish([sink], &summary)
}
