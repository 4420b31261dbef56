//! How a job ends: with its totals, or with an error.

use crate::batches::ReadError;
use crate::values::{Error, ErrorKind};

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
    /// Anything else, such as a name that is no field.
    #[error(transparent)]
    Other(Error),
}

impl DatasetError {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Read(error) => error.kind(),
            Self::Write(error) => ErrorKind::Io(error.kind()),
            Self::Unsuitable(_) => ErrorKind::Unsupported,
            Self::Other(error) => error.kind(),
        }
    }

    /// The same, with any remedies.
    pub fn to_error(&self) -> Error {
        match self {
            Self::Read(ReadError(error)) | Self::Other(error) => error.clone(),
            other => Error::new(other.kind(), other),
        }
    }
}

impl From<Error> for DatasetError {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Io(_) | ErrorKind::BadInput if error.file().is_some() => Self::Read(ReadError(error)),
            ErrorKind::Io(_) => Self::Write(error.into()),
            ErrorKind::Unsupported if error.remedies().is_empty() => Self::Unsuitable(error.to_string()),
            _ => Self::Other(error),
        }
    }
}

impl From<DatasetError> for Error {
    fn from(error: DatasetError) -> Self {
        error.to_error()
    }
}

/// What a job read and wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Records read, not counting those of files to compare against.
    pub records: u64,
    /// Puzzles written; for `annotate` and `select`, records.
    pub written: u64,
    /// Records that could not be read as puzzles.
    pub invalid: u64,
    /// Puzzles that `dedup` left out because a file to compare against has their class.
    pub excluded: u64,
    /// Records of files to compare against that could not be read as puzzles.
    pub invalid_against: u64,
}
