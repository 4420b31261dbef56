//! How far a long count has come.

use crate::crew::lock;
use std::sync::Mutex;

/// A count's progress, which its threads write and another may read.
#[derive(Default)]
pub struct Gauge(Mutex<Progress>);

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// In the jobs that are done.
    pub solutions: u128,
    pub(super) done: usize,
    pub(super) jobs: usize,
    pub(super) limit: u128,
    pub(super) forecast: Forecast,
}

/// What is known of the jobs that remain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Forecast {
    /// Nothing: one of them may outlast all the others.
    #[default]
    Unknown,
    /// They are like those that are done.
    Even,
    /// All jobs together visit roughly so many solutions, however those are spread.
    Solutions(f64),
}

impl Gauge {
    pub fn read(&self) -> Progress {
        *lock(&self.0)
    }

    pub(super) fn start(&self, jobs: usize, limit: u128, forecast: Forecast) {
        *lock(&self.0) = Progress { solutions: 0, done: 0, jobs, limit, forecast };
    }

    /// Records one more job, and returns the total so far.
    pub(super) fn advance(&self, solutions: u128) -> u128 {
        let mut progress = lock(&self.0);
        progress.done += 1;
        progress.solutions = progress.solutions.saturating_add(solutions);
        progress.solutions
    }
}

impl Progress {
    /// The jobs that are done, and their number.
    pub fn jobs(&self) -> (usize, usize) {
        (self.done, self.jobs)
    }

    /// Roughly the number of solutions, if sampling found it.
    pub fn expected(&self) -> Option<f64> {
        match self.forecast {
            Forecast::Solutions(expected) => expected.is_finite().then_some(expected),
            _ => None,
        }
    }

    /// The share of the work that is done, if there is ground to tell it.
    pub fn share(&self) -> Option<f64> {
        let (of_jobs, found) = (self.done as f64 / self.jobs as f64, self.solutions as f64);
        let share = match self.forecast {
            Forecast::Unknown => return None,
            Forecast::Even => of_jobs,
            // Jobs without solutions end first, so their number flatters.
            Forecast::Solutions(expected) => of_jobs.min(found / (found + expected * (1.0 - of_jobs)).max(1.0)),
        };
        Some(share.max(found / self.limit as f64).min(1.0))
    }
}

#[test]
fn jobs_that_found_little_are_little_progress() {
    let share = |forecast, limit| Progress { solutions: 10, done: 1, jobs: 2, limit, forecast }.share();
    assert_eq!(share(Forecast::Even, u128::MAX), Some(0.5));
    assert_eq!(share(Forecast::Solutions(1980.0), u128::MAX), Some(0.01));
    assert_eq!(share(Forecast::Solutions(1980.0), 40), Some(0.25));
    assert_eq!(share(Forecast::Solutions(1.0), u128::MAX), Some(0.5));
    assert_eq!(share(Forecast::Unknown, u128::MAX), None);
}
