//! The records as they were read, in another layout.

use super::dataset::Totals;
use super::tabulate::{Results, Tabulation};
use crate::batches::{Batch, Content, Reader, Record};
use crate::output::{Format, Plan, Premise, Rows, Sink, no_regions, write_puzzle};
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Remedy, Symbols, notation};
use lanedoku_pictures::write_boxed;

/// Writes each record: to a table with all its fields, and to [`Format::Line`], `Grid`, `Iss` or `Fpuzzles` as its puzzle.
/// A table also gets the regions, boxes and rules that no field states.
/// `blank` is the symbol of an empty cell. Without it, a table's puzzles stay as they are, and the others get `.`.
pub fn convert(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    blank: Option<u8>,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let format = sink.format();
    if format.is_binary() && blank.is_some() {
        let refusal = Error::bad_argument(format!("{format} keeps the puzzles as they are"));
        return Err(refusal.with_remedy(Remedy::new("leave out {}", "blank")));
    } else if format.has_columns() {
        return with_fields(pipeline, inputs, &Plan { blank, ..Plan::default() }, sink);
    }
    let (blank, colour) = (blank.unwrap_or(b'.'), sink.has_colour());
    let work = |(): &mut (), batch: &Batch, results: &mut Results<'_>| {
        let out = results.rows.plain_text();
        for record in batch.iter() {
            match format {
                Format::Grid => write_grid(record, blank, colour, out),
                Format::Iss | Format::Fpuzzles => results.faults.extend(write_notation(record, format, out).err()),
                _ => write_line(record, blank, out),
            }
            out.push(b'\n');
        }
        Ok(())
    };
    Tabulation { pipeline, plan: Plan::own(&[]), pieces_of: None }.run(inputs, sink, || (), work, drop)
}

fn with_fields(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    plan: &Plan,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let mut totals = Totals::default();
    for reader in inputs {
        let mut reader = reader?;
        let sample = reader.peek()?;
        let premises = match (Premise::unstated_in(&sample, &reader), sink.format()) {
            (premises, Format::Npy) if premises.contains(&Premise::Regions) => {
                return Err(no_regions().in_file(reader.name()));
            }
            (_, Format::Npy) => Vec::new(),
            (premises, _) => premises,
        };
        let added = premises.iter().map(|premise| premise.heading(sample.schema())).collect();
        let encoder = sink.begin(&mut reader, &Plan { added, ..plan.clone() })?;
        let encode = |(): &mut (), batch: &Batch| {
            let added = Vec::from_iter(premises.iter().map(|premise| premise.column(batch)));
            (encoder.encode(Rows { added: &added, ..Rows::all(batch) }), batch.invalid())
        };
        let records = pipeline.run(
            &mut reader,
            || (),
            encode,
            |(part, invalid)| {
                totals.invalid += invalid;
                sink.put(part?)
            },
        )?;
        totals.records += records;
    }
    Ok(Totals { written: totals.records, ..totals })
}

#[inline]
fn write_line(record: Record<'_>, blank: u8, out: &mut Vec<u8>) {
    match record.content() {
        Content::Grid(_) => return write_puzzle(record, blank, out),
        Content::Invalid(_) => out.extend_from_slice(b"invalid"),
        // A line has one character per cell wherever an alphabet is long enough.
        Content::Puzzle(puzzle) if *puzzle.symbols() == Symbols::INTEGERS => {
            let lettered = puzzle.clone().with_symbols(Symbols::standard(puzzle.shape().side()));
            lettered.expect("standard symbols fit their side").write(blank, out);
        }
        _ => write_puzzle(record, blank, out),
    }
    if let Some(map) = Premise::Regions.of(record) {
        out.push(b'\t');
        out.extend_from_slice(map.as_bytes());
    }
}

fn write_notation(record: Record<'_>, format: Format, out: &mut Vec<u8>) -> Result<(), Error> {
    let write = if format == Format::Iss { notation::iss_text } else { notation::fpuzzles_link };
    let text = record.to_puzzle().map_or(Ok("invalid".into()), |puzzle| write(&puzzle));
    out.extend_from_slice(text.as_deref().unwrap_or("invalid").as_bytes());
    text.map(drop).map_err(|error| error.at_line(record.line()))
}

fn write_grid(record: Record<'_>, blank: u8, colour: bool, out: &mut Vec<u8>) {
    let Ok(puzzle) = record.to_puzzle() else { return out.extend_from_slice(b"invalid\n") };
    if puzzle.shape().has_own_rules() {
        // No box of text shows them, and the grid alone would be another puzzle.
        return puzzle.write(blank, out);
    }
    let start = out.len();
    write_boxed(&puzzle, None, colour, out);
    if !puzzle.symbols().alphabet().unwrap_or_default().contains(&blank) {
        out[start..].iter_mut().filter(|symbol| **symbol == b'.').for_each(|symbol| *symbol = blank);
    }
}
