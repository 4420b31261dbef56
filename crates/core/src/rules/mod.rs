//! Rules beyond rows, columns and boxes: killer cages, diagonals, thermometers and the rest.
//!
//! A [`Shape`](crate::Shape) carries its rules, so whatever is derived from a puzzle keeps them.
//!
//! ```
//! # use lanedoku_core as lanedoku;
//! use lanedoku::{Limits, Puzzle, Solver, rules::{Kind, Rule}};
//! let cage = Rule::new(Kind::Cage(3), [0, 1]);
//! let puzzle = "................".parse::<Puzzle>()?.with_rules([cage])?;
//! assert_eq!(puzzle.to_string(), ".Shape~4x4.Cage~3~R1C1~R1C2");
//! assert_eq!(Solver::new().solve(&puzzle, Limits::ALL).count(), 48);
//! # Ok::<(), lanedoku::Error>(())
//! ```

mod board;
mod check;
mod demand;
mod list;
mod meaning;
mod relation;
mod rule;
#[cfg(test)]
mod tests;

pub(crate) use board::{are_neighbours, diagonal_from};
pub use board::{regions, windows};
pub(crate) use check::{breaching_cells, find_breach};
pub(crate) use demand::{Demand, demands};
pub use list::RuleList;
pub(crate) use relation::Relation;
pub use rule::{Kind, MAX_SIDE, Rule};
