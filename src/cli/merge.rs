//! `lanedoku merge`.

use super::Failure;
use super::flags::Running;
use super::inputs::Input;
use super::session::{Ending, Session};
use lanedoku_records::report::summary::{SUMMARY_HEADER, Summary, Tally};
use std::path::PathBuf;
use std::time::Duration;

/// Add up the summaries that `solve --shard` wrote
#[derive(clap::Args)]
#[command(after_help = "\
Counts and solving times are summed for each puzzle file, and so are threads. The wall time is the longest, as for
shards that run side by side. Percentiles cannot be merged, and are left empty.

Example:
  lanedoku merge summary-*.csv -o summary.csv")]
pub struct Args {
    /// Summaries written by `solve --summary`; - is standard input
    #[arg(value_name = "SUMMARY", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::without_input(&args.running)?;
    let inputs = args.files.iter().map(|file| session.add_input(file)).collect::<Result<Vec<Input>, _>>()?;
    let mut output = session.output(args.running.output.as_deref())?;
    let mut merged: Vec<Summary> = Vec::new();
    for (input, name) in inputs.iter().zip(&args.files) {
        let mut rows = read(input).map_err(|(line, reason)| format!("{}:{line}: {reason}", name.display()))?;
        if rows.len() > 1 {
            rows.retain(|row| !row.file.eq_ignore_ascii_case("total"));
        }
        for row in rows {
            match merged.iter_mut().find(|known| known.file == row.file) {
                Some(known) => known.absorb(&row),
                None => merged.push(row),
            }
        }
    }
    let mut total = merged.first().ok_or("the summaries have no rows")?.clone();
    merged[1..].iter().for_each(|row| total.absorb(row));
    total.file = "total".into();
    output.put(Summary::table(&merged, &total));
    session.finish([output], &total.sentence())
}

/// The rows of one summary, or the line and the reason of its first fault.
fn read(input: &Input) -> Result<Vec<Summary>, (u64, String)> {
    let bytes = input.bytes().map_err(|error| (1, error.to_string()))?;
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).flexible(true).from_reader(bytes);
    let header = reader.headers().cloned().unwrap_or_default();
    if let Some(name) =
        SUMMARY_HEADER.split(',').find(|name| !header.iter().any(|column| column.eq_ignore_ascii_case(name)))
    {
        return Err((
            1,
            format!("there is no column {name}; give the plain, comma-separated summary that solve wrote"),
        ));
    }
    let line_of = |position: Option<&csv::Position>| position.map_or(1, csv::Position::line);
    let rows = reader.records().filter(|row| !row.as_ref().is_ok_and(|row| row.iter().all(str::is_empty))).map(|row| {
        let row = row.map_err(|error| (line_of(error.position()), error.to_string()))?;
        parse(&header, &row).map_err(|reason| (line_of(row.position()), reason))
    });
    rows.collect()
}

fn parse(header: &csv::StringRecord, row: &csv::StringRecord) -> Result<Summary, String> {
    let field = |name: &str| {
        header.iter().zip(row).find(|(column, _)| column.eq_ignore_ascii_case(name)).map_or("", |pair| pair.1)
    };
    let wrong = |name: &str| format!("{name} is {:?}, which is no number of its kind", field(name));
    let number = |name: &str| field(name).parse::<u64>().map_err(|_| wrong(name));
    let optional = |name: &str| (!field(name).is_empty()).then(|| number(name)).transpose();
    let time = |name: &str| {
        field(name)
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .ok_or_else(|| wrong(name))
    };
    let mut tally = Tally {
        solutions: number("solutions")?,
        guesses: number("guesses")?,
        clues: optional("min_clues")?.zip(optional("max_clues")?),
        solve_time: time("solve_seconds")?,
        max_nanos: optional("max_nanos")?,
        ..Tally::default()
    };
    for (count, status) in tally.statuses.iter_mut().zip(crate::Status::ALL) {
        *count = number(status.name())?;
    }
    if tally.puzzles() != number("puzzles")? {
        return Err("the statuses do not add up to puzzles".into());
    }
    let [file, backend, version] = ["file", "backend", "version"].map(|name| field(name).to_owned());
    Ok(Summary { file, tally, wall_time: time("wall_seconds")?, threads: number("threads")?, backend, version })
}
