//! Where a value stands in a row: in a column, in a column for each cell, or inside a struct.

use crate::batches::unquoted;
use crate::text::faults::copied;
use crate::text::json::scan::{self, Child, children};
use crate::text::normalise::range_in;
use std::ops::Range;

/// A record's fields, without their quotes.
pub type Row<'a> = [&'a [u8]];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub columns: Range<usize>,
    /// The keys that lead to it within its column.
    pub path: Vec<Vec<u8>>,
}

impl Spot {
    pub fn of(columns: Range<usize>) -> Self {
        Self { columns, path: Vec::new() }
    }

    /// As a flag names it, given the name of its column.
    pub fn name(&self, column: String) -> String {
        self.path.iter().fold(column, |name, key| name + "." + &copied(key))
    }

    /// Its text, which is empty if the row has none.
    #[inline]
    pub fn text<'a>(&self, row: &Row<'a>) -> &'a [u8] {
        self.within(row.get(self.columns.start).copied().unwrap_or_default())
    }

    /// Its text, given its column's.
    #[inline]
    pub fn within<'a>(&self, field: &'a [u8]) -> &'a [u8] {
        self.path.iter().fold(field, |value, key| member(value, key))
    }

    /// Its text, or a text for each cell.
    pub fn texts<'a>(&self, row: &Row<'a>) -> Vec<&'a [u8]> {
        match self.columns.len() {
            1 => vec![self.text(row)],
            _ => row.iter().copied().take(self.columns.end).skip(self.columns.start).collect(),
        }
    }
}

/// The last member that has this key.
pub fn member<'a>(value: &'a [u8], key: &[u8]) -> &'a [u8] {
    last_under(&members(value), key).unwrap_or(&value[..0])
}

pub fn last_under<'a>(members: &[(Vec<u8>, &'a [u8])], key: &[u8]) -> Option<&'a [u8]> {
    members.iter().rfind(|(own, _)| own == key).map(|(_, text)| *text)
}

/// The keys and texts of a struct. Those of a list of chat messages are who speaks, and what they say.
pub fn members(value: &[u8]) -> Vec<(Vec<u8>, &[u8])> {
    let Some(opening) = value.iter().find(|byte| !b"[ \r\n".contains(byte)).filter(|&&byte| byte == b'{') else {
        return Vec::new();
    };
    if value[range_in(value, std::slice::from_ref(opening)).end..].trim_ascii_start().starts_with(b"\"\"") {
        return members_in_csv(value);
    }
    let pair = |Child { key, value }| (scan::name(key).into_owned(), scan::text(value));
    let said = |message: Child<'_>| {
        let under = |keys: &[&[u8]]| children(message.value).find(|it| keys.contains(&scan::unquoted(it.key)));
        let content = under(&[b"content", b"value"])?.value;
        // It may come in parts, such as a picture and a text.
        let text =
            children(content).flat_map(|part| children(part.value)).filter(|it| scan::unquoted(it.key) == b"text");
        let speaker = scan::name(under(&[b"role", b"from"])?.value).into_owned();
        Some((speaker, range_in(value, text.last().map_or(content, |it| it.value))))
    };
    match children(value).take(2).collect::<Vec<_>>()[..] {
        _ if scan::is_object(value) => children(value).map(pair).collect(),
        [only] if said(only).is_none() => members(only.value),
        _ => children(value).filter_map(said).map(|(speaker, range)| (speaker, scan::text(&value[range]))).collect(),
    }
}

/// In a CSV file, each quote is doubled.
fn members_in_csv(value: &[u8]) -> Vec<(Vec<u8>, &[u8])> {
    let quoted = [b"\"", value, b"\""].concat();
    let json = unquoted(&quoted);
    let doubled = |at: usize| (at + memchr::memchr_iter(b'"', &json[..at]).count()).min(value.len());
    let in_value = |text: &[u8]| &value[doubled(range_in(&json, text).start)..doubled(range_in(&json, text).end)];
    let members = if json.len() < value.len() { members(&json) } else { Vec::new() };
    members.into_iter().map(|(key, text)| (key, in_value(text))).collect()
}
