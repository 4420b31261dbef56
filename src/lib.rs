//! A batch Sudoku solver that gives each SIMD lane its own search.
//!
//! | to | use |
//! | --- | --- |
//! | solve or count one puzzle, from text | [`solve`], [`count`] |
//! | solve many, or any shape | [`Solver`], with [`Grid`]s or [`Puzzle`]s and [`Limits`] |
//! | stream a file through all cores | [`input::Reader`] and [`Pipeline`] |
//! | validate, deduplicate or augment a file | [`dataset`], [`symmetry`] |
//! | make, rate, explain or draw puzzles | [`generate`], [`logic`], [`picture`] |
//!
//! ```
//! use lanedoku::{Limits, Outcome, Solver, Status, input::parse_grid};
//!
//! let lines = [
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
//!     "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572",
//! ];
//! let grids = lines.map(|line| parse_grid(line.as_bytes()).unwrap());
//! let mut outcomes = [Outcome::default(); 2];
//! Solver::new().solve_grids(&grids, Limits::UNIQUE, &mut outcomes);
//! assert_eq!(outcomes.map(|outcome| outcome.status()), [Status::Unique, Status::Multiple]);
//! ```
//!
//! The default feature `cli` builds the command. A library user can turn it off.

// The command line is the only user of some report and input helpers.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod batches;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engines;
mod formats;
mod jobs;
mod machinery;
mod values;

pub use batches::answers::{Answer, Answers};
pub use batches::{Batch, Value, measures};
pub use engines::counting::*;
pub use engines::pipeline::{Observer, Pipeline};
pub use engines::solver::{Fault, Solver, check, reference};
pub use engines::{generate, logic, symmetry};
pub use formats::{input, output, picture};
pub use jobs::one_line::{count, solve};
pub use jobs::{dataset, hunt};
pub use machinery::simd::{Backend, BackendError};
pub use values::{Cell, Grid, Limits, Outcome, Puzzle, Shape, Status, Stop, Symbols};
pub use values::{Error, ErrorKind, PuzzleError, Remedy};
