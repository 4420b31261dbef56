//! Values, vectors and engines. Nothing here starts a thread, reads a clock or a file, or needs C, so it builds for any
//! target.
//!
//! This is a part of `lanedoku`, which has the public paths.

pub mod counting;
pub mod crew;
pub mod generate;
pub mod hunt;
pub mod logic;
pub mod notation;
pub mod rules;
pub mod scan;
pub mod simd;
pub mod solver;
pub mod symmetry;
mod values;

pub use counting::{Count, CountOptions, Counter, Estimate};
pub use simd::Backend;
pub use solver::{Fault, Solver, check, reference};
pub use values::*;
