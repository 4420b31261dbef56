//! The library's errors as exceptions, with their remedies spelt as keywords.

use lanedoku::{Error, ErrorKind, Remedy};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::{PyErr, PyResult};
use std::io::{self, ErrorKind::*};

/// The names of inputs that are in memory.
pub const INPUT: &str = "<input>";
pub const OTHER: &str = "<other>";

pub fn keyword(remedy: &Remedy) -> Option<String> {
    let name = match remedy.setting() {
        "no_minimal" => return Some("minimal=False".into()),
        setting @ ("closure" | "mixed" | "no_comments") => return Some(format!("{setting}=True")),
        "format" | "report" => return None,
        "shape" => "box",
        "part" => "parts",
        setting => setting,
    };
    Some(match remedy.value() {
        Some(value) if value.parse::<u64>().is_ok() => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
        None => format!("{name}="),
    })
}

/// Rows in memory count from 0.
pub fn advised(error: &Error) -> String {
    let reason = error.advised_reason(keyword);
    match (error.file(), error.line()) {
        (Some(INPUT), Some(line @ 1..)) => format!("the row at index {}: {reason}", line - 1),
        (Some(OTHER), Some(line @ 1..)) => format!("the other rows, at index {}: {reason}", line - 1),
        (Some(INPUT | OTHER), _) => reason,
        _ => error.advised(keyword),
    }
}

pub fn raised(error: Error) -> PyErr {
    let numbered = error.reason().strip_suffix(')').and_then(|reason| reason.rsplit_once(" (os error "));
    match (error.kind(), numbered.and_then(|(reason, number)| Some((number.parse::<i32>().ok()?, reason)))) {
        // Python picks the subclass by the number. Windows has numbers of its own.
        (ErrorKind::Io(_), Some((number, reason))) if cfg!(unix) => {
            PyOSError::new_err((number, reason.to_owned(), error.file().map(str::to_owned)))
        }
        // That is how decoders report a damaged file.
        (ErrorKind::Io(InvalidData | InvalidInput | UnexpectedEof | Other), None) => bad_argument(advised(&error)),
        (ErrorKind::Io(kind), _) => io::Error::new(kind, advised(&error)).into(),
        _ => bad_argument(advised(&error)),
    }
}

pub fn bad_argument(reason: impl ToString) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// A name or a test, as the command would read it.
pub fn parsed<T: std::str::FromStr<Err = Error>>(text: impl AsRef<str>) -> PyResult<T> {
    text.as_ref().parse().map_err(raised)
}
