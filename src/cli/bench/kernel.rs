//! Times the solver inside this process, on puzzles that are already parsed.

use super::args::Args;
use super::corpus::Corpus;
use super::measurement::{Measurement, Scope, Spread};
use crate::cli::Failure;
use lanedoku_core::crew::lock;
use lanedoku_core::simd::Backend;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Limits, Outcome};
use rayon::prelude::*;
use std::sync::Mutex;
use std::time::Instant;

/// As many 9x9 puzzles as a chunk of input has.
const GRIDS_PER_BATCH: usize = 2048;
/// Other puzzles are slow enough for small batches to pay by spreading better over threads.
const PUZZLES_PER_BATCH: usize = 64;
/// Latency is taken on the first so many puzzles.
const TIMED_ALONE: usize = 20_000;

/// One measurement for each pair of a back end and a number of threads. The first is what the others' speed-up is
/// taken against.
pub fn throughput(corpus: &Corpus, args: &Args, setups: &[(Backend, usize)]) -> Result<Vec<Measurement>, Failure> {
    let limits = args.limits();
    match &corpus.grids {
        Some(grids) => {
            let solve =
                |solver: &mut Solver, grids: &[_], outcomes: &mut [_]| solver.solve_grids(grids, limits, outcomes);
            Work { corpus, inputs: grids, batch: GRIDS_PER_BATCH, empty: Outcome::default(), solve }.time(args, setups)
        }
        None => {
            let solve = |solver: &mut Solver, puzzles: &[_], outcomes: &mut [_]| {
                outcomes.swap_with_slice(&mut solver.solve_puzzles(puzzles, limits));
            };
            let empty = Outcome::undecided(Vec::new());
            Work { corpus, inputs: &corpus.puzzles, batch: PUZZLES_PER_BATCH, empty, solve }.time(args, setups)
        }
    }
}

/// A corpus in the form that one of the solver's entries takes.
struct Work<'a, Input, Cells, Solve> {
    corpus: &'a Corpus,
    inputs: &'a [Input],
    batch: usize,
    empty: Outcome<Cells>,
    solve: Solve,
}

/// One back end on some threads.
struct Team {
    backend: Backend,
    pool: rayon::ThreadPool,
    /// Kept from run to run, so that the warm-up pays for their memory.
    solvers: Vec<Mutex<Solver>>,
    rounds: usize,
    seconds_per_round: Vec<f64>,
    /// The mean number of guesses, and the share of puzzles without any.
    guesses: [f64; 2],
}

impl Team {
    fn new(backend: Backend, threads: usize) -> Result<Self, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let solvers = (0..threads).map(|_| Solver::with_backend(backend).map(Mutex::new)).collect::<Result<_, _>>()?;
        Ok(Self { backend, pool, solvers, rounds: 1, seconds_per_round: Vec::new(), guesses: [0.0; 2] })
    }
}

impl<Input, Cells, Solve> Work<'_, Input, Cells, Solve>
where
    Input: Sync,
    Cells: AsRef<[u8]> + Clone + Send + Sync,
    Solve: Fn(&mut Solver, &[Input], &mut [Outcome<Cells>]) + Sync,
{
    fn time(&self, args: &Args, setups: &[(Backend, usize)]) -> Result<Vec<Measurement>, Failure> {
        let mut outcomes = vec![self.empty.clone(); self.inputs.len()];
        let mut teams = Vec::new();
        for &(backend, threads) in setups {
            let mut team = Team::new(backend, threads)?;
            // With no process to start and no file to write, shorter runs are as steady.
            self.warm_up(&mut team, args.min_time.as_secs_f64() / 3.0, &mut outcomes)?;
            teams.push(team);
        }
        // In turns, so that a slow minute on the machine falls on all alike.
        for _ in 0..args.repeats {
            for team in &mut teams {
                team.seconds_per_round.push(self.run(team, &mut outcomes) / team.rounds as f64);
            }
        }
        let rows = teams.iter().map(|team| Measurement {
            rounds: team.rounds,
            speed_up: Spread::of_ratios(&teams[0].seconds_per_round, &team.seconds_per_round),
            guesses_per_puzzle: Some(team.guesses[0]),
            share_without_guess: Some(team.guesses[1]),
            ..Measurement::own(self.corpus, Scope::Kernel, team.backend, team.solvers.len(), &team.seconds_per_round)
        });
        Ok(rows.collect())
    }

    /// Adds rounds until a run takes `wanted` seconds, and checks the answers.
    fn warm_up(&self, team: &mut Team, wanted: f64, outcomes: &mut [Outcome<Cells>]) -> Result<(), Failure> {
        outcomes.fill(self.empty.clone());
        loop {
            let seconds = self.run(team, outcomes);
            if seconds >= wanted {
                break;
            }
            team.rounds = (team.rounds as f64 * (1.2 * wanted / seconds).min(100.0)).ceil() as usize;
        }
        for (index, outcome) in outcomes.iter().take(team.rounds * self.corpus.round).enumerate() {
            self.corpus.verify(index, outcome.count, outcome.first_solution().map(Cells::as_ref))?;
        }
        let guesses = outcomes[..self.corpus.round].iter().map(|outcome| outcome.guesses);
        let totals = [guesses.clone().sum(), guesses.filter(|&guesses| guesses == 0).count() as u64];
        team.guesses = totals.map(|total| total as f64 / self.corpus.round as f64);
        Ok(())
    }

    /// The seconds that the team's rounds take.
    fn run(&self, team: &Team, outcomes: &mut [Outcome<Cells>]) -> f64 {
        let (total, start) = (team.rounds * self.corpus.round, Instant::now());
        team.pool.install(|| {
            for done in (0..total).step_by(self.inputs.len()) {
                let size = self.inputs.len().min(total - done);
                let batch = self.batch.min(size.div_ceil(team.solvers.len()));
                let batches = self.inputs[..size].par_chunks(batch).zip(outcomes[..size].par_chunks_mut(batch));
                batches.with_max_len(1).for_each(|(inputs, outcomes)| {
                    (self.solve)(
                        &mut lock(&team.solvers[rayon::current_thread_index().unwrap_or(0)]),
                        inputs,
                        outcomes,
                    );
                });
            }
        });
        start.elapsed().as_secs_f64()
    }
}

/// One pass in which each puzzle is solved alone, under its own clock.
pub fn latency(corpus: &Corpus, args: &Args, backend: Backend) -> Result<Measurement, Failure> {
    let mut solver = Solver::with_backend(backend)?;
    let mut micros = Vec::new();
    // The first puzzle is solved twice, to warm up.
    for index in std::iter::once(0).chain(0..corpus.round.min(TIMED_ALONE)) {
        let (elapsed, outcome) = solve_alone(&mut solver, corpus, index, args.limits());
        corpus.verify(index, outcome.count, outcome.first_solution().map(Vec::as_slice))?;
        micros.push(elapsed * 1e6);
    }
    let micros = &mut micros[1..];
    micros.sort_by(f64::total_cmp);
    let mean = micros.iter().sum::<f64>() / micros.len() as f64;
    let latency = [50, 90, 99, 100].map(|percent| micros[(micros.len() * percent).div_ceil(100) - 1]);
    let as_whole_run = mean * corpus.round as f64 / 1e6;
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
