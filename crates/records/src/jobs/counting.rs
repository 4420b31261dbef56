//! Counting on all threads of a pipeline.

use crate::pipeline::Pipeline;
use lanedoku_core::counting::{Count, CountOptions, Countable, Counter, Estimate, Gauge, estimate};
use lanedoku_core::{Error, Grid, Puzzle, Stop};
use std::borrow::Borrow;

/// Enough to keep the lanes full for nearly all of a batch.
const LARGEST_BATCH: usize = 2048;
/// Batches for each thread, so that the threads end together.
const BATCHES_PER_THREAD: usize = 4;

impl Pipeline {
    /// A new counter, for one worker.
    pub fn counter(&self) -> Counter {
        Counter::with_solver(self.solver()).with_stop(self.stop().clone())
    }

    /// Counts every solution of one puzzle, on all threads. It cannot be stopped.
    ///
    /// ```
    /// let puzzle = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572".parse()?;
    /// assert_eq!(lanedoku::Pipeline::new(None)?.count(&puzzle), 32);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the count passes `u64::MAX`, as that of a 9x9 with fewer than three clues does.
    /// [`Pipeline::count_puzzles`] has room for it.
    pub fn count(&self, puzzle: &Puzzle) -> u64 {
        let beyond = (u128::from(u64::MAX) + 1).try_into().expect("it is not zero");
        let counts = self.count_all(&[puzzle], &CountOptions::up_to(beyond), &Stop::NEVER).expect("nothing stops it");
        counts[0].solutions().try_into().expect("the count passes 64 bits; use Pipeline::count_puzzles")
    }

    /// As [`Counter::count_grids`], on all threads.
    pub fn count_grids(&self, grids: &[Grid], options: &CountOptions) -> Result<Vec<Count>, Error> {
        self.count_all(grids, options, self.stop())
    }

    /// As [`Counter::count_puzzles`], on all threads. They share out the puzzles, and then share each long count.
    ///
    /// ```
    /// use lanedoku::{CountOptions, Pipeline, Puzzle};
    ///
    /// let puzzles: [Puzzle; 2] = [".".repeat(16).parse()?, ".".repeat(36).parse()?];
    /// let counts = Pipeline::new(None)?.count_puzzles(&puzzles, &CountOptions::up_to(1_000_000.try_into()?))?;
    /// assert_eq!([counts[0].to_string(), counts[1].to_string()], ["288", "1000000+"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_puzzles<P: Borrow<Puzzle>>(&self, puzzles: &[P], options: &CountOptions) -> Result<Vec<Count>, Error> {
        self.count_all(&Vec::from_iter(puzzles.iter().map(Borrow::borrow)), options, self.stop())
    }

    /// Estimates the number of solutions from random descents. The result depends on `seed`, not on the threads.
    /// It is `None` if the puzzle has solutions but too few descents reached one, or if the call was stopped.
    ///
    /// ```
    /// let empty = "................".parse()?;
    /// let estimate = lanedoku::Pipeline::new(None)?.estimate(&empty, 10_000, 0).unwrap();
    /// assert!((estimate.solutions() - 288.0).abs() < 10.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle, samples: u64, seed: u64) -> Option<Estimate> {
        estimate(puzzle, samples, seed, self.pool(), self.stop())
    }

    fn count_all<T: Countable>(&self, puzzles: &[T], options: &CountOptions, stop: &Stop) -> Result<Vec<Count>, Error> {
        let counter = || self.counter().with_stop(stop.clone());
        let size = puzzles.len().div_ceil(BATCHES_PER_THREAD * self.threads()).clamp(1, LARGEST_BATCH);
        let mut counts = Vec::with_capacity(puzzles.len());
        self.pool().map(
            puzzles.chunks(size).map(Ok),
            counter,
            |counter, batch, _| counter.begin(batch, options),
            |batch| batch.map(|batch| counts.extend(batch)),
        )?;
        self.finish_brief(puzzles, &mut counts, options, stop)?;
        let mut counter = counter();
        for (count, puzzle) in Counter::long_ones(&mut counts, puzzles, options) {
            *count = counter.finish(&puzzle.to_puzzle(), *count, options, self.pool(), &Gauge::default())?;
        }
        Ok(counts)
    }

    /// Completes the long counts that are too brief by bands to be shared, each on one thread.
    pub fn finish_brief<T: Countable>(
        &self,
        puzzles: &[T],
        counts: &mut [Count],
        options: &CountOptions,
        stop: &Stop,
    ) -> Result<(), Error> {
        let mut long = Counter::long_ones(counts, puzzles, options).peekable();
        if long.peek().is_none() {
            return Ok(());
        }
        let finish = |count: &mut Count, puzzle: &T| Counter::finish_brief(count, &puzzle.to_puzzle(), options, stop);
        self.pool().map(long.map(Ok), || (), |(), (count, puzzle), _| finish(count, puzzle), |finished| finished)
    }
}
