//! Making puzzles with one solution.
//!
//! An attempt fills a grid at random, then takes its clues away in random order, putting back each one that the
//! solution needs. The sample is not uniform: puzzles with fewer clues come up more often than their share.

mod attempts;
mod design;
mod draft;
mod easy;
mod filling;
mod fitting;
mod layout;
mod misses;
mod recipe;
mod refusals;
mod remainder;
mod run;
mod thinning;
mod trials;

pub use attempts::Workshop;
pub use layout::{Pattern, Symmetry};
pub use recipe::Recipe;
pub use run::{Attempt, Run};
