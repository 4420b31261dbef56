//! Where JSON values begin and end. `serde_json` decides; what it refuses may still be in Python's spelling, with
//! single quotes, tuples, `None`, `NaN`, or a comma before a closing bracket.

use crate::text::faults::{copied, fault};
use lanedoku_core::{Error, ErrorKind};
use serde::de::IgnoredAny;
use std::borrow::Cow;

pub const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    CutOff,
    TooDeep,
    /// What was expected, and at which offset.
    Expected(&'static str, usize),
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::CutOff => fault("the JSON is cut off, so puzzles may be missing; export it again"),
            Flaw::TooDeep => {
                Error::new(ErrorKind::Limit, "the JSON is nested deeper than the limit of 64 levels; flatten it")
            }
            Flaw::Expected(what, _) => {
                fault(format!("the JSON is malformed (expected {what}); correct it, or export it again"))
            }
        }
    }
}

pub fn is_container(value: &[u8]) -> bool {
    matches!(value, [b'[' | b'{' | b'(', ..])
}

pub fn is_object(value: &[u8]) -> bool {
    value.starts_with(b"{")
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
pub fn after_space(text: &[u8], at: usize) -> usize {
    text.len() - text[at..].trim_ascii_start().len()
}

fn expected<T>(what: &'static str, text: &[u8], at: usize) -> Result<T, Flaw> {
    Err(if at < text.len() { Flaw::Expected(what, at) } else { Flaw::CutOff })
}

/// The end of the value that starts at `at`, inside `depth` containers.
#[inline]
pub fn value_end(text: &[u8], at: usize, depth: usize) -> Result<usize, Flaw> {
    if let [b'"', inside @ ..] = &text[at..]
        && let Some(end) = memchr::memchr3(b'"', b'\\', b'\n', inside).filter(|&end| inside[end] == b'"')
    {
        return Ok(at + end + 2);
    } else if text.get(at + 2) == Some(&b'[') && text[at..].starts_with(&[b'['; MAX_DEPTH + 1]) {
        return Err(Flaw::TooDeep);
    }
    // Ignoring a value makes no `str` of it, so it may be Latin-1 or mapped memory.
    let mut values = serde_json::Deserializer::from_slice(&text[at..]).into_iter::<IgnoredAny>();
    match (!matches!(text.get(at), Some(b'\'' | b'('))).then(|| values.next()).flatten() {
        Some(Ok(_)) => Ok(at + values.byte_offset()),
        Some(Err(error)) if error.is_eof() && depth == 0 => Err(Flaw::CutOff),
        _ => python_end(text, at, depth),
    }
}

fn python_end(text: &[u8], at: usize, depth: usize) -> Result<usize, Flaw> {
    match text[at..] {
        [quote @ (b'\'' | b'"'), ..] => {
            let mut marks = memchr::memchr2_iter(quote, b'\n', &text[at..]).map(|found| at + found).skip(1);
            let is_bare = |&end: &usize| text[..end].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0;
            let end = marks.find(is_bare).unwrap_or(text.len());
            if text.get(end) == Some(&quote) { Ok(end + 1) } else { expected("a closing quote", text, end) }
        }
        [b'[' | b'{' | b'(', ..] if depth >= MAX_DEPTH => Err(Flaw::TooDeep),
        [b'[' | b'{' | b'(', ..] => {
            let mut walk = Walk::inside(text, at);
            while walk.next_key(text)?.is_some() {
                walk.at = value_end(text, walk.at, depth + 1)?;
            }
            Ok(walk.at)
        }
        _ => match (&text[at..word_end(text, at)], word_end(text, at)) {
            (word, end)
                if matches!(word, b"True" | b"False" | b"None" | b"null") || copied(word).parse::<f64>().is_ok() =>
            {
                Ok(end)
            }
            (_, end) => expected("a value", text, if end == text.len() && depth > 0 { end } else { at }),
        },
    }
}

fn word_end(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b".+-_".contains(byte)).count()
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
        Self { at: at + 1, closer: if text[at] == b'(' { b')' } else { text[at] + 2 }, is_first: true }
    }

    /// Moves to the next child's value, which the caller must pass, and returns its key. At the end, passes the closer.
    #[inline]
    pub fn next_key<'a>(&mut self, text: &'a [u8]) -> Result<Option<&'a [u8]>, Flaw> {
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
            None => return Err(Flaw::CutOff),
            _ if self.closer != b'}' => return Ok(Some(&[])),
            Some(b'"' | b'\'') => value_end(text, start, 1)?,
            _ if word_end(text, start) > start => word_end(text, start),
            _ => return expected("a key", text, start),
        };
        self.at = after_space(text, end);
        self.pass(text, b':', "`:`")?;
        Ok(Some(&text[start..end]))
    }

    #[inline]
    fn pass(&mut self, text: &[u8], byte: u8, name: &'static str) -> Result<(), Flaw> {
        if text.get(self.at) != Some(&byte) {
            return expected(name, text, self.at);
        }
        self.at = after_space(text, self.at + 1);
        Ok(())
    }

    /// The next child, until the container ends or breaks.
    pub fn next_child<'a>(&mut self, text: &'a [u8]) -> Option<Child<'a>> {
        let key = self.next_key(text).ok()??;
        let end = value_end(text, self.at, 0).ok()?;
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
    let end = value_end(text, 0, 0)?;
    if end == text.len() { Ok(()) } else { Err(Flaw::Expected("the end of the line", end)) }
}
