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

#[doc(hidden)]
pub use encoder::Encoder;
pub use format::Format;
#[doc(hidden)]
pub use part::Part;
#[doc(hidden)]
pub use rows::{Plan, Rows};
pub use sink::{Collected, Sink};
#[doc(hidden)]
pub use texts::Texts;
