//! Sources and sinks: text, tables and pictures, to batches and back.

pub mod guard;
pub mod input;
pub mod mapping;
pub mod options;
pub mod output;
pub mod picture;
pub mod report;
#[cfg(feature = "tables")]
pub mod tables;
pub mod text;
#[cfg(feature = "workbooks")]
pub mod workbook;
