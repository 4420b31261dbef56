//! Sources and sinks: text, tables and pictures, to batches and back.

pub mod input;
pub mod picture;
pub mod report;
