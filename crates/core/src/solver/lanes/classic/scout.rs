//! The search of a puzzle that is alone, and so has no others to fill the lanes with. Here each *box* gets a lane, and
//! one visit deduces in all nine at once. If the tree turns out to be wide, the scout leaves the rest to the lanes.

use super::boxes::{Place, nine, offset, three, union};
use super::choose::{CELL, CLOSED, best_to_prove};
use super::deduce::{Faults, Summary, allowed, naked_singles, visit};
use crate::simd::{Isa, Lanes, MAX_LANES};
use crate::solver::lanes::rules::{Effort, split};

/// The scout gives up after this many dead ends.
const DEAD_ENDS: u32 = 16;
/// The most nodes that it keeps.
const DEPTH: usize = 48;
/// Each band has four lanes, the last of them idle, which makes turning bands and stacks cheap shuffles.
const WIDTH: usize = 16;
/// The lanes that hold a box.
const BOXES: u32 = 0x777;

/// One value for each box.
type Row = [u16; WIDTH];

/// For each place in a box, that cell of every box.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node([Row; 9]);

const fn lane_of(number: usize) -> usize {
    number / 3 * 4 + number % 3
}

impl Node {
    /// From the candidates of the cells, row by row.
    #[inline(always)]
    pub fn new(cells: &[u16; 81]) -> Self {
        let mut node = Self([[0; WIDTH]; 9]);
        nine!(number => nine!(i => node.0[i][lane_of(number)] = cells[Place::of(number).first_cell() + offset(i)]));
        node
    }

    #[inline(always)]
    pub fn write(&self, cells: &mut [u16; 81]) {
        nine!(number => nine!(i => cells[Place::of(number).first_cell() + offset(i)] = self.0[i][lane_of(number)]));
    }
}

/// A depth-first search, and what it has found.
pub struct Scout {
    /// The last is being searched, and the others are branches still to try.
    nodes: [Node; DEPTH],
    depth: usize,
    pub solutions: u64,
    pub first_solution: Node,
    pub guesses: u64,
}

impl Default for Scout {
    fn default() -> Self {
        let none = Node([[0; WIDTH]; 9]);
        Self { nodes: [none; DEPTH], depth: 0, solutions: 0, first_solution: none, guesses: 0 }
    }
}

impl Scout {
    /// The nodes that it has not finished.
    pub fn leftovers(&self) -> &[Node] {
        &self.nodes[..self.depth]
    }

    /// Searches until it has found so many solutions or made so many guesses, at the latest.
    #[inline(always)]
    pub fn search<I: Isa>(&mut self, isa: I, root: &Node, solutions: u64, guesses: u64) {
        (self.nodes[0], self.depth, self.solutions, self.guesses) = (*root, 1, 0, 0);
        let mut dead_ends = 0;
        while self.depth > 0 && self.solutions < solutions && dead_ends < DEAD_ENDS {
            let node = &mut self.nodes[self.depth - 1];
            if !deduce(isa, node) {
                (self.depth, dead_ends) = (self.depth - 1, dead_ends + 1);
                continue;
            }
            let Some((place, lane, preferred)) = choose(isa, node) else {
                if self.solutions == 0 {
                    self.first_solution = *node;
                }
                (self.depth, self.solutions) = (self.depth - 1, self.solutions + 1);
                continue;
            };
            if self.guesses == guesses || self.depth == DEPTH {
                return;
            }
            let (digit, others) = split(node.0[place][lane], preferred);
            self.nodes[self.depth] = self.nodes[self.depth - 1];
            (self.nodes[self.depth - 1].0[place][lane], self.nodes[self.depth].0[place][lane]) = (others, digit);
            (self.depth, self.guesses) = (self.depth + 1, self.guesses + 1);
        }
    }
}

/// The part of a row from lane `start` on.
#[inline(always)]
fn load<I: Isa>(isa: I, row: &Row, start: usize) -> I::Vector {
    let mut lanes = [0; MAX_LANES];
    lanes[..WIDTH].copy_from_slice(row);
    isa.load(&lanes[start..])
}

