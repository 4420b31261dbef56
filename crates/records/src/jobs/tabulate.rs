//! The loop of every job that writes rows of its own: inputs, through the workers, to one sink.

use super::dataset::Totals;
use crate::batches::{Batch, Reader};
use crate::output::{Part, Plan, RowWriter, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::{Error, ErrorKind};
use std::mem::take;

/// A worker that holds this much waits for its turn to deliver it, so that a long result needs no more memory.
const HELD_BYTES: usize = 1 << 20;

/// What a worker has made of a batch so far. `Note` is whatever else the job adds up.
pub(crate) struct Results<'a, Note = ()> {
    pub rows: RowWriter<'a>,
    /// For records that are valid, but for which the job could not be done.
    pub faults: Vec<Error>,
    /// How many results there are.
    pub written: u64,
    pub note: Note,
    batch: &'a Batch,
    send: &'a dyn Fn(Result<Parcel<Note>, Error>) -> bool,
}

struct Parcel<Note> {
    part: Part,
    faults: Vec<Error>,
    written: u64,
    invalid: u64,
    note: Note,
}

impl<Note: Default> Results<'_, Note> {
    fn parcel(&mut self) -> Result<Parcel<Note>, Error> {
        let part = self.rows.take()?;
        part.name_gaps(self.batch, &mut self.faults);
        Ok(Parcel {
            part,
            faults: take(&mut self.faults),
            written: take(&mut self.written),
            invalid: 0,
            note: take(&mut self.note),
        })
    }

    /// Delivers what there is. It fails once the run has ended.
    pub fn pass_on(&mut self) -> Result<(), Error> {
        if (self.send)(self.parcel()) { Ok(()) } else { Err(Error::new(ErrorKind::Stopped, "the run has ended")) }
    }

    #[inline]
    pub fn pass_on_if_large(&mut self) -> Result<(), Error> {
        if self.rows.held_bytes() < HELD_BYTES { Ok(()) } else { self.pass_on() }
    }
}

/// A job's columns, and how it takes its records.
pub(crate) struct Tabulation<'a> {
    pub pipeline: &'a Pipeline,
    pub plan: Plan,
    /// The most records for one thread at a time, if one can take long.
    pub pieces_of: Option<usize>,
}

impl Tabulation<'_> {
    /// Runs `work` on every batch, with one `State` for each thread. `noted` gets the notes in input order.
    pub fn run<State, Note: Default + Send>(
        &self,
        inputs: impl IntoIterator<Item = Result<Reader, Error>>,
        sink: &mut Sink<'_>,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Batch, &mut Results<'_, Note>) -> Result<(), Error> + Sync,
        mut noted: impl FnMut(Note) + Send,
    ) -> Result<Totals, Error> {
        let mut totals = Totals::default();
        for reader in inputs {
            let mut reader = reader?;
            reader.drop_fields();
            let (encoder, file) = (sink.begin(&mut reader, &self.plan)?, reader.name().to_owned());
            let work = |state: &mut State, batch: &Batch, send: &dyn Fn(_) -> bool| {
                let (rows, faults, note) = (encoder.rows(batch.len()), Vec::new(), Note::default());
                let mut results = Results { rows, faults, written: 0, note, batch, send };
                work(state, batch, &mut results)
                    .map_err(|error| if error.line().is_some() { error.in_file(&file) } else { error })?;
                Ok(Parcel { invalid: batch.invalid(), ..results.parcel()? })
            };
            let records = self.pipeline.stream(&mut reader, self.pieces_of, &init, work, |parcel| {
                let Parcel { part, faults, written, invalid, note } = parcel?;
                faults.into_iter().for_each(|fault| self.pipeline.observer().fault(&fault.in_file(&file)));
                (totals.written, totals.invalid) = (totals.written + written, totals.invalid + invalid);
                noted(note);
                sink.put(part)
            })?;
            totals.records += records;
        }
        Ok(totals)
    }
}
