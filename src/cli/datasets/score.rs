//! `lanedoku score`.

use super::refuse_shared_stdin;
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{Format, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_records::input::{ReadOptions, Reader};
use lanedoku_records::jobs::dataset::{Predictions, ScoreOptions, score};
use lanedoku_records::report::text::{counted, grouped};
use std::path::{Path, PathBuf};

/// Count how many predicted solutions or replies, and how many of their cells, are right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku score --prediction response --by grade replies.jsonl --report scored.csv
  lanedoku score --predictions guesses.npy test.parquet

The answer in a reply is the last grid of the puzzle's size, other than the puzzle repeated. Nothing in <think> tags
counts, and where there are <answer> tags, only the last pair does.")]
pub struct Args {
    /// The field that holds the predictions [default: the one that is named as such]
    #[arg(long, value_name = "NAME")]
    prediction: Option<String>,
    /// A file with a prediction for each record, in the same order
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    predictions: Option<PathBuf>,
    /// Also score each value of this field, or else of this measure
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Also write each record's fields, the grid that it predicts, and its score
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write the scores in this format [default: by the name of -o, or else csv]
    #[arg(long, value_parser = one_of(Format::TABLES))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let predictions = match (&args.predictions, args.prediction.clone()) {
        (Some(path), name) => Predictions::Input(Box::new(open_predictions(&mut session, path, &args.common)?), name),
        (None, Some(name)) => Predictions::Field(name),
        (None, None) => Predictions::Beside,
    };
    crate::cli::output::outlast_closed_pipe();
    let (mut sink, mut report) = (session.sink(args.format, Format::TABLES)?, session.side_table(&args.report)?);
    let options = ScoreOptions { by: args.by.clone() };
    let scores = score(&session.pipeline, session.readers(), predictions, &options, report.as_mut())?;
    scores.write(&mut sink)?;
    let solved = format!("{} of {} solved", grouped(scores.all().solved), counted(scores.all().puzzles, "puzzle"));
    let summary = session.timed(&format!("{solved}; scored"));
    session.finish([sink].into_iter().chain(report), &summary)
}

/// The flags that name columns or a layout are about the file of the puzzles.
fn open_predictions(session: &mut Session, path: &Path, common: &Common) -> Result<Reader, Failure> {
    refuse_shared_stdin(&[path.into()], &common.files)?;
    let ReadOptions { shape, symbols, offset, mixed, mmap, .. } = session.options.clone();
    let options = ReadOptions { shape, symbols, offset, mixed, mmap, puzzles_optional: true, ..ReadOptions::default() };
    Ok(session.add_input(path)?.open(&options)?)
}
