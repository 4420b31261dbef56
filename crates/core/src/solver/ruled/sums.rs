//! Sums with weights: cages, arrows, little killers and all that follows from them.

use super::board::{Board, each, from_to, greatest, is_open, least, lowest, up_to};
use super::model::{Group, Model};
use super::sets::fit;
use crate::rules::MAX_SIDE;

/// A group's sets of digits are tried one by one if its range of sums has no more than these.
const MOST_SETS: usize = 32;
/// With no more open cells than these, a sum's exact values are followed, and not only its bounds.
const MOST_FOR_EXACT: usize = 3;
/// The bounds of so many groups are remembered, and those of any others are worked out again.
const REMEMBERED: usize = 8;

/// The open cells of a group.
#[derive(Clone, Copy, Default)]
struct Open {
    cells: [u8; MAX_SIDE],
    sets: [u16; MAX_SIDE],
    count: usize,
    union: u16,
    /// The sum of the group's other cells.
    fixed: i32,
}

impl Open {
    #[inline(always)]
    fn of(cells: &[u8], board: &Board) -> Self {
        let mut open = Self::default();
        for &cell in cells {
            let set = board[cell];
            (open.cells[open.count % MAX_SIDE], open.sets[open.count % MAX_SIDE]) = (cell, set);
            open.count += usize::from(is_open(set));
            open.union |= if is_open(set) { set } else { 0 };
            open.fixed += if is_open(set) { 0 } else { least(set) };
        }
        open
    }

    fn cells(&self) -> &[u8] {
        &self.cells[..self.count]
    }

    fn sets(&self) -> &[u16] {
        &self.sets[..self.count]
    }
}

/// The least and the greatest sum of distinct digits, and the digits that give them.
#[derive(Clone, Copy, Default)]
struct Bounds {
    low: i32,
    high: i32,
    lows: u16,
    highs: u16,
}

impl Bounds {
    /// Each cell takes the nearest free digit to its own extreme. `None` if the digits run out.
    #[inline(always)]
    fn of(open: &Open) -> Option<Self> {
        let mut bounds = Self::default();
        for &set in open.sets() {
            let low = lowest(open.union & !bounds.lows & lowest(set).wrapping_neg());
            let high = greatest(open.union & !bounds.highs & up_to(greatest(set)));
            if low == 0 || high == 0 {
                return None;
            }
            (bounds.low, bounds.lows) = (bounds.low + least(low), bounds.lows | low);
            (bounds.high, bounds.highs) = (bounds.high + high, bounds.highs | 1 << (high - 1));
        }
        Some(bounds)
    }
}

pub fn apply(model: &Model, groups: &[Group], total: i32, board: &mut Board) -> bool {
    if let [group @ Group { weight: 1, .. }] = groups {
        let open = Open::of(group.cells.of(&model.members), board);
        return match open.count {
            0 => open.fixed == total,
            1 => {
                board.narrow(open.cells[0], from_to(total - open.fixed, total - open.fixed));
                true
            }
            count => {
                fill(model, group, &open, model.digit_sets.with(count, total - open.fixed, total - open.fixed), board)
            }
        };
    }
    let mut remembered = [(Bounds::default(), 0); REMEMBERED];
    // How far the sum may rise above its least value, and fall below its greatest.
    let (mut rise, mut fall, mut open_cells) = (total, -total, 0);
    for (index, group) in groups.iter().enumerate() {
        let open = Open::of(group.cells.of(&model.members), board);
        let Some(bounds) = Bounds::of(&open) else { return false };
        let (low, high) = (group.weight * (open.fixed + bounds.low), group.weight * (open.fixed + bounds.high));
        (rise, fall, open_cells) = (rise - low.min(high), fall + low.max(high), open_cells + open.count);
        remembered[index % REMEMBERED] = (bounds, index);
    }
    if rise < 0 || fall < 0 {
        return false;
    }
    for (index, group) in groups.iter().enumerate() {
        let (mut up, mut down) = if group.weight > 0 { (rise, fall) } else { (fall, rise) };
        if group.weight.abs() > 1 {
            (up, down) = (up / group.weight.abs(), down / group.weight.abs());
        }
        let (bounds, owner) = remembered[index % REMEMBERED];
        if owner == index && bounds.high - bounds.low <= up.min(down) {
            continue;
        } else if !board.changed.is_empty() && !model.spare_changes(group, board) {
            // Its bounds are out of date, and the sum is due again anyway.
            return true;
        }
        let open = Open::of(group.cells.of(&model.members), board);
        let Some(bounds) = (if owner == index { Some(bounds) } else { Bounds::of(&open) }) else { return false };
        if !confine(model, group, &open, bounds, (up, down), board) {
            return false;
        }
    }
    !(2..=MOST_FOR_EXACT).contains(&open_cells)
        || is_due(model, groups, board)
        || follow_exactly(model, groups, total, board)
}

