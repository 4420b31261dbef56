//! Long calls that release the GIL and end on Ctrl-C.
//!
//! Threads last for one call. A standing pool would be missing in the child of a `fork`.

use crate::errors::{advised, raised};
use lanedoku::{Error, Observer, Pipeline, Remedy, Stop};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{panic, thread};

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// The exception that a signal handler, or a warning made an error, has raised.
#[derive(Clone, Default)]
struct Interruption(Arc<OnceLock<PyErr>>);

impl Interruption {
    /// Only the caller's own thread can run signal handlers. The interpreter may be gone, if that is a daemon thread.
    fn attend(&self, attend: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if let Some(Err(error)) = Python::try_attach(attend) {
            self.0.get_or_init(|| error);
        }
    }

    fn has_happened(&self) -> bool {
        self.0.get().is_some()
    }

    fn or<Out>(&self, py: Python<'_>, result: Result<Out, Error>) -> PyResult<Out> {
        self.0.get().map_or_else(|| result.map_err(raised), |error| Err(error.clone_ref(py)))
    }
}

/// Passes a job's warnings to the caller's thread. The channel closes when the job ends, even by a panic.
struct Warnings(mpsc::Sender<String>);

impl Observer for Warnings {
    fn warning(&self, warning: &Error) {
        self.0.send(advised(warning)).ok();
    }

    fn spell(&self, remedy: &Remedy) -> Option<String> {
        crate::errors::keyword(remedy)
    }
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUserWarning>(), 3)).map(drop)
}

/// Runs a job on the library's threads, while the caller watches for signals.
pub fn on_threads<Out: Send>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    job: impl FnOnce(&Pipeline) -> Result<Out, Error> + Send,
) -> PyResult<Out> {
    let (interruption, (warnings, heard)) = (Interruption::default(), mpsc::channel());
    let (watched, stopping) = (interruption.clone(), interruption.clone());
    let pipeline = Pipeline::new(threads)?.with_stop(Stop::when(move || stopping.has_happened()));
    let result = py.detach(move || {
        thread::scope(|scope| {
            let run = move || job(&pipeline.with_observer(Arc::new(Warnings(warnings))));
            let worker = thread::Builder::new().spawn_scoped(scope, run)?;
            loop {
                match heard.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                    Ok(message) => watched.attend(|py| warn(py, &message)),
                    Err(RecvTimeoutError::Timeout) => watched.attend(|py| py.check_signals()),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            worker.join().unwrap_or_else(|why| panic::resume_unwind(why))
        })
    });
    interruption.or(py, result)
}

/// Runs a job on the caller's own thread, for starting another takes longer than solving a puzzle.
pub fn here<Out: Send>(py: Python<'_>, job: impl FnOnce(&Stop) -> Result<Out, Error> + Send) -> PyResult<Out> {
    let (interruption, checked) = (Interruption::default(), Mutex::new(Instant::now()));
    let watched = interruption.clone();
    let stop = Stop::when(move || {
        if let Some(mut checked) = checked.lock().ok().filter(|checked| checked.elapsed() >= SIGNAL_CHECK_INTERVAL) {
            watched.attend(|py| py.check_signals());
            *checked = Instant::now();
        }
        watched.has_happened()
    });
    let result = py.detach(|| job(&stop));
    interruption.or(py, result)
}
