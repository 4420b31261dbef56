//! The lane-parallel search: each SIMD lane runs its own depth-first search, and all lanes deduce at once.
//! `docs/algorithm.md` explains it.

mod classic;
mod general;
mod search;
mod stacks;

pub use classic::{Classic, Starts};
pub use general::{General, Geometry, MAX_SIDE};
pub use search::{Request, Visitor};
pub use stacks::Workspace;

use crate::machinery::simd::{Isa, MAX_LANES};

/// Lane masks after a sweep. A live lane in none of them is still making progress.
#[derive(Clone, Copy)]
struct Verdict {
    dead: u32,
    solved: u32,
    stalled: u32,
}

/// How much a sweep deduces. Every effort tells solved and dead nodes rightly.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// May leave out hidden singles.
    Light,
    Usual,
    /// Adds the dear rules.
    Thorough,
}

/// What the search needs to know about one kind of puzzle. A value holds the block: one vector per cell, one node
/// per lane, one bit per candidate digit.
trait Rules<I: Isa> {
    /// A solution, as digits.
    type Cells: AsRef<[u8]> + Copy;

    /// The block, padded to whole groups of eight cells.
    fn block(&mut self) -> &mut [[I::Vector; 8]];
    /// Called after the block was replaced.
    fn reload(&mut self);
    /// Applies the deductions once.
    fn sweep(&mut self, isa: I, live: u32, effort: Effort) -> Verdict;
    /// For each lane, the best cell to branch on. Where no cell is open, it is any cell.
    fn branch_cells(&self, isa: I) -> [u16; MAX_LANES];

    /// Writes the root node of puzzle `index`.
    fn admit(&self, isa: I, index: usize, node: &mut [u16]);
    /// Reads the digits of a solved node.
    fn read(&self, isa: I, node: &[u16], cells: &mut Self::Cells);
}

/// `for_lanes!(lane in mask => { ... })`: a loop with no closure, which would lose the target features.
macro_rules! for_lanes {
    ($lane:ident in $mask:expr => $body:block) => {
        let mut rest: u32 = $mask;
        while rest != 0 {
            let $lane = rest.trailing_zeros() as usize % $crate::machinery::simd::MAX_LANES;
            rest &= rest - 1;
            $body
        }
    };
}
use for_lanes;

/// `set` where it has one digit, else 0.
#[inline(always)]
fn if_single<I: Isa>(isa: I, set: I::Vector) -> I::Vector {
    use crate::machinery::simd::Lanes;
    // For a single bit b this is (2b - 1) - (b - 1). With more bits the first term is the smaller.
    let below = set - isa.splat(1);
    (set ^ below).saturating_sub(below)
}
