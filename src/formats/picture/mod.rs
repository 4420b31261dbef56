//! Drawing puzzles.

mod boxed;
mod content;
#[cfg(feature = "print")]
mod print;
mod stepper;
mod vector;

pub(crate) use boxed::write_boxed;
#[cfg(feature = "print")]
pub(crate) use print::png_highlighting;
#[cfg(feature = "print")]
pub use print::{Book, BookOptions, Paper, png};
pub(crate) use stepper::Stepper;
pub use stepper::write_html;
pub use vector::svg;
pub(crate) use vector::svg_highlighting;
