//! Streams any source's batches through the worker threads.

use super::batch::Batch;
use super::reader::{Chunk, Reader};
use crate::pipeline::Pipeline;
use crate::pool::Turn;
use lanedoku_core::Error;
use std::collections::VecDeque;

/// Pieces are small and their times uneven, so many may wait behind a slow one.
const PIECES_AHEAD_PER_THREAD: u64 = 256;

/// What the observer hears of one chunk.
#[derive(Default)]
struct News {
    steps: u64,
    records: u64,
    faults: Vec<Error>,
}

impl News {
    fn of(batch: &Batch, steps: u64) -> Self {
        let mut faults = Vec::new();
        if batch.grids().len() < batch.len() {
            faults.extend(batch.iter().filter_map(|record| record.error().cloned()));
        }
        Self { steps, records: batch.len() as u64, faults }
    }
}

/// A reader's chunks, cut into pieces if their size is given.
struct Chunks<'a> {
    reader: &'a mut Reader,
    pieces_of: Option<usize>,
    pieces: VecDeque<Chunk>,
}

impl Iterator for Chunks<'_> {
    type Item = Result<Chunk, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.pieces_of {
            Some(most) => self.reader.next_piece(most.max(1), &mut self.pieces).transpose(),
            None => self.reader.next_chunk().transpose(),
        }
    }

    /// An error may still follow, which is no work for a thread.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, (self.pieces.is_empty() && self.reader.is_spent()).then_some(0))
    }
}

impl Pipeline {
    /// Runs `work` on each chunk of records and hands the results to `sink` in input order. Each thread makes one
    /// `State`. Memory stays bounded, however long the input. Returns the number of records.
    ///
    /// Once the pipeline is [told to stop](Self::with_stop), `sink` gets nothing more, and the error has the kind
    /// [`Stopped`](lanedoku_core::ErrorKind::Stopped).
    pub fn run<State, Out: Send, E: From<Error> + Send>(
        &self,
        reader: &mut Reader,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Batch) -> Out + Sync,
        sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        self.stream(reader, None, init, |state, batch, _| work(state, batch), sink)
    }

    /// As [`Pipeline::run`], for work that can take long for one record. The first batches have one record each, and
    /// later ones at most `most`, so that a few slow puzzles use every thread and show progress one by one.
    pub fn run_in_pieces<State, Out: Send, E: From<Error> + Send>(
        &self,
        reader: &mut Reader,
        most: usize,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Batch) -> Out + Sync,
        sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        self.stream(reader, Some(most), init, |state, batch, _| work(state, batch), sink)
    }

    /// As [`Pipeline::run`], but `work` may deliver a large result in parts, through a function that waits for its
    /// turn and returns false once the run has ended.
    pub fn run_in_parts<State, Out: Send, E: From<Error> + Send>(
        &self,
        reader: &mut Reader,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Batch, &dyn Fn(Out) -> bool) -> Out + Sync,
        sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        self.stream(reader, None, init, work, sink)
    }

    /// Runs in parts, and in pieces too if their size is given.
    pub fn stream<State, Out: Send, E: From<Error> + Send>(
        &self,
        reader: &mut Reader,
        pieces_of: Option<usize>,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Batch, &dyn Fn(Out) -> bool) -> Out + Sync,
        mut sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        let (name, observer, mut total) = (reader.name().to_owned(), self.observer(), 0);
        let unless_stopped = || self.stop().check().map_err(E::from);
        observer.started(&name, reader.size());
        if self.threads() > 1 {
            reader.expect_threads();
        }
        let chunks = Chunks { reader, pieces_of, pieces: VecDeque::new() };
        let ended = self.pool().map_within(
            pieces_of.map_or(self.pool().window(), |_| PIECES_AHEAD_PER_THREAD * self.threads() as u64),
            chunks.map(|chunk| chunk.map_err(E::from)),
            || (Batch::default(), init()),
            |(batch, state), chunk, turn: &Turn<'_, (Out, News)>| {
                let steps = chunk.size();
                chunk.parse(batch);
                (work(state, batch, &|part| turn.send((part, News::default()))), News::of(batch, steps))
            },
            |(out, news)| {
                // A result may have been cut short.
                unless_stopped()?;
                total += news.records;
                news.faults.into_iter().for_each(|fault| observer.fault(&fault.in_file(&name)));
                observer.advanced(news.steps, news.records);
                sink(out)
            },
        );
        observer.finished();
        // Workers read a mapped file after the reader has come to its end.
        let ended = ended.and_then(|()| Ok(reader.check_unchanged()?));
        self.tell_warnings(reader, ended.is_ok().then_some(total));
        ended.map(|()| total)
    }

    /// Passes on what the reader had to assume, and whether an input that ended after `records` kept its word.
    pub(crate) fn tell_warnings(&self, reader: &Reader, records: Option<u64>) {
        reader.closing_warnings(records).for_each(|warning| self.observer().warning(&warning.in_file(reader.name())));
    }
}

impl Reader {
    /// Its warnings, and one more if it ended after another number of `records` than it declared.
    pub(crate) fn closing_warnings(&self, records: Option<u64>) -> impl Iterator<Item = Error> {
        let declared = self.declared_count().zip(records).filter(|((_, count), records)| count != records);
        let miscount = declared.map(|((line, count), records)| {
            let records = lanedoku_core::words::counted(records, "record");
            let reason = format!("the count line says {count}, but the file has {records}; check that it is whole");
            Error::bad_input(reason).at_line(line)
        });
        self.warnings().iter().cloned().chain(miscount)
    }
}
