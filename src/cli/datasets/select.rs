//! `lanedoku select`.

use super::measuring::{Measuring, measures_help};
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{RecordFormat, records};
use crate::cli::session::{Ending, Session};
use lanedoku_records::jobs::dataset::{Condition, SelectOptions, select};
use lanedoku_records::report::text::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  lanedoku select --where status=unique puzzles.txt
  lanedoku select --where 'er>=7' --where 'clues<25' --sample 100 all.csv -o hard.csv";

/// Keep the records that pass tests, as they were written
#[derive(clap::Args)]
#[command(after_help = measures_help(EXAMPLES))]
pub struct Args {
    /// A test of a field, or else a measure, with one of = != < <= > >=; may be repeated
    #[arg(long = "where", value_name = "NAME OP VALUE", required_unless_present = "sample")]
    conditions: Vec<Condition>,
    /// Keep only N of those that pass, at random and in their order
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The same seed and input give the same sample
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: RecordFormat,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    if args.sample.is_some() {
        session.refuse_shard("--sample")?;
    }
    let mut sink = session.sink(args.format.format, &records())?;
    let (conditions, measuring) = (args.conditions.clone(), args.measuring.options());
    let options = SelectOptions { conditions, sample: args.sample, seed: args.seed, measuring };
    let totals = select(&session.pipeline, session.readers(), &options, &mut sink)?;
    let summary = session.timed(&format!("kept {} of {}", grouped(totals.written), counted(totals.records, "record")));
    session.finish([sink], &summary)
}
