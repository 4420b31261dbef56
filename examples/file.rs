//! Solves a file of any layout on all cores, in order: `cargo run --release --example file -- datasets/hard.txt`.

use lanedoku::input::{ReadOptions, Reader, Records};
use lanedoku::{Limits, Pipeline, Solver, Status};
use std::io::Write;

type Error = Box<dyn std::error::Error + Send + Sync>;

fn main() -> Result<(), Error> {
    let path = std::env::args_os().nth(1).ok_or("name a file of puzzles")?;
    let mut reader = Reader::open(path, &ReadOptions::default())?;
    let pipeline = Pipeline::new(None)?;
    let print = |lines: String| std::io::stdout().write_all(lines.as_bytes()).map_err(Error::from);
    pipeline.run(&mut reader, || pipeline.solver(), answer, print)?;
    Ok(())
}

/// A line for each record of one chunk.
fn answer(solver: &mut Solver, records: &Records) -> String {
    let read: Vec<_> = records.iter().map(|record| record.to_puzzle()).collect();
    let puzzles: Vec<_> = read.iter().flatten().collect();
    let mut outcomes = solver.solve_puzzles(&puzzles, Limits::UNIQUE).into_iter();
    let lines = read.iter().map(|puzzle| {
        let Ok(puzzle) = puzzle else { return "invalid\n".into() };
        let outcome = outcomes.next().expect("an outcome for each puzzle");
        match outcome.solution() {
            Some(cells) if outcome.status() == Status::Unique => puzzle.symbols().spell(cells) + "\n",
            _ => format!("{}\n", outcome.status().name()),
        }
    });
    lines.collect()
}
