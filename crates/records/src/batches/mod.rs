//! Located puzzles with their fields, and the measures that turn them into columns.

pub mod answers;
mod batch;
mod field;
mod listed;
pub mod measures;
mod origin;
pub mod parcel;
mod reader;
mod run;

pub use batch::{Batch, Content, Record, Skipped};
pub use field::{Field, Fields, Schema, Value, inside_quotes, on_one_line, unquoted};
pub use origin::{Origin, Place};
pub use reader::{Chunk, Reader, Source};
