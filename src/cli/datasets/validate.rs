//! `lanedoku validate`.

use super::Against;
use crate::cli::Failure;
use crate::cli::flags::{Budget, Common, parse_clues};
use crate::cli::formats::{Format, tables};
use crate::cli::session::{Ending, Session};
use lanedoku_records::jobs::dataset::{ValidateOptions, validate};
use lanedoku_records::report::text::counted;
use std::{ops::RangeInclusive, path::PathBuf};

/// Check that every puzzle has one solution, and that stored solutions and counts are right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku validate --clues 17 --minimal --distinct 17_clue.txt
  lanedoku validate test.csv --against train.csv --report rows.csv --html verdict.html

Exit status 1 means that a check failed.")]
pub struct Args {
    /// Require this many clues, such as 17, 22..24 or 27..
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Require that no clue is redundant
    #[arg(long)]
    minimal: bool,
    /// Require that no two puzzles are equivalent, and count solution grids
    #[arg(long)]
    distinct: bool,
    /// Require that no solution grid holds a puzzle with as many clues that the list lacks; it scans every grid
    #[arg(long)]
    complete: bool,
    /// Require that no puzzle or solution is equivalent to one of this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// Count the classes that are shared with this file, new, and missing, and fail none; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "against")]
    compare: Vec<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    /// Also write a row for each record
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write a row for each input
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Also write a page with the verdicts, charts and the first faulty grids
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let compare_only = !args.compare.is_empty();
    let (flag, others) = if compare_only { ("--compare", &args.compare) } else { ("--against", &args.against) };
    if args.distinct || !others.is_empty() {
        session.refuse_shard(if args.distinct { "--distinct" } else { flag })?;
    }
    if args.complete {
        session.refuse_shard("--complete")?;
    }
    let against = Against::new(&mut session, others, &args.common.files)?;
    crate::cli::output::outlast_closed_pipe();
    let mut sink = session.sink(None, &tables(&[Format::Text, Format::Html]))?;
    let mut report = session.side_table(&args.report)?;
    let mut summary = session.side_table(&args.summary)?;
    let mut html = session.side_sink(&args.html, &[Format::Html])?;
    let options = ValidateOptions {
        clues: args.clues.clone(),
        minimal: args.minimal,
        distinct: args.distinct,
        complete: args.complete,
        compare_only,
        max_guesses: args.budget.max_guesses,
    };
    let found = validate(&session.pipeline, session.readers(), against.readers(), &options, report.as_mut())?;
    for sink in [Some(&mut sink), summary.as_mut(), html.as_mut()].into_iter().flatten() {
        match sink.format() {
            Format::Html => sink.write_document(found.to_html()),
            Format::Text if sink.has_colour() => sink.write_document(format!("{found:#}")),
            Format::Text => sink.write_document(found.to_string()),
            _ => found.write_summary(sink),
        }?;
    }
    let closing = session.timed(&format!("checked {}", counted(found.records(), "record")));
    let ending = session.finish([Some(sink), report, summary, html].into_iter().flatten(), &closing)?;
    Ok(if found.passed() { ending } else { Ending::Faulty })
}
