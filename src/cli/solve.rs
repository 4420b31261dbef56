//! `lanedoku solve`.

use super::flags::{Budget, Common, parse_limit};
use super::formats::{Format, grids, one_of};
use super::session::{Ending, Session};
use super::{Failure, prompt};
use lanedoku_records::jobs::{SolveOptions, solve};
use lanedoku_records::report::summary::{Summary, Tally};
use std::{num::NonZeroU64, path::PathBuf};

const OWN: &[Format] = &[Format::Line, Format::Grid, Format::Golf, Format::Tdoku];

/// Solve puzzles, and prove whether each solution is unique
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku solve puzzles.txt -o solutions.txt
  lanedoku solve kaggle.csv.gz --report report.csv --summary summary.csv -o /dev/null
  lanedoku solve --format grid 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")]
pub struct Args {
    /// Stop at the first solution, without proving it unique
    #[arg(long, conflicts_with = "limit")]
    first: bool,
    /// Count solutions up to N; 1 means --first
    #[arg(long, value_name = "N", default_value = "2", value_parser = parse_limit)]
    limit: NonZeroU64,
    #[command(flatten)]
    budget: Budget,
    /// Recheck each solution with the independent checker
    #[arg(long)]
    verify: bool,
    /// Solve one puzzle at a time, under a clock (slower)
    #[arg(long)]
    time_each: bool,
    /// A line is the solution, or else the status; a table holds the report [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(OWN)))]
    format: Option<Format>,
    /// Also write a row for each record
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write a row for each input
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let limits = args.budget.limits(Some(if args.first { NonZeroU64::MIN } else { args.limit }));
    let is_plain = matches!(args.format, None | Some(Format::Line | Format::Grid)) && !args.verify;
    if is_plain && args.report.is_none() && args.summary.is_none() && prompt::is_wanted(&args.common) {
        return prompt::run(&args.common, limits);
    }
    let mut session = Session::open(&args.common)?;
    if args.format == Some(Format::Golf) {
        session.refuse_shard("--format golf")?;
        if session.options.line_buffered {
            return Err("--format golf begins with the number of records, so it cannot answer line by line".into());
        }
    }
    let mut sink = session.sink(args.format, &grids(OWN))?;
    let (mut report, mut summary) = (session.side_table(&args.report)?, session.side_table(&args.summary)?);
    let options =
        SolveOptions { limits, verify: args.verify, time_each: args.time_each, tally_clues: summary.is_some() };
    let rows = solve(&session.pipeline, session.readers(), &options, &mut sink, report.as_mut())?;
    let mut total = session.pipeline.summary("total", Tally::default(), session.elapsed());
    rows.iter().for_each(|row| total.tally.add(&row.tally));
    summary.as_mut().map_or(Ok(()), |summary| Summary::write(&rows, &total, summary))?;
    session.finish([Some(sink), report, summary].into_iter().flatten(), &total.sentence())
}
