//! The wording that several layouts share.

use lanedoku_core::{Error, Remedy, Shape};

/// Why a grid that a spreadsheet wrote as `4.30021E+78` cannot be read.
pub const SPREADSHEET_DAMAGE: &str = "a spreadsheet turned the grid into a number in scientific notation, and its \
    digits are lost; go back to the original file, and import that column as text";

pub fn fault(reason: impl std::fmt::Display) -> Error {
    Error::bad_input(reason)
}

pub fn give(setting: &'static str) -> Remedy {
    Remedy::new("give {}", setting)
}

/// Offers each of `values` for one setting.
pub fn offering(error: Error, setting: &'static str, values: impl IntoIterator<Item: ToString>) -> Error {
    let wordings = std::iter::once("give {}").chain(std::iter::repeat("{}"));
    let remedies = values.into_iter().zip(wordings).map(|(value, it)| Remedy::new(it, setting).with_value(value));
    remedies.fold(error, Error::with_remedy)
}

pub fn no_puzzle() -> Error {
    fault("no puzzle found in any known layout: one per line, a table, grids of rows, JSON, HTML or OpenSudoku XML")
}

pub fn binary() -> Error {
    fault("this is binary data, not text; give a text file, plain or in gzip, zstd or xz")
}

pub fn side_too_large(side: usize) -> Error {
    fault(format!("a side of {side} is past the limit of {}", Shape::MAX_SIDE))
}

pub fn compact_36() -> Error {
    fault("a 36x36 has more digits than 1-9A-Z can write, so its cells should be separated integers")
        .with_remedy(Remedy::new("for 36 symbols of your own, give them in order with {}", "symbols"))
}

pub fn ragged() -> Error {
    fault("the array is not square; give it as many rows as each row has cells")
}

/// A copy of a user's text. Mapped memory can change, so it is copied before it is checked to be UTF-8.
pub fn copied(text: &[u8]) -> String {
    String::from_utf8(text.to_vec()).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The start of a user's text, quoted and with control characters escaped.
pub fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let more = if text.len() > SHOWN { "..." } else { "" };
    format!("{:?}{more}", copied(&text[..text.len().min(SHOWN)]))
}
