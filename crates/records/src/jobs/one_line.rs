//! One puzzle, from text, in one call.

use crate::input::{ReadOptions, parse_puzzle};
use lanedoku_core::Error;
use lanedoku_core::counting::{CountOptions, Counter};
use lanedoku_core::solver::Solver;
use lanedoku_core::{Limits, Outcome};
use std::{cell::RefCell, num::NonZeroU128};

thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
thread_local!(static COUNTER: RefCell<Counter> = Counter::new().into());

/// Solves the one puzzle in `text`, in any layout, and proves whether the solution is unique.
///
/// ```
/// let outcome = lanedoku::solve("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")?;
/// assert_eq!(outcome.status(), lanedoku::Status::Unique);
/// assert!(outcome.solution().unwrap().starts_with("812753649"));
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn solve(text: &str) -> Result<Outcome<String>, Error> {
    let puzzle = parse_puzzle(text, &ReadOptions::default())?;
    let outcome = SOLVER.with_borrow_mut(|solver| solver.solve(&puzzle, Limits::UNIQUE));
    Ok(outcome.with_cells(outcome.first_solution().map(|cells| puzzle.symbols().spell(cells)).unwrap_or_default()))
}

/// Counts the solutions of the one puzzle in `text`, up to `limit`.
///
/// ```
/// let text = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
/// assert_eq!(lanedoku::count(text, 1000)?, 32);
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn count(text: &str, limit: u64) -> Result<u64, Error> {
    let puzzle = parse_puzzle(text, &ReadOptions::default())?;
    let Some(limit) = NonZeroU128::new(limit.into()) else { return Ok(0) };
    let counts = COUNTER.with_borrow_mut(|counter| counter.count_puzzles(&[puzzle], &CountOptions::up_to(limit)));
    Ok(counts.expect("nothing stops it")[0].solutions() as u64)
}
