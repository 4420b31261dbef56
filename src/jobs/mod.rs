//! Whole tasks, each from a source of batches to a sink.

pub mod dataset;
pub mod hunt;
pub mod one_line;
