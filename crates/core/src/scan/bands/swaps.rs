//! Unavoidable sets with just two cells in the third band, which trade their digits within one row of one box.
//!
//! There are 27 such pairs of cells. Each is known by the remaining cell of its three.

/// The first cell of each three.
const FIRSTS: u32 = 0o111_111_111;

/// Pairs of which one cell must be a clue.
#[derive(Clone, Copy)]
pub struct Swaps(pub u32);

impl Swaps {
    /// The pair that `cells` are, if they are one.
    #[inline(always)]
    pub fn named(cells: u32) -> Option<usize> {
        let three = three_of(cells.trailing_zeros() as usize % 32);
        (cells.count_ones() == 2 && cells & !three == 0).then_some((three ^ cells).trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn cells(pair: usize) -> u32 {
        three_of(pair) ^ 1 << pair
    }

    /// The threes that have any of their pairs, and those that have all, by their first cells.
    #[inline(always)]
    fn threes(self) -> (u32, u32) {
        ((self.0 | self.0 >> 1 | self.0 >> 2) & FIRSTS, self.0 & self.0 >> 1 & self.0 >> 2 & FIRSTS)
    }

    /// The fewest clues that hit them all. Two pairs of a three share a cell, and all three need two.
    #[inline(always)]
    pub fn need(self) -> u32 {
        let (any, all) = self.threes();
        (any | all << 1).count_ones()
    }

    /// The cells in which a clue lessens the need.
    #[inline(always)]
    pub fn useful(self) -> u32 {
        let (any, all) = self.threes();
        (any * 7) & !self.0 | (all * 7)
    }

    /// The cells of all the pairs.
    #[inline(always)]
    pub fn field(self) -> u32 {
        let (x, y, z) = (self.0 & FIRSTS, self.0 >> 1 & FIRSTS, self.0 >> 2 & FIRSTS);
        (y | z) | (x | z) << 1 | (x | y) << 2
    }

    /// Those that a clue in `cell` does not hit.
    #[inline(always)]
    pub fn after(self, cell: usize) -> Self {
        Self(self.0 & !Self::cells(cell))
    }
}

#[inline(always)]
fn three_of(cell: usize) -> u32 {
    7 << (cell / 3 * 3)
}
