//! A full grid under further rules, with regions and cages of its own if they are asked for.
//!
//! It uses the one-at-a-time search, whose results are the same on every back end.

use super::recipe::Recipe;
use crate::logic::{Grade, members};
use crate::rules::{Kind, Rule, are_neighbours};
use crate::solver::ruled::Search;
use crate::values::random::Random;
use crate::values::{Limits, Shape, Status, Stop};
use std::ops::ControlFlow;

/// The guesses for the first full grid, and for each change to it.
const GUESSES_TO_FILL: u64 = 1 << 22;
const GUESSES_TO_VARY: u64 = 1 << 9;
/// Cages that take longer to prove unique are divided.
const GUESSES_TO_PROVE: u64 = 1 << 12;
/// For each cell: the trades between regions that are tried, and the moves between cages before any is divided.
const TRADES: usize = 400;
const MOVES: usize = 1;

/// A random full grid of any shape up to side 16, where a blind descent seldom ends in one.
pub(super) fn fill(shape: &Shape, random: &mut Random, stop: &Stop) -> Option<Vec<u8>> {
    let (mut search, mut sets) = (Search::default(), vec![shape.all_digits() as u16; shape.cell_count()]);
    let mut solve = |sets: &[u16], guesses| {
        let found =
            search.run(shape, sets, Limits::FIRST.with_max_guesses(guesses), None, Some(&|| stop.is_requested()));
        found.0.first_solution().cloned()
    };
    let (mut grid, mut cells) = (solve(&sets, GUESSES_TO_FILL)?, Vec::from_iter(0..sets.len()));
    random.shuffle(&mut cells);
    for cell in cells {
        let mut digits = Vec::from_iter(members(shape.all_digits()));
        random.shuffle(&mut digits);
        for digit in digits {
            sets[cell] = 1 << digit;
            let is_known = usize::from(grid[cell]) == digit + 1;
            if is_known || solve(&sets, GUESSES_TO_VARY).map(|other| grid = other).is_some() {
                break;
            }
        }
    }
    Some(grid)
}

/// The shape that `solution` gets: the recipe's, with the regions and cages that it asks for.
pub(super) fn shape_for(recipe: &Recipe, solution: &[u8], random: &mut Random, stop: &Stop) -> Shape {
    let plain = if recipe.is_jigsaw { jigsaw(&recipe.shape, solution, random) } else { recipe.shape.without_rules() };
    let shape = plain.with_rules(recipe.shape.rules().to_vec()).expect("the recipe has these rules");
    let largest = match recipe.grade {
        Some(Grade::Easy) => 3,
        Some(Grade::Medium) => 3 + random.below(2),
        _ => 4 + random.below(2),
    };
    if recipe.is_killer { Cages::grown(&shape, solution, largest, random).made_unique(random, stop) } else { shape }
}

fn neighbours(side: usize, cell: usize) -> impl Iterator<Item = usize> {
    let near = [cell.wrapping_sub(side), cell.wrapping_sub(1), cell + 1, cell + side];
    near.into_iter().filter(move |&other| other < side * side && are_neighbours(side, cell as u8, other as u8))
}

/// The cells with this one's label that can be reached from it.
fn piece(labels: &[usize], from: usize) -> Vec<usize> {
    let (mut reached, mut next) = (vec![from], 0);
    while let Some(&cell) = reached.get(next) {
        let is_new = |other: &usize| labels[*other] == labels[from] && !reached.contains(other);
        reached.extend(Vec::from_iter(neighbours(labels.len().isqrt(), cell).filter(is_new)));
        next += 1;
    }
    reached
}

/// Regions trade cells that hold the same digit, so the solution stays one.
fn jigsaw(shape: &Shape, solution: &[u8], random: &mut Random) -> Shape {
    let (side, cells) = (shape.side(), shape.cell_count());
    let mut regions = Vec::from_iter((0..cells).map(|cell| shape.region_of(cell)));
    for _ in 0..TRADES * cells / side {
        let one = random.below(cells);
        let others = Vec::from_iter(neighbours(side, one).map(|cell| regions[cell]));
        let wanted = (others[random.below(others.len())], solution[one]);
        let other =
            (0..cells).find(|&cell| (regions[cell], solution[cell]) == wanted).expect("a region has each digit");
        regions.swap(one, other);
        if [one, other].iter().any(|&cell| piece(&regions, cell).len() < side) {
            regions.swap(one, other);
        }
    }
    Shape::with_regions(&Vec::from_iter(regions.iter().map(|&region| region as u8))).expect("each region is whole")
}

