//! The start of a closure, from its inputs and from what an earlier run left.

use super::queue::Entry;
use super::{Closure, Store};
use crate::batches::Reader;
use crate::jobs::hunt::found::{Found, Totals};
use crate::jobs::hunt::neighbourhood::{Neighbourhood, each_form};
use crate::pipeline::Pipeline;
use foldhash::HashSet;
use lanedoku_core::Error;
use lanedoku_core::symmetry::{Canonizer, Class, ClassMap};

impl Closure<'_, '_> {
    /// Queues the inputs, and as much of the file as its bookmark vouches for.
    pub(super) fn begin(
        &mut self,
        pipeline: &Pipeline,
        inputs: impl IntoIterator<Item = Result<Reader, Error>>,
        hood: &mut Neighbourhood<'_>,
    ) -> Result<(), Error> {
        // A class of `against` is still searched if it is an input, so these have a set of their own.
        let (mut classes, mut entries) = (ClassMap::default(), Vec::new());
        for reader in inputs {
            self.read_input(pipeline, &mut reader?, &mut hood.totals, &mut classes, &mut entries)?;
        }
        let (mut canonizer, mut in_file) = (Canonizer::new(), HashSet::default());
        let (earlier, bookmark) = match &mut self.store {
            Store::Journal(journal) => (std::mem::take(&mut journal.earlier), journal.bookmark.take()),
            Store::Sink(_) => Default::default(),
        };
        for grid in earlier {
            pipeline.stop().check()?;
            let canon = canonizer.canon(&grid);
            self.written += 1;
            match classes.add(Class::from(&canon), entries.len()) {
                Some(&place) => drop(in_file.insert(place)),
                None => entries.push(Entry { form: *canon.grid(), input: 0, line: self.written }),
            }
        }
        self.is_own = bookmark.is_some_and(|bookmark| self.queue.restore(bookmark, &entries));
        let (restored, mut starts) = (self.queue.state.queued as usize, Vec::new());
        for (&(class, place), entry) in classes.iter().zip(entries) {
            if place < restored {
                hood.meet(class);
            } else if entry.input == 0 {
                self.owed.insert(entry.form, entry.line);
            } else if self.is_own && in_file.contains(&place) {
                self.offered.insert(entry.form, (place, entry));
            } else {
                hood.meet(class);
                starts.push(entry);
            }
        }
        self.queue_untested(&starts)?;
        self.note(true)
    }

    fn read_input(
        &mut self,
        pipeline: &Pipeline,
        reader: &mut Reader,
        totals: &mut Totals,
        classes: &mut ClassMap<usize>,
        entries: &mut Vec<Entry>,
    ) -> Result<(), Error> {
        let input = self.names.len();
        self.names.push(reader.name().into());
        let (name, store) = (&self.names[input], &mut self.store);
        each_form(pipeline, reader, |Found { line, value }| {
            totals.records += 1;
            match value {
                Ok((class, form)) if classes.add(class, entries.len()).is_none() => {
                    entries.push(Entry { form, input: input as u32, line });
                }
                Ok(_) => {}
                Err(refusal) => {
                    totals.refused += 1;
                    if let Store::Sink(sink) = store {
                        sink(name, vec![Found { line, value: Err(refusal) }])?;
                    }
                }
            }
            Ok(())
        })
    }
}
