//! Whether a JSON value is one grid: a string, a flat array, or an array of rows.

use super::scan::{children, is_container, is_object, is_string, unquoted};
use crate::text::decoder::Decoder;
use crate::text::normalise::{Token, Value, field_token};
use crate::text::{cells, notation};
use lanedoku_core::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// With its side.
    Open(usize),
    Full(usize),
    Damaged,
    Ragged,
}

/// The cells of a string or a flat array.
fn row_cells(value: &[u8]) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    match value {
        [b'"' | b'\'', ..] => cells::split_anyhow(unquoted(value), &mut tokens),
        [b'[' | b'(', inside @ .., _] if !inside.iter().any(|byte| b"[{(".contains(byte)) => {
            let foreign = |text| Token { text, value: Value::Foreign };
            tokens.extend(children(value).map(|item| field_token(item.value).unwrap_or(foreign(item.value))));
        }
        _ => return None,
    }
    Some(tokens)
}

/// Whether a flat array is one row of a grid, rather than a puzzle or a list of them.
pub fn is_row(value: &[u8], decoder: &Decoder) -> bool {
    let is_short =
        |row: Vec<Token>| row.len() <= Shape::MAX_SIDE && row.iter().all(|cell| cell.value != Value::Foreign);
    value.len() <= cells::MAX_PUZZLE_BYTES
        && row_cells(value).is_some_and(|row| !row.is_empty() && is_short(row))
        && decoder.probe(value).is_none()
}

pub fn as_grid(value: &[u8], decoder: &Decoder) -> Option<Grid> {
    let probe = || {
        let (size, is_open) = decoder.probe(unquoted(value))?;
        Some(if is_open { Grid::Open(size.side) } else { Grid::Full(size.side) })
    };
    if is_object(value) || value.len() < 5 {
        return None;
    } else if !is_container(value) {
        let text = unquoted(value);
        let is_attempt = || match text.len() {
            ..32 => cells::is_scientific(text) && is_string(value),
            _ => cells::resembles_puzzle(text) && !notation::is_link(text) || notation::solo_id(text).is_some(),
        };
        return probe().or_else(|| is_attempt().then_some(Grid::Damaged));
    } else if children(value).all(|item| item.value.len() <= 4 && !is_container(item.value)) {
        let is_sparse =
            |flat: &Vec<Token>| flat.len() >= 12 && 5 * flat.iter().filter(|it| it.is_open()).count() >= flat.len();
        return probe().or_else(|| {
            row_cells(value).filter(|flat| is_sparse(flat) || is_nearly_a_grid(flat)).map(|_| Grid::Damaged)
        });
    }
    let rows = children(value).map(|item| row_cells(item.value).filter(|row| row.len() <= Shape::MAX_SIDE));
    let rows: Vec<Vec<Token>> = rows.collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max()?;
    // Sixteen cells are a row or a 4x4 puzzle, and likewise for 25 and 36. The puzzles repeat their digits.
    let is_square = rows.len() == width && rows.iter().all(|row| row.len() == width);
    let is_puzzle = |text: &[u8]| width >= 16 && decoder.probe(unquoted(text)).is_some();
    let puzzles = children(value).filter(|item| is_puzzle(item.value)).count();
    let is_one_grid = is_square && puzzles < width && !rows.iter().any(|row| cells::has_repeats(row));
    if rows.len() < 3 || width < Shape::MIN_SIDE || 2 * puzzles > rows.len() && !is_one_grid {
        return None;
    }
    let (all, numeric) = (rows.iter().flatten().count(), rows.iter().flatten().filter(|it| it.is_numeric()).count());
    let attempt = (2 * numeric > all).then_some(if is_square { Grid::Damaged } else { Grid::Ragged });
    is_square.then(probe).flatten().or(attempt)
}

/// Whether a value is a grid or has one anywhere inside.
pub fn holds_grids(value: &[u8], decoder: &Decoder) -> bool {
    let is_sure = |grid| matches!(grid, Grid::Open(_) | Grid::Full(_)) || is_string(value);
    as_grid(value, decoder).map_or_else(|| children(value).any(|child| holds_grids(child.value, decoder)), is_sure)
}

fn is_nearly_a_grid(flat: &[Token]) -> bool {
    flat.iter().filter(|token| token.is_numeric() && token.given() <= 9).count().abs_diff(81) <= 2 && flat.len() <= 83
}
