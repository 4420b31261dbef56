//! The quick way through a JSON record that holds an ordinary 9x9. It reads grids by hand, in the pass that finds them.

use super::records::Records;
use super::scan::{self, Walk, after_space};
use crate::roles::Roles;
use crate::text::decoder::Decoder;
use crate::text::plain::{could_be_map, has_blanks, read_grid};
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
                [digit @ b'0'..=b'9', ref rest @ ..] => (digit - b'0', rest),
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

/// The ordinary 9x9 that a value is, if the quick way can tell.
pub fn grid_in(value: &[u8], decoder: &Decoder) -> Option<Grid> {
    let mut grid = [0; 81];
    (read_bare(value, &mut grid) && decoder.allows_plain()).then_some(grid)
}

/// Reads the puzzle of an object or a tuple, if nothing beside it needs a closer look.
#[inline]
pub fn read_row(text: &[u8], records: &Records, roles: &Roles, grid: &mut Grid) -> Option<()> {
    let (mut walk, mut place, mut found) = (scan::is_container(text).then(|| Walk::inside(text, 0))?, 0, 0);
    while let Some(key) = walk.next_key(text).ok()? {
        let (column, mut other) = (records.column(place, key)?, [0; 81]);
        walk.at = if column == roles.schema.puzzle.start {
            found += 1;
            grid_end(text, walk.at, grid)?
        } else if let Some(end) = grid_end(text, walk.at, &mut other) {
            (!could_be_map(&other)).then_some(end)?
        } else {
            let end = scan::value_end(text, walk.at, 1).ok()?;
            roles.is_harmless(column, &text[walk.at..end], scan::text).then_some(end)?
        };
        place += 1;
    }
    (found == 1 && walk.at == text.len() && (!roles.is_open || has_blanks(grid))).then_some(())
}
