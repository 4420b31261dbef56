//! `lanedoku scan`.

use super::{lasting, summary};
use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{Format, grids, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::counted;
use lanedoku_records::jobs::hunt::{ScanOptions, ScanProgress, scan, writing_to};

/// Find every unique puzzle of N clues inside each record's solution
#[derive(clap::Args)]
#[command(after_help = "\
With -o FILE, the work so far is kept in FILE.progress, and the same command goes on after a kill.

Examples:
  lanedoku scan --clues 17 grids.txt
  lanedoku scan --clues 18 --shard 0/8 grids.txt -o found-0.csv")]
pub struct Args {
    /// The exact number of clues. In a 9x9, each one beyond 17 takes about 20 times as long
    #[arg(long, value_name = "N")]
    clues: usize,
    /// A table has the record's file and line before each result [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let (mut session, path) = (Session::open(&args.common)?, lasting(args.common.running.output.as_deref()));
    session.options.exact_shards = true;
    // A pipe gets each puzzle as it is found.
    session.writes_at_once |= path.is_none();
    let mut sink = session.sink(args.format, &grids(&[Format::Line]))?;
    let mut progress = path.map(|path| ScanProgress::beside(path, args.clues)).transpose()?;
    if let Some((path, grids @ 1..)) = path.zip(progress.as_ref().map(ScanProgress::resumed)) {
        session.console.note(&format!("{}: going on from the work on {}", path.display(), counted(grids, "grid")));
    }
    let (options, found) = (ScanOptions { clues: args.clues }, writing_to(&mut sink, false)?);
    let totals = scan(&session.pipeline, session.readers(), &options, progress.as_mut(), found)?;
    let summary = summary(&counted(totals.found, "puzzle"), &totals, &session);
    let ending = session.finish([sink], &summary)?;
    progress.into_iter().for_each(ScanProgress::finish);
    Ok(ending)
}
