//! Clause learning, for the puzzles that are too large for a lane or too hard for plain search.
//! `docs/large-puzzles.md` explains it.

mod analysis;
mod branching;
mod clauses;
mod formula;
mod literal;
mod matching;
mod schedule;
mod search;
mod trail;

pub use search::{Event, Learner};

#[cfg(test)]
mod tests;
