//! Whole-file jobs: [`validate`], [`canon`], [`dedup`] and [`augment`].
//!
//! Each streams its inputs through a [`Pipeline`](crate::Pipeline), opening them one at a time, and gives the same
//! result at any thread count.

mod augment;
mod canon;
mod classes;
mod dedup;
mod header;
mod stencil;
mod validate;

pub use augment::augment;
pub(crate) use canon::canon_telling;
pub use canon::{CanonOptions, canon};
pub use dedup::dedup;
pub use validate::{Check, Flaw, Overlap, ValidateOptions, Validation, validate};

use crate::formats::input::ReadError;

/// Why a job could not be done. Faulty records are results, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// An input could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error("cannot write: {0}")]
    Write(#[from] std::io::Error),
    /// The job has no meaning for this input, such as a minlex form for a 16x16.
    #[error("{0}")]
    Unsuitable(String),
}

/// What a job read and wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Records read, not counting those of files to compare against.
    pub records: u64,
    /// Puzzles written.
    pub written: u64,
    /// Records that could not be read as puzzles.
    pub invalid: u64,
    /// Puzzles that [`dedup`] left out because a file to compare against has their class.
    pub excluded: u64,
    /// Records of files to compare against that could not be read as puzzles.
    pub invalid_against: u64,
}
