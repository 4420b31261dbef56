//! Shapes, symbols, puzzles, outcomes and errors: plain values, for every size.

mod error;
mod outcome;
mod puzzle;
pub mod random;
mod remedy;
mod ruled;
mod shape;
mod stop;
mod symbols;
pub mod words;

pub(crate) use crate::refuse;
pub use error::{Error, ErrorKind};
pub use outcome::{Limits, Outcome, Status};
pub use puzzle::Puzzle;
pub use puzzle::{count_clues, grid_text, has_only_digits};
pub use remedy::Remedy;
pub use shape::{Cell, Shape};
pub use stop::Stop;
pub use symbols::Symbols;

/// An ordinary 9x9 grid, row by row: 0 for a blank, else the digit. The fast paths take slices of these.
pub type Grid = [u8; 81];
