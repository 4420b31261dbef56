//! The rules of the 9x9 with 3x3 boxes.

mod block;
mod boxes;
mod choose;
mod deduce;
mod scout;

use super::rules::{Aim, Choice, DOUBLINGS, Effort, Rules, Verdict};
use super::search::{self, Request};
use crate::simd::{Isa, Lanes, NINE_BITS, Task};
use crate::values::{Grid, Outcome};
use block::Block;
use choose::Dive;
use scout::Node;
pub use scout::Scout;

/// The candidates of a cell by its value in a [`Grid`]. A value above 9 has none.
const CANDIDATES: [u16; 16] = [NINE_BITS, 0x1, 0x2, 0x4, 0x8, 0x10, 0x100, 0x200, 0x400, 0x800, 0, 0, 0, 0, 0, 0];

/// So few puzzles are quicker searched one by one than side by side.
const MOST_ALONE: usize = 6;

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
    pub scout: &'a mut Scout,
    pub outcomes: &'a mut [Outcome],
}

impl Task for Classic<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> bool {
        let Self { starts, mut request, scout, outcomes } = self;
        let is_few = outcomes.len() <= MOST_ALONE.min(I::LANES / 2) && request.visitor.is_none();
        let (piece, mut stopped) = (if is_few { 1 } else { outcomes.len().max(1) }, false);
        for (index, outcomes) in outcomes.chunks_mut(piece).enumerate() {
            let starts = starts.without_first(index);
            if stopped {
                outcomes[0] = Outcome::default();
            } else if !is_few || !is_settled_alone(isa, starts, scout, &request, &mut outcomes[0]) {
                let leftovers = if is_few { scout.leftovers() } else { &[] };
                let mut rules =
                    Batch { starts, leftovers, block: Block::new(isa.splat(0)), dive: Dive::new(isa.splat(0)) };
                stopped = search::run(isa, &mut rules, &mut request, outcomes);
            }
        }
        request.workspace.reserve(Block::<I::Vector>::CELLS);
        stopped
    }
}

/// Has the scout search the first puzzle. Unless that settles it, the outcome counts what the scout found.
#[inline(always)]
fn is_settled_alone<I: Isa>(
    isa: I,
    starts: Starts<'_>,
    scout: &mut Scout,
    request: &Request<'_, '_>,
    outcome: &mut Outcome,
) -> bool {
    let (limits, mut cells) = (request.limits, [0; 81]);
    starts.candidates(isa, 0, &mut cells);
    // Where solutions are to be counted, the tree is wide.
    scout.search(isa, &Node::new(&cells), limits.max_solutions.min(2), request.patience.min(limits.max_guesses));
    (outcome.count, outcome.guesses, outcome.capped) = (scout.solutions, scout.guesses, false);
    if scout.solutions > 0 {
        scout.first_solution.write(&mut cells);
        digits(isa, &cells, &mut outcome.cells);
    }
    let is_settled = scout.leftovers().is_empty() || outcome.count == limits.max_solutions;
    if is_settled {
        outcome.conclude(limits);
    }
    is_settled
}

struct Batch<'a, V> {
    starts: Starts<'a>,
    leftovers: &'a [Node],
    block: Block<V>,
    dive: Dive<V>,
}

/// Offsets of vectors that together cover the first 80 cells. The last cell is moved alone.
#[inline(always)]
fn vector_offsets<I: Isa>() -> impl Iterator<Item = usize> {
    (0..80usize.div_ceil(I::LANES)).map(|vector| (vector * I::LANES).min(80 - I::LANES))
}

impl Starts<'_> {
    #[inline(always)]
    fn without_first(self, count: usize) -> Self {
        match self {
            Self::Grids(grids) => Self::Grids(&grids[count..]),
            Self::Candidates(sets) => Self::Candidates(&sets[81 * count..]),
        }
    }

    /// Writes the candidates of puzzle `index`.
    #[inline(always)]
    fn candidates<I: Isa>(self, isa: I, index: usize, cells: &mut [u16; 81]) {
        match self {
            Self::Grids(grids) => {
                let grid = &grids[index];
                for at in vector_offsets::<I>() {
                    isa.load_bytes(&grid[at..]).min(isa.splat(15)).look_up(&CANDIDATES).store(&mut cells[at..]);
                }
                cells[80] = CANDIDATES[usize::from(grid[80].min(15))];
            }
            Self::Candidates(sets) => {
                for (cell, &set) in cells.iter_mut().zip(&sets[81 * index..][..81]) {
                    *cell = set & 0x1f | set << 3 & 0xf00;
                }
            }
        }
    }
}

/// Reads a solved node. A digit is one more than the number of digits below it.
#[inline(always)]
fn digits<I: Isa>(isa: I, cells: &[u16], grid: &mut Grid) {
    for at in vector_offsets::<I>() {
        let lower = (isa.load(&cells[at..]) - isa.splat(1)) & isa.splat(NINE_BITS);
        (lower.count_nine(4).shift_right(4) + isa.splat(1)).store_bytes(&mut grid[at..]);
    }
    grid[80] = (cells[80].wrapping_sub(1) & NINE_BITS).count_ones() as u8 + 1;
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
                self.dive.take(isa, choice);
            }
        }
        0
    }

    #[inline(always)]
    fn choose_another(&mut self, isa: I, choice: &mut Choice) -> u32 {
        (self.dive.take(isa, choice) & self.dive.bold).mask()
    }

    #[inline(always)]
    fn leftovers(&self) -> usize {
        self.leftovers.len()
    }

    #[inline(always)]
    fn admit(&self, isa: I, index: usize, node: &mut [u16]) {
        node[DOUBLINGS] = 0;
        let cells = node.first_chunk_mut().expect("a node has 81 cells");
        match self.leftovers.get(index) {
            Some(leftover) => leftover.write(cells),
            None => self.starts.candidates(isa, index, cells),
        }
    }

    #[inline(always)]
    fn read(&self, isa: I, node: &[u16], grid: &mut Grid) {
        digits(isa, node, grid);
    }
}

/// Cells of a 9x9, with bit `9 * row + column` for each.
pub type CellSet = u128;

/// Where each digit can still go once the usual deductions are made. After a contradiction, nowhere.
#[inline(always)]
pub fn places_of_digits<I: Isa>(isa: I, grid: &Grid) -> [CellSet; 9] {
    let (mut cells, mut places) = ([0; 96], [0; 9]);
    let first = cells.first_chunk_mut().expect("81 of 96");
    Starts::Grids(std::slice::from_ref(grid)).candidates(isa, 0, first);
    let mut node = Node::new(first);
    if scout::deduce(isa, &mut node) {
        node.write(first);
        for (places, &digit) in places.iter_mut().zip(&CANDIDATES[1..]) {
            for at in (0..96).step_by(I::LANES) {
                let has_digit = (isa.load(&cells[at..]) & isa.splat(digit)).equals(isa.splat(digit));
                *places |= CellSet::from(has_digit.mask()) << at;
            }
        }
    }
    places
}
