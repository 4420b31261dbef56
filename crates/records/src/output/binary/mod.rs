//! Parquet, Arrow and NumPy as outputs. Without the feature `tables`, stand-ins refuse them.

#[cfg(not(feature = "tables"))]
mod absent;
mod destination;
#[cfg(feature = "tables")]
mod table;

#[cfg(not(feature = "tables"))]
pub(super) use absent::{BinaryWriter, Table, table_of, writer};
pub use destination::{Destination, Unseekable};
#[cfg(feature = "tables")]
pub(super) use {
    lanedoku_tables::{Table, Writer as BinaryWriter},
    table::{table_of, writer},
};
