//! Faults that end the reading of an input.

use crate::values::Error;
use std::fmt;

/// An [`Error`] that has yet to be given the input's name.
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
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.line.into_iter().fold(Error::bad_input(refusal.reason), Error::at_line)
    }
}

/// The start of a user's text, quoted and with control characters escaped.
pub(super) fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let more = if text.len() > SHOWN { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(SHOWN)]))
}
