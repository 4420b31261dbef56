//! `lanedoku count`.

mod watch;

use super::Failure;
use super::flags::{Budget, Common};
use super::formats::{Format, one_of, tables};
use super::session::{Ending, Session};
use lanedoku_core::{counting::CountOptions, words::counted};
use lanedoku_records::jobs::{count, estimate};
use std::{num::NonZeroU128, sync::Arc};
use watch::{Watch, solutions};

/// Count solutions, exactly or by sampling
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku count puzzles.txt
  lanedoku count --limit 1000 sparse.txt
  lanedoku count .................................................................................
  lanedoku count --estimate sparse-16x16.txt")]
pub struct Args {
    /// Stop at N solutions, and print N+ [default: no limit]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU128>,
    #[command(flatten)]
    budget: Budget,
    /// Print an unbiased estimate and the ends of its 95% confidence interval, separated by tabs
    #[arg(long, conflicts_with_all = ["limit", "max_guesses"])]
    estimate: bool,
    /// Random descents for each estimate
    #[arg(long, value_name = "N", default_value = "100000", requires = "estimate", value_parser = clap::value_parser!(u64).range(100..))]
    samples: u64,
    /// The seed of the estimate
    #[arg(long, value_name = "S", default_value = "0", requires = "estimate")]
    seed: u64,
    /// What each record becomes [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&tables(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

fn parse_limit(text: &str) -> Result<NonZeroU128, &'static str> {
    text.parse().map_err(|_| "expected a whole number of at least 1, and below 2^128")
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let (mut sink, pipeline) = (session.sink(args.format, &tables(&[Format::Line]))?, &session.pipeline);
    let summary = if args.estimate {
        let totals = estimate(pipeline, session.readers(), (args.samples, args.seed), &mut sink)?;
        session.timed(&format!(
            "{} estimated from {} each",
            counted(totals.records, "puzzle"),
            counted(args.samples, "sample")
        ))
    } else {
        let options = CountOptions { limit: args.limit, max_guesses: args.budget.max_guesses };
        let watch = Arc::new(Watch::new(Arc::clone(&session.console)));
        let found = count(pipeline, session.readers(), &options, watch, &mut sink)?;
        format!("{} of {}", solutions(found.solutions), pipeline.summary("", found.tally, session.elapsed()).sentence())
    };
    session.finish([sink], &summary)
}
