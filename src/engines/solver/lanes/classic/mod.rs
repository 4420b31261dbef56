//! The rules of the 9x9 with 3x3 boxes.

mod block;
mod boxes;
mod choose;
mod scout;
mod sweep;

use super::rules::{Aim, Choice, DOUBLINGS, Effort, Rules, Verdict};
use super::search::{self, Request};
use crate::machinery::simd::{Isa, Lanes, NINE_BITS, Task};
use crate::values::{Grid, Limits, Outcome};
use block::Block;
use choose::Dive;

/// The candidates of a cell by its value in a [`Grid`]. A value above 9 has none.
const CANDIDATES: [u16; 16] = [NINE_BITS, 0x1, 0x2, 0x4, 0x8, 0x10, 0x100, 0x200, 0x400, 0x800, 0, 0, 0, 0, 0, 0];

/// The puzzles of one batch.
#[derive(Clone, Copy)]
pub enum Starts<'a> {
    Grids(&'a [Grid]),
    /// 81 sets for each puzzle, with bit `d - 1` for digit `d`.
    Candidates(&'a [u16]),
}

/// The search of a batch of 9x9 puzzles. Its output says whether it was stopped.
pub struct Classic<'a, 'v> {
    pub starts: Starts<'a>,
    pub request: Request<'a, 'v>,
    pub outcomes: &'a mut [Outcome],
}

impl Task for Classic<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> bool {
        let none = isa.splat(0);
        let mut rules = Batch { starts: self.starts, block: Block::new(none), dive: Dive::new(none), scouted: None };
        let limits = self.request.limits;
        if let [outcome] = self.outcomes
            && self.request.visitor.is_none()
            && limits.max_guesses >= scout::MOST_GUESSES
            && rules.scout(isa, limits, outcome)
        {
            return false;
        }
        search::run(isa, &mut rules, self.request, self.outcomes)
    }
}

struct Batch<'a, V> {
    starts: Starts<'a>,
    block: Block<V>,
    dive: Dive<V>,
    /// The only puzzle, as far as the scout got with it before guessing.
    scouted: Option<[u16; 88]>,
}

impl<V: Lanes> Batch<'_, V> {
    /// Gives the batch's only puzzle a quick try, and says whether that has settled it.
    #[inline(always)]
    fn scout<I: Isa<Vector = V>>(&mut self, isa: I, limits: Limits, outcome: &mut Outcome) -> bool {
        let mut node = [0; 88];
        self.admit(isa, 0, &mut node);
        for (cell, &candidates) in self.block.cells.as_flattened_mut().iter_mut().zip(&node[..81]) {
            *cell = isa.splat(candidates);
        }
        let Some(findings) = scout::try_all_lanes(isa, &mut self.block, &mut node, limits.max_solutions) else {
            self.scouted = Some(node);
            return false;
        };
        if findings.solutions > 0 {
            self.block.copy_lane(findings.lane, &mut node);
            self.read(isa, &node, &mut outcome.cells);
        }
        (outcome.count, outcome.guesses) = (findings.solutions, findings.guesses);
        outcome.conclude(limits);
        true
    }
}

/// Offsets of vectors that together cover the first 80 cells. The last cell is moved alone.
#[inline(always)]
fn vector_offsets<I: Isa>() -> impl Iterator<Item = usize> {
    (0..80usize.div_ceil(I::LANES)).map(|vector| (vector * I::LANES).min(80 - I::LANES))
}

impl<I: Isa> Rules<I> for Batch<'_, I::Vector> {
    type Cells = Grid;
    const SHORTCUTS: bool = true;

    #[inline(always)]
    fn block(&mut self) -> &mut [[I::Vector; 8]] {
        &mut self.block.cells
    }

    #[inline(always)]
    fn reload(&mut self, isa: I, settle: bool) {
        if settle { self.block.settle_and_summarise(isa) } else { self.block.summarise(isa) }
    }

    #[inline(always)]
    fn sweep_unjudged(&mut self, isa: I) {
        self.block.sweep_unjudged(isa);
    }

    #[inline(always)]
    fn sweep(&mut self, isa: I, live: u32, effort: Effort) -> Verdict {
        self.block.sweep(isa, live, effort)
    }

    #[inline(always)]
    fn choose(&mut self, isa: I, aim: Aim, choice: &mut Choice) -> u32 {
        match aim {
            Aim::Prove => choose::to_prove(isa, &self.block, choice),
            Aim::Count => return choose::to_count(isa, &self.block, choice),
            Aim::Dive => {
                self.dive.plan(isa, &self.block);
                self.dive.take(isa).cell.store(&mut choice.cells);
            }
        }
        0
    }

    #[inline(always)]
    fn choose_another(&mut self, isa: I, choice: &mut Choice) -> u32 {
        let pick = self.dive.take(isa);
        pick.cell.store(&mut choice.cells);
        (pick.found & self.dive.bold).mask()
    }

    #[inline(always)]
    fn admit(&self, isa: I, index: usize, node: &mut [u16]) {
        if let Some(scouted) = &self.scouted {
            return node[..88].copy_from_slice(scouted);
        }
        node[DOUBLINGS] = 0;
        match self.starts {
            Starts::Grids(grids) => {
                let grid = &grids[index];
                for at in vector_offsets::<I>() {
                    isa.load_bytes(&grid[at..]).min(isa.splat(15)).look_up(&CANDIDATES).store(&mut node[at..]);
                }
                node[80] = CANDIDATES[usize::from(grid[80].min(15))];
            }
            Starts::Candidates(sets) => {
                for (cell, &set) in node.iter_mut().zip(&sets[81 * index..][..81]) {
                    *cell = set & 0x1f | set << 3 & 0xf00;
                }
            }
        }
    }

    /// A digit is one more than the number of digits below it.
    #[inline(always)]
    fn read(&self, isa: I, node: &[u16], grid: &mut Grid) {
        for at in vector_offsets::<I>() {
            let lower = (isa.load(&node[at..]) - isa.splat(1)) & isa.splat(NINE_BITS);
            (lower.count_nine(4).shift_right(4) + isa.splat(1)).store_bytes(&mut grid[at..]);
        }
        grid[80] = (node[80].wrapping_sub(1) & NINE_BITS).count_ones() as u8 + 1;
    }
}
