//! `lanedoku validate`.

use super::Against;
use crate::cli::Failure;
use crate::cli::flags::{Budget, Common, parse_clues};
use crate::cli::formats::Format;
use crate::cli::session::{Ending, Session};
use lanedoku_records::jobs::dataset::{ValidateOptions, validate};
use lanedoku_records::report::text::counted;
use std::{io::Write, ops::RangeInclusive, path::PathBuf};

/// Check that every puzzle has one solution, and that stored solutions and counts are right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku validate --clues 17 --minimal --distinct 17_clue.txt
  lanedoku validate test.csv --against train.csv --report rows.csv --html verdict.html

Exit status 1 means that a check failed. What --against finds is information, and fails no check.")]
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
    /// Count the classes that are shared with this file, new, and missing; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    /// Also write a CSV row for each record
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write a CSV row for each input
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
    if args.distinct || !args.against.is_empty() {
        session.refuse_shard(if args.distinct { "--distinct" } else { "--against" })?;
    }
    let against = Against::new(&mut session, &args.against, &args.common.files)?;
    crate::cli::output::outlast_closed_pipe();
    let mut sink = session.sink(None, &[Format::Text, Format::Csv, Format::Html])?;
    let mut report = session.side_sink(&args.report, &[Format::Csv])?;
    let mut summary = session.side_sink(&args.summary, &[Format::Csv])?;
    let mut html = session.side_sink(&args.html, &[Format::Html])?;
    let options = ValidateOptions {
        clues: args.clues.clone(),
        minimal: args.minimal,
        distinct: args.distinct,
        max_guesses: args.budget.max_guesses,
        shard: session.options.shard,
    };
    let rows = report.as_mut().map(|report| report as &mut (dyn Write + Send));
    let found = validate(&session.pipeline, session.readers(), against.readers(), &options, rows)?;
    for sink in [Some(&mut sink), summary.as_mut(), html.as_mut()].into_iter().flatten() {
        sink.write_document(match sink.format() {
            Format::Csv => found.to_csv(),
            Format::Html => found.to_html(),
            _ if sink.has_colour() => format!("{found:#}"),
            _ => found.to_string(),
        })?;
    }
    let closing = session.timed(&format!("checked {}", counted(found.records(), "record")));
    let ending = session.finish([Some(sink), report, summary, html].into_iter().flatten(), &closing)?;
    Ok(if found.passed() { ending } else { Ending::Faulty })
}
