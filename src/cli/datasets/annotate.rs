//! `lanedoku annotate`.

use super::measuring::{Measuring, measures_help};
use super::timed;
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::records::{RecordFormat, RecordOutput};
use crate::cli::session::{Ending, Session};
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
    #[command(flatten)]
    format: RecordFormat,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut records = RecordOutput::open(&mut session, args.common.running.output.as_deref(), args.format.format)?;
    let options = AnnotateOptions { add: args.add.clone(), drop_fields: false, measuring: args.measuring.options() };
    let totals = records.fill(|sink| annotate(&session.pipeline, session.readers(), &options, sink))?;
    let summary = timed(&format!("annotated {}", counted(totals.records, "record")), &session);
    session.finish([records.output], &summary)
}
