//! Where found puzzles go: lines, or the binary table that the name of `-o` asks for.

use super::lines::{Format, Lines};
use crate::cli::Failure;
use crate::cli::output::Output;
use crate::cli::records::{RecordOutput, binary_format};
use crate::cli::session::Session;
use lanedoku_core::{Error, Puzzle};
use lanedoku_records::batches::Batch;
use lanedoku_records::jobs::hunt::{Found, Totals};
use std::path::Path;

/// A table is written this many rows at a time.
const TABLE_ROWS: usize = 8192;

pub type PuzzleSink<'a> = &'a mut (dyn FnMut(&str, Vec<Found<Puzzle>>) -> Result<(), Error> + Send);

/// Runs `job` into the output at `path`. With `at_once`, a pipe gets each line as it is found.
pub fn write_found(
    session: &mut Session,
    path: Option<&Path>,
    lines: &Lines,
    at_once: bool,
    job: impl FnOnce(&Session, PuzzleSink<'_>) -> Result<Totals, Error>,
) -> Result<(Totals, Output), Failure> {
    if lines.format == Format::Csv || binary_format(path).is_none() {
        let mut output = match session.claim(path)? {
            Some(path) => Output::create(path, at_once || session.options.line_buffered)?,
            None => Output::standard(),
        };
        let totals = job(session, &mut lines.sink(session, &mut output))?;
        return Ok((totals, output));
    }
    let (mut table, mut rows) = (RecordOutput::open(session, path, None)?, Batch::default());
    let totals = table.fill(|sink| {
        let totals = job(session, &mut |_, found| {
            for Found { line, value } in found.into_iter().filter(|found| lines.shows(found)) {
                rows.push(line, value.map_err(|refusal| refusal.error));
            }
            if rows.len() >= TABLE_ROWS { sink.write(&std::mem::take(&mut rows)) } else { Ok(()) }
        })?;
        sink.write(&rows).map(|()| totals)
    })?;
    Ok((totals, table.output))
}
