//! The lane-parallel search: many depth-first searches take turns in the SIMD lanes, which all deduce at once.
//! `docs/algorithm.md` explains it.

mod classic;
mod general;
mod pace;
mod peers;
mod queues;
mod rules;
mod search;
mod seating;
mod stacks;
mod temper;

pub use classic::{CellSet, Classic, Scout, Starts, places_of_digits};
pub use general::{General, Geometry, MAX_SIDE};
pub use peers::Peers;
pub use search::{Request, Visitor};
pub use stacks::Workspace;
