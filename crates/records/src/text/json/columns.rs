//! Tables that JSON holds by columns, or as names and rows, as pandas writes them. Each row is gathered into an object.

use super::grids::{Grid, as_grid, holds_grids};
use super::scan::{Child, Walk, children, is_container, is_null, is_object, name};
use crate::text::columns::resolve;
use crate::text::decoder::Decoder;
use crate::text::faults::copied;
use crate::text::names::Role;
use crate::text::normalise::{integer, range_in};
use std::ops::Range;

/// How many items show what a column holds.
const SURVEYED_ITEMS: usize = 64;

/// A position among the rows of a table. Offsets count from the start of the object that holds it.
#[derive(Clone)]
pub struct Table {
    keys: Vec<Range<usize>>,
    /// One for each column, or one for the array of rows.
    walks: Vec<Walk>,
    /// The walk whose lines are those of the records.
    lead: usize,
    is_by_rows: bool,
}

impl Table {
    pub fn of(object: &[u8], decoder: &Decoder) -> Option<Self> {
        let members = Vec::from_iter(children(object).filter(|member| is_object(object) && is_container(member.value)));
        (members.len() >= 2)
            .then(|| Self::by_rows(object, &members).or_else(|| Self::by_columns(object, &members, decoder)))?
    }

    /// `{"columns": [...], "data": [[...], ...]}`
    fn by_rows(object: &[u8], members: &[Child]) -> Option<Self> {
        let member =
            |key: &[u8]| members.iter().find(|it| *name(it.key) == *key && !is_object(it.value)).map(|it| it.value);
        let (names, rows) = (member(b"columns")?, member(b"data")?);
        let keys = Vec::from_iter(children(names).map(|name| range_in(object, name.value)));
        let has_width =
            |row: Child| is_container(row.value) && !is_object(row.value) && children(row.value).count() == keys.len();
        // Rows of cells are a grid, or a grid each.
        let has_text =
            children(rows).take(SURVEYED_ITEMS).flat_map(|row| children(row.value)).any(|it| it.value.len() >= 16);
        let is_table = has_text && !children(names).any(|it| is_container(it.value)) && children(rows).all(has_width);
        is_table.then(|| Self {
            keys,
            walks: vec![Walk::inside(object, range_in(object, rows).start)],
            lead: 0,
            is_by_rows: true,
        })
    }

    /// `{"puzzle": {"0": ...}, "solution": {"0": ...}}`, or the same with arrays.
    fn by_columns(object: &[u8], members: &[Child], decoder: &Decoder) -> Option<Self> {
        let role = |member: &Child| Role::of(&name(member.key));
        let first_grid = |member: &Child| {
            let items = children(member.value).take(SURVEYED_ITEMS).filter(|item| !is_null(item.value));
            let is_column = as_grid(member.value, decoder).is_none()
                && !children(member.value).take(8).any(|it| role(&it).is_grid());
            items.filter_map(|item| as_grid(item.value, decoder)).next().filter(|_| is_column)
        };
        let grids = Vec::from_iter(members.iter().map(first_grid));
        let names = Vec::from_iter(members.iter().map(|member| copied(&name(member.key))));
        let stated = decoder.options.column.as_ref().and_then(|column| resolve(column, &names));
        let named = (0..members.len()).find(|&index| role(&members[index]).is_puzzle() && grids[index].is_some());
        let open = Vec::from_iter((0..members.len()).filter(|&it| matches!(grids[it], Some(Grid::Open(_)))));
        let lead = members.get(stated.or(named).or(open.first().copied())?)?;

        let keys = || children(lead.value).map(|item| item.key);
        let is_column = |it: &&Child| {
            is_object(it.value) == is_object(lead.value) && children(it.value).map(|item| item.key).eq(keys())
        };
        let columns = Vec::from_iter(members.iter().filter(is_column));
        let is_indexed = keys().next().is_some_and(|key| integer(&name(key)).is_some());
        let (is_named, has_solutions) =
            (stated.or(named).is_some(), columns.iter().any(|column| role(column).is_solution()));
        let is_sure = if open.len() > 1 {
            is_named && (is_indexed || has_solutions)
        } else {
            is_named || is_indexed || has_solutions
        };
        let is_aside = |member: &Child| columns.iter().all(|column| column.value.as_ptr() != member.value.as_ptr());
        let leaves_puzzles = members.iter().any(|it| is_aside(it) && holds_grids(it.value, decoder));
        (is_sure && columns.len() >= 2 && !leaves_puzzles).then(|| Self {
            keys: columns.iter().map(|column| range_in(object, column.key)).collect(),
            walks: columns.iter().map(|column| Walk::inside(object, range_in(object, column.value).start)).collect(),
            lead: columns.iter().position(|column| column.value.as_ptr() == lead.value.as_ptr()).unwrap_or(0),
            is_by_rows: false,
        })
    }

    /// The next row as an object, and the offset of its puzzle.
    pub fn next_row(&mut self, object: &[u8]) -> Option<(Vec<u8>, usize)> {
        let mut values: Vec<&[u8]> =
            self.walks.iter_mut().map(|walk| Some(walk.next_child(object)?.value)).collect::<Option<_>>()?;
        let offset = range_in(object, values[self.lead]).start;
        if self.is_by_rows {
            values = children(values[0]).map(|item| item.value).collect();
        }
        let members = self.keys.iter().zip(values).map(|(key, value)| match &object[key.clone()] {
            key @ [b'"' | b'\'', ..] => [key, b":", value].concat(),
            key => [b"\"", key, b"\":", value].concat(),
        });
        Some(([&b"{"[..], &Vec::from_iter(members).join(&b','), b"}"].concat(), offset))
    }
}
