//! Finding the puzzles in a JSON value: strings, flat or nested arrays, and the objects that hold them.

use crate::Shape;
use crate::formats::options::{Column, Selector};
use crate::formats::text::cells::{self, Token};
use crate::formats::text::decoder::{Decoder, is_region_map};
use crate::formats::text::format::Parts;
use crate::formats::text::names::{Role, is_true};
use crate::formats::text::source::range_in;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

pub const CUT_OFF: &str = "cut off";
pub const MAX_DEPTH: usize = 64;
pub const TOO_DEEP: &str = "the JSON is nested deeper than the limit of 64 levels; flatten it";
pub const NO_PUZZLE_IN_VALUE: &str =
    "this JSON value holds no puzzle; remove it, or name the puzzle's key with --column";

/// A puzzle's text and what stands beside it, or what is wrong.
pub type Contents<'a> = Result<(&'a [u8], Parts<'a>), String>;

/// One record in a JSON value.
pub struct Found<'a> {
    pub value: &'a [u8],
    pub contents: Contents<'a>,
}

/// Where a value stands.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub depth: usize,
    /// Whether it is one of a list, and so should be one record.
    pub listed: bool,
    /// Whether a bare grid here is a puzzle, and not a solution or something that `--column` rules out.
    pub wanted: bool,
}

impl Place {
    pub fn top(decoder: &Decoder) -> Self {
        Self { depth: 0, listed: false, wanted: decoder.options.column.is_none() }
    }

    /// A grid with blanks is no solution, whatever key it is under.
    fn wants(self, grid: Option<Grid>, decoder: &Decoder) -> bool {
        self.wanted || decoder.options.column.is_none() && matches!(grid, Some(Grid::Open(_)))
    }

    /// The place of a member with this key, or without one, of an item.
    pub fn inside(self, key: Option<&str>, decoder: &Decoder) -> Self {
        let wanted = match (key, &decoder.options.column) {
            (None, _) => self.wanted,
            (Some(key), Some(column)) => self.wanted || is_named(column, key, usize::MAX),
            (Some(key), None) => self.wanted && !Role::of(key.as_bytes()).is_solution(),
        };
        Self { depth: self.depth + 1, listed: key.is_none(), wanted }
    }
}

fn is_named(column: &Column, key: &str, position: usize) -> bool {
    match &column.0 {
        Selector::Name(name) => key.eq_ignore_ascii_case(name),
        Selector::Index(index) => *index == position,
    }
}

/// A member of an object, or an item of an array.
struct Child<'a> {
    key: Option<String>,
    value: &'a [u8],
}

impl Child<'_> {
    fn role(&self) -> Role {
        self.key.as_ref().map_or(Role::Other, |key| Role::of(key.as_bytes()))
    }
}

struct Children;

impl<'a> Visitor<'a> for Children {
    type Value = Vec<(Option<String>, &'a RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<Items: SeqAccess<'a>>(self, mut items: Items) -> Result<Self::Value, Items::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| Ok((None, item?))).collect()
    }

    fn visit_map<Members: MapAccess<'a>>(self, mut members: Members) -> Result<Self::Value, Members::Error> {
        std::iter::from_fn(|| members.next_entry().transpose())
            .map(|member| member.map(|(key, value)| (Some(key), value)))
            .collect()
    }
}

fn is_container(value: &[u8]) -> bool {
    matches!(value.first(), Some(b'[' | b'{'))
}

fn children(value: &[u8]) -> Result<Vec<Child<'_>>, String> {
    // Stray Latin-1 is replaced byte for byte, which keeps the positions.
    let ascii = || value.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
    let text: Cow<str> = str::from_utf8(value).map_or_else(|_| Cow::Owned(ascii()), Cow::Borrowed);
    let mut parser = serde_json::Deserializer::from_str(&text);
    let children = parser.deserialize_any(Children).and_then(|children| parser.end().map(|()| children));
    let child =
        |(key, raw): (_, &RawValue)| Child { key, value: &value[range_in(text.as_bytes(), raw.get().as_bytes())] };
    Ok(children.map_err(|error| malformed(&error))?.into_iter().map(child).collect())
}

