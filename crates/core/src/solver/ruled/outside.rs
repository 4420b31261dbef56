//! Clues that stand outside a row or a column.

use super::board::{Board, each, greatest, least, lowest, up_to};
use super::model::Model;
use super::sets::fit;
use crate::rules::MAX_SIDE;
use std::ops::Range;

/// A line's candidates, and those that some case has kept so far.
struct Line<'a> {
    model: &'a Model,
    sets: [u16; MAX_SIDE],
    kept: [u16; MAX_SIDE],
}

impl<'a> Line<'a> {
    fn new(model: &'a Model, cells: &[u8], board: &Board) -> Self {
        let mut sets = [0; MAX_SIDE];
        sets.iter_mut().zip(cells).for_each(|(set, &cell)| *set = board[cell]);
        Self { model, sets, kept: [0; MAX_SIDE] }
    }

    /// Tries the case in which some places hold some digits, and the cells of `summed` have a total.
    fn try_case(&mut self, fixed: &[(usize, u16)], summed: Range<usize>, total: i32) {
        let side = self.model.side;
        let choices = self.model.digit_sets.with(summed.len(), total, total);
        if choices.is_empty() {
            return;
        }
        let taken = fixed.iter().fold(0, |taken, case| taken | case.1);
        let mut sets = self.sets.map(|set| set & !taken);
        fixed.iter().for_each(|&(place, digit)| sets[place] = digit);
        let others = || (0..summed.start).chain(summed.end..side);
        let needed = others().fold(self.model.all, |needed, place| needed & !sets[place]);
        let Some(fit) = fit(&sets[summed.clone()], choices, needed) else { return };
        others().for_each(|place| sets[place] &= !fit.required);
        sets[summed.clone()].copy_from_slice(&fit.candidates[..summed.len()]);
        if !sets[..side].contains(&0) {
            self.kept.iter_mut().zip(sets).for_each(|(kept, set)| *kept |= set);
        }
    }

    fn conclude(self, cells: &[u8], board: &mut Board) -> bool {
        cells.iter().zip(self.kept).for_each(|(&cell, keep)| board.narrow(cell, keep));
        self.kept[0] != 0
    }
}

pub fn sandwich(model: &Model, cells: &[u8], total: i32, board: &mut Board) -> bool {
    let (mut line, top) = (Line::new(model, cells, board), 1 << (model.side - 1));
    let sets = line.sets;
    let places = |digit: u16| (0..MAX_SIDE).filter(move |&place| sets[place] & digit != 0);
    let tops = places(top).fold(0, |tops, place| tops | 1 << place);
    for low in places(1) {
        for high in each(tops & !(1 << low)).map(|place| least(place) as usize - 1) {
            line.try_case(&[(low, 1), (high, top)], low.min(high) + 1..low.max(high), total);
        }
    }
    line.conclude(cells, board)
}

pub fn x_sum(model: &Model, cells: &[u8], total: i32, board: &mut Board) -> bool {
    let mut line = Line::new(model, cells, board);
    for digit in each(board[cells[0]]) {
        line.try_case(&[(0, digit)], 0..least(digit) as usize, total);
    }
    line.conclude(cells, board)
}

/// Follows the tallest digit so far, for each number of digits seen: forwards, and then back from the clue.
pub fn skyscraper(cells: &[u8], seen: usize, board: &mut Board) -> bool {
    let side = cells.len();
    if !(1..=side).contains(&seen) {
        return false;
    }
    let above = |set: u16| !up_to(least(set));
    let below = |set: u16| up_to(greatest(set) - 1);
    let mut tallest = [[0; MAX_SIDE]; MAX_SIDE];
    tallest[0][0] = board[cells[0]];
    for place in 1..side {
        // So many distinct digits include one that is at least this tall.
        let (set, tall_enough) = (board[cells[place]], !up_to(place as i32));
        for count in 0..seen.min(place + 1) {
            let risen = if count == 0 { 0 } else { set & above(lowest(tallest[place - 1][count - 1])) };
            tallest[place][count] = (tallest[place - 1][count] & above(set) | risen) & tall_enough;
        }
    }
    let mut wanted = [0; MAX_SIDE];
    wanted[seen - 1] = tallest[side - 1][seen - 1] & 1 << (side - 1);
    for place in (1..side).rev() {
        let (set, mut keep, mut earlier) = (board[cells[place]], 0, [0; MAX_SIDE]);
        for count in 0..seen {
            let hiding = wanted[count] & tallest[place - 1][count] & above(set);
            (keep, earlier[count]) = (keep | below(hiding), earlier[count] | hiding);
            if count > 0 {
                let risen = wanted[count] & set & above(tallest[place - 1][count - 1]);
                keep |= risen;
                earlier[count - 1] |= tallest[place - 1][count - 1] & below(risen);
            }
        }
        board.narrow(cells[place], keep);
        wanted = earlier;
    }
    board.narrow(cells[0], wanted[0]);
    wanted[0] != 0
}
