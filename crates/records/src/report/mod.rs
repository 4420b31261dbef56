//! Summaries, models for other solvers, and the files that hold results.

pub mod file;
pub mod model;
mod placed;
pub mod summary;
pub mod text;
