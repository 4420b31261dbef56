//! `lanedoku enumerate`.

use super::Failure;
use super::flags::{Budget, Common, parse_limit};
use super::session::{Ending, Session};
use lanedoku_records::batches::Record;
use lanedoku_records::jobs::dataset::enumerate;
use lanedoku_records::report::rows::{Syntax, Table, write_cells};
use lanedoku_records::report::text::counted;
use std::io::Write;
use std::num::NonZeroU64;

const COLUMNS: [&str; 3] = ["file", "line", "solution"];

/// List every solution, one per line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku enumerate --limit 10 sparse.txt
  lanedoku enumerate --format csv puzzles.txt -o solutions.csv.zst")]
pub struct Args {
    /// List at most N solutions of each record [default: all]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    budget: Budget,
    /// What each solution becomes
    #[arg(long, value_enum, default_value_t = Format::Line)]
    format: Format,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The solution
    Line,
    /// file,line,solution
    Csv,
}

fn write_solution(table: Option<&Table>, record: Record<'_>, cells: &[u8], out: &mut Vec<u8>) {
    if let Some(table) = table {
        return table.row(record, out).cells(record, Some(cells)).end();
    }
    write_cells(record, cells, out);
    out.push(b'\n');
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    if args.format == Format::Csv && session.writes_headers() {
        output.put(Syntax::Csv.header(&COLUMNS));
    }
    let (limits, mut puzzles, mut solutions) = (args.budget.limits(args.limit), 0, 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let table = (args.format == Format::Csv).then(|| Table::new(Syntax::Csv, &COLUMNS, reader.name()));
        let add =
            |out: &mut Vec<u8>, record: Record<'_>, cells: &[u8]| write_solution(table.as_ref(), record, cells, out);
        let totals = enumerate(&session.pipeline, &mut reader, limits, add, |text| Ok(output.write_all(&text)?))?;
        (puzzles, solutions) = (puzzles + totals.records, solutions + totals.written);
    }
    let (solutions, puzzles) = (counted(solutions, "solution"), counted(puzzles, "puzzle"));
    let summary = format!("{solutions} of {puzzles} in {:.3} s", session.elapsed().as_secs_f64());
    session.finish([output], &summary)
}
