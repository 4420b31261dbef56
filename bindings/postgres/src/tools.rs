//! The library's solvers, kept from call to call, and made to serve PostgreSQL's interrupts.

use lanedoku::Stop;
use pgrx::check_for_interrupts;
use std::{cell::Cell, thread::LocalKey};

/// Serves whatever is pending in the midst of a search, which then goes on. An interrupt that ends the statement
/// unwinds through the search as a panic, which pgrx turns back into the error.
///
/// Only tools that work on the calling thread may have it, since no other thread may call PostgreSQL.
pub fn interruptible() -> Stop {
    Stop::when(|| {
        check_for_interrupts!();
        false
    })
}

/// The result of a call that can fail only by being stopped.
pub fn finished<T>(result: Result<T, lanedoku::Error>) -> T {
    result.expect("`interruptible` never asks for a stop")
}

/// Lends `work` the tool that `shelf` keeps. One that is interrupted in mid-search is dropped, and made anew.
pub fn with_tool<Tool, Out>(
    shelf: &'static LocalKey<Cell<Option<Tool>>>,
    make: impl FnOnce() -> Tool,
    work: impl FnOnce(&mut Tool) -> Out,
) -> Out {
    let mut tool = shelf.take().unwrap_or_else(make);
    let out = work(&mut tool);
    shelf.set(Some(tool));
    out
}
