//! A batch Sudoku solver that gives each SIMD lane its own search.
//!
//! | to | use |
//! | --- | --- |
//! | solve or count one puzzle, from text | [`solve`], [`count`] |
//! | solve many, or any shape | [`Solver`], with [`Grid`]s or [`Puzzle`]s and [`Limits`]; [`Answers`] for a [`Batch`] |
//! | count many, or counts too big to visit | [`Counter`], [`Pipeline::count_puzzles`] |
//! | stream a file through all cores | [`jobs`], or your own on [`input::Reader`], [`Pipeline`] and [`output::Sink`] |
//! | label, filter, validate, split or augment a file | [`dataset`], [`measures`], [`symmetry`] |
//! | make, rate, explain or draw puzzles | [`generate`], [`logic`], [`picture`] |
//! | solve killers, diagonals and other variants | [`rules`], [`notation`] |
//! | search neighbourhoods and minimal puzzles | [`hunt`] |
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
//! Every [`Error`] has a [kind](ErrorKind), and every long call takes a [`Stop`].
//!
//! The default features are `cli` for the command, `tables` for Parquet, Arrow and NumPy, `workbooks` for Excel, and
//! `print` for PDF and PNG. A program that only solves can turn them all off.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use lanedoku_core::{Backend, Count, CountOptions, Counter, Estimate, Fault, Solver, check, reference};
pub use lanedoku_core::{Cell, Error, ErrorKind, Grid, Limits, Outcome, Puzzle, Remedy, Shape, Status, Stop, Symbols};
pub use lanedoku_core::{logic, notation, rules, symmetry};
pub use lanedoku_records::batches::answers::{Answer, Answers};
pub use lanedoku_records::batches::{Batch, Value, measures};
pub use lanedoku_records::jobs::one_line::{count, solve};
pub use lanedoku_records::jobs::{dataset, hunt};
pub use lanedoku_records::pipeline::{Observer, Pipeline};
pub use lanedoku_records::{input, output};

/// Why some text is not a puzzle: an [`Error`], like every other failure.
pub type PuzzleError = Error;

/// The jobs behind `solve`, `count`, `enumerate`, `rate`, `explain` and `convert`: readers in, a sink out.
pub mod jobs {
    pub use lanedoku_records::jobs::{CountWatch, Counted, count, enumerate, estimate};
    pub use lanedoku_records::jobs::{ExplainOptions, Explained, RateOptions, explain, explain_one, rate};
    pub use lanedoku_records::jobs::{Picked, SolveOptions, convert, describe_reading, pick, solve};
    pub use lanedoku_records::report::summary::{Summary, Tally};
}

/// Making puzzles with one solution.
pub mod generate {
    pub use lanedoku_core::generate::{Pattern, Recipe, Symmetry};
    pub use lanedoku_records::jobs::generate::{GenerateOptions, generate, generate_into, random_seed};
}

/// Drawing puzzles.
pub mod picture {
    pub use lanedoku_pictures::{svg, write_html};
    pub use lanedoku_records::jobs::{Lettering, Look, RenderOptions, render, render_each};
    #[cfg(feature = "print")]
    pub use {
        lanedoku_pictures::print::{Paper, png},
        lanedoku_records::jobs::book::{Book, BookOptions},
    };
}
