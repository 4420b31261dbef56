//! Why puzzles cannot be made.

use crate::values::{Error, Remedy};

/// Why the puzzles cannot be made. It has the methods of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct GenerateError(pub(super) Error);

impl GenerateError {
    /// For a wish that cannot be met.
    pub(super) fn refusal(reason: impl std::fmt::Display) -> Self {
        Self(Error::bad_argument(reason))
    }

    /// `wording` has `{}` where the setting goes.
    pub(super) fn advising(self, wording: &'static str, setting: &'static str) -> Self {
        Self(self.0.with_remedy(Remedy::new(wording, setting)))
    }
}

impl std::ops::Deref for GenerateError {
    type Target = Error;

    fn deref(&self) -> &Error {
        &self.0
    }
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        error.0
    }
}
