//! Hunting for puzzles: neighbourhoods, minimal puzzles, unavoidable sets, and every puzzle in a grid.
//!
//! [`neighbours`], [`minimize`], [`unavoidable`] and [`scan`] run on every thread of a [`Pipeline`](crate::pipeline::Pipeline). They take
//! readers, or slices by way of [`reader_of`], and hand what they find to a sink, a few results at a time, in an order
//! that depends only on the input. A [`Prober`] gives one puzzle's depth, braid ratings, backdoor size and expansion.
//!
//! ```
//! use lanedoku::hunt::{NeighbourOptions, neighbours, reader_of};
//! use lanedoku::Pipeline;
//!
//! let puzzles: [lanedoku::Puzzle; 1] = [".................1..2..3..4.....5..6.1..7....7.8..........6..8....41.7....5....9.".parse()?];
//! let mut options = NeighbourOptions::default();
//! options.raw = true;
//! let mut found = Vec::new();
//! neighbours(&Pipeline::new(None)?, [Ok(reader_of(&puzzles))], [], &options, |_, more| Ok(found.extend(more)))?;
//! assert_eq!(found.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closure;
mod found;
mod minimize;
mod neighbourhood;
mod neighbours;
mod progress;
mod rows;
mod scan;
mod tasks;
mod unavoidable;
mod unique;

#[doc(hidden)]
pub use closure::Journal;
pub use found::{Found, Refusal, Totals, reader_of};
pub use lanedoku_core::hunt::{Prober, Repair, repairs};
pub use minimize::{MinimizeOptions, minimize};
pub use neighbourhood::NeighbourOptions;
#[doc(hidden)]
pub use neighbours::close_in_journal;
pub use neighbours::{close_in_file, neighbours};
pub use rows::{Finding, writing_to};
pub(crate) use scan::Census;
pub use scan::{ScanOptions, ScanProgress, scan};
pub use unavoidable::{UnavoidableOptions, unavoidable};
