//! The orders of loose columns: those that are blank in every row chosen so far.
//!
//! Loose columns lead their stack, and stacks of three loose columns lead the grid, in an order that later rows settle.

use super::line::Line;

const LASTS: Line = 0x0_0100_1001;

/// The number of orders of columns that are still loose after the last row.
pub(super) fn count_orders(loose: Line) -> u32 {
    let factorial = |positions: Line| [1, 1, 2, 6][(loose & positions).count_ones() as usize];
    [0x111 << 24, 0x111 << 12, 0x111, LASTS].into_iter().map(factorial).product()
}

/// Adds to `orders` every column order that differs from its own only among tied neighbours.
///
/// `columns` has each position that is tied with the one before it in its stack, and `stacks` the last position of
/// each stack that is tied with the stack before it.
pub(super) fn permute_ties(orders: &mut Vec<Line>, columns: Line, stacks: Line) {
    for shift in [24, 12, 0] {
        permute_three(orders, columns, shift, 4);
    }
    permute_three(orders, stacks, 0, 12);
}

/// Permutes three fields of `width` bits, the last of which starts at bit `last`.
#[inline(always)]
fn permute_three(orders: &mut Vec<Line>, ties: Line, last: u32, width: u32) {
    let (first, middle) = (last + 2 * width, last + width);
    let add_swapped = |orders: &mut Vec<Line>, count: usize, one: u32, other: u32| {
        for index in 0..count {
            orders.push(swap(orders[index], ((1 << width) - 1) << other, one - other));
        }
    };
    let middle_is_tied = ties >> middle & 1 == 1;
    if middle_is_tied {
        add_swapped(orders, orders.len(), first, middle);
    }
    if ties >> last & 1 == 1 {
        let count = orders.len();
        add_swapped(orders, count, middle, last);
        if middle_is_tied {
            add_swapped(orders, count, first, last);
        }
    }
}

/// Exchanges the bits of `fields` with those `distance` above them.
#[inline(always)]
fn swap(word: Line, fields: u64, distance: u32) -> Line {
    let difference = (word ^ word >> distance) & fields;
    word ^ difference ^ difference << distance
}
