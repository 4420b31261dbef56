//! Puzzles as text. Each group of files uses only the groups above it.

// Bytes and lines.
pub(crate) mod faults;
mod stream;
mod stretch;
mod window;

// Characters to cells, and cells to puzzles.
pub(crate) mod alphabet;
pub(crate) mod cells;
pub(crate) mod decoder;
pub(crate) mod normalise;
pub(crate) mod notation;
pub(crate) mod plain;
pub(crate) mod regions;

// What layouts share.
mod cut;
mod delimited;
mod evidence;
pub(crate) mod json;
mod layout;
pub(crate) mod lines;
mod rows;
mod sample;
mod table;

// A file for each layout.
mod layouts;

// Choosing one, and reading in it.
mod chunk;
mod detect;
mod origin;
mod reader;
mod settle;
mod single;

pub use plain::{parse_grid, read_any_grid};
pub use reader::TextSource;
pub use single::parse_puzzle;
