//! Faults that end the reading of an input.

use crate::values::Error;
use std::fmt;

/// Why an input cannot be read, or read any further. It prints as `FILE: reason` or `FILE:LINE: reason`, and has the
/// methods of an [`Error`].
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(pub(crate) Error);

impl std::ops::Deref for ReadError {
    type Target = Error;

    fn deref(&self) -> &Error {
        &self.0
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        error.0
    }
}

/// A [`ReadError`] that has yet to be given the input's name.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub line: Option<u64>,
    pub reason: String,
}

impl Refusal {
    pub fn new(reason: impl fmt::Display) -> Self {
        Self { line: None, reason: reason.to_string() }
    }

    pub fn at(line: u64, reason: impl fmt::Display) -> Self {
        Self { line: Some(line), reason: reason.to_string() }
    }

    pub fn of(self, name: &str) -> ReadError {
        let error = Error::bad_input(self.reason).in_file(name);
        ReadError(match self.line {
            Some(line) => error.at_line(line),
            None => error,
        })
    }
}

/// The start of a user's text, quoted and with control characters escaped.
pub(super) fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let more = if text.len() > SHOWN { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(SHOWN)]))
}
