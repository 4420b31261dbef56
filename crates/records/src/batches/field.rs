//! What stands beside a puzzle: named fields, and their values.

use crate::text::faults::copied;
use lanedoku_core::{Error, ErrorKind, Puzzle};
use std::{borrow::Cow, fmt, ops::Range};

/// The value of a field or a measure.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Missing, or not applicable.
    Null,
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(i128),
    /// Any other number.
    Number(f64),
    /// Text. Every field of a CSV file is text.
    Text(Cow<'a, str>),
    /// A list or an object, as JSON.
    Json(String),
}

impl Value<'_> {
    /// The same value, borrowing nothing.
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Boolean(flag) => Value::Boolean(flag),
            Self::Integer(number) => Value::Integer(number),
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Json(text) => Value::Json(text),
        }
    }

    #[inline]
    pub(crate) fn borrowed(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(Cow::Borrowed(text)),
            other => other.clone(),
        }
    }

    /// The digits of a grid of the shape and symbols of `puzzle`, if this is one: as a line, or as numbers that have
    /// `offset` added.
    pub(crate) fn grid_for(&self, puzzle: &Puzzle, offset: u8) -> Option<Vec<u8>> {
        let (text, side, count) = (self.to_string(), puzzle.shape().side(), puzzle.cells().len());
        let alphabet = puzzle.symbols().alphabet().unwrap_or_default();
        let symbol = |byte: u8| match alphabet.iter().position(|known| known.eq_ignore_ascii_case(&byte)) {
            Some(index) => Some(index as u8 + 1),
            None => b".0_-*".contains(&byte).then_some(0),
        };
        let words = Vec::from_iter(text.split(|c| " \t\r\n,;|[]()\"'".contains(c)).filter(|word| !word.is_empty()));
        let cell = |word: &&str| match (word.parse::<f64>(), word.as_bytes()) {
            (Ok(number), _) if number.fract() == 0.0 && number >= 0.0 => (number as u8).checked_sub(offset),
            (_, b"null") => Some(0),
            (_, &[byte]) => symbol(byte),
            _ => None,
        };
        let cells: Vec<u8> = match words.len() == count {
            true => words.iter().map(cell).collect::<Option<_>>()?,
            false => words.iter().flat_map(|word| word.bytes()).map(symbol).collect::<Option<_>>()?,
        };
        (cells.len() == count && cells.iter().all(|&cell| usize::from(cell) <= side)).then_some(cells)
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Self::Boolean(flag)
    }
}

impl From<u64> for Value<'_> {
    fn from(number: u64) -> Self {
        Self::Integer(number.into())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a, Present: Into<Value<'a>>> From<Option<Present>> for Value<'a> {
    fn from(value: Option<Present>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// Null prints as nothing.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Boolean(flag) => flag.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => f.write_str(text),
            Self::Json(text) => f.write_str(text),
        }
    }
}

