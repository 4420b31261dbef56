//! Rules that a word names, for puzzles whose text cannot state them.

use super::rule::{Kind, Rule};
use crate::values::{Error, ErrorKind};
use std::{fmt, str::FromStr};

const NAMED: [(&str, &[Kind]); 6] = [
    ("diagonal", &[Kind::Rising, Kind::Falling]),
    ("windoku", &[Kind::Windoku]),
    ("disjoint", &[Kind::Disjoint]),
    ("antiknight", &[Kind::AntiKnight]),
    ("antiking", &[Kind::AntiKing]),
    ("nonconsecutive", &[Kind::Nonconsecutive]),
];

const OTHER_NAMES: [(&str, &str); 6] = [
    ("diagonals", "diagonal"),
    ("sudokux", "diagonal"),
    ("xsudoku", "diagonal"),
    ("hyper", "windoku"),
    ("hypersudoku", "windoku"),
    ("disjointgroups", "disjoint"),
];

/// Some of the rules that hold for a whole grid. It reads and prints as their names, with commas between.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// let list: lanedoku::rules::RuleList = "Anti-King, diagonal".parse()?;
/// assert_eq!(list.to_string(), "diagonal,antiking");
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleList(u8);

impl RuleList {
    /// The names that it reads.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// Whether it names no rule.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The rules that either list names.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it names every rule that `other` does.
    pub fn covers(self, other: Self) -> bool {
        self.and(other) == self
    }

    /// The names of those of `rules` that have one.
    pub fn among(rules: &[Rule]) -> Self {
        let has = |kinds: &[Kind]| kinds.iter().all(|kind| rules.iter().any(|rule| rule.kind == *kind));
        Self(NAMED.iter().rev().fold(0, |bits, (_, kinds)| bits << 1 | u8::from(has(kinds))))
    }

    /// The rules that it names.
    pub fn rules(self) -> impl Iterator<Item = Rule> {
        self.entries().flat_map(|(_, kinds)| kinds.iter().cloned().map(Rule::from))
    }

    fn entries(self) -> impl Iterator<Item = (&'static str, &'static [Kind])> {
        NAMED.into_iter().enumerate().filter(move |(index, _)| self.0 >> index & 1 == 1).map(|(_, entry)| entry)
    }
}

impl FromStr for RuleList {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut list = Self::default();
        for word in text.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            let plain = word.to_ascii_lowercase().replace(['-', '_', ' '], "");
            let plain = OTHER_NAMES.iter().find(|(other, _)| *other == plain).map_or(&*plain, |(_, name)| name);
            match Self::names().position(|name| name == plain) {
                Some(index) => list.0 |= 1 << index,
                None if plain == "classic" => {}
                None => {
                    let names = Vec::from_iter(Self::names()).join(", ");
                    let reason = format!("{word:?} is not a rule for a whole grid; those are {names}");
                    return Err(Error::new(ErrorKind::UnknownName, reason));
                }
            }
        }
        Ok(list)
    }
}

impl fmt::Display for RuleList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.entries().map(|(name, _)| name)).join(","))
    }
}
