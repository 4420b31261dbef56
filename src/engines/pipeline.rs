//! Streams an input's records through worker threads.

use crate::engines::solver::Solver;
use crate::formats::input::{Content, ReadError, Reader, Records};
use crate::machinery::pool::{Pool, Turn};
use crate::machinery::simd::{Backend, BackendError, Engine};
use crate::values::Stop;
use std::{fmt, io, num::NonZeroUsize, sync::Arc};

/// Worker threads and a back end: what every whole-file job runs on.
///
/// ```
/// use lanedoku::input::{ReadError, ReadOptions, Reader};
/// use lanedoku::{Limits, Outcome, Pipeline, Status};
///
/// let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n".repeat(3);
/// let mut reader = Reader::from_stream("example", std::io::Cursor::new(text), &ReadOptions::default())?;
/// let pipeline = Pipeline::new(None)?;
/// let mut unique = 0;
/// let records = pipeline.run(
///     &mut reader,
///     || pipeline.solver(),
///     |solver, records| {
///         let mut outcomes = vec![Outcome::default(); records.grids().len()];
///         solver.solve_grids(records.grids(), Limits::UNIQUE, &mut outcomes);
///         outcomes.iter().filter(|outcome| outcome.status() == Status::Unique).count()
///     },
///     |count| Ok::<_, ReadError>(unique += count),
/// )?;
/// assert_eq!((records, unique), (3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pipeline {
    pool: Pool,
    engine: Engine,
    stop: Stop,
    observer: Option<Arc<dyn Observer>>,
}

/// Hears how a run goes, in input order.
pub(crate) trait Observer: Send + Sync {
    fn started(&self, reader: &Reader);
    fn advanced(&self, bytes: u64, records: u64);
    fn met_invalid(&self, name: &str, line: u64, reason: &str);
    fn finished(&self, reader: &Reader, records: u64);
}

/// What the observer hears of one chunk.
#[derive(Default)]
struct News {
    bytes: u64,
    records: u64,
    invalid: Vec<(u64, String)>,
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline").field("threads", &self.threads()).field("backend", &self.backend()).finish()
    }
}

impl Pipeline {
    /// Starts the threads; `None` means one for each CPU. The back end is the fastest that the CPU has.
    pub fn new(threads: Option<NonZeroUsize>) -> io::Result<Self> {
        Ok(Self { pool: Pool::new(threads)?, engine: Engine::best(), stop: Stop::NEVER, observer: None })
    }

    /// Uses another back end, if this CPU has it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, BackendError> {
        Ok(Self { engine: Engine::new(backend)?, ..self })
    }

    /// Has every long call ask `stop` every few milliseconds. Once it says so, the call ends with
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    pub(crate) fn stop(&self) -> &Stop {
        &self.stop
    }

    pub(crate) fn with_observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The back end of [`Pipeline::solver`].
    pub fn backend(&self) -> Backend {
        self.engine.backend()
    }

    /// A new solver, for one worker.
    pub fn solver(&self) -> Solver {
        let (mut solver, stop) = (Solver::with_engine(self.engine), self.stop.clone());
        solver.stop_when(move || stop.is_requested());
        solver
    }

    /// For jobs that do not come from a reader.
    pub(crate) fn pool(&self) -> &Pool {
        &self.pool
    }

    /// Runs `work` on each chunk of records and hands the results to `sink` in input order. Each thread makes one
    /// `State`. Memory stays bounded, however long the input. Returns the number of records.
    pub fn run<State, Out: Send, E: From<ReadError> + Send>(
        &self,
        reader: &mut Reader,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Records) -> Out + Sync,
        sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        self.run_in_parts(reader, init, |state, records, _| work(state, records), sink)
    }

    /// As [`Pipeline::run`], but `work` may deliver a large result in parts, through a function that returns false
    /// once the run has ended.
    pub(crate) fn run_in_parts<State, Out: Send, E: From<ReadError> + Send>(
        &self,
        reader: &mut Reader,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Records, &dyn Fn(Out) -> bool) -> Out + Sync,
        mut sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        let (name, observer, mut total) = (reader.name().to_owned(), self.observer.as_deref(), 0);
        observer.inspect(|observer| observer.started(reader));
        self.pool.map(
            std::iter::from_fn(|| reader.next_chunk().map_err(E::from).transpose()),
            || (Records::default(), init()),
            |(records, state), chunk, turn: &Turn<'_, (Out, News)>| {
                let bytes = chunk.size();
                chunk.parse(records);
                let out = work(state, records, &|part| turn.send((part, News::default())));
                (out, News { bytes, records: records.len() as u64, invalid: invalid_records(records) })
            },
            |(out, news)| {
                total += news.records;
                if let Some(observer) = observer {
                    news.invalid.iter().for_each(|(line, reason)| observer.met_invalid(&name, *line, reason));
                    observer.advanced(news.bytes, news.records);
                }
                sink(out)
            },
        )?;
        observer.inspect(|observer| observer.finished(reader, total));
        Ok(total)
    }
}

fn invalid_records(records: &Records) -> Vec<(u64, String)> {
    if records.grids().len() == records.len() {
        return Vec::new();
    }
    let reasons = records.iter().filter_map(|record| match record.content() {
        Content::Invalid(reason) => Some((record.line(), reason.to_owned())),
        _ => None,
    });
    reasons.collect()
}
