//! Puzzles as text: decoding, detection, and a file for each layout.

mod alphabet;
mod cells;
mod chunk;
mod decoder;
mod detect;
mod error;
mod format;
mod frames;
mod layout;
mod leading;
mod named;
mod names;
mod origin;
mod plain;
mod reader;
mod single;
mod source;
mod stream;

pub use decoder::SPREADSHEET_DAMAGE;
pub use named::{Columns, FieldReader, choose_columns, stored_solution};
pub use plain::parse_grid;
pub use reader::TextSource;
pub use single::parse_puzzle;
