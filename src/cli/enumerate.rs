//! `lanedoku enumerate`.

use super::Failure;
use super::flags::{Budget, Common, parse_limit};
use super::formats::{Format, grids, one_of};
use super::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::enumerate;
use std::num::NonZeroU64;

/// List every solution, one per line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku enumerate --limit 10 sparse.txt
  lanedoku enumerate --format csv puzzles.txt -o solutions.csv.zst")]
pub struct Args {
    /// List at most N solutions of each record [default: all]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    budget: Budget,
    /// A table has file, line and solution [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &grids(&[Format::Line]))?;
    let totals = enumerate(&session.pipeline, session.readers(), args.budget.limits(args.limit), &mut sink)?;
    let summary =
        session.timed(&format!("{} of {}", counted(totals.written, "solution"), counted(totals.records, "puzzle")));
    session.finish([sink], &summary)
}
