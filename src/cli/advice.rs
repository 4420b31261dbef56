//! The library's remedies, spelt as flags.

use super::Failure;
use lanedoku_core::{Error, Remedy};

/// An error's message, with the flags that would help.
pub fn advised(error: &Error) -> String {
    error.advised(|remedy| Some(flag(remedy)))
}

/// As [`advised`], for a failure of any type.
pub fn message(failure: &Failure) -> String {
    let in_io = || failure.downcast_ref::<std::io::Error>()?.get_ref()?.downcast_ref::<Error>().cloned();
    let ours = failure.downcast_ref::<Error>().cloned().or_else(in_io);
    ours.as_ref().map_or_else(|| failure.to_string(), advised)
}

pub fn flag(remedy: &Remedy) -> String {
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
