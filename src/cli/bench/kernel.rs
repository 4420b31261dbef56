//! Times the solver inside this process, on puzzles that are already parsed.

use super::Args;
use super::corpus::Corpus;
use super::measurement::{Measurement, Scope};
use crate::cli::Failure;
use crate::engines::solver::Solver;
use crate::machinery::pool::lock;
use crate::machinery::simd::Backend;
use crate::values::{Limits, Outcome};
use rayon::prelude::*;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Runs that start within this time are not counted.
const WARM_UP: Duration = Duration::from_millis(100);
/// As many 9x9 puzzles as a chunk of input has.
const GRIDS_PER_BATCH: usize = 2048;
/// Other puzzles are slow enough for small batches to pay by spreading better over threads.
const PUZZLES_PER_BATCH: usize = 64;
/// Latency is taken on the first so many puzzles.
const TIMED_ALONE: usize = 20_000;

pub fn throughput(corpus: &Corpus, args: &Args, backend: Backend, threads: usize) -> Result<Measurement, Failure> {
    let limits = args.mode.limits();
    let runs = Runs { corpus, backend, threads, repeats: args.repeats };
    match &corpus.grids {
        Some(grids) => runs.time(grids, GRIDS_PER_BATCH, Outcome::default(), |solver, grids, outcomes| {
            solver.solve_grids(grids, limits, outcomes);
        }),
        None => runs.time(
            &corpus.puzzles,
            PUZZLES_PER_BATCH,
            Outcome::undecided(Vec::new()),
            |solver, puzzles, outcomes| {
                outcomes.swap_with_slice(&mut solver.solve_puzzles(puzzles, limits));
            },
        ),
    }
}

struct Runs<'a> {
    corpus: &'a Corpus,
    backend: Backend,
    threads: usize,
    repeats: u32,
}

impl Runs<'_> {
    fn time<Input: Sync, Cells: AsRef<[u8]> + Clone + Send>(
        &self,
        inputs: &[Input],
        batch: usize,
        empty: Outcome<Cells>,
        solve: impl Fn(&mut Solver, &[Input], &mut [Outcome<Cells>]) + Sync,
    ) -> Result<Measurement, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        // Kept from run to run, so that the warm-up pays for their memory.
        let solvers = (0..self.threads).map(|_| Solver::with_backend(self.backend).map(Mutex::new));
        let solvers = solvers.collect::<Result<Vec<_>, _>>()?;
        let (mut outcomes, mut seconds) = (vec![empty; inputs.len()], Vec::new());
        let began = Instant::now();
        while seconds.len() < self.repeats as usize {
            let batches = inputs.par_chunks(batch).zip(outcomes.par_chunks_mut(batch)).with_max_len(1);
            let start = Instant::now();
            pool.install(|| {
                batches.for_each(|(inputs, outcomes)| {
                    solve(&mut lock(&solvers[rayon::current_thread_index().unwrap_or(0)]), inputs, outcomes);
                });
            });
            if start - began > WARM_UP {
                seconds.push(start.elapsed().as_secs_f64());
            }
        }
        for (index, outcome) in outcomes.iter().enumerate() {
            self.corpus.verify(index, outcome.count, outcome.solution().map(Cells::as_ref))?;
        }
        let mean = |of: fn(u64) -> u64| {
            Some(outcomes.iter().map(|outcome| of(outcome.guesses)).sum::<u64>() as f64 / outcomes.len() as f64)
        };
        Ok(Measurement {
            guesses_per_puzzle: mean(|guesses| guesses),
            share_without_guess: mean(|guesses| u64::from(guesses == 0)),
            ..Measurement::own(self.corpus, Scope::Kernel, self.backend, self.threads, &seconds)
        })
    }
}

/// One pass in which each puzzle is solved alone, under its own clock.
pub fn latency(corpus: &Corpus, args: &Args, backend: Backend) -> Result<Measurement, Failure> {
    let mut solver = Solver::with_backend(backend)?;
    let mut micros = Vec::new();
    // The first puzzle is solved twice, to warm up.
    for index in std::iter::once(0).chain(0..corpus.puzzles.len().min(TIMED_ALONE)) {
        let (elapsed, outcome) = solve_alone(&mut solver, corpus, index, args.mode.limits());
        corpus.verify(index, outcome.count, outcome.solution().map(Vec::as_slice))?;
        micros.push(elapsed * 1e6);
    }
    let micros = &mut micros[1..];
    micros.sort_by(f64::total_cmp);
    let mean = micros.iter().sum::<f64>() / micros.len() as f64;
    let latency = [50, 90, 99, 100].map(|percent| micros[(micros.len() * percent).div_ceil(100) - 1]);
    let as_whole_run = mean * corpus.puzzles.len() as f64 / 1e6;
    Ok(Measurement {
        puzzles: micros.len(),
        latency: Some(latency),
        ..Measurement::own(corpus, Scope::Alone, backend, 1, &[as_whole_run])
    })
}

fn solve_alone(solver: &mut Solver, corpus: &Corpus, index: usize, limits: Limits) -> (f64, Outcome<Vec<u8>>) {
    let start = Instant::now();
    if let Some(grids) = &corpus.grids {
        let outcome = solver.solve_grid(&grids[index], limits);
        return (start.elapsed().as_secs_f64(), outcome.with_cells(outcome.cells.to_vec()));
    }
    let outcome = solver.solve(&corpus.puzzles[index], limits);
    (start.elapsed().as_secs_f64(), outcome)
}
