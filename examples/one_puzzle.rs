//! Solves one puzzle: `cargo run --example one_puzzle -- [PUZZLE]`.

const EXAMPLE: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn main() -> Result<(), lanedoku::PuzzleError> {
    let text = std::env::args().nth(1).unwrap_or(EXAMPLE.into());
    let outcome = lanedoku::solve(&text)?;
    match outcome.solution() {
        Some(solution) if outcome.status() == lanedoku::Status::Unique => println!("{solution}"),
        _ => println!("{}", outcome.status().name()),
    }
    Ok(())
}
