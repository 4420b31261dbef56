//! `lanedoku canon`.

use super::timed;
use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::records::{RecordOutput, binary_format};
use crate::cli::session::{Ending, Session};
use lanedoku_core::Error;
use lanedoku_records::jobs::dataset::{AnnotateOptions, CanonOptions, annotate, canon};
use lanedoku_records::report::text::counted;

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
    let path = args.common.running.output.as_deref();
    let mut records = RecordOutput::open(&mut session, path, None)?;
    let options = CanonOptions {
        solution: args.solution,
        automorphisms: args.automorphisms,
        max_guesses: args.budget.max_guesses,
    };
    let totals = match binary_format(path) {
        None => canon(&session.pipeline, session.readers(), &options, &mut records.output)?,
        Some(_) if args.solution && args.automorphisms => {
            return Err("these two flags together are only for text".into());
        }
        Some(_) => records.fill(|sink| annotate(&session.pipeline, session.readers(), &as_columns(&options)?, sink))?,
    };
    let summary =
        timed(&format!("{} of {}", counted(totals.written, "form"), counted(totals.records, "record")), &session);
    session.finish([records.output], &summary)
}

fn as_columns(options: &CanonOptions) -> Result<AnnotateOptions, Error> {
    let mut columns = AnnotateOptions { drop_fields: true, ..AnnotateOptions::default() };
    columns.add.push(if options.solution { "solution_canon" } else { "canon" }.parse()?);
    columns.add.extend(options.automorphisms.then(|| "automorphisms".parse()).transpose()?);
    columns.measuring.max_guesses = options.max_guesses;
    Ok(columns)
}
