//! Reading: a file for each format, and one stream of rows over them all.

mod ahead;
mod folder;
mod groups;
mod ipc;
mod memory;
mod notes;
mod npy;
mod numpy;
mod one_hot;
mod parquet;
mod stream;

pub use groups::BATCH_ROWS;
pub use npy::Mapper;
pub use stream::Stream;
