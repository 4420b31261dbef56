//! `lanedoku unavoidable`.

use super::lines::{Format, Lines, summary};
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::hunt::{UnavoidableOptions, unavoidable};

/// List the minimal unavoidable sets of each record's solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku unavoidable grids.txt
  lanedoku unavoidable --max-size 6 --format csv puzzles.txt")]
pub struct Args {
    /// The most cells in a set; each one more takes about three times as long
    #[arg(long, value_name = "N", default_value_t = UnavoidableOptions::default().max_size)]
    max_size: usize,
    /// What each set becomes
    #[arg(long, value_enum, default_value_t = Format::Line)]
    format: Format,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let lines = Lines { format: args.format, keeps_places: false };
    let mut output = session.output(args.common.running.output.as_deref())?;
    let options = UnavoidableOptions { max_size: args.max_size };
    let totals = unavoidable(&session.pipeline, session.readers(), &options, lines.sink(&session, &mut output))?;
    let summary = summary(&counted(totals.found, "unavoidable set"), &totals, &session);
    session.finish([output], &summary)
}
