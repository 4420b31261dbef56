//! Binary tables as sources: one file for each format, all by way of Arrow's record batches.

mod columns;
mod grids;
mod groups;
mod ipc;
mod npy;
mod origin;
mod parquet;
mod source;
mod values;

pub use grids::{overlaid, with_cells};
pub use ipc::ArrowFile;
pub use npy::NumpyFile;
pub use origin::TableOrigin;
pub use parquet::ParquetFile;
pub use source::TableSource;
