//! The library's remedies, spelt as flags.

use super::Failure;
use crate::formats::input::ReadError;
use crate::values::{Error, PuzzleError, Remedy};

/// An error's message, with the flags that would help.
pub fn advised(error: &Error) -> String {
    error.advised(|remedy| Some(flag(remedy)))
}

/// As [`advised`], for a failure of any type.
pub fn message(failure: &Failure) -> String {
    let in_io = || failure.downcast_ref::<std::io::Error>()?.get_ref()?.downcast_ref::<Error>();
    let ours = (failure.downcast_ref::<Error>())
        .or_else(|| failure.downcast_ref::<ReadError>().map(|error| &**error))
        .or_else(|| failure.downcast_ref::<PuzzleError>().map(|error| &**error))
        .or_else(in_io);
    ours.map_or_else(|| failure.to_string(), advised)
}

fn flag(remedy: &Remedy) -> String {
    let name = match remedy.setting() {
        "layout" => "input-format".into(),
        "shape" => "box".into(),
        setting => setting.replace('_', "-"),
    };
    match remedy.value() {
        Some(value) => format!("--{name} {}", shlex::try_quote(value).unwrap_or(value.into())),
        None => format!("--{name}"),
    }
}
