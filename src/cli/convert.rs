//! `lanedoku convert`.

use super::Failure;
use super::flags::Common;
use super::formats::{Format, grids, one_of};
use super::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::{convert, describe_reading};

const OWN: &[Format] = &[Format::Line, Format::Grid, Format::Iss, Format::Fpuzzles];

/// Write the puzzles as they were read, in another layout
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku convert euler.txt -o puzzles.txt
  lanedoku convert --format jsonl --blank 0 kaggle.csv
  lanedoku convert --format fpuzzles killers.txt
  lanedoku convert --explain unknown.txt")]
pub struct Args {
    /// A line, a grid, ISS text or an f-puzzles link is the puzzle alone; a table keeps every field [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(OWN)))]
    format: Option<Format>,
    /// The symbol of an empty cell [default: a dot; in a table, as it was]
    #[arg(long, value_parser = [".", "0"])]
    blank: Option<String>,
    /// Tell how each input is read and why, and which lines are skipped
    #[arg(long, conflicts_with_all = ["format", "blank"])]
    explain: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &if args.explain { vec![Format::Text] } else { grids(OWN) })?;
    let totals = match args.explain {
        true => describe_reading(&session.pipeline, session.unread(), &mut sink)?,
        false => {
            convert(&session.pipeline, session.readers(), args.blank.as_ref().map(|it| it.as_bytes()[0]), &mut sink)?
        }
    };
    let summary = session.timed(&counted(totals.records, "record"));
    session.finish([sink], &summary)
}
