//! `lanedoku unavoidable`.

use super::summary;
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{Format, one_of, tables};
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::hunt::{UnavoidableOptions, unavoidable, writing_to};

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
    /// A table has the record's file and line before each result [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&tables(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &tables(&[Format::Line]))?;
    let options = UnavoidableOptions { max_size: args.max_size };
    let totals = unavoidable(&session.pipeline, session.readers(), &options, writing_to(&mut sink, false)?)?;
    let summary = summary(&counted(totals.found, "unavoidable set"), &totals, &session);
    session.finish([sink], &summary)
}
