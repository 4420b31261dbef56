//! Estimates of a puzzle's number of solutions, from random descents.

use crate::crew::{Crew, share};
use crate::solver::{Deducer, Solver};
use crate::values::random::Random;
use crate::values::{Limits, Puzzle, Status, Stop};
use std::{fmt, sync::OnceLock};

/// Enough for the order of magnitude, in a few milliseconds for a 9x9.
const ROUGH_SAMPLES: u64 = 400;
const SAMPLES_PER_JOB: u64 = 1000;
const JOBS_PER_ROUND: u64 = 4096;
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

    /// The decimal logarithms of the estimate and of the ends of its interval.
    pub fn logarithms(&self) -> [f64; 3] {
        [self.mean, self.ends()[0], self.ends()[1]].map(|value| value.log10() + f64::from(self.exponent))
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

/// The order of magnitude of the number of solutions, or `None` if too few descents reach one.
pub(super) fn roughly(puzzle: &Puzzle, stop: &Stop) -> Option<f64> {
    let mut deducer = Deducer::new(puzzle.shape());
    let root = deducer.start(puzzle)?;
    let total = sample(&mut deducer, &root, ROUGH_SAMPLES, Random::new(0, 0), stop);
    (total.hits >= MIN_HITS).then(|| total.sum / ROUGH_SAMPLES as f64 * 10f64.powi(total.exponent))
}

fn sample(deducer: &mut Deducer, root: &[u64], samples: u64, mut random: Random, stop: &Stop) -> Weights {
    let (mut weights, mut sets) = (Weights::default(), root.to_vec());
    for _ in (0..samples).take_while(|_| !stop.is_requested()) {
        sets.copy_from_slice(root);
        weights.add(descend(deducer, &mut sets, &mut random));
    }
    weights
}

/// Estimates the number of solutions from random descents. The result depends on `seed`, not on the crew. It is `None`
/// if the puzzle has solutions but too few descents reached one, or if the call was stopped.
pub fn estimate(puzzle: &Puzzle, samples: u64, seed: u64, crew: &dyn Crew, stop: &Stop) -> Option<Estimate> {
    let mut total = Weights::default();
    if let Some(root) = Deducer::new(puzzle.shape()).start(puzzle) {
        let jobs = samples.div_ceil(SAMPLES_PER_JOB);
        for first in (0..jobs).step_by(JOBS_PER_ROUND as usize) {
            // Sums of floats depend on their order, so each job has a place of its own.
            let round = Vec::from_iter((first..jobs.min(first + JOBS_PER_ROUND)).map(|_| OnceLock::new()));
            let work = |deducer: &mut Deducer, place: usize| {
                let job = first + place as u64;
                let samples = SAMPLES_PER_JOB.min(samples - job * SAMPLES_PER_JOB);
                round[place].get_or_init(|| sample(deducer, &root, samples, Random::new(seed, job), stop));
                !stop.is_requested()
            };
            share(crew, round.len(), || Deducer::new(puzzle.shape()), work);
            stop.check().ok()?;
            round.iter().filter_map(OnceLock::get).for_each(|weights| total.add(*weights));
        }
    }
    if total.hits < MIN_HITS {
        let status = || Solver::new().with_stop(stop.clone()).solve(puzzle, Limits::FIRST).status();
        return (total.hits == 0 && status() == Status::Unsolvable).then_some(Estimate {
            mean: 0.0,
            margin: 0.0,
            exponent: 0,
        });
    }
    let samples = samples as f64;
    let mean = total.sum / samples;
    let variance = (total.squares - samples * mean * mean).max(0.0) / (samples - 1.0);
    Some(Estimate { mean, margin: Z_95 * (variance / samples).sqrt(), exponent: total.exponent })
}
