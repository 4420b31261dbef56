//! Parquet, Arrow, NumPy and workbooks, as named columns. It knows nothing of Sudoku but a grid's cells, and Arrow
//! shows in its interface only where a table is lent.
//!
//! This is a part of `lanedoku`, which has the public paths.

#[cfg(feature = "arrow")]
mod cells;
#[cfg(feature = "arrow")]
mod column;
#[cfg(feature = "arrow")]
mod datum;
mod failure;
#[cfg(feature = "arrow")]
mod parquet_types;
#[cfg(feature = "arrow")]
mod read;
#[cfg(feature = "workbooks")]
mod workbook;
#[cfg(feature = "arrow")]
mod write;

pub use failure::{expects_panic, spooled};
#[cfg(feature = "workbooks")]
pub use workbook::{Sheet, Workbook};
#[cfg(feature = "arrow")]
pub use {
    arrow_array::RecordBatchReader,
    bytes::Bytes,
    cells::Cells,
    column::{Column, Rows},
    datum::Datum,
    read::{BATCH_ROWS, Mapper, Stream},
    write::{Format, Table, Writer},
};
