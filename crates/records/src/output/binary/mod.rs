//! Parquet, Arrow and NumPy as outputs. Without the feature `tables`, stand-ins refuse them.

#[cfg(not(feature = "tables"))]
mod absent;
mod destination;
#[cfg(feature = "tables")]
mod ipc;
#[cfg(feature = "tables")]
mod npy;
#[cfg(feature = "tables")]
mod paged_parquet;
mod pages;
#[cfg(feature = "tables")]
mod parquet;
#[cfg(feature = "tables")]
mod table;
#[cfg(feature = "tables")]
mod writer;

#[cfg(not(feature = "tables"))]
pub use absent::{BinaryWriter, Table};
pub use destination::{Destination, Unseekable};
pub use pages::Pages;
#[cfg(feature = "tables")]
pub use {table::Table, writer::BinaryWriter};
