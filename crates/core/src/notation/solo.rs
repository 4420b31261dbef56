//! The game ids of Simon Tatham's Solo.

use super::draft::Draft;
use super::{number, quoted};
use crate::rules::Kind;
use crate::values::{Error, refuse};

/// What stands before the colon.
struct Header<'a> {
    /// The rows and columns of a box.
    size: (usize, usize),
    flags: &'a [u8],
    body: &'a [u8],
    is_seed: bool,
}

fn leading_number(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((number(digits)?.into(), rest))
}

fn header(text: &[u8]) -> Option<Header<'_>> {
    let end = text.iter().take(20).position(|byte| b":#".contains(byte))?;
    let (rows, rest) = leading_number(&text[..end])?;
    let (columns, flags) = match rest.strip_prefix(b"x").and_then(leading_number) {
        Some(found) => found,
        None => (1, Some(rest).filter(|rest| rest.contains(&b'j'))?),
    };
    Some(Header { size: (rows, columns), flags, body: &text[end + 1..], is_seed: text[end] == b'#' })
}

pub fn is_id(text: &[u8]) -> bool {
    let is_code = |byte: &u8| byte.is_ascii_lowercase() || *byte == b'_';
    header(text).is_some_and(|Header { flags, body, is_seed, .. }| {
        let parts = 1 + usize::from(flags.contains(&b'j')) + 2 * usize::from(flags.contains(&b'k'));
        flags.iter().all(u8::is_ascii_alphanumeric)
            && body.iter().all(|byte| is_code(byte) || byte.is_ascii_digit() || *byte == b',')
            && body.split(|&byte| byte == b',').count() <= parts
            && (is_seed || body.iter().any(is_code))
    })
}

pub fn read(text: &[u8]) -> Result<Draft, Error> {
    let Header { size: (rows, columns), flags, body, is_seed } = header(text).expect("it is an id");
    if is_seed {
        refuse!("this Solo id is a random seed, and holds no puzzle; use the id that has a colon");
    } else if let Some(flag) = flags.iter().find(|flag| !b"xjkrmadtbieu248".contains(flag)) {
        refuse!("the Solo option {} is not known", quoted(&[*flag]));
    }
    let (mut draft, side) = (Draft::new(rows * columns)?, rows * columns);
    let mut parts = body.split(|&byte| byte == b',');
    let mut next = |name: &str| parts.next().ok_or_else(|| Error::bad_input(format!("this Solo id lacks its {name}")));
    for (cell, digit) in numbers(next("givens")?, side)?.into_iter().enumerate().filter(|&(_, digit)| digit > 0) {
        draft.allow(cell as u8, draft.digit(digit)?);
    }
    let regions = match flags.contains(&b'j') {
        true => areas(next("regions")?, side)?,
        false => (0..side * side).map(|cell| cell / side / rows * rows + cell % side / columns).collect(),
    };
    draft.regions = Some(regions.into_iter().map(|region| Some(region as u16)).collect());
    if flags.contains(&b'k') {
        let (cages, sums) = (areas(next("cages")?, side)?, numbers(next("sums")?, side)?);
        for first in (0..cages.len()).filter(|&cell| cages[cell] == cell) {
            let cells = Vec::from_iter((0..cages.len()).filter(|&cell| cages[cell] == first).map(|cell| cell as u8));
            let mut stated = cells.iter().map(|&cell| sums[usize::from(cell)]).filter(|&sum| sum > 0);
            let (sum, None) = (stated.next().unwrap_or(0), stated.next()) else {
                refuse!("a cage of this Solo id has two sums")
            };
            draft.add(Kind::Cage(sum), cells);
        }
    }
    if flags.contains(&b'x') {
        draft.rules.extend([Kind::Rising.into(), Kind::Falling.into()]);
    }
    Ok(draft)
}

/// A number for each cell, where letters are runs of blanks.
fn numbers(text: &[u8], side: usize) -> Result<Vec<u16>, Error> {
    let mut cells = Vec::new();
    for run in text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match (run[0], number(run)) {
            (b'_', _) => {}
            (letter @ b'a'..=b'z', _) => cells.resize(cells.len() + usize::from(letter - b'a') + 1, 0),
            (_, Some(number)) => cells.push(number),
            (_, None) => refuse!("{} is too large for a cell of a Solo id", quoted(run)),
        }
    }
    if cells.len() != side * side {
        refuse!("a grid of this Solo id has {} cells, not {}", cells.len(), side * side);
    }
    Ok(cells)
}

/// The first cell of each cell's area, from the runs of open edges between walls.
fn areas(text: &[u8], side: usize) -> Result<Vec<usize>, Error> {
    let mut are_open = Vec::new();
    for &symbol in text {
        match symbol {
            b'_' => are_open.push(false),
            b'a'..=b'y' => are_open.extend((b'a'..=symbol).map(|_| true).chain([false])),
            b'z' => are_open.extend([true; 25]),
            _ => refuse!("{} cannot stand in the walls of a Solo id", quoted(&[symbol])),
        }
    }
    if are_open.len() != 2 * side * (side - 1) + 1 {
        refuse!("the walls of this Solo id cover {} edges, not {}", are_open.len(), 2 * side * (side - 1) + 1);
    }
    let places = || (0..side).flat_map(|line| (0..side - 1).map(move |place| (line, place)));
    let across = places().map(|(row, column)| (row * side + column, 1));
    let down = places().map(|(column, row)| (row * side + column, side));
    let mut firsts = Vec::from_iter(0..side * side);
    for ((cell, step), _) in across.chain(down).zip(are_open).filter(|&(_, is_open)| is_open) {
        let (kept, merged) = (firsts[cell].min(firsts[cell + step]), firsts[cell].max(firsts[cell + step]));
        firsts.iter_mut().filter(|first| **first == merged).for_each(|first| *first = kept);
    }
    Ok(firsts)
}
