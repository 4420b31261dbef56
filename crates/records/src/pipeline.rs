//! The threads, the back end and the stop check that every long job runs on.

use crate::pool::Pool;
use lanedoku_core::simd::{Backend, Engine};
use lanedoku_core::solver::Solver;
use lanedoku_core::{Error, Remedy, Stop};
use std::{fmt, io, num::NonZeroUsize, sync::Arc};

/// Worker threads and a back end: what every whole-file job runs on. Clones share the threads.
///
/// ```
/// use lanedoku::input::{ReadOptions, Reader};
/// use lanedoku::{Error, Limits, Outcome, Pipeline, Status};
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
///     |count| Ok::<_, Error>(unique += count),
/// )?;
/// assert_eq!((records, unique), (3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Pipeline {
    pool: Arc<Pool>,
    engine: Engine,
    stop: Stop,
    observer: Arc<dyn Observer>,
}

/// Hears how runs go, in input order. Every error that it is given names its file.
pub trait Observer: Send + Sync {
    /// Work on `name` begins. It has `steps` steps, if that is known.
    fn started(&self, _name: &str, _steps: Option<u64>) {}

    /// So many more steps and records are done.
    fn advanced(&self, _steps: u64, _records: u64) {}

    /// A record is invalid, or the job could not be done for it.
    fn fault(&self, _fault: &Error) {}

    /// Something was assumed, or looks wrong.
    fn warning(&self, _warning: &Error) {}

    /// The work that last started is over.
    fn finished(&self) {}

    /// How this program's users know a setting, for the remedies in a job's reports. `None` leaves the remedy out.
    fn spell(&self, _remedy: &Remedy) -> Option<String> {
        None
    }
}

impl Observer for () {}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline").field("threads", &self.threads()).field("backend", &self.backend()).finish()
    }
}

impl Pipeline {
    /// `None` means one thread for each CPU. They start as work comes for them. The back end is the fastest that the CPU has.
    pub fn new(threads: Option<NonZeroUsize>) -> io::Result<Self> {
        Ok(Self {
            pool: Arc::new(Pool::new(threads)?),
            engine: Engine::best(),
            stop: Stop::NEVER,
            observer: Arc::new(()),
        })
    }

    /// The same settings on as many new threads, for work that a worker shares out.
    pub(crate) fn with_own_threads(&self) -> io::Result<Self> {
        Ok(Self { pool: Arc::new(Pool::new(NonZeroUsize::new(self.threads()))?), ..self.clone() })
    }

    /// Uses another back end, if this CPU has it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, Error> {
        Ok(Self { engine: Engine::new(backend)?, ..self })
    }

    /// Has every long call ask `stop` every few milliseconds. Once it says so, the call ends with
    /// [`ErrorKind::Stopped`](lanedoku_core::ErrorKind::Stopped).
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// The check that [`Pipeline::with_stop`] gave it, for work of your own.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Tells `observer` of progress, faulty records and warnings.
    pub fn with_observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    pub fn observer(&self) -> &dyn Observer {
        &*self.observer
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
        Solver::with_engine(self.engine).with_stop(self.stop.clone())
    }

    /// For jobs that do not come from a reader.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }
}
