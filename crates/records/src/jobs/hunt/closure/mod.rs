//! Going on from each new class until there are none.
//!
//! The order of the searches depends only on the inputs and the settings. So a run can go on from a bookmark, or from
//! the start, and must then find the later classes of its file again before any other. If it does not, the file is
//! another closure's, and is left as it is.

mod bookmark;
mod journal;
mod queue;
mod start;
mod steering;

pub use journal::Journal;

use super::found::{Found, Totals};
use super::neighbourhood::{NeighbourOptions, Neighbourhood};
use crate::batches::{Batch, Chunk, Reader};
use crate::pipeline::Pipeline;
use foldhash::{HashMap, HashSet};
use lanedoku_core::{Error, ErrorKind, Grid, Puzzle};
use queue::{Entry, Queue};
use steering::Steering;

/// The name of the input that the results themselves make. A class's line is its number among them.
const FOUND: &str = "<found>";
/// The classes to search from before their neighbours are tested, where the order does not hang on the result.
const VISITS_PER_TEST: u64 = 32;

type Sink<'a> = &'a mut (dyn FnMut(&str, Vec<Found<Puzzle>>) -> Result<(), Error> + Send);

/// Where the results go.
pub(super) enum Store<'a> {
    Sink(Sink<'a>),
    Journal(Journal),
}

/// All of a run but its search for neighbours.
struct Closure<'a, 'b> {
    steering: Steering<'a>,
    store: Store<'b>,
    queue: Queue,
    names: Vec<String>,
    /// The lines of results, with those of an earlier run.
    written: u64,
    /// The classes of the file that this run has yet to find, with their lines.
    owed: HashMap<Grid, u64>,
    /// Classes of the file that are inputs too. They may have been found, or have been added by hand.
    offered: HashMap<Grid, (usize, Entry)>,
    /// Those that proved to be added by hand.
    added: HashSet<Grid>,
    /// Whether a bookmark vouches for the file.
    is_own: bool,
    counts_visits: bool,
}

pub(super) fn close(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &NeighbourOptions,
    store: Store<'_>,
) -> Result<Totals, Error> {
    if options.raw {
        return Err(Error::bad_argument("a closure is made of classes, so it cannot be raw"));
    }
    let steering = Steering::new(pipeline, options)?;
    if options.add > options.remove && !options.minimal && options.conditions.is_empty() && options.visits.is_none() {
        let reason = "each step adds clues, so this closure will not end; its output can be used as it grows";
        pipeline.observer().warning(&Error::new(ErrorKind::Limit, reason));
    }
    let (mut hood, mut queue) = (Neighbourhood::new(pipeline, options), Queue::new(options.best.is_some()));
    queue.state.absorb(settings(options).as_bytes());
    for reader in against {
        hood.exclude(&mut reader?, |form| queue.state.absorb(form))?;
    }
    let (names, (owed, offered, added)) = (vec![FOUND.into()], Default::default());
    let mut closure = Closure {
        steering,
        store,
        queue,
        names,
        written: 0,
        owed,
        offered,
        added,
        is_own: false,
        counts_visits: options.visits.is_some(),
    };
    closure.begin(pipeline, inputs, &mut hood)?;
    hood.totals.resumed = closure.written;
    hood.shows_progress = !closure.steering.measures();
    if !hood.shows_progress {
        pipeline.observer().started(FOUND, options.visits);
    }
    let ended = closure.run(pipeline, options, &mut hood);
    if !hood.shows_progress {
        pipeline.observer().finished();
    }
    ended?;
    (hood.totals.found, hood.totals.waiting) = (closure.written - hood.totals.resumed, closure.queue.len());
    closure.end().map(|()| hood.totals)
}

/// All that decides which classes are found, and in what order.
fn settings(options: &NeighbourOptions) -> String {
    let mut words = vec![format!("{} {} {}", options.remove, options.add, options.minimal)];
    words.extend(options.conditions.iter().map(|condition| format!("where {condition}")));
    words.extend(options.best.map(|best| format!("best {}", best.name())));
    words.extend(options.measuring.max_guesses.map(|most| format!("guesses {most}")));
    words.join(" ")
}

impl Closure<'_, '_> {
    fn queue_untested(&mut self, entries: &[Entry]) -> Result<(), Error> {
        let heights = self.steering.rank(entries)?;
        entries.iter().zip(heights).for_each(|(&entry, height)| self.queue.push(entry, height));
        Ok(())
    }

