//! `lanedoku canon`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::formats::{Format, grids, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_records::jobs::dataset::{CanonOptions, canon};
use lanedoku_records::report::text::counted;

/// Write each puzzle's canonical form (minlex up to side 9), which equivalent puzzles share
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku canon puzzles.txt -o forms.txt
  lanedoku canon --solution --automorphisms puzzles.txt")]
pub struct Args {
    /// Take the form of the solution; a puzzle without a unique one gets its status
    #[arg(long)]
    solution: bool,
    /// Add a tab and the number of symmetries, which is 1 for most grids
    #[arg(long)]
    automorphisms: bool,
    /// What each record becomes [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, &grids(&[Format::Line]))?;
    let options = CanonOptions {
        solution: args.solution,
        automorphisms: args.automorphisms,
        max_guesses: args.budget.max_guesses,
    };
    let totals = canon(&session.pipeline, session.readers(), &options, &mut sink)?;
    let summary =
        session.timed(&format!("{} of {}", counted(totals.written, "form"), counted(totals.records, "record")));
    session.finish([sink], &summary)
}
