//! Work that comes up where threads take turns, and that any thread can do once that turn is over.

use lanedoku_core::crew::lock;
use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex};

type Errand = Box<dyn FnOnce() + Send>;

/// The errands of one [`Pool`](crate::pool::Pool). Clones share them.
#[derive(Clone, Default)]
pub struct Errands(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    errands: VecDeque<Errand>,
    /// The workers that will look for errands again before they end.
    workers: usize,
}

/// Counts as a worker for as long as it lives.
pub(crate) struct Runner<'a>(&'a Errands);

impl Errands {
    /// Whether several threads are at work, so that an errand is worth leaving to them.
    pub(crate) fn are_shared(&self) -> bool {
        lock(&self.0).workers > 1
    }

    /// Leaves `errand` to the next worker that is free. Without any, it is done at once.
    pub(crate) fn add(&self, errand: impl FnOnce() + Send + 'static) {
        let mut waiting = lock(&self.0);
        if waiting.workers > 0 {
            return waiting.errands.push_back(Box::new(errand));
        }
        drop(waiting);
        errand();
    }

    pub(crate) fn run_all(&self) {
        std::iter::from_fn(|| lock(&self.0).errands.pop_front()).for_each(|errand| errand());
    }

    pub(crate) fn runner(&self) -> Runner<'_> {
        lock(&self.0).workers += 1;
        Runner(self)
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).workers -= 1;
        self.0.run_all();
    }
}

impl fmt::Debug for Errands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Errands").finish_non_exhaustive()
    }
}
