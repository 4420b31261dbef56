//! A batch of attempts, made side by side so that their uniqueness checks fill the lanes.
//!
//! Only statuses steer an attempt, never a solution that the lanes happened to find first. That is why the result is
//! the same on every back end.

use super::{Recipe, Symmetry};
use crate::engines::logic::rate_unique;
use crate::engines::solver::{Deducer, Solver};
use crate::values::random::Random;
use crate::values::{Limits, Outcome, Puzzle, Status, count_clues};
use std::ops::Range;

/// Some irregular regions are seldom filled by a random descent. After this many, the attempt misses.
const DESCENTS: usize = 1000;

pub(super) struct Workshop<'a> {
    recipe: &'a Recipe,
    orbits: Vec<Vec<usize>>,
    deducer: Deducer,
    root: Vec<u64>,
    solver: Solver,
    outcomes: Vec<Outcome>,
}

impl<'a> Workshop<'a> {
    pub fn new(recipe: &'a Recipe, empty: &Puzzle, solver: Solver) -> Self {
        let mut deducer = Deducer::new(&recipe.shape);
        // A small grid with boxes seldom reaches a dead end without them.
        deducer.seeks_hidden_singles = recipe.shape.side() > 9 || recipe.shape.box_size().is_none();
        let root = deducer.start(empty).expect("an empty grid has no contradiction among its singles");
        Self {
            recipe,
            orbits: recipe.symmetry.orbits(recipe.shape.side()),
            deducer,
            root,
            solver,
            outcomes: Vec::new(),
        }
    }

    /// What each attempt made, if it met the recipe. `None` if the solver was stopped.
    pub fn attempt(&mut self, numbers: Range<u64>) -> Option<Vec<Option<Puzzle>>> {
        let cells = self.recipe.shape.cell_count();
        let (mut solutions, mut orders, mut filled) = (Vec::new(), Vec::new(), Vec::new());
        for number in numbers {
            let mut random = Random::new(self.recipe.seed, number);
            filled.push(self.fill(&mut random, &mut solutions));
            if filled.last() == Some(&true) {
                let mut order = Vec::from_iter(0..self.orbits.len());
                random.shuffle(&mut order);
                orders.push(order);
            }
        }
        let mut grids = solutions.clone();
        for step in 0..self.orbits.len() {
            for (grid, order) in grids.chunks_exact_mut(cells).zip(&orders) {
                self.orbits[order[step]].iter().for_each(|&cell| grid[cell] = 0);
            }
            let unique = self.are_unique(&grids)?;
            for (index, order) in orders.iter().enumerate().filter(|&(index, _)| !unique[index]) {
                for &cell in &self.orbits[order[step]] {
                    grids[index * cells + cell] = solutions[index * cells + cell];
                }
            }
        }
        let mut grids = grids.chunks_exact(cells);
        let mut attempts = Vec::with_capacity(filled.len());
        for grid in filled.into_iter().map(|filled| filled.then(|| grids.next()).flatten()) {
            let kept = match grid {
                Some(grid) if self.meets_recipe(grid)? => Some(self.puzzle(grid)),
                _ => None,
            };
            attempts.push(kept);
        }
        Some(attempts)
    }

    /// Appends a random full grid, if one is found.
    fn fill(&mut self, random: &mut Random, solutions: &mut Vec<u8>) -> bool {
        let mut sets = self.root.clone();
        for _ in 0..DESCENTS {
            if self.deducer.descend(&mut sets, random, |_| {}) {
                solutions.extend(sets.iter().map(|digit| digit.ilog2() as u8 + 1));
                return true;
            }
            sets.copy_from_slice(&self.root);
        }
        false
    }

    fn meets_recipe(&mut self, grid: &[u8]) -> Option<bool> {
        Some(
            self.recipe.clues.contains(&count_clues(grid))
                && (self.recipe.symmetry == Symmetry::None || self.is_minimal(grid)?)
                && self.recipe.rating.as_ref().is_none_or(|range| range.contains(rate_unique(grid, None))),
        )
    }

    /// An orbit that is needed as a whole may still have a clue to spare.
    fn is_minimal(&mut self, grid: &[u8]) -> Option<bool> {
        let mut thinned = Vec::new();
        for cell in (0..grid.len()).filter(|&cell| grid[cell] != 0) {
            thinned.extend(grid[..cell].iter().chain(&[0]).chain(&grid[cell + 1..]));
        }
        Some(!self.are_unique(&thinned)?.contains(&true))
    }

    /// For each grid in turn; `None` if the solver was stopped.
    fn are_unique(&mut self, grids: &[u8]) -> Option<Vec<bool>> {
        let judge = |status| (status != Status::Undecided).then_some(status == Status::Unique);
        if self.recipe.shape.is_classic() {
            let (grids, _) = grids.as_chunks();
            self.outcomes.resize(grids.len(), Outcome::default());
            self.solver.solve_grids(grids, Limits::UNIQUE, &mut self.outcomes);
            return self.outcomes.iter().map(|outcome| judge(outcome.status())).collect();
        }
        let puzzles: Vec<Puzzle> =
            grids.chunks_exact(self.recipe.shape.cell_count()).map(|grid| self.puzzle(grid)).collect();
        self.solver.solve_puzzles(&puzzles, Limits::UNIQUE).iter().map(|outcome| judge(outcome.status())).collect()
    }

    fn puzzle(&self, grid: &[u8]) -> Puzzle {
        Puzzle::new(self.recipe.shape.clone(), grid).expect("a part of a solution")
    }
}
