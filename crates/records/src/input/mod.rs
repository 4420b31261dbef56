//! Reading puzzles: files in, located records out.
//!
//! A [`Reader`] detects how an input is written and cuts it into [`Chunk`]s, which any thread can parse into
//! [`Records`]. Text that holds one puzzle needs only [`str::parse`] or [`parse_puzzle`].
//!
//! ```
//! use lanedoku::input::{ReadOptions, Reader, Records};
//! let table = "id,puzzle\n7,1.....2..3.....4\n8,1.....2..3\n";
//! let mut reader = Reader::from_stream("table.csv", table.as_bytes(), &ReadOptions::default())?;
//! let mut records = Records::default();
//! let mut clues = Vec::new();
//! while let Some(chunk) = reader.next_chunk()? {
//!     chunk.parse(&mut records);
//!     clues.extend(records.iter().map(|record| (record.line(), record.to_puzzle().ok().map(|puzzle| puzzle.clues()))));
//! }
//! assert_eq!(clues, [(2, Some(4)), (3, None)]);
//! # Ok::<(), lanedoku::Error>(())
//! ```

mod open;

pub use super::options::{Column, Layout, ReadOptions, Shard};
pub use super::text::{parse_grid, parse_puzzle};
pub use crate::batches::{Batch as Records, Chunk, Content, Reader, Record};
