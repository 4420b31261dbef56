//! `lanedoku merge`.

use super::Failure;
use super::flags::Running;
use super::formats::tables;
use super::session::{Ending, Session};
use lanedoku_core::Error;
use lanedoku_records::report::summary::Summary;
use std::path::PathBuf;

/// Add up the summaries that `solve --shard` wrote
#[derive(clap::Args)]
#[command(after_help = "\
Counts and solving times are summed for each puzzle file, and so are threads. The wall time is the longest, as for
shards that run side by side. Percentiles cannot be merged, and are left empty.

Example:
  lanedoku merge summary-*.csv -o summary.csv")]
pub struct Args {
    /// Summaries written by `solve --summary`; - is standard input
    #[arg(value_name = "SUMMARY", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::without_input(&args.running)?;
    let inputs = args.files.iter().map(|file| session.add_input(file)).collect::<Result<Vec<_>, _>>()?;
    let (mut sink, mut merged) = (session.sink(None, &tables(&[]))?, Vec::new());
    for (input, name) in inputs.iter().zip(&args.files) {
        let added = input.bytes().map_err(Error::from).and_then(|csv| Summary::merge(csv, &mut merged));
        added.map_err(|error| error.in_file(&name.to_string_lossy()))?;
    }
    let mut total = merged.first().ok_or("the summaries have no rows")?.clone();
    merged[1..].iter().for_each(|row| total.absorb(row));
    total.file = "total".into();
    Summary::write(&merged, &total, &mut sink)?;
    session.finish([sink], &total.sentence())
}
