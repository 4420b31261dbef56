//! `lanedoku convert`.

use super::Failure;
use super::advice::advised_reason;
use super::flags::Common;
use super::output::Output;
use super::records::{RecordOutput, binary_format};
use super::session::{Ending, Session};
use lanedoku_core::Symbols;
use lanedoku_pictures::write_boxed;
use lanedoku_records::input::{Content, Record};
use lanedoku_records::jobs::dataset::{SelectOptions, select};
use lanedoku_records::report::rows::{Syntax, Table, write_puzzle};
use lanedoku_records::report::text::counted;
use lanedoku_records::text::Account;
use std::path::Path;

const COLUMNS: [&str; 6] = ["file", "line", "puzzle", "solution", "regions", "detail"];

/// Write the puzzles as they were read, in another layout
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku convert euler.txt -o puzzles.txt
  lanedoku convert --format jsonl --blank 0 kaggle.csv
  lanedoku convert --explain unknown.txt")]
pub struct Args {
    /// What each record becomes
    #[arg(long, value_enum, default_value_t = Format::Line)]
    format: Format,
    /// The symbol of an empty cell
    #[arg(long, default_value = ".", value_parser = [".", "0"])]
    blank: String,
    /// Tell how each input is read and why, and which lines are skipped
    #[arg(long, conflicts_with_all = ["format", "blank"])]
    explain: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// One line; irregular regions follow after a tab
    Line,
    /// file,line,puzzle,solution,regions,detail
    Csv,
    /// The same, as a JSON object
    Jsonl,
    /// A boxed grid for reading
    Grid,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let path = args.common.running.output.as_deref();
    if args.explain {
        return explain(session, path);
    } else if binary_format(path).is_some() {
        return to_table(session, path, args);
    }
    let mut output = session.output(path)?;
    let syntax = if args.format == Format::Csv { Syntax::Csv } else { Syntax::JsonLines };
    if session.writes_headers() {
        output.put(syntax.header(&COLUMNS));
    }
    let (blank, colour, mut total) = (args.blank.as_bytes()[0], output.wants_colour(), 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let table = Table::new(syntax, &COLUMNS, reader.name());
        total += session.pipeline.run(
            &mut reader,
            || (),
            |(), records| {
                let mut out = Vec::with_capacity(82 * records.len());
                for record in records.iter() {
                    match args.format {
                        Format::Line => write_line(record, blank, &mut out),
                        Format::Csv | Format::Jsonl => write_row(&table, record, blank, &mut out),
                        Format::Grid => write_grid(record, blank, colour, &mut out),
                    }
                }
                out
            },
            |out| output.put_ok(out),
        )?;
    }
    finish(session, output, total)
}

fn finish(session: Session, output: Output, total: u64) -> Result<Ending, Failure> {
    let summary = format!("{} in {:.3} s", counted(total, "record"), session.elapsed().as_secs_f64());
    session.finish([output], &summary)
}

fn explain(mut session: Session, path: Option<&Path>) -> Result<Ending, Failure> {
    let (mut output, mut total) = (session.output(path)?, 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let mut account = Account::default();
        let ended = session.pipeline.run(
            &mut reader,
            || (),
            |(), records| Account::of(records),
            |part| {
                account.add(part);
                Ok::<_, Failure>(())
            },
        );
        // What was chosen helps most when the reading fails.
        output.put_ok(account.report(&reader).into_bytes())?;
        total += ended?;
    }
    finish(session, output, total)
}

/// A binary table keeps every field.
fn to_table(mut session: Session, path: Option<&Path>, args: &Args) -> Result<Ending, Failure> {
    if args.format != Format::Line || args.blank != "." {
        return Err("the name of -o asks for a binary table; leave out --format and --blank".into());
    }
    let mut records = RecordOutput::open(&mut session, path, None)?;
    let totals = records.fill(|sink| select(&session.pipeline, session.readers(), &SelectOptions::default(), sink))?;
    finish(session, records.output, totals.records)
}

fn region_map(record: Record<'_>) -> Option<String> {
    match record.content() {
        Content::Puzzle(puzzle) => puzzle.shape().region_map(),
        _ => None,
    }
}

#[inline]
fn write_line(record: Record<'_>, blank: u8, out: &mut Vec<u8>) {
    match record.content() {
        Content::Invalid(_) => out.extend_from_slice(b"invalid"),
        // A line has one character per cell wherever an alphabet is long enough.
        Content::Puzzle(puzzle) if *puzzle.symbols() == Symbols::INTEGERS => {
            let lettered = puzzle.clone().with_symbols(Symbols::standard(puzzle.shape().side()));
            lettered.expect("standard symbols fit their side").write(blank, out);
        }
        _ => write_puzzle(record, blank, out),
    }
    if let Some(map) = region_map(record) {
        out.push(b'\t');
        out.extend_from_slice(map.as_bytes());
    }
    out.push(b'\n');
}

fn write_row(table: &Table, record: Record<'_>, blank: u8, out: &mut Vec<u8>) {
    let reason = record.error().map(advised_reason);
    let row = table.row(record, out).puzzle(record, blank).cells(record, record.stored_solution().as_deref());
    row.text(region_map(record).as_deref()).text(reason.as_deref()).end();
}

fn write_grid(record: Record<'_>, blank: u8, colour: bool, out: &mut Vec<u8>) {
    let Ok(puzzle) = record.to_puzzle() else { return out.extend_from_slice(b"invalid\n\n") };
    let start = out.len();
    write_boxed(&puzzle, None, colour, out);
    if !puzzle.symbols().alphabet().unwrap_or_default().contains(&blank) {
        out[start..].iter_mut().filter(|symbol| **symbol == b'.').for_each(|symbol| *symbol = blank);
    }
    out.push(b'\n');
}
