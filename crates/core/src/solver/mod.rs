//! Finding and counting solutions.

mod checker;
mod clashes;
mod deduction;
mod driver;
mod in_lanes;
mod lanes;
mod learning;
mod race;
pub mod reference;
pub(crate) mod ruled;

pub use checker::find_clash;
pub use checker::{Fault, check};
pub use clashes::clashing_cells;
pub(crate) use deduction::{Deducer, divide};
pub use driver::Solver;
pub(crate) use lanes::{CellSet, MAX_SIDE as LARGEST_IN_LANES, places_of_digits};
