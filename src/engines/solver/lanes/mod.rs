//! The lane-parallel search: each SIMD lane runs its own depth-first search, and all lanes deduce at once.
//! `docs/algorithm.md` explains it.

mod classic;
mod general;
mod pace;
mod rules;
mod search;
mod stacks;

pub use classic::{Classic, Starts};
pub use general::{General, Geometry, MAX_SIDE};
pub use search::{Request, Visitor};
pub use stacks::Workspace;
