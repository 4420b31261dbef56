//! Drawing puzzles.

mod boxed;
mod content;
mod stepper;
mod vector;

pub(crate) use boxed::write_boxed;
pub(crate) use stepper::Stepper;
pub use stepper::write_html;
pub use vector::svg;
pub(crate) use vector::svg_highlighting;
