//! Writing records with their fields: as they were written, as a text table, or in a binary format.
//!
//! A job hands its records to a [`Sink`], which knows the format.

mod binary;
mod encoder;
mod format;
mod header;
mod part;
mod rows;
mod sink;
mod text_rows;
mod texts;
mod variants;

pub(crate) use encoder::Encoder;
pub use format::Format;
pub(crate) use part::Part;
pub(crate) use rows::{Plan, Rows};
pub use sink::{Collected, Sink};
pub(crate) use texts::Texts;
