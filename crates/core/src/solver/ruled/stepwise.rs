//! The further rules alone, a step at a time, for those who must say why a candidate goes.
//!
//! Each call leaves what it narrowed in `Board::changed`. One that returns false has met a contradiction.

use super::board::{Board, is_open};
use super::derive::Equation;
use super::model::Model;

impl Model {
    /// Takes away the digits that rules ban from their cells.
    pub fn restrict(&self, board: &mut Board) {
        self.allowed.iter().zip(0..=u8::MAX).for_each(|(&digits, cell)| board.narrow(cell, digits));
    }

    /// Takes away what the candidates of one cell forbid in others.
    pub fn spread(&self, cell: u8, board: &mut Board) {
        let (set, at) = (board[cell], usize::from(cell));
        if set != 0 && !is_open(set) {
            board.strike(set, self.peers[at]);
        }
        self.links[at]
            .iter()
            .for_each(|link| board.narrow(link.other, self.tables.all[link.table as usize].allowed(set)));
    }

    /// Applies the first constraint that has an effect, on a board where every fixed digit has been spread.
    pub fn constrain(&self, board: &mut Board) -> bool {
        let further = self.constraints[0][self.plain_houses()..].iter().chain(&self.constraints[1]);
        for constraint in further {
            if !self.apply(constraint, board) {
                return false;
            } else if !board.changed.is_empty() {
                break;
            }
        }
        true
    }

    /// As [`Model::constrain`], with the sums that houses leave. Returns the one that had an effect, and whether it
    /// can hold.
    pub fn constrain_by_houses(&mut self, board: &mut Board) -> Option<(Equation, bool)> {
        let mut terms = Vec::new();
        for sum in [false, true].map(|is_wide| self.derived_sums(is_wide)).concat() {
            terms.extend(sum.terms());
            let known = self.constraints[1].len();
            self.add_sum(1, &mut terms, sum.total);
            let holds = self.constraints[1].get(known).is_none_or(|constraint| self.apply(constraint, board));
            if !holds || !board.changed.is_empty() {
                return Some((sum, holds));
            }
        }
        None
    }
}
