//! Tables that JSON holds by columns, or as names and rows, as pandas writes them. Each row is gathered into an object.

use super::holds::{Holds, SURVEYED_MEMBERS, is_puzzle_key};
use super::scan::{Child, Walk, children, is_container, is_object, name};
use crate::roles::Role;
use crate::text::decoder::Decoder;
use crate::text::normalise::{integer, range_in};

/// A position among the rows of a table. Offsets count from the start of the object that holds it.
#[derive(Clone)]
pub struct Columns {
    keys: Vec<Vec<u8>>,
    /// One for each column, or one for the array of rows.
    walks: Vec<Walk>,
}

impl Columns {
    pub fn of(object: &[u8], decoder: &Decoder) -> Option<Self> {
        let is_list = |member: &Child| is_container(member.value) && !is_puzzle_key(&name(member.key), decoder);
        let members = Vec::from_iter(children(object).filter(|member| is_object(object) && is_list(member)));
        let (keys, lists) = by_rows(&members).or_else(|| by_columns(&members, decoder))?;
        let key =
            |key: &[u8]| if matches!(key, [b'"' | b'\'', ..]) { key.into() } else { [b"\"", key, b"\""].concat() };
        let walks = lists.into_iter().map(|list| Walk::inside(object, range_in(object, list).start));
        Some(Self { keys: keys.into_iter().map(key).collect(), walks: walks.collect() })
    }

    /// The next row as an object, and the offset of its first value.
    pub fn next_row(&mut self, object: &[u8]) -> Option<(Vec<u8>, usize)> {
        let mut values: Vec<&[u8]> =
            self.walks.iter_mut().map(|it| Some(it.next_child(object)?.value)).collect::<Option<_>>()?;
        let offset = range_in(object, values[0]).start;
        if let [row] = values[..] {
            values = children(row).map(|item| item.value).collect();
        }
        let mut row = Vec::with_capacity(256);
        for (key, value) in self.keys.iter().zip(&values) {
            [if row.is_empty() { b"{" } else { b"," }, &key[..], b":", value]
                .iter()
                .for_each(|it| row.extend_from_slice(it));
        }
        row.push(b'}');
        Some((if values.len() == self.keys.len() { row } else { b"null".into() }, offset))
    }
}

/// The names, and the lists that hold the values.
type Table<'a> = (Vec<&'a [u8]>, Vec<&'a [u8]>);

/// `{"columns": [...], "data": [[...], ...]}`
fn by_rows<'a>(members: &[Child<'a>]) -> Option<Table<'a>> {
    let member =
        |key: &[u8]| members.iter().find(|it| *name(it.key) == *key && !is_object(it.value)).map(|it| it.value);
    let (names, rows) = (member(b"columns")?, member(b"data")?);
    let first = || children(rows).take(SURVEYED_MEMBERS).map(|row| row.value);
    // Rows of a few cells are a grid.
    let has_puzzles = first().flat_map(children).any(|it| it.value.len() >= 16) || children(names).count() >= 81;
    let is_table = has_puzzles && !children(names).any(|it| is_container(it.value)) && !first().any(is_object);
    is_table.then(|| (children(names).map(|name| name.value).collect(), vec![rows]))
}

/// `{"puzzle": {"0": ...}, "solution": {"0": ...}}`, or the same with arrays. Lists of puzzles side by side are no table,
/// unless their names or an index say so.
fn by_columns<'a>(members: &[Child<'a>], decoder: &Decoder) -> Option<Table<'a>> {
    let role = |member: &Child| Role::of(&name(member.key));
    let lists =
        members.iter().filter(|it| members.len() > 1 && Holds::of(it.value, false, 1, decoder) == Holds::Records);
    let lists = Vec::from_iter(lists);
    let lead = lists.iter().find(|it| role(it).is_puzzle()).or(lists.first())?;
    let keys = |member: &Child<'a>| children(member.value).map(|item| item.key);
    let is_column = |it: &&Child<'a>| {
        std::ptr::eq(*it, *lead) || is_object(it.value) == is_object(lead.value) && keys(it).eq(keys(lead))
    };
    let columns = Vec::from_iter(members.iter().filter(is_column));
    let holds_puzzle = |it: Child| Holds::of(it.value, true, 2, decoder) == Holds::Puzzle;
    let has_puzzles = |it: &&&Child| children(it.value).take(SURVEYED_MEMBERS).any(holds_puzzle);
    let is_indexed = keys(lead).next().is_some_and(|key| integer(&name(key)).is_some());
    let is_named = role(lead).is_puzzle() || decoder.options.column.is_some();
    let has_answers = columns.iter().any(|it| role(it).is_answer());
    let is_sure = match lists.iter().filter(has_puzzles).count() {
        2.. => is_named && (is_indexed || has_answers),
        _ => is_indexed || has_answers || !children(lead.value).any(|it| is_object(it.value)),
    };
    let is_whole = lists.iter().all(|list| columns.iter().any(|it| it.value.as_ptr() == list.value.as_ptr()));
    (is_sure && is_whole && columns.len() >= 2).then(|| columns.iter().map(|it| (it.key, it.value)).unzip())
}
