//! Draws puzzles: as text, SVG and a web page, and with the feature `print` as PNG and PDF.
//!
//! This is a part of `lanedoku`, which has the public paths.

mod boxed;
pub mod chart;
mod content;
mod ornaments;
#[cfg(feature = "print")]
pub mod print;
mod stepper;
mod vector;

pub use boxed::write_boxed;
pub use stepper::{Stepper, setting_json, step_json, write_html};
pub use vector::{svg, svg_highlighting};
