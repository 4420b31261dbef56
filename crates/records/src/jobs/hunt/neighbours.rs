//! The neighbours of each record, and their closure.

use super::closure::{Journal, Store, close};
use super::found::{Found, Totals};
use super::neighbourhood::{NeighbourOptions, Neighbourhood};
use crate::batches::Reader;
use crate::output::Format;
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, Puzzle, Remedy};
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
        return close(pipeline, inputs, against, options, Store::Sink(&mut sink));
    }
    if !options.conditions.is_empty() || options.best.is_some() || options.visits.is_some() {
        return Err(Error::bad_argument("only a closure can be steered").with_remedy(Remedy::new("give {}", "closure")));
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
/// found. If the file exists, the run goes on from it, so one that was stopped or killed loses nothing. A file with
/// classes that are neither inputs nor this closure's is refused, and left as it is.
///
/// Until the closure is complete, `PATH.progress` says which classes need no second search. After `options.visits`, the
/// same call makes as many more; after any other end, it makes those that were still to come.
pub fn close_in_file(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    path: impl AsRef<Path>,
) -> Result<Totals, Error> {
    close_in_journal(pipeline, inputs, against, options, Journal::open(path.as_ref(), Some(Format::Line))?)
}

/// As [`close_in_file`], in the journal's format.
pub fn close_in_journal(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    journal: Journal,
) -> Result<Totals, Error> {
    close(pipeline, inputs, against, options, Store::Journal(journal))
}
