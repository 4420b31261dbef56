//! Texts that are known to be beyond reading, and why.

use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::{SPREADSHEET_DAMAGE, binary, compact_36, fault, side_too_large};
use crate::text::normalise::{glyphs, integer, words};
use crate::text::sample::Sample;
use crate::text::{cells, lines};
use lanedoku_core::{Error, Shape};

const HODOKU_LIBRARY: &str = "this is a HoDoKu technique library, whose lines are half-solved positions with \
    candidates removed; export the puzzles from HoDoKu as plain lines";

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let refusal = |strength, error: Error, index: usize| {
        vec![Evidence::refusal(strength, error.at_line(sample.content[index].line))]
    };
    let first = sample.texts().position(lines::is_attempt);
    let is_binary = |line: &[u8]| line.contains(&0) && !lines::is_attempt(line);
    let leading = || sample.texts().take(first.map_or(usize::MAX, |first| first + 1));
    if let Some(index) = leading().position(is_hodoku_library) {
        return refusal(Strength::Parses, fault(HODOKU_LIBRARY), index);
    } else if let Some(index) = leading().position(is_binary) {
        return refusal(if index == 0 { Strength::Parses } else { Strength::Resembles }, binary(), index);
    } else if let Some(index) = compact_36_at(sample).filter(|_| sample.decoder.options.symbols.is_none()) {
        return refusal(Strength::Parses, compact_36(), index);
    }
    let Some(first) = first.filter(|_| !sample.is_resumed && !sample.decoder.options.line_buffered) else {
        return vec![];
    };
    let (line, rows) = (sample.bytes(sample.content[first]), sample.content.len() - first);
    let numbers = words(line).take(rows + 1).count();
    if cells::is_scientific(line) {
        refusal(Strength::Resembles, fault(SPREADSHEET_DAMAGE), first)
    } else if numbers > Shape::MAX_SIDE && rows >= numbers && words(line).any(|word| integer(word) > Some(36)) {
        refusal(Strength::Resembles, side_too_large(numbers), first)
    } else {
        vec![]
    }
}

/// Lines such as `:0100:3:...` start with the code of a technique.
fn is_hodoku_library(line: &[u8]) -> bool {
    matches!(line, [b':', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b':' | b'-', ..])
}

/// Where the text starts with 36 rows of 36 characters, with more letters among them than damage would bring.
fn compact_36_at(sample: &Sample) -> Option<usize> {
    const SIDE: usize = Shape::MAX_SIDE;
    let first =
        sample.texts().take(8).position(|line| !lines::is_rule(line) && glyphs(line).take(SIDE + 1).count() == SIDE)?;
    let rows = sample.texts().skip(first).filter(|line| !lines::is_rule(line)).take(SIDE);
    let rows = Vec::from_iter(rows.take_while(|row| glyphs(row).take(SIDE + 1).count() == SIDE));
    let letters = || rows.iter().flat_map(|row| glyphs(row)).filter_map(|it| it.rank()).filter(|&rank| rank > 9);
    (rows.len() == SIDE && letters().fold(0u64, |set, rank| set | 1 << rank).count_ones() > 9).then_some(first)
}
