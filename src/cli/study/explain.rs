//! `lanedoku explain`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common, Pick};
use crate::cli::formats::{Format, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_core::{logic::Score, words::counted};
use lanedoku_records::jobs::{ExplainOptions, explain, explain_one};
use std::path::{Path, PathBuf};

const OFFERED: &[Format] = &[Format::Text, Format::JsonLines, Format::Json, Format::Html];

/// Solve as a person would, and give the reason for each step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku explain 97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572
  lanedoku explain --record 12 puzzles.txt -o steps.html
  lanedoku explain --next puzzle.txt
  lanedoku explain --repair puzzle.txt
  lanedoku explain --format jsonl --max-guesses 100 puzzles.txt")]
pub struct Args {
    /// Use every technique of the Sudoku Explainer scale before guessing
    #[arg(long, conflicts_with = "max")]
    full: bool,
    /// Use the techniques that rate up to this [default: 8.5, the chains that a person can read]
    #[arg(long, value_name = "RATING")]
    max: Option<Score>,
    /// Give one hint: the steps up to the next filled cell
    #[arg(long)]
    next: bool,
    /// Give only the steps that lead to the solution, with no failed cases
    #[arg(long)]
    path: bool,
    /// Instead of steps, list each change to one clue that leaves exactly one solution
    #[arg(long, conflicts_with_all = ["full", "max", "next", "path", "html", "max_guesses"])]
    repair: bool,
    /// JSON has an object for each step; html is a page for one record [default: by the name of -o, else text]
    #[arg(long, value_parser = one_of(OFFERED))]
    format: Option<Format>,
    /// Also write a web page that steps through the grid; it takes one record
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let (path, standard) = (args.common.running.output.as_deref(), Path::new("-"));
    if args.html.as_deref() == Some(standard) && path.unwrap_or(standard) == standard {
        return Err("the page and the steps would share standard output; give --html or -o a file".into());
    }
    let mut session = Session::open(&args.common)?;
    let (mut steps, mut page) = match session.sink(args.format, &OFFERED[..OFFERED.len() - usize::from(args.repair)])? {
        page if page.format() == Format::Html && args.html.is_none() => (None, Some(page)),
        steps => (Some(steps), session.side_sink(&args.html, &[Format::Html])?),
    };
    let (&Args { next, path, repair, .. }, max) = (args, args.max.or(args.full.then_some(Score::MAX)));
    let options = ExplainOptions { max, next, path, repair, max_guesses: args.budget.max_guesses };
    let told = match &mut steps {
        Some(steps) if page.is_none() && args.pick.record.is_none() => {
            explain(&session.pipeline, session.readers(), &options, steps)?
        }
        steps => {
            let picked = session.pick(args.pick.record, if page.is_some() { "a page" } else { "--record" })?;
            let told = explain_one(&session.pipeline, &picked, &options, steps.as_mut(), page.as_mut())?;
            if picked.puzzle.is_err() && page.is_some() {
                // An older page must not be replaced with nothing.
                return Ok(Ending::Faulty);
            }
            told
        }
    };
    let advice =
        if max.is_none() && told.has_guessed { "; --full tries harder techniques before guessing" } else { "" };
    let summary = session.timed(&counted(told.records, "puzzle")) + advice;
    session.finish([steps, page].into_iter().flatten(), &summary)
}
