//! Errors, each with a kind that a program can match.

use super::remedy::Remedy;
use std::{fmt, io};

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The system could not read or write.
    Io(io::ErrorKind),
    /// A file, a record or a puzzle is not what it should be.
    BadInput,
    /// An option has a value that cannot be used, or a wish cannot be met.
    BadArgument,
    /// No field, measure or format has that name.
    UnknownName,
    /// This job, build or CPU cannot do that.
    Unsupported,
    /// A limit on memory or effort was reached.
    Limit,
    /// A [`Stop`](super::Stop) ended the call.
    Stopped,
}

/// Why something could not be done. It prints as `FILE:LINE: reason`, with as much of the place as is known.
///
/// The reason names no flag or keyword. Where a setting would help, [`Error::remedies`] says which.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<u64>,
    reason: String,
    remedies: Vec<Remedy>,
}

impl Error {
    /// An error with no place.
    pub fn new(kind: ErrorKind, reason: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, file: None, line: None, reason: reason.to_string(), remedies: Vec::new() }))
    }

    /// An [`ErrorKind::BadInput`].
    pub fn bad_input(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::BadInput, reason)
    }

    /// An [`ErrorKind::BadArgument`].
    pub fn bad_argument(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::BadArgument, reason)
    }

    /// For what this build leaves out, with the way to get it.
    pub fn lacks_feature(feature: &str, to: &str) -> Self {
        let way = format!("build it with the feature `{feature}`, as `cargo install --path .` does");
        Self::new(ErrorKind::Unsupported, format!("this build cannot {to}; {way}"))
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| name.to_owned());
        self
    }

    /// Names the line or row.
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// The same error in other words.
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.reason = reword(&self.0.reason);
        self
    }

    /// Adds a setting that would help.
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedies.push(remedy);
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that it concerns.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line or row, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The message without its place.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The settings that would help, as alternatives.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The message and its remedies. `spell` writes a setting as the caller's users know it, or leaves it out.
    pub fn advised(&self, spell: impl Fn(&Remedy) -> Option<String>) -> String {
        self.followed_by_advice(self.to_string(), spell)
    }

    /// As [`Error::advised`], without the place.
    pub fn advised_reason(&self, spell: impl Fn(&Remedy) -> Option<String>) -> String {
        self.followed_by_advice(self.reason().into(), spell)
    }

    fn followed_by_advice(&self, text: String, spell: impl Fn(&Remedy) -> Option<String>) -> String {
        let advice: Vec<_> = self.remedies().iter().filter_map(|remedy| Some(remedy.advice(&spell(remedy)?))).collect();
        if advice.is_empty() { text } else { format!("{text}; {}", advice.join(", or ")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(self.reason())
    }
}

impl std::error::Error for Error {}

/// An [`Error`] that travelled inside an [`io::Error`] comes out whole.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error))
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = if let ErrorKind::Io(kind) = error.kind() { kind } else { io::ErrorKind::Other };
        io::Error::new(kind, error)
    }
}

/// Returns an error of bad input, with a formatted reason.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::Error::bad_input(format_args!($($reason)*)))
    };
}
