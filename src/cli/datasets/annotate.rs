//! `lanedoku annotate`.

use super::measuring::{Measuring, measures_help};
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{Format, grids, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_core::logic::Score;
use lanedoku_records::batches::measures::MeasureOptions;
use lanedoku_records::jobs::dataset::{AnnotateOptions, Annotation, annotate};
use lanedoku_records::report::text::counted;

const EXAMPLES: &str = "\
Examples:
  lanedoku annotate --add status,solution puzzles.csv
  lanedoku annotate --add rating=er,depth train.csv -o labelled.parquet";

/// Write each record's fields, followed by measures such as its rating
#[derive(clap::Args)]
#[command(after_help = measures_help(EXAMPLES))]
pub struct Args {
    /// The measures to add; NEW=NAME renames one
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', required = true)]
    add: Vec<Annotation>,
    /// The format of the table [default: by the name of -o, else csv]
    #[arg(long, value_parser = one_of(&grids(&[])))]
    format: Option<Format>,
    /// Follow a rating only up to this, and write >RATING for a higher one
    #[arg(long, value_name = "RATING")]
    max: Option<Score>,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &grids(&[]))?;
    let measuring = MeasureOptions { max: args.max, ..args.measuring.options() };
    let options = AnnotateOptions { add: args.add.clone(), drop_fields: false, measuring };
    let totals = annotate(&session.pipeline, session.readers(), &options, &mut sink)?;
    let summary = session.timed(&format!("annotated {}", counted(totals.records, "record")));
    session.finish([sink], &summary)
}
