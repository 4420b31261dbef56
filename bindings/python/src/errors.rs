//! The library's errors as exceptions, with their remedies spelt as keywords.

use lanedoku::{Error, ErrorKind, Remedy};
use pyo3::{PyErr, exceptions::PyValueError};

pub fn keyword(remedy: &Remedy) -> Option<String> {
    let name = match remedy.setting() {
        "no_minimal" => return Some("minimal=False".into()),
        setting @ ("mixed" | "no_comments") => return Some(format!("{setting}=True")),
        "format" | "report" => return None,
        "shape" => "box",
        setting => setting,
    };
    Some(match remedy.value() {
        Some(value) if value.parse::<u64>().is_ok() => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
        None => format!("{name}="),
    })
}

pub fn advised(error: &Error) -> String {
    error.advised(keyword)
}

pub fn raised(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    match error.kind() {
        // Released callers expect a ValueError of a file that opens but cannot be read.
        ErrorKind::Io(kind) if error.file().is_none() => std::io::Error::new(kind, advised(&error)).into(),
        _ => PyValueError::new_err(advised(&error)),
    }
}

pub fn bad_argument(reason: impl ToString) -> PyErr {
    PyValueError::new_err(reason.to_string())
}