/// A field as its source holds it, so that it can be written back unchanged. The bytes may be mapped memory, which can
/// change under us, so they are copied before they become a `str`.
#[derive(Clone, Debug, PartialEq)]
pub enum Field<'a> {
    /// From a delimited row, with its quotes and padding.
    Delimited(&'a [u8]),
    /// One JSON value.
    Json(&'a [u8]),
    /// Text that has no quoting.
    Bare(&'a [u8]),
    Value(Value<'a>),
}

impl<'a> Field<'a> {
    pub const NULL: Self = Field::Value(Value::Null);

    /// Whether it is long enough for a grid of `count` cells. One that `has_grid` needs more than that and its quotes.
    #[inline]
    pub(crate) fn may_hold_cells(&self, count: usize, has_grid: bool) -> bool {
        let text = self.text();
        // Only digits are sought among words. Without an early exit, this vectorises.
        let has_digits = || text.iter().fold(false, |any, byte| any | byte.is_ascii_digit());
        text.len() >= count + 3 * usize::from(has_grid) && (text.len() <= 8 * count || has_digits())
    }

    /// It is empty for a value that is not text.
    #[inline]
    fn text(&self) -> &[u8] {
        match self {
            Self::Delimited(text) | Self::Json(text) | Self::Bare(text) => text,
            Self::Value(Value::Text(text)) => text.as_bytes(),
            Self::Value(Value::Json(text)) => text.as_bytes(),
            Self::Value(_) => &[],
        }
    }

    pub fn value(&self) -> Value<'a> {
        match self {
            Self::Delimited(written) => {
                let text = copied(&unquoted(written));
                Value::Text(crate::output::guard::unguarded(&text).unwrap_or(text).into())
            }
            Self::Bare(text) => Value::Text(copied(text).into()),
            Self::Json(written) if written.contains(&b'\n') => {
                json_value(copied(&Vec::from_iter(on_one_line(written))))
            }
            Self::Json(written) => json_value(copied(written.trim_ascii())),
            Self::Value(value) => value.clone(),
        }
    }
}

/// What is between a field's quotes, if they are as RFC 4180 has them.
pub fn inside_quotes(written: &[u8]) -> Option<&[u8]> {
    let inside = written.strip_prefix(b"\"")?.strip_suffix(b"\"")?;
    let mut quotes = memchr::memchr_iter(b'"', inside);
    while let Some(first) = quotes.next() {
        quotes.next().filter(|&second| second == first + 1)?;
    }
    Some(inside)
}

/// A delimited field's text.
pub fn unquoted(written: &[u8]) -> Cow<'_, [u8]> {
    let Some(inside) = inside_quotes(written.trim_ascii()) else { return written.into() };
    if !inside.contains(&b'"') {
        return inside.into();
    }
    let mut is_second = true;
    let is_kept = |byte: &u8| {
        is_second ^= *byte == b'"';
        *byte != b'"' || !is_second
    };
    inside.iter().copied().filter(is_kept).collect()
}

/// JSON has no line ends inside its strings.
pub fn on_one_line(json: &[u8]) -> impl Iterator<Item = u8> {
    json.split(|byte| b"\r\n".contains(byte)).flat_map(<[u8]>::trim_ascii).copied()
}

fn json_value(text: String) -> Value<'static> {
    match text.as_bytes() {
        b"null" | b"NaN" => Value::Null,
        b"true" | b"false" => Value::Boolean(text == "true"),
        [b'[' | b'{', ..] => Value::Json(text),
        [b'"', ..] => Value::Text(serde_json::from_str::<String>(&text).unwrap_or(text).into()),
        [b'\'', .., b'\''] => Value::Text(text[1..text.len() - 1].to_owned().into()),
        _ => match (text.parse(), text.parse()) {
            (Ok(whole), _) => Value::Integer(whole),
            (_, Ok(number)) => Value::Number(number),
            _ => Value::Text(text.into()),
        },
    }
}

/// The fields of one record.
#[derive(Debug, Default)]
pub struct Fields<'a> {
    /// One for each name of the [`Schema`].
    pub named: Vec<Field<'a>>,
    /// Keys of a JSON object that the input's first records lack.
    pub extra: Vec<(String, Field<'a>)>,
}

/// The names of an input's fields, and which of them hold what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub names: Vec<String>,
    /// One field, or one for each cell.
    pub puzzle: Range<usize>,
    pub solution: Option<Range<usize>>,
    /// The field of each puzzle's region map.
    pub regions: Option<usize>,
    /// Every further field of grids: full or with blanks, bare or within prose.
    pub other_grids: Vec<usize>,
    /// The name of each field or member of a struct that has grids beside the puzzles and their solutions.
    pub unchecked: Vec<String>,
}

impl Schema {
    /// For records that are a puzzle and nothing else.
    pub fn bare() -> Self {
        let (other_grids, unchecked) = Default::default();
        Self { names: vec!["puzzle".into()], puzzle: 0..1, solution: None, regions: None, other_grids, unchecked }
    }

    /// The field of that name, or else of that name in another letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.names.iter().position(|known| known == name);
        exact.or_else(|| self.names.iter().position(|known| known.eq_ignore_ascii_case(name)))
    }

    /// As [`Schema::find`], or the field at that position counted from 1, or an error that lists the fields.
    pub fn field(&self, name: &str) -> Result<usize, Error> {
        let position = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.names.len());
        self.find(name).or_else(position).ok_or_else(|| {
            Error::new(ErrorKind::UnknownName, format!("{name:?} is no field; the fields are {}", self.listed()))
        })
    }

    /// The names, for a message.
    pub fn listed(&self) -> String {
        const SHOWN: usize = 24;
        let more = if self.names.len() > SHOWN { ", ..." } else { "" };
        self.names[..self.names.len().min(SHOWN)].join(", ") + more
    }
}
