//! Whole tasks, each from a source of batches to a sink.

mod account;
#[cfg(feature = "print")]
pub mod book;
mod convert;
mod count;
mod counting;
pub mod dataset;
mod enumerate;
mod explain;
pub mod generate;
pub mod hunt;
pub mod one_line;
mod pick;
mod rate;
mod render;
mod solve;
pub mod survey;
mod tabulate;

pub use account::describe_reading;
pub use convert::convert;
pub use count::{CountWatch, Counted, count, estimate};
pub use enumerate::enumerate;
pub use explain::{ExplainOptions, Explained, explain, explain_one};
pub use pick::{Picked, pick};
pub use rate::{RateOptions, rate};
pub use render::{Lettering, Look, RenderOptions, render, render_each};
pub use solve::{SolveOptions, solve};
