//! Solves puzzles side by side in SIMD lanes, on one thread: `cargo run --release --example batch`.

use lanedoku::{Limits, Outcome, Solver, Status, input::parse_grid};

fn main() {
    let lines = include_str!("../datasets/hard.txt").lines();
    let grids: Vec<_> = lines.map(|line| parse_grid(line.as_bytes()).expect("81 cells on each line")).collect();

    let mut outcomes = vec![Outcome::default(); grids.len()];
    Solver::new().solve_grids(&grids, Limits::UNIQUE, &mut outcomes);

    let unique = outcomes.iter().filter(|outcome| outcome.status() == Status::Unique).count();
    println!("{unique} of {} puzzles have exactly one solution", grids.len());
}
