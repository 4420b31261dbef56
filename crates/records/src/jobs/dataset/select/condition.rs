//! Tests of fields and measures, as they are written.

use lanedoku_core::Error;
use std::{fmt, str::FromStr};

/// One or more tests joined by `and`, as in `status=unique and er>=7`.
///
/// A test is `NAME OP VALUE`, where `NAME` is a field or else a measure, and `OP` is one of `= != < <= > >=`. After `=`
/// and `!=`, the value may be a range such as `er=3..4.5`, or a list such as `grade=easy,hard`. A value in quotes is
/// plain text. A field that is empty or null is neither less nor greater than anything, and equals only an empty value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    text: String,
    pub(super) clauses: Vec<Clause>,
}

/// One test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clause {
    pub name: String,
    pub operator: Operator,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Longer spellings come first.
const OPERATORS: [(&str, Operator); 7] = [
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];

/// One value or range of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub text: String,
    pub is_quoted: bool,
}

const FORM: &str = "write NAME OP VALUE in quotes, as in 'er>=7', with one of = != < <= > >=";

impl Condition {
    /// The names that it tests.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().map(|clause| clause.name.as_str())
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |advice: &str| Error::bad_argument(format!("{text:?} is no test; {advice}"));
        let (mut rest, mut clauses) = (text, Vec::new());
        loop {
            clauses.push(take_clause(&mut rest).map_err(refusal)?);
            rest = match find_word(rest, "and") {
                _ if rest.trim().is_empty() => return Ok(Self { text: text.trim().into(), clauses }),
                Some(at) if rest[..at].trim().is_empty() => &rest[at + "and".len()..],
                _ => return Err(refusal("after a value in quotes, only a comma or `and` may follow")),
            };
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn take_clause(rest: &mut &str) -> Result<Clause, &'static str> {
    let (name, tail) = rest.split_at(rest.find(['=', '!', '<', '>']).ok_or(FORM)?);
    let found = OPERATORS.iter().find_map(|&(spelling, operator)| Some((operator, tail.strip_prefix(spelling)?)));
    let (operator, tail) =
        found.filter(|(_, tail)| !name.trim().is_empty() && !tail.starts_with(['=', '<', '>'])).ok_or(FORM)?;
    *rest = tail;
    let mut items = vec![take_item(rest)?];
    while let Some(tail) = rest.trim_start().strip_prefix(',') {
        *rest = tail;
        items.push(take_item(rest)?);
    }
    if items.len() > 1 && !matches!(operator, Operator::Equal | Operator::Unequal) {
        return Err("a list goes only with = and !=");
    } else if items.len() > 1 && items.iter().any(|item| item.text.is_empty() && !item.is_quoted) {
        return Err("its list lacks a value");
    }
    Ok(Clause { name: name.trim().into(), operator, items })
}

fn take_item(rest: &mut &str) -> Result<Item, &'static str> {
    if let Some(quote) = rest.trim_start().chars().next().filter(|first| ['"', '\''].contains(first)) {
        let (text, tail) = rest.trim_start()[1..].split_once(quote).ok_or("a quote is not closed")?;
        *rest = tail;
        return Ok(Item { text: text.into(), is_quoted: true });
    }
    let end = rest.find(',').into_iter().chain(find_word(rest, "and")).min().unwrap_or(rest.len());
    let (text, tail) = rest.split_at(rest[..end].trim_end().len());
    *rest = tail;
    if find_word(text, "or").is_some() || text.contains('|') || text.trim().starts_with(['(', '[', '{']) {
        return Err("write alternatives as a list, as in 'grade=easy,hard', and put a value like this one in quotes");
    } else if text.contains(['=', '<', '>']) || text.contains("&&") {
        return Err("join tests with `and`, as in 'er>=3 and er<4', and put a value like this one in quotes");
    }
    Ok(Item { text: text.trim().into(), is_quoted: false })
}

/// Where `word` first stands alone, in any letter case. A value may be that word, so the start of the text is no edge.
fn find_word(text: &str, word: &str) -> Option<usize> {
    let starts = text.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    starts
        .into_iter()
        .find(|&at| text[at..].split(char::is_whitespace).next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
}
