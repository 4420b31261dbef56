//! `lanedoku dedup`.

use super::Against;
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{RecordFormat, records};
use crate::cli::session::{Ending, Session};
use lanedoku_records::jobs::dataset::{DedupOptions, Totals, dedup};
use lanedoku_records::report::text::{counted, grouped};
use std::path::PathBuf;

/// Keep the first record of each class of equivalent puzzles, as it was written
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku dedup old.txt new.txt -o all.txt
  lanedoku dedup train.csv --against test.csv -o clean.csv")]
pub struct Args {
    /// Also leave out every class that this file has; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    format: RecordFormat,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    session.refuse_shard("dedup")?;
    let against = Against::new(&mut session, &args.against, &args.common.files)?;
    let mut sink = session.sink(args.format.format, &records())?;
    let options = DedupOptions::default().against(against.readers());
    let totals = dedup(&session.pipeline, session.readers(), options, &mut sink)?;
    let kept = format!("kept {} of {}", grouped(totals.written), counted(totals.records, "record"));
    let summary = session.timed(&kept) + &left_out(totals);
    session.finish([sink], &summary)
}

fn left_out(Totals { records, written, invalid, excluded, .. }: Totals) -> String {
    let kinds =
        [(records - written - invalid - excluded, "repeated"), (excluded, "in --against"), (invalid, "invalid")];
    kinds.iter().filter(|kind| kind.0 > 0).map(|(count, kind)| format!("; {} {kind}", grouped(*count))).collect()
}
