//! The techniques in order of difficulty. A new technique is one more line here.

use super::board::Board;
use super::techniques::{Finding, fish, intersections, singles, subsets, wings};
use super::words::Words;

type Find = fn(&Board) -> Option<Finding>;
type Reason = fn(&Finding, &Words) -> String;

pub(super) struct Technique {
    /// The Sudoku Explainer rating, times ten.
    pub tenths: u8,
    pub name: &'static str,
    /// May take for granted that no easier technique applies.
    pub find: Find,
    pub reason: Reason,
}

const fn rung(tenths: u8, name: &'static str, find: Find, reason: Reason) -> Technique {
    Technique { tenths, name, find, reason }
}

pub(super) const LADDER: &[Technique] = &[
    rung(10, "last cell", singles::last_cell, singles::last_cell_reason),
    rung(12, "hidden single in a box", singles::hidden_in_region, singles::hidden_reason),
    rung(15, "hidden single in a line", singles::hidden_in_line, singles::hidden_reason),
    rung(17, "direct pointing", intersections::direct_pointing, intersections::reason),
    rung(19, "direct claiming", intersections::direct_claiming, intersections::reason),
    rung(20, "direct hidden pair", subsets::direct_hidden::<2>, subsets::hidden_reason),
    rung(23, "naked single", singles::naked, singles::naked_reason),
    rung(25, "direct hidden triple", subsets::direct_hidden::<3>, subsets::hidden_reason),
    rung(26, "pointing", intersections::pointing, intersections::reason),
    rung(28, "claiming", intersections::claiming, intersections::reason),
    rung(30, "naked pair", subsets::naked::<2>, subsets::naked_reason),
    rung(32, "X-Wing", fish::find::<2>, fish::reason),
    rung(34, "hidden pair", subsets::hidden::<2>, subsets::hidden_reason),
    rung(36, "naked triple", subsets::naked::<3>, subsets::naked_reason),
    rung(38, "Swordfish", fish::find::<3>, fish::reason),
    rung(40, "hidden triple", subsets::hidden::<3>, subsets::hidden_reason),
    rung(42, "XY-Wing", wings::find::<2>, wings::reason),
    rung(44, "XYZ-Wing", wings::find::<3>, wings::reason),
];

/// The rating of the hardest technique, times ten.
pub(super) const TOP: u8 = LADDER[LADDER.len() - 1].tenths;

/// The easiest step there is, and the index of its technique.
#[inline]
pub(super) fn easiest(board: &Board) -> Option<(usize, Finding)> {
    LADDER.iter().enumerate().find_map(|(rung, technique)| Some((rung, (technique.find)(board)?)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_rung_is_harder_than_the_last() {
        assert!(super::LADDER.is_sorted_by(|easier, harder| easier.tenths < harder.tenths));
    }
}
