//! Threads that a caller lends to an engine, which starts none of its own.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs one piece of work on several threads at once.
pub trait Crew: Send + Sync {
    /// Calls `work` on up to `most` threads, and at least once. It returns when all calls have.
    fn run(&self, most: usize, work: &(dyn Fn() + Sync));

    /// Whether a second thread would join in now.
    fn has_spare(&self) -> bool {
        true
    }
}

impl std::fmt::Debug for dyn Crew {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Crew")
    }
}

/// The calling thread alone.
#[derive(Clone, Copy, Debug)]
pub struct Alone;

impl Crew for Alone {
    fn run(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }

    fn has_spare(&self) -> bool {
        false
    }
}

/// Has the crew take the numbers below `jobs` in turn, until `work` returns false. Each thread makes one `State`.
pub fn share<State>(
    crew: &dyn Crew,
    jobs: usize,
    init: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, usize) -> bool + Sync,
) {
    let next = AtomicUsize::new(0);
    crew.run(jobs, &|| {
        let mut state = None;
        let mut taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs);
        taken.all(|job| work(state.get_or_insert_with(&init), job));
    });
}

/// A poisoned lock only means that another thread panicked, which its own thread reports.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
