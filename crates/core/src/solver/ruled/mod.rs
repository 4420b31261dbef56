//! The search for puzzles with further rules, one at a time. `docs/contributing/rules.md` explains it.

mod board;
mod cells;
mod choices;
mod derive;
mod links;
mod model;
mod outside;
mod propagate;
mod search;
mod sets;
mod stepwise;
mod sums;

pub use board::Board;
pub use cells::Cells;
pub use derive::Equation;
pub use model::Model;
pub use search::Search;