fn is_due(model: &Model, groups: &[Group], board: &Board) -> bool {
    !board.changed.is_empty() && groups.iter().any(|group| !model.spare_changes(group, board))
}

impl Model {
    /// Whether none of the group's cells has just changed.
    #[inline(always)]
    fn spare_changes(&self, group: &Group, board: &Board) -> bool {
        !group.cells.of(&self.members).iter().any(|&cell| board.changed.contains(cell))
    }
}

/// Keeps a group's sum within so much above its least value and below its greatest.
#[inline(always)]
fn confine(
    model: &Model,
    group: &Group,
    open: &Open,
    bounds: Bounds,
    (up, down): (i32, i32),
    board: &mut Board,
) -> bool {
    let (low, high) = (bounds.low.max(bounds.high - down), bounds.high.min(bounds.low + up));
    if open.count < 2 {
        open.cells().iter().for_each(|&cell| board.narrow(cell, from_to(low, high)));
        return true;
    }
    let sets = model.digit_sets.with(open.count, low, high);
    if sets.len() <= MOST_SETS {
        return fill(model, group, open, sets, board);
    }
    let keep = from_to(least(bounds.highs) - down, greatest(bounds.lows) + up);
    let plain_up = high - open.sets().iter().map(|&set| least(set)).sum::<i32>();
    let plain_down = open.sets().iter().map(|&set| greatest(set)).sum::<i32>() - low;
    for (&cell, &set) in open.cells().iter().zip(open.sets()) {
        board.narrow(cell, keep & from_to(greatest(set) - plain_down, least(set) + plain_up));
    }
    true
}

/// The open cells of a group hold one of `sets`, with every digit that the rest of their house lacks.
#[inline]
fn fill(model: &Model, group: &Group, open: &Open, sets: &[u16], board: &mut Board) -> bool {
    let rests = group.rests.iter().flatten();
    let needed = rests.fold(0, |needed, rest| needed | !board.union(rest.of(&model.members))) & open.union;
    let Some(fit) = fit(open.sets(), sets, needed) else { return false };
    open.cells().iter().zip(fit.candidates).for_each(|(&cell, keep)| board.narrow(cell, keep));
    model.point(open.cells(), fit.required, board);
    true
}

/// Keeps only the digits with which the total can be reached, as if digits could repeat.
fn follow_exactly(model: &Model, groups: &[Group], mut total: i32, board: &mut Board) -> bool {
    let (mut open, mut count, mut span) = ([(0, 0, 0, 0); MOST_FOR_EXACT], 0, 0);
    for group in groups {
        for &cell in group.cells.of(&model.members) {
            let (low, high) = (group.weight * least(board[cell]), group.weight * greatest(board[cell]));
            (total, span) = (total - low.min(high), span + (high - low).abs());
            if low != high {
                (open[count], count) = ((cell, group.weight, low.min(high), 0), count + 1);
            }
        }
    }
    if span >= 64 || !(0..=span).contains(&total) {
        return span >= 64;
    }
    let mut reached = 1u64;
    for (cell, weight, base, before) in &mut open[..count] {
        *before = reached;
        reached = each(board[*cell]).fold(0, |sums, digit| sums | reached << (*weight * least(digit) - *base));
    }
    let mut wanted = 1u64 << total;
    for &(cell, weight, base, before) in open[..count].iter().rev() {
        let (mut keep, mut earlier) = (0, 0);
        for digit in each(board[cell]) {
            let rest = wanted >> (weight * least(digit) - base) & before;
            (keep, earlier) = (keep | if rest == 0 { 0 } else { digit }, earlier | rest);
        }
        board.narrow(cell, keep);
        wanted = earlier;
    }
    true
}
