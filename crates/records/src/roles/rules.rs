//! Records that state other rules than those of plain Sudoku. They are never read as plain puzzles.

use super::names::Role;
use super::spot::member;
use crate::text::faults::{copied, excerpt, fault, give};
use crate::text::normalise::integer;
use crate::text::notation::is_link;
use lanedoku_core::{Error, Puzzle, Shape};
use memchr::memmem;

/// Words that begin like these name a rule, even in a long text.
const RULES: &str = "killer cage diagonal windoku samurai knight antiknight antiking thermo kropki renban sudokux \
    xsudoku nonconsecutive futoshiki";
/// These do so only in a short text or a link.
const TERSE_RULES: &str = "hyper arrow sandwich consecutive disjoint whisper palindrome greater inequalit even odd king \
    asterisk girandola argyle centerdot xv";
const IRREGULAR: &str = "jigsaw irregular squiggly";
const TERSE_BYTES: usize = 64;

/// The name of the notation, if this text is one puzzle with rules of its own.
pub fn notation(text: &[u8]) -> Option<&'static str> {
    let text = text.trim_ascii();
    let has = |part: &str| memmem::find(text, part.as_bytes()).is_some();
    let is_one_field = || !text.iter().any(|byte| b",\t ".contains(byte));
    let size = text.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'x').count();
    let name = match text {
        [b'{', ..] => {
            let has_cells = || member(text, b"grid").iter().filter(|it| !it.is_ascii_whitespace()).take(3).eq(b"[[{");
            return (has("\"size\"") && has_cells()).then_some("f-puzzles JSON");
        }
        _ if size <= 5
            && matches!(text[size.saturating_sub(1)..], [b'1'..=b'9' | b'x', b'k' | b'j', b':' | b'x' | b'k', ..])
            || matches!(text, [b'2'..=b'9', b'x', b'2'..=b'9', b'x', b':', ..]) =>
        {
            return (text.len() > 20 && !has("\t") && !has(" ")).then_some("a Solo id with further rules");
        }
        [b'.', b'~' | b'A'..=b'Z', ..] if has("~") => "ISS text",
        [b'3', b'x', b'3', b':', b':' | b'd', ..] if has("k:") => "a killer line",
        _ if text.starts_with(b"SumoCueV1=") || text.len() == 81 && has("<") && has("^") => "a killer line",
        _ if text.starts_with(b"N4Ig") || is_link(text) && (has("f-puzzles.com") || has("/fpuz")) => {
            "an f-puzzles link"
        }
        _ => return None,
    };
    is_one_field().then_some(name)
}

/// The puzzle in a text that has a [`notation`].
pub fn read(text: &[u8]) -> Result<Puzzle, Error> {
    Err(fault(format!("this is {}, whose rules cannot be read", notation(text).unwrap_or("a variant"))))
}

/// Refuses a record whose field of this name and role states rules that `shape` lacks. Without a shape, the record has
/// a region map of its own, or its boxes are yet to be settled.
pub fn stated(name: &str, role: Role, value: &[u8], shape: Option<&Shape>) -> Result<(), Error> {
    let value = value.trim_ascii();
    let is_unset = || {
        let is = |word: &str| value.eq_ignore_ascii_case(word.as_bytes());
        value.iter().all(|byte| b"[]{}0. \r\n".contains(byte))
            || ["false", "no", "null", "none", "nan"].into_iter().any(is)
    };
    let box_rows = || shape.and_then(Shape::box_size).zip(integer(value));
    match role {
        Role::Rule if !is_unset() => Err(other_rules(name)),
        Role::Variant if value.eq_ignore_ascii_case(b"x") => Err(other_rules("diagonal")),
        Role::Variant if matches!(value, [b'[' | b'{', ..]) && value.iter().any(u8::is_ascii_digit) && !is_unset() => {
            named_in(value, shape).and(Err(other_rules(name)))
        }
        Role::Variant => named_in(value, shape),
        Role::BoxRows => match box_rows().filter(|&((rows, _), stated)| stated > 0 && stated != rows as u64) {
            Some(((rows, columns), stated)) => {
                Err(fault(format!("{name} is {stated}, but the boxes have {rows} rows"))
                    .with_remedy(give("shape").with_value(format!("{stated}x{}", (rows * columns) as u64 / stated))))
            }
            None => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Refuses a description, a prompt or a link that names further rules.
pub fn named_in(text: &[u8], shape: Option<&Shape>) -> Result<(), Error> {
    let is_terse = text.len() <= TERSE_BYTES || is_link(text);
    let is_among = |word: &[u8], names: &str| {
        names.split(' ').any(|name| word.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes())))
    };
    for word in text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 1) {
        if is_among(word, RULES)
            || is_terse && word.len() < 14 && !word.starts_with(b"event") && is_among(word, TERSE_RULES)
        {
            return Err(other_rules(&copied(word)));
        } else if shape.is_some_and(|shape| shape.box_size().is_some()) && is_among(word, IRREGULAR) {
            return Err(fault("the record is a jigsaw, but has no region map").with_remedy(give("regions")));
        }
    }
    Ok(())
}

fn other_rules(name: &str) -> Error {
    fault(format!("the record states further rules ({}), so it is no plain Sudoku", excerpt(name.as_bytes())))
}
