//! `lanedoku score`.

use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::session::{Ending, Session};
use lanedoku_records::input::ReadOptions;
use lanedoku_records::jobs::dataset::{Predictions, ScoreOptions, score};
use lanedoku_records::report::text::{counted, grouped};
use std::path::PathBuf;

/// Count how many predicted solutions, and how many of their cells, are right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku score --prediction guess --by grade results.csv
  lanedoku score --predictions guesses.npy test.parquet")]
pub struct Args {
    /// The field that holds the predictions
    #[arg(long, value_name = "COLUMN", required_unless_present = "predictions")]
    prediction: Option<String>,
    /// A file with a prediction for each record, in the same order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["prediction", "shard"])]
    predictions: Option<PathBuf>,
    /// Also score each value of this field, or else of this measure
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let predictions = match &args.predictions {
        Some(path) => {
            let ReadOptions { shape, symbols, offset, mixed, mmap, .. } = session.options.clone();
            let options = ReadOptions { shape, symbols, offset, mixed, mmap, ..ReadOptions::default() };
            Predictions::Input(session.add_input(path)?.open(&options)?)
        }
        None => Predictions::Field(args.prediction.clone().unwrap_or_default()),
    };
    let mut sink = session.sink(None, &[crate::cli::formats::Format::Csv])?;
    let scores = score(&session.pipeline, session.readers(), predictions, &ScoreOptions { by: args.by.clone() })?;
    sink.write_document(scores.to_csv())?;
    let solved = format!("{} of {} solved", grouped(scores.all().solved), counted(scores.all().puzzles, "puzzle"));
    let summary = session.timed(&format!("{solved}; scored"));
    session.finish([sink], &summary)
}
