//! A quick guide to the easy grade: hidden singles in boxes and last cells, on bitboards of an ordinary 9x9.
//!
//! It only steers an attempt. The rater has the last word.

use crate::values::Shape;
use std::sync::LazyLock;

struct Masks {
    /// Rows, columns, then boxes.
    units: Vec<u128>,
    /// The three units of each cell.
    seen_from: Vec<u128>,
}

static MASKS: LazyLock<Masks> = LazyLock::new(|| {
    let units = Vec::from_iter(Shape::CLASSIC.units().iter().map(|unit| mask(unit)));
    let seen_from = |cell| Shape::CLASSIC.units_of(cell).iter().fold(0, |seen, &unit| seen | units[unit]);
    Masks { seen_from: (0..81).map(seen_from).collect(), units }
});

pub(super) fn mask(cells: &[usize]) -> u128 {
    cells.iter().fold(0, |mask, cell| mask | 1 << cell)
}

/// The cells that easy steps leave open in a part of `solution`. It stops early once none of `wanted` is.
pub(super) fn left_open(grid: &[u8], solution: &[u8], wanted: u128) -> u128 {
    let Masks { units, seen_from } = &*MASKS;
    let (lines, boxes) = units.split_at(18);
    // Index 0 gathers what the blanks see, and is not used.
    let (mut open, mut barred) = (0u128, [0u128; 10]);
    for (cell, &digit) in grid.iter().enumerate() {
        open |= u128::from(digit == 0) << cell;
        barred[usize::from(digit)] |= seen_from[cell];
    }
    let lone = |cells: u128| if cells & cells.wrapping_sub(1) == 0 { cells } else { 0 };
    while open & wanted != 0 {
        let in_boxes = |barred: &u128| boxes.iter().fold(0, |found, cells| found | lone(open & !barred & cells));
        let mut found = barred[1..].iter().fold(0, |found, barred| found | in_boxes(barred));
        if found == 0 {
            found = lines.iter().fold(0, |found, cells| found | lone(open & cells));
        }
        if found == 0 {
            break;
        }
        open &= !found;
        while found != 0 {
            let cell = found.trailing_zeros() as usize;
            barred[usize::from(solution[cell])] |= seen_from[cell];
            found &= found - 1;
        }
    }
    open
}
