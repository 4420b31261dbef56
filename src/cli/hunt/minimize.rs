//! `lanedoku minimize`.

use super::lines::{Format, Lines, summary};
use super::puzzles::{PuzzleSink, write_found};
use crate::cli::Failure;
use crate::cli::flags::{Common, parse_limit};
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::hunt::{MinimizeOptions, minimize};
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
    /// What each puzzle becomes
    #[arg(long, value_enum, default_value_t = Format::Line)]
    format: Format,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let lines = Lines { format: args.format, keeps_places: !args.all };
    let options = MinimizeOptions { seed: args.seed, all: args.all, limit: args.limit };
    let job = |session: &Session, sink: PuzzleSink<'_>| minimize(&session.pipeline, session.readers(), &options, sink);
    let (totals, output) = write_found(&mut session, args.common.running.output.as_deref(), &lines, false, job)?;
    let summary = summary(&counted(totals.found, "minimal puzzle"), &totals, &session);
    session.finish([output], &summary)
}
