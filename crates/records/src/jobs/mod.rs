//! Whole tasks, each from a source of batches to a sink.

#[cfg(feature = "print")]
pub mod book;
mod counting;
pub mod dataset;
pub mod generate;
pub mod hunt;
pub mod one_line;
