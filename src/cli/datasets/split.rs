//! `lanedoku split`.

use crate::cli::Failure;
use crate::cli::flags::Common;
use crate::cli::formats::{RecordFormat, records};
use crate::cli::session::{Ending, Session};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lanedoku_records::jobs::dataset::{Portion, SplitBy, SplitOptions, split};
use lanedoku_records::report::text::{counted, grouped};
use std::path::Path;

/// Divide records into parts that share no solution grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku split --part train=0.9 --part test=0.1 all.csv -o 'data-{}.csv'
  lanedoku split --part test=1000 --part train=rest --seed 7 all.parquet -o '{}.parquet'")]
pub struct Args {
    /// A part's name, which replaces {} in the name of -o, and its size: a share, a number of records, or rest
    #[arg(long = "part", value_name = "NAME=SIZE", value_delimiter = ',', required = true, value_parser = parse_part)]
    parts: Vec<(String, Portion)>,
    /// What may not lie in two parts: equivalent solutions, only equivalent puzzles, or only identical ones
    #[arg(long, default_value = "solution", value_parser = PossibleValuesParser::new(SplitBy::NAMES).try_map(|by| by.parse::<SplitBy>()))]
    by: SplitBy,
    /// Decides where each class goes, whatever the order or the threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: RecordFormat,
    #[command(flatten)]
    common: Common,
}

fn parse_part(text: &str) -> Result<(String, Portion), Failure> {
    let part = text.rsplit_once('=').filter(|(name, _)| !name.is_empty());
    let (name, size) = part.ok_or("expected a name and a size, such as train=0.9, test=1000 or train=rest")?;
    Ok((name.into(), size.parse()?))
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let pattern = args.common.running.output.as_deref().and_then(Path::to_str).filter(|name| name.contains("{}"));
    let pattern =
        pattern.ok_or("split writes a file for each part; give -o with {} for its name, as in 'data-{}.csv'")?;
    let mut session = Session::open(&args.common)?;
    let paths = args.parts.iter().map(|(name, _)| pattern.replace("{}", name));
    let sinks = paths.map(|path| session.sink_at(Some(path.as_ref()), args.format.format, &records()));
    let mut sinks = sinks.collect::<Result<Vec<_>, _>>()?;
    let options = SplitOptions {
        parts: args.parts.clone(),
        by: args.by,
        seed: args.seed,
        is_shard: session.options.shard.is_some(),
    };
    let sizes = split(&session.pipeline, session.readers(), &options, &mut sinks)?;
    let parts =
        Vec::from_iter(args.parts.iter().zip(&sizes).map(|((name, _), &size)| format!("{} {name}", grouped(size))));
    let summary = session.timed(&format!("{}: {}", counted(sizes.iter().sum(), "record"), parts.join(", ")));
    session.finish(sinks, &summary)
}
