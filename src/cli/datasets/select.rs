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
  lanedoku select --where 'er=7..8 and clues<25' all.csv -o hard.csv
  lanedoku select --sample 100 --by grade all.csv
  lanedoku select --top 10 --by er puzzles.txt";

/// Keep the records that pass tests, as they were written
#[derive(clap::Args)]
#[command(after_help = measures_help(EXAMPLES))]
pub struct Args {
    /// A test of a field, or else a measure, with one of = != < <= > >=, or NAME=A..B, or NAME=A,B; join tests with `and`
    #[arg(long = "where", value_name = "NAME OP VALUE", required_unless_present_any = ["sample", "top"])]
    conditions: Vec<Condition>,
    /// Keep only N of those that pass, at random and in their order; with --by, N for each value
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// Keep only the N that are highest in --by, highest first
    #[arg(long, value_name = "N", requires = "by", conflicts_with = "sample")]
    top: Option<u64>,
    /// The field, or else the measure, that --sample or --top goes by
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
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
    if args.sample.is_some() || args.top.is_some() {
        session.refuse_shard(if args.top.is_some() { "--top" } else { "--sample" })?;
    }
    let mut sink = session.sink(args.format.format, &records())?;
    let (conditions, measuring) = (args.conditions.clone(), args.measuring.options());
    let options = SelectOptions {
        conditions,
        sample: args.sample,
        top: args.top,
        by: args.by.clone(),
        seed: args.seed,
        measuring,
    };
    let totals = select(&session.pipeline, session.readers(), &options, &mut sink)?;
    let summary = session.timed(&format!("kept {} of {}", grouped(totals.written), counted(totals.records, "record")));
    session.finish([sink], &summary)
}
