//! Long calls that release the GIL and end on Ctrl-C.
//!
//! Threads last for one call. A standing pool would be missing in the child of a `fork`.

use crate::errors::{advised, bad_argument, keyword, raised};
use lanedoku::{Error, ErrorKind, Observer, Pipeline, Remedy, Stop};
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(20);
const NAMED_FAULTS: u64 = 5;

/// What becomes of a row that the job could not be done for.
#[derive(Clone, Copy)]
pub enum Faults {
    /// The result shows it. Only a warning can tell that a row's rules are the cause.
    Shown,
    Warned,
    Raised,
    /// It is the only row, so there are no others to save. An undecided one is still shown.
    Alone,
}

#[derive(Default)]
struct Heard {
    warnings: Vec<String>,
    faults: u64,
    first_faults: Vec<String>,
}

struct Watch {
    faults: Faults,
    /// What a signal handler has raised, or a fault.
    exception: OnceLock<PyErr>,
    heard: Mutex<Heard>,
}

impl Observer for Watch {
    fn fault(&self, fault: &Error) {
        match self.faults {
            Faults::Raised => _ = self.exception.get_or_init(|| bad_argument(advised(fault))),
            Faults::Alone if fault.kind() != ErrorKind::Limit => {
                self.exception.get_or_init(|| bad_argument(fault.advised_reason(keyword)));
            }
            Faults::Shown if fault.kind() != ErrorKind::Unsupported => {}
            Faults::Alone => {}
            Faults::Shown | Faults::Warned => {
                let heard = &mut *self.heard();
                heard.faults += 1;
                heard.first_faults.extend((heard.faults <= NAMED_FAULTS).then(|| advised(fault)));
            }
        }
    }

    fn warning(&self, warning: &Error) {
        self.heard().warnings.push(advised(warning));
    }

    fn spell(&self, remedy: &Remedy) -> Option<String> {
        keyword(remedy)
    }
}

impl Watch {
    fn new(faults: Faults) -> Arc<Self> {
        Arc::new(Self { faults, exception: OnceLock::new(), heard: Mutex::default() })
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Only the caller's own thread can run signal handlers. The interpreter may be gone, if that is a daemon thread.
    fn attend(&self) {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals().and_then(|()| self.warn(py))) {
            self.exception.get_or_init(|| error);
        }
    }

    fn warn(&self, py: Python<'_>) -> PyResult<()> {
        let warnings = std::mem::take(&mut self.heard().warnings);
        warnings
            .into_iter()
            .try_for_each(|text| py.import("warnings")?.call_method1("warn", (text, py.None(), 3)).map(drop))
    }

    fn conclude<Out>(&self, py: Python<'_>, result: Result<Out, Error>) -> PyResult<Out> {
        let out = self.exception.get().map_or_else(|| result.map_err(raised), |error| Err(error.clone_ref(py)))?;
        if let Heard { warnings, faults: count @ 1.., first_faults } = &mut *self.heard() {
            warnings.push(format!("this could not be done for {count} of the rows; {}", first_faults.join("; ")));
        }
        self.warn(py).map(|()| out)
    }
}

/// Runs a job on the library's threads, while the caller watches for signals.
pub fn on_threads<Out: Send>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    faults: Faults,
    job: impl FnOnce(&Pipeline) -> Result<Out, Error> + Send,
) -> PyResult<Out> {
    let watch = Watch::new(faults);
    let stopping = Arc::clone(&watch);
    let pipeline = Pipeline::new(threads)?.with_stop(Stop::when(move || stopping.exception.get().is_some()));
    let pipeline = pipeline.with_observer(watch.clone());
    let result = py.detach(|| {
        thread::scope(|scope| {
            // The channel closes when the job ends, even by a panic.
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || (job(&pipeline), drop(running)).0)?;
            while ended.recv_timeout(SIGNAL_CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                watch.attend();
            }
            worker.join().unwrap_or_else(|why| panic::resume_unwind(why))
        })
    });
    watch.conclude(py, result)
}

/// Runs a job on the caller's own thread, for starting another takes longer than solving a puzzle.
pub fn here<Out: Send>(
    py: Python<'_>,
    faults: Faults,
    job: impl FnOnce(&Pipeline) -> Result<Out, Error> + Send,
) -> PyResult<Out> {
    static ALONE: LazyLock<Pipeline> = LazyLock::new(|| Pipeline::new(NonZeroUsize::new(1)).expect("no thread starts"));
    let (watch, checked) = (Watch::new(faults), Mutex::new(Instant::now()));
    let watched = Arc::clone(&watch);
    let stop = Stop::when(move || {
        if let Some(mut checked) = checked.lock().ok().filter(|checked| checked.elapsed() >= SIGNAL_CHECK_INTERVAL) {
            watched.attend();
            *checked = Instant::now();
        }
        watched.exception.get().is_some()
    });
    let pipeline = ALONE.clone().with_stop(stop).with_observer(watch.clone());
    watch.conclude(py, py.detach(|| job(&pipeline)))
}