#[inline(always)]
fn store<I: Isa>(vector: I::Vector, row: &mut Row, start: usize) {
    let (mut lanes, count) = ([0; MAX_LANES], I::LANES.min(WIDTH));
    vector.store(&mut lanes);
    row[start..][..count].copy_from_slice(&lanes[..count]);
}

/// Visits the boxes until nothing changes, and says whether the node is still alive.
#[inline(always)]
pub fn deduce<I: Isa>(isa: I, Node(node): &mut Node) -> bool {
    let (mut cells, mut across, mut down, mut sums) = (*node, [[0; WIDTH]; 3], [[0; WIDTH]; 3], [0; WIDTH]);
    for start in (0..WIDTH).step_by(I::LANES) {
        let mut x = nine!(i => load(isa, &cells[i], start));
        naked_singles(isa, &mut x);
        let summary = Summary::of(&x, isa.splat(0));
        nine!(i => store::<I>(x[i], &mut cells[i], start));
        three!(t => store::<I>(summary.across[t], &mut across[t], start));
        three!(t => store::<I>(summary.down[t], &mut down[t], start));
    }
    loop {
        let (left, right) = (three!(t => isa.turn(across[t], 0, 1)), three!(t => isa.turn(across[t], 0, 2)));
        let (above, below) = (three!(t => isa.turn(down[t], 1, 0)), three!(t => isa.turn(down[t], 2, 0)));
        let (mut alive, mut quiet) = (0, 0);
        for start in (0..WIDTH).step_by(I::LANES) {
            let in_row = allowed(&three!(t => load(isa, &left[t], start)), &three!(t => load(isa, &right[t], start)));
            let in_column =
                allowed(&three!(t => load(isa, &above[t], start)), &three!(t => load(isa, &below[t], start)));
            let (mut x, mut faults) = (nine!(i => load(isa, &cells[i], start)), Faults::none(isa));
            let summary = visit(isa, &mut x, [in_row, in_column], Effort::Usual, &mut faults);
            nine!(i => store::<I>(x[i], &mut cells[i], start));
            three!(t => store::<I>(summary.across[t], &mut across[t], start));
            three!(t => store::<I>(summary.down[t], &mut down[t], start));
            // Sets only shrink, and nine of them cannot overflow, so their sum changes whenever any does.
            let sum = x[0] + x[1] + x[2] + (x[3] + x[4] + x[5]) + (x[6] + x[7] + x[8]);
            quiet |= sum.equals(load(isa, &sums, start)).mask() << start;
            alive |= faults.alive(isa, union(summary.across)) << start;
            store::<I>(sum, &mut sums, start);
        }
        if alive & BOXES != BOXES {
            return false;
        } else if quiet & BOXES == BOXES {
            *node = cells;
            return true;
        }
    }
}

/// The place and the lane of the best guess, and the digits to try first, unless every cell is fixed.
#[inline(always)]
fn choose<I: Isa>(isa: I, Node(cells): &Node) -> Option<(usize, usize, u16)> {
    /// Puts the lane in a key, and closes the idle lanes.
    const LABELS: Row = [0, 1, 2, CLOSED, 4, 5, 6, CLOSED, 8, 9, 10, CLOSED, CLOSED, CLOSED, CLOSED, CLOSED];
    let (mut keys, mut preferred) = ([0; WIDTH], [0; WIDTH]);
    for start in (0..WIDTH).step_by(I::LANES) {
        let (key, digits) = best_to_prove(isa, &nine!(i => load(isa, &cells[i], start)), nine!(i => i as u16));
        store::<I>(key, &mut keys, start);
        store::<I>(digits, &mut preferred, start);
    }
    let mut best = u32::MAX;
    for lane in 0..WIDTH {
        best = best.min(u32::from(keys[lane] & !CELL | LABELS[lane]));
    }
    let lane = best as usize % WIDTH;
    (best < u32::from(CLOSED)).then_some((usize::from(keys[lane] & CELL), lane, preferred[lane]))
}
