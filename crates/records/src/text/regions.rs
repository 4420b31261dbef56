//! Maps of irregular regions.

use super::cells;
use super::faults::fault;
use super::normalise::{Token, Value};
use super::notation;
use lanedoku_core::{Error, Shape};

/// The shape that a map of region labels draws.
pub fn region_map(text: &[u8], side: usize) -> Result<Shape, Error> {
    let mut tokens = Vec::new();
    if !notation::split(text, &mut tokens, |tokens| tokens.len() == side * side) {
        cells::split_anyhow(text, &mut tokens);
        return Err(fault(format!("the region map has {} cells, but the puzzle has {}", tokens.len(), side * side)));
    }
    let label = |token: &Token| match token.value {
        Value::Number(number) => 128 + number,
        Value::Symbol(symbol) => symbol,
        _ => token.text.first().copied().unwrap_or(0),
    };
    Shape::with_regions(&tokens.iter().map(label).collect::<Vec<u8>>())
}

/// Whether a field is a valid region map.
#[inline]
pub fn is_region_map(text: &[u8], side: usize) -> bool {
    // The corner's region must go on to its right or below it, which rules out solutions at once.
    let fits_corner =
        || (text[0] == text[1] || text[0] == text[side]) && memchr::memchr_iter(text[0], text).count() == side;
    let possible = || text.len() > side * side || text.len() == side * side && fits_corner();
    side >= Shape::MIN_SIDE && possible() && region_map(text, side).is_ok()
}
