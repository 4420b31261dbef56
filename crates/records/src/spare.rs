//! The threads that a job's workers leave idle, as a crew for the records that are left.

use crate::pipeline::Pipeline;
use lanedoku_core::crew::Crew;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct SpareThreads {
    helpers: Pipeline,
    busy: AtomicUsize,
}

impl SpareThreads {
    pub fn of(pipeline: &Pipeline) -> io::Result<Self> {
        Ok(Self { helpers: pipeline.with_own_threads()?, busy: AtomicUsize::new(0) })
    }

    /// Counts the calling worker as busy meanwhile.
    pub fn without_this<T>(&self, work: impl FnOnce() -> T) -> T {
        self.busy.fetch_add(1, Relaxed);
        let result = work();
        self.busy.fetch_sub(1, Relaxed);
        result
    }

    fn count(&self) -> usize {
        self.helpers.threads().saturating_sub(self.busy.load(Relaxed))
    }
}

impl Crew for SpareThreads {
    fn run(&self, most: usize, work: &(dyn Fn() + Sync)) {
        let helpers = self.count().min(most.saturating_sub(1));
        self.busy.fetch_add(helpers, Relaxed);
        self.helpers.pool().run(1 + helpers, work);
        self.busy.fetch_sub(helpers, Relaxed);
    }

    fn has_spare(&self) -> bool {
        self.count() > 0
    }
}
