//! Singles for one puzzle of any shape, without lanes: for the jobs that steer a search themselves.

use super::ruled::{Board, Model};
use crate::values::random::Random;
use crate::values::{Puzzle, Shape};
use std::collections::VecDeque;

/// Applies naked and hidden singles to candidate sets, where bit `d - 1` stands for digit `d`. Further rules
/// are followed too.
pub struct Deducer {
    all_digits: u64,
    units: Vec<Vec<usize>>,
    /// For each cell, the other cells of its units.
    peers: Vec<Vec<u16>>,
    /// A stack of the fixed cells whose digit has yet to leave their peers. Its last slot is spare.
    newly_fixed: Vec<u16>,
    /// Whether a guess is followed by a search for hidden singles, which costs more than all the rest.
    pub seeks_hidden_singles: bool,
    model: Option<Box<Model>>,
}

impl Deducer {
    pub fn new(shape: &Shape) -> Self {
        let units = shape.units();
        let peers_of = |cell: usize| {
            let in_units = shape.units_of(cell).into_iter().flat_map(|unit| &units[unit]);
            let mut peers = Vec::from_iter(in_units.filter(|&&peer| peer != cell).map(|&peer| peer as u16));
            peers.sort();
            peers.dedup();
            peers
        };
        let peers = (0..shape.cell_count()).map(peers_of).collect();
        Self {
            all_digits: shape.all_digits(),
            units,
            peers,
            newly_fixed: vec![0; shape.cell_count() + 1],
            seeks_hidden_singles: true,
            model: (!shape.rules().is_empty()).then(|| Box::new(Model::of(shape))),
        }
    }

    pub fn units(&self) -> &[Vec<usize>] {
        &self.units
    }

    /// The puzzle's candidates once no single is left, or `None` on a contradiction.
    pub fn start(&mut self, puzzle: &Puzzle) -> Option<Vec<u64>> {
        let mut sets: Vec<u64> = (0..self.peers.len()).map(|cell| puzzle.candidates(cell)).collect();
        if let Some(model) = &self.model {
            return follow_rules(&mut sets, |board| model.settle(board)).then_some(sets);
        }
        let given = Vec::from_iter((0..sets.len()).filter(|&cell| is_single(sets[cell])));
        let holds = !sets.contains(&0) && given.into_iter().all(|cell| self.spread(&mut sets, cell));
        (holds && self.place_hidden_singles(&mut sets)).then_some(sets)
    }

    /// Fixes an open cell and follows the consequences. Returns false on a contradiction.
    fn place(&mut self, sets: &mut [u64], cell: usize, digit: u64) -> bool {
        sets[cell] = digit;
        if let Some(model) = &self.model {
            return follow_rules(sets, |board| model.follow(board, cell as u8));
        }
        self.spread(sets, cell) && (!self.seeks_hidden_singles || self.place_hidden_singles(sets))
    }

    /// Takes a fixed cell's digit from its peers, and so on for each cell that this fixes.
    fn spread(&mut self, sets: &mut [u64], cell: usize) -> bool {
        let (stack, mut height) = (&mut self.newly_fixed[..], 1);
        stack[0] = cell as u16;
        while height > 0 {
            height -= 1;
            let cell = usize::from(stack[height]);
            let (digit, mut emptied) = (sets[cell], false);
            // Without branches: whether a peer has the digit is as good as random.
            for &peer in &self.peers[cell] {
                let before = sets[usize::from(peer)];
                let after = before & !digit;
                sets[usize::from(peer)] = after;
                emptied |= after == 0;
                stack[height] = peer;
                height += usize::from((after != before) & is_single(after));
            }
            if emptied {
                return false;
            }
        }
        true
    }

    /// Goes round the units until a whole round finds nothing.
    fn place_hidden_singles(&mut self, sets: &mut [u64]) -> bool {
        let (mut unit, mut quiet) = (0, 0);
        while quiet < self.units.len() {
            let (mut once, mut twice, mut in_open_cells) = (0, 0, 0);
            for &cell in &self.units[unit] {
                let set = sets[cell];
                twice |= once & set;
                once |= set;
                in_open_cells |= set * u64::from(set & set.wrapping_sub(1) != 0);
            }
            if once != self.all_digits {
                return false;
            }
            if let Some(digit) = Self::digits(in_open_cells & !twice).next() {
                let cell = *self.units[unit].iter().find(|&&cell| sets[cell] & digit != 0).expect("it was seen once");
                (sets[cell], quiet) = (digit, 0);
                if !self.spread(sets, cell) {
                    return false;
                }
            } else {
                (unit, quiet) = (if unit + 1 == self.units.len() { 0 } else { unit + 1 }, quiet + 1);
            }
        }
        true
    }

    /// Follows one random path to a full grid, telling `chose_among` the number of choices at each guess. Returns
    /// false at a dead end.
    pub fn descend(&mut self, sets: &mut [u64], random: &mut Random, mut chose_among: impl FnMut(u32)) -> bool {
        while let Some(cell) = Self::branch_cell(sets) {
            let choices = sets[cell].count_ones();
            let digit = Self::digits(sets[cell]).nth(random.below(choices as usize)).expect("one of the choices");
            if !self.place(sets, cell, digit) {
                return false;
            }
            chose_among(choices);
        }
        true
    }

    /// The first open cell with the fewest candidates, or `None` if the grid is full.
    pub fn branch_cell(sets: &[u64]) -> Option<usize> {
        let mut best = (u32::MAX, None);
        for (cell, set) in sets.iter().enumerate().filter(|(_, set)| !is_single(**set)) {
            best = best.min((set.count_ones(), Some(cell)));
            if best.0 == 2 {
                break;
            }
        }
        best.1
    }

    /// Each digit of a set, as a set of its own.
    pub fn digits(mut set: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let digit = set & set.wrapping_neg();
            set ^= digit;
            (digit != 0).then_some(digit)
        })
    }
}

fn follow_rules(sets: &mut [u64], follow: impl FnOnce(&mut Board) -> bool) -> bool {
    let mut board = Board::new(sets.iter().map(|&set| set as u16));
    let holds = follow(&mut board);
    sets.iter_mut().zip(board.sets()).for_each(|(set, &left)| *set = left.into());
    holds
}

/// `is_power_of_two` counts bits, which is slow on a baseline x86-64.
fn is_single(set: u64) -> bool {
    (set != 0) & (set & set.wrapping_sub(1) == 0)
}

/// About `wanted` puzzles that share out the solutions of `puzzle`, each solution going to exactly one.
pub fn divide(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let mut deducer = Deducer::new(puzzle.shape());
    let mut open = VecDeque::from_iter(deducer.start(puzzle));
    let mut parts = Vec::new();
    // Branches that fail never add up to `wanted`, so the steps are bounded too.
    for _ in 0..4 * wanted {
        let Some(sets) = (open.len() + parts.len() < wanted).then(|| open.pop_front()).flatten() else { break };
        let Some(cell) = Deducer::branch_cell(&sets) else {
            parts.push(sets);
            continue;
        };
        open.extend(Deducer::digits(sets[cell]).filter_map(|digit| {
            let mut part = sets.clone();
            deducer.place(&mut part, cell, digit).then_some(part)
        }));
    }
    parts.extend(open);
    parts
        .into_iter()
        .map(|sets| Puzzle::from_pencilmarks(puzzle.shape().clone(), sets).expect("subsets of valid candidates"))
        .collect()
}