    fn run(
        &mut self,
        pipeline: &Pipeline,
        options: &NeighbourOptions,
        hood: &mut Neighbourhood<'_>,
    ) -> Result<(), Error> {
        let is_steered = self.steering.measures();
        let longest_run = if options.best.is_some() {
            1
        } else if is_steered {
            VISITS_PER_TEST
        } else {
            u64::MAX
        };
        loop {
            let made = self.queue.state.searched - self.queue.state.began;
            let left = options.visits.map_or(u64::MAX, |visits| visits.saturating_sub(made));
            // Until the file is accounted for, visits are made one at a time, so that none is made too many.
            let is_owing = !self.owed.is_empty() && self.counts_visits;
            if self.queue.len() == 0 {
                self.close_accounts()?;
            }
            let run = self.queue.pop(if is_owing { 1 } else { left.min(longest_run) });
            let Some(first) = run.first() else { return Ok(()) };
            let (name, mut batch, mut held) = (self.names[first.input as usize].clone(), Batch::default(), Vec::new());
            run.into_iter().for_each(|entry| batch.push_grid(entry.line, &entry.form));
            let mut reader = Reader::new(&name, Run { size: batch.len() as u64, batch: Some(batch) });
            let visits = hood.search(&mut reader, |found, visits| match is_steered {
                true => {
                    held.extend(found);
                    Ok(())
                }
                false => self.take(&name, found, visits),
            })?;
            if is_steered {
                self.take(&name, held, visits)?;
                pipeline.observer().advanced(visits, visits);
            }
            hood.totals.visited += visits;
        }
    }

    /// Keeps those of some neighbours that pass. With them, so many more visits are complete.
    fn take(&mut self, name: &str, found: Vec<Found<Puzzle>>, visits: u64) -> Result<(), Error> {
        let form_of = |found: &Found<Puzzle>| found.value.as_ref().ok().and_then(Puzzle::as_grid).copied();
        let forms = Vec::from_iter(found.iter().map(|found| form_of(found).expect("a class has neighbours of 9x9")));
        let (heights, is_replay, mut new) = (self.steering.judge(&forms)?, !self.owed.is_empty(), Vec::new());
        for ((found, form), height) in found.into_iter().zip(forms).zip(heights) {
            let Some(height) = height else { continue };
            let entry = if let Some(line) = self.owed.remove(&form) {
                Entry { form, input: 0, line }
            } else if let Some((_, entry)) = self.offered.remove(&form) {
                entry
            } else {
                self.close_accounts()?;
                if self.added.contains(&form) {
                    continue;
                }
                new.push(found);
                self.written += 1;
                Entry { form, input: 0, line: self.written }
            };
            self.queue.push(entry, height);
        }
        match &mut self.store {
            _ if new.is_empty() => {}
            Store::Sink(sink) => sink(name, new)?,
            Store::Journal(journal) => journal.append(name, new)?,
        }
        self.queue.state.searched += visits;
        // Visits that only account for a file without a bookmark were an earlier run's.
        if !self.counts_visits || is_replay && !self.is_own {
            self.queue.state.began = self.queue.state.searched;
        }
        self.note(false)
    }

    /// Nothing more of the file will be found again.
    fn close_accounts(&mut self) -> Result<(), Error> {
        if let (Store::Journal(journal), false) = (&self.store, self.owed.is_empty()) {
            return Err(journal.foreign(self.owed.values().min().copied()));
        }
        if self.offered.is_empty() {
            return Ok(());
        }
        let mut added = Vec::from_iter(std::mem::take(&mut self.offered).into_values());
        added.sort_unstable_by_key(|&(place, _)| place);
        self.added.extend(added.iter().map(|(_, entry)| entry.form));
        self.queue_untested(&Vec::from_iter(added.into_iter().map(|(_, entry)| entry)))
    }

    /// Leaves a bookmark, unless the file may yet prove another's.
    fn note(&mut self, at_once: bool) -> Result<(), Error> {
        match &mut self.store {
            Store::Journal(journal) if self.owed.is_empty() => journal.note(at_once, || self.queue.bookmark()),
            _ => Ok(()),
        }
    }

    fn end(mut self) -> Result<(), Error> {
        match self.store {
            Store::Journal(journal) if self.queue.len() == 0 => journal.finish(),
            _ => {
                self.queue.state.began = self.queue.state.searched;
                self.note(true)
            }
        }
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
