//! Going on from each new class until there are none.
//!
//! Classes are searched in the order they became known: the inputs', then those found. So the state of a run is that
//! queue and a place in it.

use super::found::{Found, Totals};
use super::journal::Bookmark;
use super::neighbourhood::{NeighbourOptions, Neighbourhood, each_form};
use crate::batches::{Batch, Chunk, Reader};
use crate::pipeline::Pipeline;
use lanedoku_core::random::Random;
use lanedoku_core::symmetry::{Canonizer, Class, ClassMap};
use lanedoku_core::{Error, ErrorKind, Grid, Puzzle};
use std::collections::VecDeque;

/// The name of the input that the results themselves make. A class's line is its number among them.
const FOUND: &str = "<found>";

/// What an earlier run left.
#[derive(Default)]
pub(super) struct Earlier {
    pub found: Vec<Grid>,
    pub bookmark: Option<Bookmark>,
}

/// The classes that wait for their search.
struct Queue {
    /// Runs of minlex forms, each with the name of its input.
    waiting: VecDeque<(String, Batch)>,
    /// The classes that were ever queued and searched, with a digest of them and of the settings.
    state: Bookmark,
    /// The bookmark of an earlier run, and whether this queue has been through the same state.
    earlier: (Option<Bookmark>, bool),
}

impl Queue {
    fn digest(&mut self, bytes: &[u8]) {
        let words = bytes.chunks(8).map(|word| word.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        self.state.digest = words.fold(self.state.digest, |digest, word| Random::new(digest, word).next());
    }

    fn push(&mut self, name: &str, line: u64, form: &Grid) {
        if self.waiting.back().is_none_or(|(last, _)| last != name) {
            self.waiting.push_back((name.to_owned(), Batch::default()));
        }
        self.waiting.back_mut().expect("it has a run").1.push_grid(line, form);
        self.digest(form);
        self.state.queued += 1;
        let is_state = |earlier: Bookmark| (earlier.queued, earlier.digest) == (self.state.queued, self.state.digest);
        self.earlier.1 |= self.earlier.0.is_some_and(is_state);
    }

    /// The next run, less the classes that an earlier run has searched.
    fn pop(&mut self) -> Option<Reader> {
        let (name, mut batch) = self.waiting.pop_front()?;
        let searched = self.earlier.0.filter(|_| self.earlier.1).map_or(0, |earlier| earlier.searched);
        let skipped = searched.saturating_sub(self.state.searched).min(batch.len() as u64);
        if skipped > 0 {
            let whole = std::mem::take(&mut batch);
            batch.pick(&whole, skipped as usize..whole.len());
            self.state.searched += skipped;
        }
        Some(Reader::new(&name, Run { size: batch.len() as u64, batch: Some(batch) }))
    }
}

/// One batch as a source that knows its size, so that progress has an end.
struct Run {
    size: u64,
    batch: Option<Batch>,
}

impl crate::batches::Source for Run {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        Ok(self.batch.take().map(Chunk::from))
    }

    fn size(&self) -> Option<u64> {
        Some(self.size)
    }
}

/// `sink` also gets the state that the run is in once it has kept those results.
pub(super) fn close(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    earlier: Earlier,
    mut sink: impl FnMut(&str, Vec<Found<Puzzle>>, Option<Bookmark>) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    if options.raw {
        return Err(Error::bad_argument("a closure is made of classes, so it cannot be raw"));
    }
    if options.add > options.remove && !options.minimal {
        let reason = "each step adds clues, so this closure will not end; its output can be used as it grows";
        pipeline.observer().warning(&Error::new(ErrorKind::Limit, reason));
    }
    let mut hood = Neighbourhood::new(pipeline, options);
    let mut queue = Queue { waiting: VecDeque::new(), state: Bookmark::default(), earlier: (earlier.bookmark, false) };
    queue.digest(format!("{} {} {}", options.remove, options.add, options.minimal).as_bytes());
    for reader in against {
        hood.exclude(&mut reader?, |form| queue.digest(form))?;
    }

    // A class of `against` is still searched if it is an input, so these have a set of their own.
    let mut starts = ClassMap::default();
    let mut start = |hood: &mut Neighbourhood<'_>, name: &str, line, class: Class, form: &Grid| {
        if starts.add(class, ()).is_none() {
            hood.meet(class);
            queue.push(name, line, form);
        }
    };
    for reader in inputs {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        each_form(pipeline, &mut reader, |Found { line, value }| {
            hood.totals.records += 1;
            match value {
                Ok((class, form)) => start(&mut hood, &name, line, class, &form),
                Err(refusal) => {
                    hood.totals.refused += 1;
                    sink(&name, vec![Found { line, value: Err(refusal) }], None)?;
                }
            }
            Ok(())
        })?;
    }
    let (mut canonizer, mut written) = (Canonizer::new(), 0);
    for grid in earlier.found {
        pipeline.stop().check()?;
        let canon = canonizer.canon(&grid);
        written += 1;
        start(&mut hood, FOUND, written, Class::from(&canon), canon.grid());
    }
    hood.totals.resumed = written;
    drop(starts);

    while let Some(mut reader) = queue.pop() {
        let name = reader.name().to_owned();
        hood.search(&mut reader, |found, searched| {
            for form in found.iter().filter_map(|found| found.value.as_ref().ok()?.as_grid()) {
                written += 1;
                queue.push(FOUND, written, form);
            }
            queue.state.searched += searched;
            sink(&name, found, Some(queue.state))
        })?;
    }
    Ok(hood.totals)
}
