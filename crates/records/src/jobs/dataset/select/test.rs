//! One test, as it is applied to the values of a field or a measure.

use super::condition::{Clause, Item, Operator};
use crate::batches::measures::Kind;
use crate::batches::{Batch, Value};
use crate::jobs::dataset::order::{Number, Scale, in_one_spelling, is_missing, text_of};
use crate::jobs::dataset::subject::{Subject, grid_fields};
use lanedoku_core::Error;
use std::cmp::Ordering;

/// A [`Clause`] that knows what its name means.
pub(super) struct Test {
    pub subject: Subject,
    name: String,
    /// A value passes if it is in any of them, unless the test is negated.
    spans: Vec<Span>,
    is_negated: bool,
    /// Those of its field, if they have an order.
    categories: Vec<String>,
}

enum Span {
    Only(Key),
    /// Limits, each with how a value must compare with it: less, equal or greater.
    Within(Vec<(Key, [bool; 3])>),
}

const AT_LEAST: [bool; 3] = [false, true, true];
const AT_MOST: [bool; 3] = [true, true, false];

/// What a value is compared with, which also decides how.
enum Key {
    Number(Number),
    Word(&'static Scale, usize),
    /// A place among the ordered categories of a binary table's column.
    Category(Vec<String>, usize),
    Text(String),
    /// Text that is meant as no more than text.
    Literal(String),
}

impl Test {
    pub fn new(clause: &Clause, sample: &Batch) -> Result<Self, Error> {
        let schema = sample.schema();
        let (subject, is_negated) = (Subject::named(&clause.name, schema)?, clause.operator == Operator::Unequal);
        let categories = if let Subject::Field(index) = subject { sample.categories(index) } else { Vec::new() };
        let mut test = Self { subject, name: clause.name.clone(), spans: Vec::new(), is_negated, categories };
        let holds_grids = match subject {
            Subject::Field(index) => grid_fields(schema).any(|field| field == index),
            Subject::Measure(measure) => measure.kind() == Kind::Grid,
        };
        let spans = clause.items.iter().map(|item| test.span(clause.operator, item, holds_grids));
        test.spans = spans.collect::<Result<_, _>>()?;
        Ok(test)
    }

    fn span(&self, operator: Operator, item: &Item, holds_grids: bool) -> Result<Span, Error> {
        let is_measure = self.subject.measure().is_some();
        let key = |text: &str| match holds_grids {
            true if is_measure && text.len() <= 81 => Ok(Key::Literal(text.replace('0', "."))),
            true => Ok(Key::Literal(text.into())),
            false if text.is_empty() || item.is_quoted && !is_measure => Ok(Key::Literal(text.into())),
            false => self.key(text),
        };
        let range = item.text.split_once("..").filter(|_| !item.is_quoted && !holds_grids);
        let passing = match (operator, range) {
            (Operator::Equal | Operator::Unequal, None) => return key(&item.text).map(Span::Only),
            (Operator::Equal | Operator::Unequal, Some((low, high))) => return self.range(low.trim(), high.trim()),
            (_, Some(_)) => return Err(self.refusal("a range goes only with = and !=")),
            _ if item.text.is_empty() => return Err(self.refusal("it lacks a value")),
            (Operator::Less, _) => [true, false, false],
            (Operator::AtMost, _) => AT_MOST,
            (Operator::Greater, _) => [false, false, true],
            (Operator::AtLeast, _) => AT_LEAST,
        };
        Ok(Span::Within(vec![(key(&item.text)?, passing)]))
    }

    fn range(&self, low: &str, high: &str) -> Result<Span, Error> {
        let ends = [(low, AT_LEAST), (high, AT_MOST)].into_iter().filter(|(end, _)| !end.is_empty());
        let limits = ends.map(|(end, passing)| Ok((self.key(end)?, passing))).collect::<Result<Vec<_>, Error>>()?;
        let is_sound = match &limits[..] {
            _ if high.starts_with('.') || high.contains("..") => false,
            [(from, _), (to, _)] => {
                from.compare(&high.into()).is_some_and(Ordering::is_ge) && to.compare(&low.into()).is_some()
            }
            ends => !ends.is_empty(),
        };
        let refusal = || self.refusal("a range goes from a lower value to a higher one, as in 3..4.5");
        is_sound.then_some(Span::Within(limits)).ok_or_else(refusal)
    }

    fn key(&self, text: &str) -> Result<Key, Error> {
        let category = self.categories.iter().position(|known| known.eq_ignore_ascii_case(text));
        if let Some(place) = self.categories.iter().position(|known| known == text).or(category) {
            return Ok(Key::Category(self.categories.clone(), place));
        }
        let (own_scale, number) = (Scale::named(&self.name), Number::parse(text).map(Key::Number));
        let own_word = own_scale.and_then(|scale| Some(Key::Word(scale, scale.place(text)?)));
        let any_word = || Scale::of_word(text).map(|(scale, place)| Key::Word(scale, place));
        match (self.subject.measure().map(|measure| measure.kind()), own_scale) {
            (Some(_), Some(scale)) => own_word.ok_or_else(|| self.refusal(&one_of(scale))),
            (Some(Kind::Integer | Kind::Number), _) => number.ok_or_else(|| self.refusal("it is a number")),
            _ => Ok(own_word.or(number).or_else(any_word).unwrap_or_else(|| Key::Text(text.into()))),
        }
    }

