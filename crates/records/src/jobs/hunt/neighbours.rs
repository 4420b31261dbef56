//! The neighbours of each record, and their closure.

use super::closure::{Earlier, close};
use super::found::{Found, Totals};
use super::journal::Journal;
use super::neighbourhood::{NeighbourOptions, Neighbourhood};
use super::rows::writing_to;
use crate::batches::Reader;
use crate::output::{Format, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Puzzle};
use std::path::Path;

/// Finds the puzzles with one solution that come of taking some clues from a record and then placing others. A clue
/// may go back into a cleared cell, but the record itself is left out, and so is its class unless results are raw.
/// So are the classes of `against`. `sink` gets the name of an input, and the next results from it.
///
/// A record may have any number of solutions, but is refused unless it is an ordinary 9x9. A search that seems very
/// long warns the pipeline's observer first. See the [module](super) for an example.
///
/// In a closure, the results are themselves an input named `<found>`, in which a class's line is its number.
pub fn neighbours(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    mut sink: impl FnMut(&str, Vec<Found<Puzzle>>) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    let mut sink = |name: &str, found: Vec<_>| if found.is_empty() { Ok(()) } else { sink(name, found) };
    if options.closure {
        return close(pipeline, inputs, against, options, Earlier::default(), |name, found, _| sink(name, found));
    }
    let mut hood = Neighbourhood::new(pipeline, options);
    for reader in against {
        hood.exclude(&mut reader?, |_| {})?;
    }
    for reader in inputs {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        hood.totals.records += hood.search(&mut reader, |found, _| sink(&name, found))?;
    }
    Ok(hood.totals)
}

/// The closure of [`neighbours`], whatever `options.closure` says, appended to a file one class a line as each is
/// found. If the file exists, the run goes on from it, so one that was stopped or killed loses nothing.
///
/// While it runs, `PATH.progress` says which classes need no second search.
pub fn close_in_file(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    path: impl AsRef<Path>,
) -> Result<Totals, Error> {
    close_in_journal(pipeline, inputs, against, options, Journal::open(path.as_ref(), "")?, Format::Line)
}

/// As [`close_in_file`], in [`Format::Line`] or [`Format::Csv`].
pub fn close_in_journal(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    mut journal: Journal,
    format: Format,
) -> Result<Totals, Error> {
    let earlier = Earlier { found: std::mem::take(&mut journal.earlier), bookmark: journal.bookmark() };
    let mut lines = Vec::new();
    let totals = close(pipeline, inputs, against, options, earlier, |name, found, state| {
        lines.clear();
        writing_to(&mut Sink::new(format, &mut lines).without_header(), false)?(name, found)?;
        journal.append(&lines)?;
        state.map_or(Ok(()), |state| journal.note(state))
    })?;
    journal.finish().map(|()| totals)
}
