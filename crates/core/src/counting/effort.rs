//! Adds up the jobs of one long count, on one thread or on many.

use super::progress::{Forecast, Gauge};
use crate::crew::{Crew, share};
use crate::values::random::Random;
use crate::values::{Error, ErrorKind, Limits, Stop};
use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The means of one long count, and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Effort<'a> {
    pub crew: &'a dyn Crew,
    pub stop: &'a Stop,
    pub limit: u128,
    pub gauge: &'a Gauge,
}

impl Effort<'_> {
    /// The sum of the jobs' solutions, or some number from the limit up.
    ///
    /// Each thread makes one `State`, from a stop that also says so once the limit is reached. A job that obeys it
    /// returns `None`.
    pub fn sum<Job: Sync, State>(
        &self,
        mut jobs: Vec<Job>,
        forecast: Forecast,
        init: impl Fn(Stop) -> State + Sync,
        work: impl Fn(&mut State, &Job) -> Option<u128> + Sync,
    ) -> Result<u128, Error> {
        // So that the jobs that are done are a fair sample of all.
        Random::new(0, 0).shuffle(&mut jobs);
        self.gauge.start(jobs.len(), self.limit, forecast);
        let enough = Arc::new(AtomicBool::new(false));
        let (reached, asked) = (Arc::clone(&enough), self.stop.clone());
        let stop = Stop::when(move || reached.load(Relaxed) || asked.is_requested());
        // Jobs are recorded as they end, since in their order one long job would hide all later ones.
        let run = |state: &mut State, job: usize| {
            if work(state, &jobs[job]).is_some_and(|solutions| self.gauge.advance(solutions) >= self.limit) {
                enough.store(true, Relaxed);
            }
        };
        share(
            self.crew,
            jobs.len(),
            || init(stop.clone()),
            |state, job| (!stop.is_requested()).then(|| run(state, job)).is_some(),
        );
        let progress = self.gauge.read();
        if progress.done < jobs.len() && progress.solutions < self.limit {
            return Err(Error::new(ErrorKind::Stopped, "stopped before the end"));
        }
        Ok(progress.solutions)
    }
}

/// No search visits more solutions than 64 bits hold, so a wider limit is none.
pub(super) fn up_to(limit: u128) -> Limits {
    u64::try_from(limit).ok().and_then(NonZeroU64::new).map_or(Limits::ALL, Limits::up_to)
}
