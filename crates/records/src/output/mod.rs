//! The one way out: a job hands records or rows of its own to a [`Sink`], which knows the [`Format`].

mod binary;
mod encoder;
mod format;
#[doc(hidden)]
pub mod guard;
mod part;
mod premises;
mod row_writer;
mod rows;
mod sink;
mod text_rows;
mod text_target;
mod variants;

pub(crate) use encoder::no_regions;
pub use format::Format;
pub(crate) use premises::Premise;
pub(crate) use row_writer::{write_cells, write_puzzle};
pub use sink::{Collected, Sink};
#[doc(hidden)]
pub use variants::Variant;
#[doc(hidden)]
pub use {encoder::Encoder, part::Part, row_writer::RowWriter, rows::Plan, rows::Rows};