pub fn malformed(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    format!(
        "the JSON is {} ({cause}); correct it, or export it again",
        if error.is_eof() { CUT_OFF } else { "malformed" }
    )
}

fn unquoted(value: &[u8]) -> &[u8] {
    value.strip_prefix(b"\"").and_then(|value| value.strip_suffix(b"\"")).unwrap_or(value)
}

/// What a value is, taken as one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grid {
    Open(usize),
    Full(usize),
    Damaged,
    Ragged,
}

/// The cells of a string or a flat array.
fn row_cells(value: &[u8]) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    match value {
        [b'"', ..] => cells::split_anyhow(unquoted(value), &mut tokens),
        [b'[', inside @ .., b']'] if !inside.iter().any(|byte| matches!(byte, b'[' | b'{')) => {
            let foreign = |text| Token { text, value: cells::Value::Foreign };
            tokens.extend(
                inside.split(|&byte| byte == b',').map(|item| cells::field_token(item).unwrap_or(foreign(item))),
            );
        }
        _ => return None,
    }
    Some(tokens)
}

/// Whether a flat array is one row of a grid, rather than a puzzle or a list of them.
pub fn is_row(value: &[u8], decoder: &Decoder) -> bool {
    row_cells(value)
        .is_some_and(|row| row.len() <= Shape::MAX_SIDE && row.iter().all(|cell| cell.value != cells::Value::Foreign))
        && decoder.probe(value).is_none()
}

fn as_grid(value: &[u8], decoder: &Decoder) -> Option<Grid> {
    let probe = || {
        let (size, open) = decoder.probe(unquoted(value))?;
        Some(if open { Grid::Open(size.side) } else { Grid::Full(size.side) })
    };
    let is_mostly_cells =
        |tokens: &[Token]| 2 * tokens.iter().filter(|token| token.is_numeric()).count() > tokens.len();
    let is_sparse = |tokens: &[Token]| {
        tokens.len() >= 12 && 5 * tokens.iter().filter(|token| token.is_open()).count() >= tokens.len()
    };
    match value.first()? {
        b'{' => None,
        b'[' => {
            let items = children(value).ok()?;
            if items.iter().all(|item| item.value.len() <= 4 && !is_container(item.value)) {
                return probe().or(row_cells(value).filter(|flat| is_sparse(flat)).map(|_| Grid::Damaged));
            }
            let rows: Vec<Vec<Token>> = items.iter().map(|item| row_cells(item.value)).collect::<Option<_>>()?;
            let width = rows.iter().map(Vec::len).max()?;
            // Sixteen cells are a row or a 4x4 puzzle, and likewise for 25 and 36.
            let puzzles =
                items.iter().filter(|item| width >= 16 && decoder.probe(unquoted(item.value)).is_some()).count();
            if rows.len() < 3 || !(Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&width) || 2 * puzzles > rows.len() {
                return None;
            }
            let is_square = rows.len() == width && rows.iter().all(|row| row.len() == width);
            let is_attempt =
                || is_mostly_cells(&rows.concat()).then_some(if is_square { Grid::Damaged } else { Grid::Ragged });
            is_square.then(probe).flatten().or_else(is_attempt)
        }
        _ => {
            let is_attempt = |text: &[u8]| {
                text.len() >= 32 && cells::resembles_puzzle(text) || text.len() < 32 && cells::is_scientific(text)
            };
            probe().or(is_attempt(unquoted(value)).then_some(Grid::Damaged))
        }
    }
}

fn bare_contents(value: &[u8], grid: Option<Grid>) -> Contents<'_> {
    match grid {
        Some(Grid::Ragged) => Err("the array is not square; give it as many rows as each row has cells".into()),
        _ => Ok((if value == b"null" { &value[..0] } else { unquoted(value) }, Parts::default())),
    }
}

