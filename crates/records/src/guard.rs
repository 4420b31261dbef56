//! Calls into decoders that panic on some damaged files.

use std::cell::Cell;

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would be caught and reported as a damaged file, so that a panic hook can let it be.
pub fn expects_panic() -> bool {
    GUARDED.get()
}

/// Runs a decoder of `format`. However it fails, the error says that the file is damaged.
#[cfg(any(feature = "tables", feature = "workbooks"))]
pub fn guarded<T>(
    format: &str,
    decode: impl FnOnce() -> Result<T, Box<dyn std::error::Error>>,
) -> Result<T, lanedoku_core::Error> {
    use lanedoku_core::Error;
    let outer = GUARDED.replace(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    GUARDED.set(outer);
    let cause = match result.map(|decoded| decoded.map_err(|error| error.downcast::<Error>())) {
        Ok(Ok(decoded)) => return Ok(decoded),
        Ok(Err(Ok(ours))) => return Err(*ours),
        Ok(Err(Err(theirs))) => theirs.to_string(),
        Err(_) => "its parts do not fit together".into(),
    };
    Err(Error::bad_input(format!("this {format} is damaged or cut off ({cause}); copy or export it again")))
}
