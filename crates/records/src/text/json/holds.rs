//! Whether a JSON value is one record, or has records inside it.

use super::scan::{self, Child, MAX_DEPTH, children, is_container, is_null, is_object, name, unquoted};
use crate::roles::{Role, in_prose, rules};
use crate::text::decoder::Decoder;
use crate::text::normalise::{Token, Value, field_token, integer};
use crate::text::{cells, notation};
use lanedoku_core::Shape;

/// How many members show what kind of container they are in.
pub const SURVEYED_MEMBERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    /// One record, which has only full grids.
    Answer,
    /// One record, with a puzzle or an attempt at one.
    Puzzle,
    Records,
}

impl Holds {
    /// `is_listed` says that the value is an item of a list, so that an array may be a row.
    pub fn of(value: &[u8], is_listed: bool, depth: usize, decoder: &Decoder) -> Self {
        if let Some(grid) = as_grid(value, decoder) {
            return grid;
        } else if !is_container(value) {
            return Self::in_prose(unquoted(value), decoder);
        } else if depth >= MAX_DEPTH
            || is_object(value) && first_key(value).is_some_and(|key| is_puzzle_key(key, decoder))
        {
            return Self::Records;
        }
        let mut inner = children(value).map(|it| (it, Self::of(it.value, !is_object(value), depth + 1, decoder)));
        let first = Vec::from_iter(inner.by_ref().take(SURVEYED_MEMBERS));
        let most = first.iter().map(|it| it.1).max().unwrap_or(Self::Nothing);
        let count = |holds: Self| first.iter().filter(|it| it.1 == holds).count();
        let is_named = |(it, holds): &(Child, Self)| match &decoder.options.column {
            Some(column) => column.to_string().as_bytes().eq_ignore_ascii_case(&name(it.key)) && *holds < Self::Records,
            None => *holds == Self::Puzzle && !is_object(it.value) && Role::of(&name(it.key)).is_puzzle(),
        };
        // A record may list a model's replies beside its puzzle.
        let is_field = |(it, holds): &(Child, Self)| {
            *holds < Self::Records || Role::of(&name(it.key)).is_answer() || !has_puzzles(it.value, depth + 1, decoder)
        };
        let has_fields = |(it, holds): &&(Child, Self)| {
            holds.is_record() && is_container(it.value) && as_grid(it.value, decoder).is_none()
        };
        let is_cell = |it: &Child| matches!(it.value, [b'0'..=b'9'] | b"null");
        let is_row = match is_object(value) {
            true if first.iter().any(is_named) => return Self::Puzzle,
            true if is_listed && count(Self::Puzzle) > 0 && first.iter().all(is_field) => return Self::Puzzle,
            true if is_listed && children(value).filter(is_cell).count() >= 81 => return Self::Puzzle,
            true => !is_keyed_list(value, is_listed, decoder),
            false if is_chat(value) => return most.min(Self::Puzzle),
            false if first.iter().any(|it| is_object(it.0.value)) => false,
            false if first.iter().filter(has_fields).count() > 1 => false,
            false => count(Self::Puzzle) <= 1 && (is_listed || count(Self::Puzzle) * count(Self::Answer) == 1),
        };
        match if most == Self::Nothing { inner.map(|it| it.1).find(|&it| it > most).unwrap_or(most) } else { most } {
            holds if holds == Self::Nothing || is_row => holds,
            _ => Self::Records,
        }
    }

    fn in_prose(text: &[u8], decoder: &Decoder) -> Self {
        let holds = |grid: &Vec<Token>| if grid.iter().any(Token::is_open) { Self::Puzzle } else { Self::Answer };
        in_prose(text, decoder).iter().map(holds).max().unwrap_or(Self::Nothing)
    }

    pub fn is_record(self) -> bool {
        matches!(self, Self::Answer | Self::Puzzle)
    }
}

/// Whether a value is or has a grid with blanks.
pub fn has_puzzles(value: &[u8], depth: usize, decoder: &Decoder) -> bool {
    let has_more = || children(value).take(SURVEYED_MEMBERS).any(|it| has_puzzles(it.value, depth + 1, decoder));
    match Holds::of(value, true, depth, decoder) {
        Holds::Records => depth >= MAX_DEPTH || has_more(),
        holds => holds == Holds::Puzzle,
    }
}

/// Whether a key is a puzzle or an attempt at one, so that its value only says something about it.
pub fn is_puzzle_key(key: &[u8], decoder: &Decoder) -> bool {
    cells::resembles_long_puzzle(key) || decoder.probe(key).is_some_and(|(_, is_open)| is_open)
}

fn first_key(object: &[u8]) -> Option<&[u8]> {
    scan::Walk::inside(object, 0).next_key(object).ok()?.map(unquoted)
}