/// Appends the records in `value`.
pub fn find<'a>(value: &'a [u8], place: Place, decoder: &Decoder, found: &mut Vec<Found<'a>>) -> Result<(), String> {
    if let grid @ Some(_) = as_grid(value, decoder) {
        found.extend(place.wants(grid, decoder).then(|| Found { value, contents: bare_contents(value, grid) }));
        return Ok(());
    } else if !is_container(value) {
        return Ok(());
    } else if place.depth >= MAX_DEPTH {
        return Err(TOO_DEEP.into());
    }
    let children = children(value)?;
    let is_object = value[0] == b'{';
    if (is_object || place.listed)
        && let Some(contents) = as_record(&children, place, decoder)
    {
        found.push(Found { value, contents });
        return Ok(());
    }
    let (before, mut barren, mut is_list) = (found.len(), Vec::new(), false);
    for child in &children {
        let count = found.len();
        find(child.value, place.inside(child.key.as_deref(), decoder), decoder, found)?;
        barren.extend((found.len() == count).then_some(child.value));
        is_list |= !is_object && found.len() == count + 1;
    }
    // In a list of puzzles every item counts, so that result N belongs to item N.
    if is_list {
        let contents =
            |value| if is_container(value) { Err(NO_PUZZLE_IN_VALUE.into()) } else { bare_contents(value, None) };
        found.extend(
            barren.into_iter().filter(|value| *value != b"[]").map(|value| Found { value, contents: contents(value) }),
        );
        found[before..].sort_by_key(|record| record.value.as_ptr());
    }
    Ok(())
}

/// An object or a tuple as one record, if exactly one of its children is the puzzle.
fn as_record<'a>(children: &[Child<'a>], place: Place, decoder: &Decoder) -> Option<Contents<'a>> {
    let grids: Vec<Option<Grid>> = children.iter().map(|child| as_grid(child.value, decoder)).collect();
    let side_of =
        |grid: &Option<Grid>| if let Some(Grid::Open(side) | Grid::Full(side)) = grid { Some(*side) } else { None };
    let side = grids.iter().filter_map(side_of).max().unwrap_or(9);
    let all = |test: &dyn Fn(usize) -> bool| (0..children.len()).filter(|&index| test(index)).collect::<Vec<usize>>();
    let name = |index: usize| children[index].key.clone().unwrap_or_else(|| (index + 1).to_string());
    let named = |column: &Column| {
        (0..children.len()).find(|&index| is_named(column, children[index].key.as_deref().unwrap_or(""), index))
    };
    let role = |index: usize| children[index].role();
    let maps = all(&|index| children[index].value[0] != b'{' && is_region_map(unquoted(children[index].value), side));
    let is_spare = |index: usize| !role(index).is_solution() && !maps.contains(&index);
    let is_leaf = |index: usize| grids[index].is_some() || !is_container(children[index].value);

    let puzzle = if let Some(column) = &decoder.options.column {
        named(column).filter(|&index| is_leaf(index))?
    } else {
        let is_open = |index: usize| is_spare(index) && grids[index] == Some(Grid::Open(side));
        let claims: [&dyn Fn(usize) -> bool; 6] = [
            &|index| role(index) == Role::Puzzle && grids[index].is_some(),
            &|index| role(index) == Role::Board && is_open(index),
            &is_open,
            &|index| is_spare(index) && matches!(grids[index], Some(Grid::Damaged | Grid::Ragged)),
            &|index| role(index) == Role::Puzzle && matches!(children[index].value[0], b'"' | b'n') && place.listed,
            &|index| is_spare(index) && grids[index].is_some(),
        ];
        let claimants = claims
            .iter()
            .map(|claim| all(claim))
            .find(|claimants| !claimants.is_empty())
            .filter(|claimants| place.wants(grids[claimants[0]], decoder))?;
        let is_sure = matches!(role(claimants[0]), Role::Puzzle | Role::Board) && grids[claimants[0]].is_some();
        let holds_more = |index: usize| {
            let (child, mut inner) = (&children[index], Vec::new());
            !is_leaf(index)
                && (find(child.value, place.inside(child.key.as_deref(), decoder), decoder, &mut inner).is_err()
                    || !inner.is_empty())
        };
        match claimants[..] {
            [first, second, ..] if place.listed && children[first].key.is_some() => {
                let (first, second) = (name(first), name(second));
                return Some(Err(format!("both {first:?} and {second:?} could be the puzzle; name one with --column")));
            }
            [only] if is_sure || !(0..children.len()).any(holds_more) => only,
            _ => return None,
        }
    };

    let other = |test: &dyn Fn(usize) -> bool| all(test).into_iter().find(|&index| index != puzzle);
    let text = |index: usize| unquoted(children[index].value);
    let solution = other(&|index| role(index).is_solution() && grids[index].is_some())
        .or_else(|| other(&|index| is_spare(index) && grids[index] == Some(Grid::Full(side))));
    let is_capped =
        other(&|index| role(index) == Role::Capped && is_true(text(index)) || text(index) == b"undecided").is_some();
    let count = other(&|index| role(index).is_count() && grids[index].is_none()).filter(|_| !is_capped);
    let mut parts = Parts { solution: solution.map(text), count: count.map(text), ..Parts::default() };
    match decoder.options.regions_column.as_ref().map(|column| named(column).ok_or(column)) {
        Some(Ok(index)) => parts.regions = Some(text(index)),
        Some(Err(column)) => return Some(Err(format!("the record has no region map under {:?}", column.to_string()))),
        None => {
            parts.unclaimed_map =
                other(&|index| maps.contains(&index)).map(|index| (name(index).escape_debug().to_string(), text(index)))
        }
    }
    Some(bare_contents(children[puzzle].value, grids[puzzle]).map(|(puzzle, _)| (puzzle, parts)))
}

