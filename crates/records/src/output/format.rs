//! The formats in which records can be written.

use lanedoku_core::{Error, ErrorKind};
use std::{path::Path, str::FromStr};

/// How a [`Sink`](super::Sink) writes records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Comma-separated, under a header.
    Csv,
    /// Tab-separated, under a header.
    Tsv,
    /// An object on each line.
    JsonLines,
    /// Parquet. It needs the feature `tables`, as do the two below.
    Parquet,
    /// An Arrow IPC file, also known as Feather.
    Arrow,
    /// A NumPy array of `uint8`, with a row of cells for each record and no other field.
    Npy,
}

impl Format {
    /// The names that [`FromStr`] takes.
    pub const NAMES: &[&str] = &["csv", "tsv", "jsonl", "parquet", "arrow", "npy"];

    /// The format that a file's name asks for. It sees through `.gz`, `.zst` and `.xz`.
    pub fn of_path(path: &Path) -> Option<Self> {
        crate::report::file::uncompressed_name(path).extension()?.to_str()?.parse().ok()
    }

    /// Whether it is anything but text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Parquet | Self::Arrow | Self::Npy)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "jsonl" | "ndjson" => Self::JsonLines,
            "parquet" => Self::Parquet,
            "arrow" | "feather" => Self::Arrow,
            "npy" => Self::Npy,
            _ => {
                let reason = format!("{name:?} is no format; the formats are {}", Self::NAMES.join(", "));
                return Err(Error::new(ErrorKind::UnknownName, reason));
            }
        })
    }
}
