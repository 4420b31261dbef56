//! The order of values: numbers by size, and the words of a measure, such as grades, in that measure's order.

use crate::batches::Value;
use crate::batches::measures::{Kind, Measure};
use std::cmp::Ordering;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Whole(i128),
    Other(f64),
}

impl Number {
    /// A longer run of digits is a grid or a hash, of which a float would keep only the start.
    pub fn parse(text: &str) -> Option<Self> {
        let other = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Self::Other);
        (text.len() <= 32).then(|| text.parse().ok().map(Self::Whole).or_else(other)).flatten()
    }

    pub fn of(value: &Value<'_>) -> Option<Self> {
        match value {
            Value::Boolean(flag) => Some(Self::Whole((*flag).into())),
            Value::Integer(number) => Some(Self::Whole(*number)),
            Value::Number(number) => (!number.is_nan()).then_some(Self::Other(*number)),
            Value::Text(text) => Self::parse(text.trim()).or_else(|| Self::with_decimal_comma(text.trim())),
            _ => None,
        }
    }

    /// Before three digits, a comma may also part thousands.
    fn with_decimal_comma(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once(',').filter(|(_, fraction)| !matches!(fraction.len(), 0 | 3))?;
        Self::parse(&format!("{whole}.{fraction}"))
    }

    pub fn approximate(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Other(number) => number,
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Whole(one), Self::Whole(other)) => one.cmp(&other),
            // Adding zero makes -0.0 equal to 0.0.
            _ => (self.approximate() + 0.0).total_cmp(&(other.approximate() + 0.0)),
        }
    }
}

/// The words that one measure can be, lowest first.
#[derive(Debug)]
pub(super) struct Scale {
    pub measure: &'static str,
    pub words: Vec<&'static str>,
}

static SCALES: LazyLock<Vec<Scale>> = LazyLock::new(|| {
    let words =
        |measure: &Measure| if measure.kind() == Kind::Boolean { vec!["false", "true"] } else { (measure.words)() };
    let scales = Measure::all().iter().map(|measure| Scale { measure: measure.name(), words: words(measure) });
    scales.filter(|scale| !scale.words.is_empty()).collect()
});

impl Scale {
    pub fn named(name: &str) -> Option<&'static Self> {
        SCALES.iter().find(|scale| scale.measure.eq_ignore_ascii_case(name))
    }

    /// The scale that has this word, and the word's place in it.
    pub fn of_word(word: &str) -> Option<(&'static Self, usize)> {
        SCALES.iter().find_map(|scale| Some((scale, scale.place(word)?)))
    }

    pub fn place(&self, word: &str) -> Option<usize> {
        self.words.iter().position(|known| known.eq_ignore_ascii_case(word))
    }
}

/// A value as text, without padding. It is empty where the value is missing.
pub(super) fn text_of<'a>(value: &'a Value<'_>) -> std::borrow::Cow<'a, str> {
    match value {
        Value::Text(text) => text.trim().into(),
        Value::Number(number) if number.is_nan() => "".into(),
        other => other.to_string().into(),
    }
}

/// A text, and its time of day if it is a date. Formats differ in what parts the two, and in whether they write midnight.
pub(super) fn in_one_spelling(text: &str) -> (&str, &str) {
    match text.as_bytes() {
        [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, b'0'..=b'9', b'T' | b' ', b'0'..=b'9', _, b':', ..] => {
            let time = text[11..].trim_end_matches('Z').trim_end_matches("+00:00");
            (&text[..10], time.trim_end_matches(['0', ':', '.']))
        }
        _ => (text, ""),
    }
}

/// Whether this is one of the ways in which tables say that a number is missing.
pub(super) fn is_missing(text: &str) -> bool {
    ["", "na", "n/a", "nan", "null", "none"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The name of a value's group. The words of a measure are one group in any letter case.
pub(super) fn group_of(value: &Value<'_>) -> String {
    let text = text_of(value);
    Scale::of_word(&text).map_or_else(|| text.into(), |(scale, place)| scale.words[place].into())
}

/// How high a number or a measure's word is.
pub(super) fn height(value: &Value<'_>) -> Option<Number> {
    Number::of(value).or_else(|| Scale::of_word(&text_of(value)).map(|(_, place)| Number::Whole(place as i128)))
}

/// Sorts by name: numbers and the words of measures from the lowest up, and then other names.
pub(super) fn sort_groups<Item>(groups: &mut [(&str, Item)]) {
    let key = |name: &str| height(&name.into()).map_or(f64::INFINITY, Number::approximate);
    groups.sort_by(|(one, _), (other, _)| key(one).total_cmp(&key(other)).then(one.cmp(other)));
}
