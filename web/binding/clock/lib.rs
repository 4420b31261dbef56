//! The clocks that the library asks `web-time` for, read from the host.

pub use std::time::Duration;

// SAFETY: it takes nothing and returns a number.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since 1970, from a clock that never goes back.
    safe fn now() -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(Duration);

pub type SystemTime = Instant;

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(now() / 1000.0))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}