/// Whether a value is a list of messages, each of which says who speaks.
pub fn is_chat(value: &[u8]) -> bool {
    let has_speaker = |message: Child| {
        let has = |keys: [&[u8]; 2]| children(message.value).any(|it| keys.contains(&unquoted(it.key)));
        is_object(message.value) && has([b"role", b"from"]) && has([b"content", b"value"])
    };
    !is_object(value) && children(value).take(2).map(has_speaker).reduce(|one, other| one && other) == Some(true)
}

/// Whether an object's keys only number or label its items, as the index of a data frame does.
pub fn is_keyed_list(object: &[u8], is_listed: bool, decoder: &Decoder) -> bool {
    let members = Vec::from_iter(children(object).take(SURVEYED_MEMBERS));
    let is_alike = |it: &Child| {
        is_object(it.value) && children(it.value).map(|it| it.key).eq(children(members[0].value).map(|it| it.key))
    };
    let is_label = |it: &Child| Role::of(&name(it.key)) == Role::Other;
    let grids =
        || members.iter().filter(|it| !is_null(it.value)).map(|it| as_grid(it.value, decoder).filter(|_| is_label(it)));
    let are_grids = || grids().all(|grid| grid.is_some() && Some(grid) == grids().next());
    !is_listed
        && (members.iter().all(|it| integer(unquoted(it.key)).is_some())
            || members.len() > 1 && (members.iter().all(is_alike) || are_grids()))
}

/// The cells of a string or a flat array, if there are few enough for a row.
pub fn row_cells(value: &[u8], most: usize) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    match value {
        [b'"' | b'\'', ..] => cells::split_anyhow(unquoted(value), &mut tokens),
        [b'[' | b'(', inside @ .., _] if memchr::memchr3(b'[', b'{', b'(', inside).is_none() => {
            let cell = |text| field_token(text).unwrap_or(Token { text, value: Value::Foreign });
            tokens.extend(children(value).take(most + 1).map(|item| cell(item.value)));
        }
        _ => return None,
    }
    (tokens.len() <= most).then_some(tokens)
}

/// What a value holds if it is one grid, whole or damaged: a string, a flat array, or an array of rows.
pub fn as_grid(value: &[u8], decoder: &Decoder) -> Option<Holds> {
    let text = scan::text(value);
    let holds = |(_, is_open)| if is_open { Holds::Puzzle } else { Holds::Answer };
    let probe = || decoder.probe(text).map(holds);
    if let Some(grid) = super::plain::grid_in(value, decoder) {
        return Some(if grid.contains(&0) { Holds::Puzzle } else { Holds::Answer });
    } else if rules::is_notation(text) {
        return Some(Holds::Puzzle);
    } else if is_object(value) || value.len() < 5 || value.len() > cells::MAX_PUZZLE_BYTES {
        return None;
    } else if !is_container(value) {
        let is_attempt = text.len() >= 32 && cells::resembles_puzzle(text) && !notation::is_link(text);
        let is_damaged = is_attempt || text.len() < value.len() && cells::is_scientific(text);
        return probe().or_else(|| (is_damaged && in_prose(text, decoder).is_empty()).then_some(Holds::Puzzle));
    } else if children(value).all(|item| item.value.len() <= 4 && !is_container(item.value)) {
        let flat = row_cells(value, Shape::MAX_SIDE.pow(2))?;
        let is_small = flat.iter().all(|cell| cell.is_numeric() && cell.given() <= 9);
        let is_attempt = flat.len() >= 12 && 5 * flat.iter().filter(|it| it.is_open()).count() >= flat.len()
            || is_small && flat.len().abs_diff(81) <= 2;
        return probe().or(is_attempt.then_some(Holds::Puzzle));
    }
    let rows: Vec<Vec<Token>> =
        children(value).map(|item| row_cells(item.value, Shape::MAX_SIDE)).collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max()?;
    // Sixteen cells are a row or a 4x4 puzzle, and likewise for 25 and 36. The puzzles repeat their digits.
    let is_square = rows.len() == width && rows.iter().all(|row| row.len() == width);
    let puzzles = children(value).filter(|item| width >= 16 && decoder.probe(unquoted(item.value)).is_some()).count();
    let is_one_grid = is_square && puzzles < width && !rows.iter().any(|row| cells::has_repeats(row));
    if rows.len() < 3 || width < Shape::MIN_SIDE || 2 * puzzles > rows.len() && !is_one_grid {
        return None;
    }
    let (all, numeric) = (rows.iter().flatten().count(), rows.iter().flatten().filter(|it| it.is_numeric()).count());
    // Four rows of four 4x4 puzzles have as many characters as a 16x16.
    let grid = is_square.then(|| decoder.probe(text)).flatten().filter(|(size, _)| size.side == width);
    grid.map(holds).or((2 * numeric > all).then_some(Holds::Puzzle))
}
