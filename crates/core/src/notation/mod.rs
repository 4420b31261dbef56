//! Texts that state a puzzle together with its rules: f-puzzles JSON and links, ISS text, killer lines and Solo ids.
//!
//! ```
//! # use lanedoku_core as lanedoku;
//! use lanedoku::notation;
//! let puzzle = notation::read(b".Shape~4x4.Thermo~R1C1~R1C2~R1C3").unwrap()?;
//! let link = notation::fpuzzles_link(&puzzle)?;
//! assert_eq!(notation::read(link.as_bytes()), Some(Ok(puzzle)));
//! assert_eq!(notation::read(b"1.....2..3.....4"), None);
//! # Ok::<(), lanedoku::Error>(())
//! ```

mod draft;
mod fpuzzles;
mod iss;
mod killer;
mod link;
mod solo;
#[cfg(test)]
mod tests;

pub use fpuzzles::write::fpuzzles_link;
pub use iss::write::iss_text;
pub(crate) use iss::write::write_iss;
pub use link::MAX_UNPACKED;

use crate::rules::RuleList;
use crate::values::{Error, Puzzle, refuse};

#[derive(Clone, Copy)]
enum Notation {
    Json,
    Link,
    Iss,
    Pointers,
    SumoCue,
    Solo,
}

fn notation_of(text: &[u8]) -> Option<Notation> {
    type Test = fn(&[u8]) -> bool;
    let tests: [(Test, Notation); 6] = [
        (iss::read::is_text, Notation::Iss),
        (fpuzzles::read::is_json, Notation::Json),
        (link::is_link, Notation::Link),
        (killer::is_sumocue, Notation::SumoCue),
        (solo::is_id, Notation::Solo),
        (killer::is_pointers, Notation::Pointers),
    ];
    tests.iter().find(|(test, _)| test(text.trim_ascii())).map(|&(_, notation)| notation)
}

/// Whether [`read`] would take this text, rightly written or not. It is quick.
pub fn is_notation(text: &[u8]) -> bool {
    notation_of(text).is_some()
}

/// The puzzle of a text in one of the notations, or what is wrong with it. `None` if it is in none of them.
///
/// An f-puzzles puzzle with drawings or prose is solved here, since it is refused unless it is unique without them.
pub fn read(text: &[u8]) -> Option<Result<Puzzle, Error>> {
    read_under(text, RuleList::default())
}

/// As [`read`], with further rules that the text need not state.
pub fn read_under(text: &[u8], further: RuleList) -> Option<Result<Puzzle, Error>> {
    notation_of(text).map(|notation| draft(notation, text.trim_ascii())?.finish(further))
}

/// The solution that an f-puzzles text stores, with 0 for each cell that cannot be read.
pub fn stored_solution(text: &[u8]) -> Option<Vec<u8>> {
    let notation = notation_of(text).filter(|notation| matches!(notation, Notation::Json | Notation::Link))?;
    draft(notation, text.trim_ascii()).ok()?.solution
}

fn draft(notation: Notation, text: &[u8]) -> Result<draft::Draft, Error> {
    if text.len() > MAX_UNPACKED {
        refuse!("a puzzle with rules may take {MAX_UNPACKED} characters, and this takes {}", text.len());
    }
    match notation {
        Notation::Json => fpuzzles::read::read(text),
        Notation::Link => link::read(text),
        Notation::Iss => iss::read::read(text),
        Notation::Pointers => killer::read_pointers(text),
        Notation::SumoCue => killer::read_sumocue(text),
        Notation::Solo => solo::read(text),
    }
}

/// A decimal number of the size that rules take.
fn number(text: &[u8]) -> Option<u16> {
    let add = |number: u16, digit: &u8| number.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)? as u16);
    text.iter().try_fold(0, add).filter(|_| !text.is_empty())
}

/// The start of some text of the user's, in quotes.
fn quoted(text: &[u8]) -> String {
    const LONGEST: usize = 40;
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{start:?}{}", if text.len() > LONGEST { "..." } else { "" })
}

fn find(text: &[u8], part: &str) -> Option<usize> {
    text.windows(part.len()).position(|window| window == part.as_bytes())
}