/// The contents of a value that should be one record.
pub fn locate<'a>(text: &'a [u8], decoder: &Decoder) -> Contents<'a> {
    let value = text.trim_ascii();
    if !is_container(value) {
        return bare_contents(value, None);
    } else if let grid @ Some(_) = as_grid(value, decoder) {
        return bare_contents(value, grid);
    }
    let mut found = Vec::new();
    find(value, Place { listed: true, ..Place::top(decoder) }, decoder, &mut found)?;
    match found.len() {
        0 | 1 => found.pop().map_or(Err(NO_PUZZLE_IN_VALUE.into()), |record| record.contents),
        count => Err(format!("the line holds {count} puzzles; give --input-format json to read them all")),
    }
}

/// A record's members by name, if it is an object or a tuple.
pub fn members<'a>(text: &'a [u8], decoder: &Decoder) -> Option<Vec<(String, &'a [u8])>> {
    let value = Some(text.trim_ascii()).filter(|value| is_container(value) && as_grid(value, decoder).is_none())?;
    let named = |(child, number): (Child<'a>, usize)| (child.key.unwrap_or(format!("field{number}")), child.value);
    Some(children(value).ok()?.into_iter().zip(1..).map(named).collect())
}

pub fn schema(text: &[u8], decoder: &Decoder) -> Option<crate::batches::Schema> {
    let (members, (puzzle, parts)) = (members(text, decoder)?, locate(text, decoder).ok()?);
    let holder = |part: &[u8]| members.iter().position(|(_, value)| value.as_ptr_range().contains(&part.as_ptr()));
    let (puzzle, solution) = (holder(puzzle)?, parts.solution.and_then(holder).map(|index| index..index + 1));
    let names = members.into_iter().map(|(name, _)| name).collect();
    Some(crate::batches::Schema { names, puzzle: puzzle..puzzle + 1, solution, other_grids: Vec::new() })
}
