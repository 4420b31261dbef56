//! `lanedoku._native`: the library over flat NumPy buffers. The Python package converts to and from users' types.

mod columns;
mod datasets;
mod errors;
mod explain;
mod hunt;
mod input;
mod pictures;
mod rows;
mod search;
mod sources;
mod verdicts;
mod watch;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Ends the process itself, since Python's exit would not flush Rust's standard output.
#[pyfunction]
fn run_command(py: Python<'_>, args: Vec<OsString>) {
    py.detach(|| std::process::exit(lanedoku::cli::run(args).into()))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        datasets::{annotate, annotation, augment, dedup, measures, select, shuffle, split},
        explain::explain,
        hunt::{close_in_file, minimize, neighbours, repairs, scan, unavoidable},
        pictures::{book, png, render, svg},
        run_command,
        search::{canon, count, enumerate, estimate, rate, solve, why},
        sources::{convert, generate, read, read_table, roles, width},
        verdicts::{score, score_replies, stats, validate},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
