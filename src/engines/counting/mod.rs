//! One puzzle's solutions, counted or estimated on all threads.

use crate::engines::pipeline::Pipeline;
use crate::engines::solver::{Deducer, divide};
use crate::values::random::Random;
use crate::values::{Limits, Puzzle};
use std::convert::Infallible;
use std::fmt;

/// Enough to keep many threads busy although the parts differ widely in size.
const PARTS: usize = 2048;
const SAMPLES_PER_JOB: u64 = 1000;
/// With fewer samples that reach a solution, their spread says too little for an interval.
const MIN_HITS: u64 = 30;
/// The normal distribution's 97.5th percentile.
const Z_95: f64 = 1.959_964;

/// An estimated number of solutions. It prints as the estimate and the ends of its interval, separated by tabs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// In units of `10^exponent`, since the counts of large grids are beyond any float.
    mean: f64,
    margin: f64,
    exponent: i32,
}

impl Estimate {
    /// The unbiased estimate; infinite if it is beyond an `f64`.
    pub fn solutions(&self) -> f64 {
        self.mean * 10f64.powi(self.exponent)
    }

    /// The ends of the 95% confidence interval.
    pub fn interval(&self) -> (f64, f64) {
        let [low, high] = self.ends().map(|end| end * 10f64.powi(self.exponent));
        (low, high)
    }

    fn ends(&self) -> [f64; 2] {
        [(self.mean - self.margin).max(0.0), self.mean + self.margin]
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.ends();
        let texts = [self.mean, low, high].map(|value| {
            let text = format!("{value:.4e}");
            let (digits, exponent) = text.split_once('e').expect("scientific notation");
            let exponent = exponent.parse::<i32>().expect("an exponent") + self.exponent;
            if value == 0.0 || exponent < 6 {
                format!("{:.2}", value * 10f64.powi(self.exponent))
            } else {
                format!("{digits}e{exponent}")
            }
        });
        f.write_str(&texts.join("\t"))
    }
}

/// Sums of sample weights and of their squares, in units of `10^exponent`.
#[derive(Clone, Copy, Default)]
struct Weights {
    hits: u64,
    sum: f64,
    squares: f64,
    exponent: i32,
}

impl Weights {
    fn add(&mut self, other: Weights) {
        let exponent = self.exponent.max(other.exponent);
        let [mine, theirs] = [self.exponent, other.exponent].map(|own| 10f64.powi(own - exponent));
        self.hits += other.hits;
        self.sum = self.sum * mine + other.sum * theirs;
        self.squares = self.squares * mine * mine + other.squares * theirs * theirs;
        self.exponent = exponent;
    }
}

/// One random path from the root. Its weight is the product of the numbers of choices on the way: one over the chance
/// of ending at that solution. So each solution adds exactly 1 to the expected weight (Knuth, 1975).
fn descend(deducer: &mut Deducer, sets: &mut [u64], random: &mut Random) -> Weights {
    let (mut weight, mut exponent) = (1.0, 0);
    let solved = deducer.descend(sets, random, |choices| {
        weight *= f64::from(choices);
        if weight > 1e50 {
            (weight, exponent) = (weight / 1e50, exponent + 50);
        }
    });
    if solved { Weights { hits: 1, sum: weight, squares: weight * weight, exponent } } else { Weights::default() }
}

impl Pipeline {
    /// Counts every solution of one puzzle, on all threads.
    ///
    /// ```
    /// let puzzle = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572".parse()?;
    /// assert_eq!(lanedoku::Pipeline::new(None)?.count(&puzzle), 32);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, puzzle: &Puzzle) -> u64 {
        self.count_in_parts(puzzle, || false, |_, _| {})
    }

    /// `progress` hears the share of the parts that are done, and their solutions. `watcher` is called as a stop
    /// check would be, and must say false.
    pub(crate) fn count_in_parts(
        &self,
        puzzle: &Puzzle,
        watcher: impl Fn() -> bool + Clone + Send + Sync + 'static,
        mut progress: impl FnMut(f64, u64) + Send,
    ) -> u64 {
        let parts = divide(puzzle, PARTS);
        let (mut done, mut total) = (0, 0);
        let Ok(()) = self.pool().map_within(
            parts.len() as u64 + 1,
            parts.iter().map(Ok::<_, Infallible>),
            || {
                let mut solver = self.solver();
                solver.stop_when(watcher.clone());
                solver
            },
            |solver, part, _| solver.solve(part, Limits::ALL).count(),
            |count| {
                (done, total) = (done + 1, total + count);
                progress(f64::from(done) / parts.len() as f64, total);
                Ok(())
            },
        );
        total
    }

    /// Estimates the number of solutions from random descents. The result depends on `seed`, not on the threads.
    /// It is `None` if the puzzle has solutions but too few descents reached one.
    ///
    /// ```
    /// let empty = "................".parse()?;
    /// let estimate = lanedoku::Pipeline::new(None)?.estimate(&empty, 10_000, 0).unwrap();
    /// assert!((estimate.solutions() - 288.0).abs() < 10.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle, samples: u64, seed: u64) -> Option<Estimate> {
        let mut total = Weights::default();
        if let Some(root) = Deducer::new(puzzle.shape()).start(puzzle) {
            let Ok(()) = self.pool().map(
                (0..samples.div_ceil(SAMPLES_PER_JOB)).map(Ok::<_, Infallible>),
                || (Deducer::new(puzzle.shape()), root.clone()),
                |(deducer, sets), job, _| {
                    let (mut weights, mut random) = (Weights::default(), Random::new(seed, job));
                    for _ in 0..SAMPLES_PER_JOB.min(samples - job * SAMPLES_PER_JOB) {
                        sets.copy_from_slice(&root);
                        weights.add(descend(deducer, sets, &mut random));
                    }
                    weights
                },
                |weights| {
                    total.add(weights);
                    Ok(())
                },
            );
        }
        if total.hits < MIN_HITS {
            let unsolvable = total.hits == 0 && self.solver().solve(puzzle, Limits::FIRST).count() == 0;
            return unsolvable.then_some(Estimate { mean: 0.0, margin: 0.0, exponent: 0 });
        }
        let samples = samples as f64;
        let mean = total.sum / samples;
        let variance = (total.squares - samples * mean * mean).max(0.0) / (samples - 1.0);
        Some(Estimate { mean, margin: Z_95 * (variance / samples).sqrt(), exponent: total.exponent })
    }
}
