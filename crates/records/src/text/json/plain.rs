//! The quick way through a JSON record that holds an ordinary 9x9.

use super::scan::{self, Walk, after_space};
use crate::text::plain::{could_be_map, has_blanks, read_grid};
use crate::text::regions::is_region_map;
use lanedoku_core::Grid;

/// Reads a string, a flat array, or an array of rows at `at`, and returns its end.
#[inline]
fn grid_end(text: &[u8], at: usize, grid: &mut Grid) -> Option<usize> {
    if let [b'"', rest @ ..] = text.get(at..)? {
        let (cells, after) = rest.split_first_chunk()?;
        return (after.first() == Some(&b'"') && read_grid(cells, b'.', grid)).then_some(at + 83);
    }
    let mut next = after_space(text, after(text, at, b'[')?);
    if !matches!(text[next..], [b'[', ..] | [b'"', _, b'.' | b'0'..=b'9', ..]) {
        return cells_end(text, at, grid);
    }
    for (number, row) in grid.chunks_exact_mut(9).enumerate() {
        next = after_space(text, if number == 0 { next } else { after(text, next, b',')? });
        next = match text.get(next..next + 11)? {
            [b'"', cells @ .., b'"'] if cells[1] != b'"' => {
                row.iter_mut().zip(cells).try_for_each(|(cell, &byte)| digit(byte).map(|digit| *cell = digit))?;
                next + 11
            }
            _ => cells_end(text, next, row)?,
        };
    }
    after(text, after_space(text, next), b']')
}

#[inline(always)]
fn after(text: &[u8], at: usize, byte: u8) -> Option<usize> {
    (text.get(at) == Some(&byte)).then_some(at + 1)
}

#[inline(always)]
fn digit(byte: u8) -> Option<u8> {
    Some(if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') }).filter(|&digit| digit <= 9)
}

/// Reads an array that has an item for each of `cells`.
#[inline(always)]
fn cells_end(text: &[u8], at: usize, cells: &mut [u8]) -> Option<usize> {
    let (mut rest, mut before) = (text.get(at..)?, b'[');
    for cell in cells {
        (*cell, rest) = match *rest {
            [mark, digit @ b'0'..=b'9', ref rest @ ..] | [mark, b' ', digit @ b'0'..=b'9', ref rest @ ..]
                if mark == before =>
            {
                (digit - b'0', rest)
            }
            _ => match *rest.strip_prefix(&[before])?.trim_ascii_start() {
                [b'"', symbol, b'"', ref rest @ ..] => (digit(symbol)?, rest),
                [b'n', b'u', b'l', b'l', ref rest @ ..] => (0, rest),
                _ => return None,
            },
        };
        before = b',';
    }
    rest.strip_prefix(b"]").map(|rest| text.len() - rest.len())
}

/// Reads a record that is a grid and nothing else.
pub fn read_bare(text: &[u8], grid: &mut Grid) -> bool {
    grid_end(text, 0, grid) == Some(text.len())
}

/// Reads the child that `is_puzzle`, by its place and key, if it has blanks and no other could be taken for it.
pub fn read_child(text: &[u8], is_puzzle: impl Fn(usize, &[u8]) -> bool, is_sure: bool, grid: &mut Grid) -> Option<()> {
    let (mut walk, mut place, mut found, mut other) =
        (scan::is_container(text).then(|| Walk::inside(text, 0))?, 0, 0, [0; 81]);
    while let Some(key) = walk.next_key(text).ok()? {
        walk.at = if is_puzzle(place, key) {
            found += 1;
            grid_end(text, walk.at, grid)?
        } else if let Some(end) = grid_end(text, walk.at, &mut other) {
            (!could_be_map(&other) && (is_sure || !has_blanks(&other))).then_some(end)?
        } else {
            let end = scan::value_end(text, walk.at, 1).ok()?;
            let value = &text[walk.at..end];
            let is_harmless = value.len() < 81 && (is_sure || !scan::is_container(value))
                || is_sure && (scan::is_object(value) || !is_region_map(scan::unquoted(value), 9));
            is_harmless.then_some(end)?
        };
        place += 1;
    }
    (found == 1 && walk.at == text.len() && has_blanks(grid) && !could_be_map(grid)).then_some(())
}
