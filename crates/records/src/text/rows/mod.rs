//! Grids written a row to a line: reading one line, dividing rows into grids, and reading a grid.

mod divide;
mod framer;
pub mod grids;
mod period;
mod queue;
pub mod spaced;
pub mod style;
mod templates;
