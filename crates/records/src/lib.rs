//! Records: where they come from, the jobs that work on them, and where they go.
//!
//! This is a part of `lanedoku`, which has the public paths.

pub mod batches;
mod codecs;
pub mod errands;
pub mod input;
pub mod jobs;
pub mod mapping;
pub mod options;
pub mod output;
pub mod pipeline;
pub mod pool;
pub mod report;
pub mod roles;
mod spare;
mod tables;
pub mod text;
mod watch;

pub use lanedoku_tables::expects_panic;
