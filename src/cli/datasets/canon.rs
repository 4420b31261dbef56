//! `lanedoku canon`.

use super::timed;
use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::session::{Ending, Session};
use crate::formats::report::text::counted;
use crate::jobs::dataset::{CanonOptions, canon_telling};

/// Write each 9x9 puzzle's minlex form, which equivalent puzzles share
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
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let options = CanonOptions {
        solution: args.solution,
        automorphisms: args.automorphisms,
        max_guesses: args.budget.max_guesses,
    };
    let undecided = |file: &str, line, reason: &str| session.console.fault(file, line, reason);
    let totals = canon_telling(&session.pipeline, session.readers(), &options, &mut output, &undecided)?;
    let summary =
        timed(&format!("{} of {}", counted(totals.written, "form"), counted(totals.records, "record")), &session);
    session.finish([output], &summary)
}
