//! Killers on one line.

use super::draft::Draft;
use super::{number, quoted};
use crate::rules::{Kind, diagonal_from};
use crate::values::{Error, Shape, refuse};

fn step(pointer: u8) -> Option<(isize, isize)> {
    let place = b"`^'<>,v.".iter().position(|&known| known == pointer)?;
    Some([(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)][place])
}

fn sum(symbol: u8) -> Option<u16> {
    match symbol {
        b'0'..=b'9' => Some(symbol - b'0'),
        b'A'..=b'Z' => Some(symbol - b'A' + 10),
        b'a'..=b'j' => Some(symbol - b'a' + 36),
        _ => None,
    }
    .map(u16::from)
}

/// Digits and dots are also those of a classic line, so only the other pointers tell.
pub fn is_pointers(text: &[u8]) -> bool {
    (78..=84).contains(&text.len())
        && text.iter().filter(|symbol| b"<>^`".contains(symbol)).count() >= 4
        && text.iter().all(|&symbol| sum(symbol).is_some() || step(symbol).is_some())
}

/// Each cell holds its cage's sum, or points at a neighbour in its cage.
pub fn read_pointers(text: &[u8]) -> Result<Draft, Error> {
    if text.len() != 81 {
        refuse!("this killer line has {} cells, not 81", text.len());
    }
    let mut cages = vec![Vec::new(); 81];
    for cell in 0..81 {
        let (mut at, mut steps) = (cell, 0);
        while let Some(step) = step(text[at]) {
            let Some(&next) = diagonal_from(9, (at as isize / 9, at as isize % 9), step).get(1) else {
                refuse!("in this killer line, {} points out of the grid", Shape::CLASSIC.cell(at));
            };
            (at, steps) = (next.into(), steps + 1);
            if steps > 81 {
                refuse!("in this killer line, the pointers from {} go round in a circle", Shape::CLASSIC.cell(cell));
            }
        }
        cages[at].push(cell as u8);
    }
    let mut draft = Draft::new(9)?;
    for (cells, sum) in cages.into_iter().zip(text).filter_map(|(cells, &symbol)| Some((cells, sum(symbol)?))) {
        draft.add(Kind::Cage(sum), cells);
    }
    Ok(draft)
}

pub fn is_sumocue(text: &[u8]) -> bool {
    (text.starts_with(b"3x3::k:") || text.starts_with(b"3x3:d:k:")) && !text.iter().any(|byte| b"\t,;".contains(byte))
}

/// Each cell has 256 times its cage's sum, plus the cage's number.
pub fn read_sumocue(text: &[u8]) -> Result<Draft, Error> {
    let fields = Vec::from_iter(text.strip_suffix(b":").unwrap_or(text).split(|&byte| byte == b':'));
    if fields.len() != 3 + 81 {
        refuse!("this killer line has {} cells, not 81", fields.len() - 3);
    }
    let mut cages: Vec<(u16, Vec<u8>)> = Vec::new();
    for (cell, field) in (0..).zip(&fields[3..]) {
        let Some(code) = number(field) else {
            refuse!("{} is not the number of a cell in a killer line", quoted(field))
        };
        match cages.iter_mut().find(|cage| cage.0 % 256 == code % 256) {
            _ if code < 256 => {}
            Some(cage) if cage.0 == code => cage.1.push(cell),
            Some(_) => refuse!("the cage at {} has two sums", Shape::CLASSIC.cell(cell.into())),
            None => cages.push((code, vec![cell])),
        }
    }
    let mut draft = Draft::new(9)?;
    cages.into_iter().for_each(|(code, cells)| draft.add(Kind::Cage(code / 256), cells));
    if fields[1] == b"d" {
        draft.rules.extend([Kind::Rising.into(), Kind::Falling.into()]);
    }
    Ok(draft)
}
