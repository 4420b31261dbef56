//! `lanedoku minimize`.

use super::summary;
use crate::cli::Failure;
use crate::cli::flags::{Common, parse_limit};
use crate::cli::formats::{Format, grids, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::hunt::{MinimizeOptions, minimize, writing_to};
use std::num::NonZeroU64;

/// Find one minimal puzzle inside each record, or all of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku minimize --seed 7 grids.txt
  lanedoku minimize --all --format csv puzzles.txt
  lanedoku minimize --all --limit 1000 grids.txt")]
pub struct Args {
    /// Another seed finds other puzzles
    #[arg(long, default_value_t = 0, value_name = "S", conflicts_with = "all")]
    seed: u64,
    /// Write every minimal puzzle inside each record
    #[arg(long)]
    all: bool,
    /// With --all, write at most N for each record
    #[arg(long, value_name = "N", value_parser = parse_limit, requires = "all")]
    limit: Option<NonZeroU64>,
    /// A table has the record's file and line before each result [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &grids(&[Format::Line]))?;
    let options = MinimizeOptions { seed: args.seed, all: args.all, limit: args.limit };
    let totals = minimize(&session.pipeline, session.readers(), &options, writing_to(&mut sink, !args.all)?)?;
    let summary = summary(&counted(totals.found, "minimal puzzle"), &totals, &session);
    session.finish([sink], &summary)
}
