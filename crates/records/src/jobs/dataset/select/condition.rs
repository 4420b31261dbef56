//! One test of a field or a measure, as it is written and as it is applied.

use crate::batches::measures::{Kind, Measure};
use crate::batches::{Schema, Value};
use lanedoku_core::{Error, ErrorKind};
use std::{cmp::Ordering, fmt, str::FromStr};

/// A test, written `NAME OP VALUE`, as in `status=unique` or `er >= 7`. `OP` is one of `= != < <= > >=`.
///
/// `NAME` is a field, or else a measure. A number compares with numbers, and other text with text. A value that is
/// empty or null is neither less nor greater than anything, and equals only an empty `VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    name: String,
    operator: Operator,
    value: String,
}

/// Its spelling, and the orderings that pass: less, equal and greater.
type Operator = (&'static str, [bool; 3]);

/// Longer spellings come first.
const OPERATORS: [Operator; 7] = [
    ("!=", [true, false, true]),
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("==", [false, true, false]),
    ("=", [false, true, false]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).unwrap_or(text.len()));
        let found = OPERATORS.iter().find_map(|operator| Some((*operator, rest.strip_prefix(operator.0)?.trim())));
        match found.filter(|(_, value)| !name.trim().is_empty() && !value.starts_with(['=', '<', '>'])) {
            Some((operator, value)) => Ok(Self { name: name.trim().into(), operator, value: value.into() }),
            None => Err(Error::bad_argument(format!(
                "{text:?} is no test; write NAME OP VALUE in quotes, as in 'er>=7', with one of = != < <= > >="
            ))),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.name, self.operator.0, self.value)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Field(usize),
    Measure(&'static Measure),
}

/// A [`Condition`] that knows what its name means.
pub(super) struct Test {
    pub subject: Subject,
    passing: [bool; 3],
    text: String,
    number: Option<Number>,
    /// A measure's words, in their order.
    words: Vec<&'static str>,
}

impl Condition {
    /// The name that it tests.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn bind(&self, schema: &Schema) -> Result<Test, Error> {
        let mut test = Test {
            subject: self.subject(schema)?,
            passing: self.operator.1,
            text: self.value.clone(),
            number: Number::parse(&self.value),
            words: Vec::new(),
        };
        let refused = |reason: &str| Err(Error::bad_argument(format!("cannot test {self}: {reason}")));
        if self.value.is_empty() {
            return if test.is_equality() { Ok(test) } else { refused("it lacks a value") };
        }
        let Subject::Measure(measure) = test.subject else { return Ok(test) };
        test.words = if measure.kind() == Kind::Boolean { vec!["false", "true"] } else { (measure.words)() };
        if !test.words.is_empty() {
            match test.words.iter().find(|word| word.eq_ignore_ascii_case(&self.value)) {
                Some(word) => test.text = word.to_string(),
                None => return refused(&format!("{} is one of {}", measure.name(), test.words.join(", "))),
            }
        } else if matches!(measure.kind(), Kind::Integer | Kind::Number) && test.number.is_none() {
            return refused(&format!("{} is a number", measure.name()));
        } else if measure.kind() == Kind::Grid && self.value.len() == 81 {
            test.text = self.value.replace('0', ".");
        }
        Ok(test)
    }

    fn subject(&self, schema: &Schema) -> Result<Subject, Error> {
        let measure = || Measure::named(&self.name).ok().map(Subject::Measure);
        schema.find(&self.name).map(Subject::Field).or_else(measure).ok_or_else(|| {
            let (name, fields, measures) = (&self.name, schema.listed(), Measure::names());
            let reason =
                format!("{name:?} is no field or measure; the fields are {fields}, and the measures {measures}");
            Error::new(ErrorKind::UnknownName, reason)
        })
    }
}

impl Test {
    /// The number that it compares with.
    pub fn bound(&self) -> Option<f64> {
        self.number.map(Number::approximate)
    }

    fn is_equality(&self) -> bool {
        self.passing[0] == self.passing[2]
    }

    #[inline]
    pub fn passes(&self, value: &Value<'_>) -> bool {
        match self.compare(value) {
            Some(ordering) => self.passing[(ordering as i8 + 1) as usize],
            None => self.is_equality() && self.passing[0],
        }
    }

    #[inline]
    fn compare(&self, value: &Value<'_>) -> Option<Ordering> {
        match value {
            Value::Null => self.compare_text(""),
            Value::Number(number) if number.is_nan() => self.compare_text(""),
            Value::Integer(number) => Number::Whole(*number).compare(self.number?),
            Value::Number(number) => Number::Other(*number).compare(self.number?),
            Value::Boolean(flag) => Some(flag.cmp(&self.text.to_ascii_lowercase().parse().ok()?)),
            Value::Text(text) if *text == self.text => Some(Ordering::Equal),
            Value::Text(text) => self.compare_text(text.trim()),
            Value::Json(text) => self.compare_text(text),
        }
    }

    #[inline]
    fn compare_text(&self, text: &str) -> Option<Ordering> {
        let rank = |word: &str| self.words.iter().position(|&known| known == word);
        match self.number {
            _ if text == self.text => Some(Ordering::Equal),
            _ if text.is_empty() => None,
            Some(number) => Number::parse(text)?.compare(number),
            None if self.words.is_empty() => Some(text.cmp(&self.text)),
            None => Some(rank(text)?.cmp(&rank(&self.text)?)),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Whole(i128),
    Other(f64),
}

impl Number {
    /// A longer run of digits is a grid or a hash, of which a float would keep only the start.
    pub fn parse(text: &str) -> Option<Self> {
        let other = || text.parse().ok().filter(|number: &f64| number.is_finite() && text.len() <= 32);
        text.parse().ok().filter(|_| text.len() <= 32).map(Self::Whole).or_else(|| other().map(Self::Other))
    }

    pub fn approximate(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Other(number) => number,
        }
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Whole(one), Self::Whole(other)) => Some(one.cmp(&other)),
            _ => self.approximate().partial_cmp(&other.approximate()),
        }
    }
}
