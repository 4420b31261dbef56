//! What the search asks of one kind of puzzle.

use crate::simd::{Isa, Lanes, MAX_LANES};

/// Lane masks after a sweep. A live lane in none of them is still making progress.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub dead: u32,
    pub solved: u32,
    pub stalled: u32,
}

/// How much a sweep deduces. Every effort tells solved and dead nodes rightly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Usual,
    /// Adds the dear rules.
    Thorough,
    /// Also looks for contradictions that are rare, but take very many guesses to find otherwise.
    Utmost,
}

/// What most lanes are doing, and so what makes a guess good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Searching whole trees with few solutions. About every other guess is wrong.
    Prove,
    /// Heading for a solution where they lie thick. Few guesses are wrong.
    Dive,
    /// Going on past the second solution.
    Count,
}

/// One guess for each lane.
#[derive(Clone, Copy)]
pub struct Choice {
    /// Where no cell is open, it is any cell.
    pub cells: [u16; MAX_LANES],
    /// The digits to try first, if the cell has any of them.
    pub digits: [u16; MAX_LANES],
}

/// Where the padding of a 9x9 node says how often each of its solutions is to be doubled.
pub const DOUBLINGS: usize = 81;

/// A value holds the block: one vector per cell, one node per lane, one bit per candidate digit.
pub trait Rules<I: Isa> {
    /// A solution, as digits.
    type Cells: AsRef<[u8]> + Copy;
    /// Whether the search may dive, and count twins without visiting both.
    const SHORTCUTS: bool = false;

    /// The block, padded to whole groups of eight cells.
    fn block(&mut self) -> &mut [[I::Vector; 8]];
    /// Applies the deductions once.
    fn sweep(&mut self, isa: I, live: u32, effort: Effort) -> Verdict;
    /// Finds each lane's best guess. `choice.digits` may be left as it is.
    ///
    /// Returns lanes whose solutions are seen to come in *twins*, which take the two candidates of the chosen cell.
    fn choose(&mut self, isa: I, aim: Aim, choice: &mut Choice) -> u32;

    /// Writes the root node of puzzle `index`.
    fn admit(&self, isa: I, index: usize, node: &mut [u16]);
    /// Reads the digits of a solved node.
    fn read(&self, isa: I, node: &[u16], cells: &mut Self::Cells);

    /// How many nodes an earlier search has left of the only puzzle. If any, `admit` takes their depths for its index.
    #[inline(always)]
    fn leftovers(&self) -> usize {
        0
    }
    /// Applies the usual deductions once, where another sweep is sure to follow.
    #[inline(always)]
    fn sweep_unjudged(&mut self, isa: I) {
        self.sweep(isa, 0, Effort::Usual);
    }
    /// Called after the block was replaced, with whether it pays to `settle` the newest singles at once.
    #[inline(always)]
    fn reload(&mut self, _: I, _settle: bool) {}
    /// In a dive, finds a further cell to guess in the same round. Returns the lanes that have one.
    #[inline(always)]
    fn choose_another(&mut self, _: I, _: &mut Choice) -> u32 {
        0
    }
}

/// The digit to try first, which is one of the `preferred` if possible, and the others.
#[inline(always)]
pub fn split(digits: u16, preferred: u16) -> (u16, u16) {
    let best = std::hint::select_unpredictable(digits & preferred != 0, digits & preferred, digits);
    let digit = best & best.wrapping_neg();
    (digit, digits ^ digit)
}

/// `set` where it has one digit, else 0.
#[inline(always)]
pub fn if_single<I: Isa>(isa: I, set: I::Vector) -> I::Vector {
    // For a single bit b this is (2b - 1) - (b - 1). With more bits the first term is the smaller.
    let below = set - isa.splat(1);
    (set ^ below).saturating_sub(below)
}

/// `for_lanes!(lane in mask => { ... })`: a loop with no closure, which would lose the target features.
macro_rules! for_lanes {
    ($lane:ident in $mask:expr => $body:block) => {
        let mut rest: u32 = $mask;
        while rest != 0 {
            let $lane = rest.trailing_zeros() as usize % $crate::simd::MAX_LANES;
            rest &= rest - 1;
            $body
        }
    };
}
pub(super) use for_lanes;