struct Cages<'a> {
    shape: &'a Shape,
    solution: &'a [u8],
    /// Each cell's cage.
    labels: Vec<usize>,
    largest: usize,
    fresh_label: usize,
}

impl<'a> Cages<'a> {
    fn grown(shape: &'a Shape, solution: &'a [u8], largest: usize, random: &mut Random) -> Self {
        let mut cells = Vec::from_iter(0..solution.len());
        let mut cages = Self { shape, solution, labels: cells.clone(), largest, fresh_label: cells.len() };
        random.shuffle(&mut cells);
        for cell in cells {
            if piece(&cages.labels, cell).len() == 1 {
                cages.move_cell(cell, random);
            }
        }
        cages
    }

    /// Has a cell join a neighbour's cage, if one can take it and its own is not left in pieces or as one cell.
    fn move_cell(&mut self, cell: usize, random: &mut Random) -> bool {
        let (own, before) = (piece(&self.labels, cell), self.labels[cell]);
        let takes = |&other: &usize| {
            let cage = piece(&self.labels, other);
            cage.len() < self.largest && cage.iter().all(|&member| self.solution[member] != self.solution[cell])
        };
        let hosts = Vec::from_iter(neighbours(self.shape.side(), cell).filter(takes));
        if !hosts.is_empty() {
            self.labels[cell] = self.labels[hosts[random.below(hosts.len())]];
        }
        if own.get(1).is_some_and(|&left| own.len() == 2 || piece(&self.labels, left).len() + 1 != own.len()) {
            self.labels[cell] = before;
        }
        self.labels[cell] != before
    }

    /// Takes a cell out of its cage, with a neighbour if that leaves two.
    fn divide_at(&mut self, cell: usize) {
        let own = piece(&self.labels, cell);
        own.iter().take(if own.len() > 3 { 2 } else { 1 }).for_each(|&cell| self.labels[cell] = self.fresh_label);
        self.fresh_label += 1;
        for cell in own {
            piece(&self.labels, cell).into_iter().for_each(|member| self.labels[member] = self.fresh_label);
            self.fresh_label += 1;
        }
    }

    fn shape(&self) -> Shape {
        let cage = |cell: usize| {
            let mut cells = piece(&self.labels, cell);
            cells.sort_unstable();
            let sum = cells.iter().map(|&cell| u16::from(self.solution[cell])).sum();
            (cells[0] == cell).then(|| Rule::new(Kind::Cage(sum), Vec::from_iter(cells.iter().map(|&cell| cell as u8))))
        };
        self.shape.clone().with_rules((0..self.labels.len()).filter_map(cage)).expect("the cages fit the grid")
    }

    /// Changes the cages where another solution differs, until they need no given.
    fn made_unique(mut self, random: &mut Random, stop: &Stop) -> Shape {
        let (mut search, cells) = (Search::default(), self.labels.len());
        let (open, mut moves) = (vec![self.shape.all_digits() as u16; cells], MOVES * cells);
        loop {
            let (shape, mut doubtful) = (self.shape(), Vec::from_iter(0..cells));
            let mut compare = |other: &[u8]| {
                if other == self.solution {
                    return ControlFlow::Continue(());
                }
                doubtful.retain(|&cell| other[cell] != self.solution[cell]);
                ControlFlow::Break(())
            };
            let limits = Limits::UNIQUE.with_max_guesses(GUESSES_TO_PROVE);
            if search.run(&shape, &open, limits, Some(&mut compare), None).0.status() == Status::Unique
                || stop.is_requested()
            {
                return shape;
            }
            random.shuffle(&mut doubtful);
            if moves > 0 && doubtful.len() < cells && doubtful.iter().any(|&cell| self.move_cell(cell, random)) {
                moves -= 1;
            } else if let Some(&cell) = doubtful.iter().max_by_key(|&&cell| piece(&self.labels, cell).len()) {
                self.divide_at(cell);
            }
        }
    }
}
