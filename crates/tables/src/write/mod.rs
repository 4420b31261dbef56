//! Writing: workers make [`Table`]s, and one [`Writer`] puts them in a file.

pub(crate) mod dictionary;
mod ipc;
mod npy;
mod npz;
mod page;
mod parquet;
mod table;
mod writer;

pub use table::Table;
pub use writer::{Format, Writer};