    /// Refuses text that is to be compared with a field of numbers or of a measure's words, going by its first values.
    pub fn check<'a>(&self, values: impl Iterator<Item = Value<'a>>) -> Result<(), Error> {
        let is_text = |key: &Key| matches!(key, Key::Text(_));
        let Some(span) = self.spans.iter().find(|span| span.keys().any(is_text)) else { return Ok(()) };
        let texts = Vec::from_iter(values.map(|value| text_of(&value).into_owned()).filter(|text| !is_missing(text)));
        let scale = match span {
            _ if texts.is_empty() => return Ok(()),
            Span::Only(_) => Scale::named(&self.name).filter(|it| texts.iter().all(|text| it.place(text).is_some())),
            Span::Within(_) => texts.iter().find_map(|text| Scale::of_word(text)).map(|(scale, _)| scale),
        };
        let numbers = texts.iter().all(|text| Number::parse(text).is_some()).then(|| "it is a number".into());
        let refuse = |reason| Err(self.refusal(&format!("{reason}; to compare it as text, put the value in quotes")));
        numbers.or(scale.map(one_of)).map_or(Ok(()), refuse)
    }

    /// The highest number that it compares with.
    pub fn bound(&self) -> Option<f64> {
        self.numbers().reduce(f64::max)
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        let number = |key: &Key| if let Key::Number(number) = key { Some(number.approximate()) } else { None };
        self.spans.iter().flat_map(Span::keys).filter_map(number)
    }

    /// It fails for a value that would have to be put in an order in which it has no place, or that is only a bound.
    #[inline]
    pub fn passes(&self, value: &Value<'_>) -> Result<bool, Error> {
        let mut is_decided = true;
        for span in &self.spans {
            match span.contains(value) {
                Some(true) => return Ok(!self.is_negated),
                found => is_decided &= found.is_some(),
            }
        }
        let text = if let Value::Text(text) = value { text.trim() } else { "" };
        let verdict = match lower_bound(text).filter(|_| self.bound().is_some()) {
            Some(least) => self.verdict_from(least),
            None => (is_decided || is_missing(&text_of(value))).then_some(self.is_negated),
        };
        let fault =
            || Error::bad_input(format!("the test cannot be decided where {} is {:?}", self.name, text_of(value)));
        verdict.ok_or_else(fault)
    }

    /// The verdict on every number from `least` up, if it is the same for all.
    fn verdict_from(&self, least: f64) -> Option<bool> {
        let edges = self.numbers().flat_map(|number| [number, number.next_up()]).filter(|&edge| edge > least);
        let verdict = |number: f64| self.passes(&Value::Number(number)).ok();
        verdict(least).filter(|&first| edges.into_iter().all(|edge| verdict(edge) == Some(first)))
    }

    fn refusal(&self, reason: &str) -> Error {
        Error::bad_argument(format!("cannot test {}: {reason}", self.name))
    }
}

/// The least that a capped count such as `100+`, or a capped rating such as `>7.0`, can be.
fn lower_bound(text: &str) -> Option<f64> {
    let number = |text: &str| Number::parse(text).map(Number::approximate);
    text.strip_suffix('+').and_then(number).or_else(|| text.strip_prefix('>').and_then(number).map(f64::next_up))
}

fn one_of(scale: &Scale) -> String {
    format!("it is one of {}", scale.words.join(", "))
}

impl Span {
    fn keys(&self) -> impl Iterator<Item = &Key> {
        let (only, limits) = match self {
            Self::Only(key) => (Some(key), &[][..]),
            Self::Within(limits) => (None, &limits[..]),
        };
        only.into_iter().chain(limits.iter().map(|(key, _)| key))
    }

    #[inline]
    fn contains(&self, value: &Value<'_>) -> Option<bool> {
        match self {
            Self::Only(Key::Literal(text)) if text.is_empty() => Some(text_of(value).is_empty()),
            Self::Only(key) => Some(key.compare(value).is_some_and(Ordering::is_eq)),
            Self::Within(limits) => limits
                .iter()
                .try_fold(true, |all, (key, passing)| Some(all & passing[(key.compare(value)? as i8 + 1) as usize])),
        }
    }
}

impl Key {
    /// Whether `value` is less or greater than this.
    #[inline]
    fn compare(&self, value: &Value<'_>) -> Option<Ordering> {
        match self {
            Self::Number(number) => Some(Number::of(value)?.compare(*number)),
            Self::Word(scale, place) => Some(scale.place(&text_of(value))?.cmp(place)),
            Self::Category(all, place) => Some(all.iter().position(|it| it.trim() == text_of(value))?.cmp(place)),
            Self::Literal(key) => Some(text_of(value)).filter(|it| !it.is_empty()).map(|it| (*it).cmp(key)),
            Self::Text(key) => Some(text_of(value))
                .filter(|it| !it.is_empty())
                .map(|it| in_one_spelling(&it).cmp(&in_one_spelling(key))),
        }
    }
}
