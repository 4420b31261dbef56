//! Where JSON values begin and end. Python's spelling passes too: single quotes, tuples, `None`, `NaN`, and a comma
//! before a closing bracket. It works on bytes, since a mapped text must never become a `str`.

use crate::text::faults::{copied, fault};
use lanedoku_core::{Error, ErrorKind};
use std::borrow::Cow;

pub const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    CutOff,
    TooDeep,
    Expected(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Broken {
    pub at: usize,
    pub flaw: Flaw,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::CutOff => fault("the JSON is cut off, so puzzles may be missing; export it again"),
            Flaw::TooDeep => {
                Error::new(ErrorKind::Limit, "the JSON is nested deeper than the limit of 64 levels; flatten it")
            }
            Flaw::Expected(what) => {
                fault(format!("the JSON is malformed (expected {what}); correct it, or export it again"))
            }
        }
    }
}

pub fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

pub fn is_container(value: &[u8]) -> bool {
    value.first().is_some_and(|&first| closer(first).is_some())
}

pub fn is_object(value: &[u8]) -> bool {
    value.starts_with(b"{")
}

pub fn is_string(value: &[u8]) -> bool {
    matches!(value, [b'"' | b'\'', ..])
}

pub fn is_null(value: &[u8]) -> bool {
    matches!(value, b"null" | b"None" | b"NaN" | b"nan")
}

pub fn unquoted(value: &[u8]) -> &[u8] {
    match value {
        [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside,
        _ => value,
    }
}

/// A value as the text of a field.
pub fn text(value: &[u8]) -> &[u8] {
    if is_null(value) { &value[..0] } else { unquoted(value) }
}

/// A key's text, with its escapes undone.
pub fn name(key: &[u8]) -> Cow<'_, [u8]> {
    let decoded = key.contains(&b'\\').then(|| serde_json::from_str::<String>(&copied(key)).ok()).flatten();
    decoded.map_or(unquoted(key).into(), |name| name.into_bytes().into())
}

#[inline]
pub fn after_space(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(u8::is_ascii_whitespace) {
        at += 1;
    }
    at
}

fn broken<T>(text: &[u8], at: usize, expected: &'static str) -> Result<T, Broken> {
    Err(Broken { at, flaw: if at < text.len() { Flaw::Expected(expected) } else { Flaw::CutOff } })
}

/// The end of the value that starts at `at`, inside `depth` containers.
#[inline]
pub fn value_end(text: &[u8], at: usize, depth: usize) -> Result<usize, Broken> {
    match text.get(at) {
        Some(&quote @ (b'"' | b'\'')) => string_end(text, at + 1, quote),
        Some(b'[' | b'{' | b'(') => container_end(text, at, depth),
        _ => {
            let end = word_end(text, at);
            let is_number = |word: &[u8]| {
                word.iter().any(u8::is_ascii_digit)
                    && word.iter().all(|it| matches!(it, b'0'..=b'9' | b'.' | b'+' | b'-' | b'e' | b'E'))
            };
            match &text[at..end] {
                b"true" | b"false" | b"True" | b"False" | b"Infinity" | b"-Infinity" | b"inf" | b"-inf" => Ok(end),
                word if is_number(word) || is_null(word) => Ok(end),
                _ => broken(text, if end == text.len() && depth > 0 { end } else { at }, "a value"),
            }
        }
    }
}

fn word_end(text: &[u8], at: usize) -> usize {
    at + text[at..]
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-' | b'_'))
        .count()
}

#[inline]
fn string_end(text: &[u8], mut at: usize, quote: u8) -> Result<usize, Broken> {
    while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr3(quote, b'\\', b'\n', rest)) {
        match text[at + found] {
            b'\\' => at += found + 2,
            b'\n' => return broken(text, at + found, "a closing quote"),
            _ => return Ok(at + found + 1),
        }
    }
    broken(text, text.len(), "a closing quote")
}

fn container_end(text: &[u8], at: usize, depth: usize) -> Result<usize, Broken> {
    if depth >= MAX_DEPTH {
        return Err(Broken { at, flaw: Flaw::TooDeep });
    }
    let mut walk = Walk::inside(text, at);
    while walk.next_key(text)?.is_some() {
        walk.at = value_end(text, walk.at, depth + 1)?;
    }
    Ok(walk.at)
}

/// A member of an object, or an item of an array, which has an empty key.
#[derive(Clone, Copy)]
pub struct Child<'a> {
    /// As written, with its quotes.
    pub key: &'a [u8],
    pub value: &'a [u8],
}

/// A position among the children of a container.
#[derive(Clone, Copy)]
pub struct Walk {
    pub at: usize,
    closer: u8,
    is_first: bool,
}

impl Walk {
    /// `text[at]` must open a container.
    pub fn inside(text: &[u8], at: usize) -> Self {
        Self { at: at + 1, closer: closer(text[at]).unwrap_or(0), is_first: true }
    }

    /// Moves to the next child's value, which the caller must pass, and returns its key. At the end, passes the closer.
    #[inline]
    pub fn next_key<'a>(&mut self, text: &'a [u8]) -> Result<Option<&'a [u8]>, Broken> {
        self.at = after_space(text, self.at);
        if !std::mem::take(&mut self.is_first) && text.get(self.at) != Some(&self.closer) {
            self.pass(text, b',', "`,`")?;
        }
        let start = self.at;
        let end = match text.get(start) {
            Some(&byte) if byte == self.closer => {
                self.at += 1;
                return Ok(None);
            }
            _ if self.closer != b'}' => return Ok(Some(&[])),
            Some(&quote @ (b'"' | b'\'')) => string_end(text, start + 1, quote)?,
            _ => Some(word_end(text, start))
                .filter(|&end| end > start)
                .map_or_else(|| broken(text, start, "a key"), Ok)?,
        };
        self.at = after_space(text, end);
        self.pass(text, b':', "`:`")?;
        Ok(Some(&text[start..end]))
    }

    #[inline]
    fn pass(&mut self, text: &[u8], byte: u8, name: &'static str) -> Result<(), Broken> {
        if text.get(self.at) != Some(&byte) {
            return broken(text, self.at, name);
        }
        self.at = after_space(text, self.at + 1);
        Ok(())
    }

    /// The next child, until the container ends or breaks.
    pub fn next_child<'a>(&mut self, text: &'a [u8]) -> Option<Child<'a>> {
        let key = self.next_key(text).ok()??;
        let end = value_end(text, self.at, 1).ok()?;
        Some(Child { key, value: &text[std::mem::replace(&mut self.at, end)..end] })
    }
}

/// The children of a value, as far as it is sound.
pub fn children(value: &[u8]) -> impl Iterator<Item = Child<'_>> + Clone {
    let mut walk = is_container(value).then(|| Walk::inside(value, 0));
    std::iter::from_fn(move || walk.as_mut()?.next_child(value)).fuse()
}

/// Checks that a text is one value and nothing more.
pub fn check(text: &[u8]) -> Result<(), Flaw> {
    let end = value_end(text, 0, 0).map_err(|broken| broken.flaw)?;
    if end == text.len() { Ok(()) } else { Err(Flaw::Expected("the end of the line")) }
}
