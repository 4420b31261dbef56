//! Follows changes of candidates through the rules, until nothing more follows.

use super::board::{Board, each, is_open};
use super::cells::Cells;
use super::model::{Constraint, Model, Span, Test, Tiers};
use super::{choices, outside, sums};

/// What met a contradiction.
#[derive(Clone, Copy)]
pub struct Conflict {
    /// The cells of the last constraint that was applied.
    pub cells: Span,
    /// The cell that was emptied, if one was.
    pub cell: Option<u8>,
}

impl Model {
    /// Applies every rule to a board that has seen none. Returns false on a contradiction.
    pub fn settle(&self, board: &mut Board) -> bool {
        board.changed = Cells::first(board.cell_count);
        board.sets.iter_mut().zip(&self.allowed).for_each(|(set, allowed)| *set &= allowed);
        self.propagate(board).is_ok()
    }

    /// Follows a change to one cell of a settled board. Returns false on a contradiction.
    pub fn follow(&self, board: &mut Board, cell: u8) -> bool {
        board.changed = Cells::of(&[cell]);
        self.propagate(board).is_ok()
    }

    pub(super) fn propagate(&self, board: &mut Board) -> Result<(), Conflict> {
        let (mut due, mut round): (Tiers, Tiers) = ([0; 2], [0; 2]);
        let mut last = Span::default();
        loop {
            while let Some(cell) = board.changed.pop() {
                let (set, at) = (board[cell], usize::from(cell));
                if !is_open(set) {
                    if set == 0 {
                        return Err(Conflict { cells: last, cell: Some(cell) });
                    }
                    board.strike(set, self.peers[at]);
                }
                for link in &self.links[at] {
                    board.narrow(link.other, self.tables.all[link.table as usize].allowed(set));
                }
                due = [due[0] | self.watchers[at][0], due[1] | self.watchers[at][1]];
            }
            // Each constraint that is due has its turn before any has a second.
            let Some(tier) = due.iter().position(|&due| due != 0) else { return Ok(()) };
            if round[tier] == 0 {
                round[tier] = due[tier];
            }
            let mut index = round[tier].trailing_zeros() as usize;
            round[tier] &= round[tier] - 1;
            due[tier] &= !(1 << index);
            while let Some(constraint) = self.constraints[tier].get(index) {
                last = constraint.cells;
                if !self.apply(constraint, board) {
                    return Err(Conflict { cells: last, cell: None });
                } else if index + 128 < self.constraints[tier].len() && !board.changed.is_empty() {
                    // The next constraint of this bit must not see changes that are only half taken up.
                    due[tier] |= 1 << (index % 128);
                    break;
                }
                index += 128;
            }
        }
    }

    /// Every cell has a candidate, and no fixed digit is left in a peer. Returns false on a contradiction.
    #[inline(always)]
    pub(super) fn apply(&self, constraint: &Constraint, board: &mut Board) -> bool {
        let cells = constraint.cells.of(&self.members);
        match constraint.test {
            Test::House => self.place_hidden_singles(cells, board),
            Test::Sum(groups, total) => sums::apply(self, groups.of(&self.groups), total, board),
            Test::Run => choices::run(self, cells, board),
            Test::Contains(ref needs) => choices::contains(self, cells, needs, board),
            Test::Between => choices::by_ends(cells, 2, true, board),
            Test::Outside(least) => choices::by_ends(cells, least.into(), false, board),
            Test::Sandwich(total) => outside::sandwich(self, cells, total.into(), board),
            Test::XSum(total) => outside::x_sum(self, cells, total.into(), board),
            Test::Skyscraper(seen) => outside::skyscraper(cells, seen.into(), board),
        }
    }

    #[inline(always)]
    fn place_hidden_singles(&self, cells: &[u8], board: &mut Board) -> bool {
        let (mut once, mut twice, mut open) = (0, 0, 0);
        for &cell in cells {
            let set = board[cell];
            (twice, once) = (twice | once & set, once | set);
            open |= if is_open(set) { set } else { 0 };
        }
        let hidden = open & !twice;
        if hidden != 0 {
            for &cell in cells {
                let forced = board[cell] & hidden;
                board.narrow(
                    cell,
                    if forced == 0 {
                        !0
                    } else if is_open(forced) {
                        0
                    } else {
                        forced
                    },
                );
            }
        }
        once == self.all
    }

    /// One of `cells` holds each of `digits`, so a cell that differs from all its places does not.
    #[inline]
    pub(super) fn point(&self, cells: &[u8], digits: u16, board: &mut Board) {
        for digit in each(digits) {
            let mut seen = Cells([!0; 4]);
            for &cell in cells {
                let elsewhere = Cells([if board[cell] & digit == 0 { !0 } else { 0 }; 4]);
                seen = seen & (self.peers[usize::from(cell)] | elsewhere);
            }
            board.strike(digit, seen);
        }
    }
}
