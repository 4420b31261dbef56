//! Records: where they come from, the jobs that work on them, and where they go.
//!
//! This is a part of `lanedoku`, which has the public paths.

pub mod batches;
mod codecs;
pub mod guard;
pub mod input;
pub mod jobs;
pub mod mapping;
pub mod options;
pub mod output;
pub mod pipeline;
pub mod pool;
pub mod report;
pub mod roles;
#[cfg(feature = "tables")]
mod tables;
pub mod text;
#[cfg(feature = "workbooks")]
mod workbook;
