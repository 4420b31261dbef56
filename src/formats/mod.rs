//! Sources and sinks: text, tables and pictures, to batches and back.

pub mod input;
pub mod mapping;
pub mod options;
pub mod picture;
pub mod report;
pub mod text;
