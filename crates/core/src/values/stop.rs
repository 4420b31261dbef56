//! Asking a long call to end early.

use super::error::{Error, ErrorKind};
use std::{fmt, sync::Arc};

/// A check that long calls make every few milliseconds. The default never says stop.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use std::time::{Duration, Instant};
/// let deadline = Instant::now() + Duration::from_secs(60);
/// assert!(!lanedoku::Stop::when(move || Instant::now() > deadline).is_requested());
/// ```
#[derive(Clone, Default)]
pub struct Stop(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Stop {
    /// Never says stop.
    pub const NEVER: Stop = Stop(None);

    /// Says stop once `check` returns true, which it should then keep doing. Any thread may call it.
    pub fn when(check: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(check)))
    }

    /// Whether to stop now.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.as_ref().is_some_and(|check| check())
    }

    /// Fails with [`ErrorKind::Stopped`] if it is time to stop.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        if self.is_requested() { Err(Error::new(ErrorKind::Stopped, "stopped before the end")) } else { Ok(()) }
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Stop::when(..)" } else { "Stop::NEVER" })
    }
}
