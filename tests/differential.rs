//! Seeded 9x9 grids by the million: the back ends against each other, the shortcuts against plain enumeration, and the
//! guesses against a bound.
//!
//! `LANEDOKU_CASES` sets the number of grids, and `LANEDOKU_SEED` picks other ones. `docs/contributing/algorithm.md` has a long run.

mod common;

use fastrand::Rng;
use lanedoku::{Grid, Limits, Outcome, Puzzle, Shape, Solver, Status, check, reference};
use std::{collections::HashSet, ops::ControlFlow};

const BATCH: usize = 4096;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

fn batches() -> u64 {
    setting("LANEDOKU_CASES", 60_000).div_ceil(BATCH as u64)
}

fn up_to(limit: u64) -> Limits {
    Limits::up_to(limit.try_into().unwrap())
}

fn puzzle(grid: &Grid) -> Puzzle {
    Puzzle::try_from(grid).unwrap()
}

fn solvers() -> Vec<Solver> {
    common::backends().into_iter().map(|backend| Solver::with_backend(backend).unwrap()).collect()
}

fn solve(solver: &mut Solver, grids: &[Grid], limits: Limits) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); grids.len()];
    solver.solve_grids(grids, limits, &mut outcomes);
    outcomes
}

/// The row, column and box of a cell, among 27 units.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

struct Maker {
    random: Rng,
    solver: Solver,
    solutions: Vec<Grid>,
    minimal: Vec<Grid>,
}

impl Maker {
    fn new(stream: u64) -> Self {
        let random = Rng::with_seed(setting("LANEDOKU_SEED", 0) << 8 | stream);
        // Which solution is found first depends on the back end, and a seed has to give the same grids on every CPU.
        let solver = Solver::with_backend(lanedoku::Backend::Portable).unwrap();
        Self { random, solver, solutions: Vec::new(), minimal: Vec::new() }
    }

    /// Makes new full grids and minimal puzzles, from which the other grids are derived.
    fn renew(&mut self) {
        let seeds = Vec::from_iter((0..48).map(|_| self.scattered(14)));
        let outcomes = solve(&mut self.solver, &seeds, Limits::FIRST);
        self.solutions = outcomes.iter().filter_map(|outcome| outcome.first_solution().copied()).collect();
        self.minimal = self.solutions.clone();
        let mut cells = Vec::from_iter(0..81);
        self.random.shuffle(&mut cells);
        for cell in cells {
            let mut thinner = self.minimal.clone();
            thinner.iter_mut().for_each(|grid| grid[cell] = 0);
            for (grid, outcome) in self.minimal.iter_mut().zip(solve(&mut self.solver, &thinner, Limits::UNIQUE)) {
                grid[cell] *= u8::from(outcome.status() != Status::Unique);
            }
        }
    }

    /// Adds up to `clues` random ones that clash with no other.
    fn add_clues(&mut self, mut grid: Grid, mut clues: usize) -> Grid {
        let mut taken = [0u16; 27];
        for cell in (0..81).filter(|&cell| grid[cell] != 0) {
            units(cell).into_iter().for_each(|unit| taken[unit] |= 1 << grid[cell]);
        }
        for _ in 0..1000 {
            let (cell, digit) = (self.random.usize(..81), self.random.u8(1..=9));
            if grid[cell] == 0 && units(cell).into_iter().all(|unit| taken[unit] >> digit & 1 == 0) {
                units(cell).into_iter().for_each(|unit| taken[unit] |= 1 << digit);
                (grid[cell], clues) = (digit, clues - 1);
                if clues == 0 {
                    break;
                }
            }
        }
        grid
    }

    fn scattered(&mut self, clues: usize) -> Grid {
        self.add_clues([0; 81], clues)
    }

    fn sparse(&mut self) -> Grid {
        let clues = self.random.usize(10..=22);
        self.scattered(clues)
    }

    /// A minimal puzzle less some clues.
    fn loosened(&mut self, clues: usize) -> Grid {
        let mut grid = self.minimal[self.random.usize(..self.minimal.len())];
        for _ in 0..clues {
            let clue = std::iter::repeat_with(|| self.random.usize(..81)).find(|&cell| grid[cell] != 0);
            grid[clue.unwrap()] = 0;
        }
        grid
    }

    fn near_miss(&mut self) -> Grid {
        let grid = self.loosened(1);
        self.add_clues(grid, 1)
    }

    /// A third to two thirds of a full grid. One in four gets a random clue too, which may clash.
    fn thinned(&mut self) -> Grid {
        let (full, share) = (self.solutions[self.random.usize(..self.solutions.len())], self.random.u8(85..170));
        let mut dice = [0; 81];
        self.random.fill(&mut dice);
        let mut grid: Grid = std::array::from_fn(|cell| full[cell] * u8::from(dice[cell] < share));
        if self.random.u8(..4) == 0 {
            grid[self.random.usize(..81)] = self.random.u8(1..=9);
        }
        grid
    }
}

/// What every back end has to agree on.
fn answer(outcome: &Outcome) -> (Status, u64, bool, Option<&Grid>) {
    let unique = outcome.first_solution().filter(|_| outcome.status() == Status::Unique);
    (outcome.status(), outcome.count(), outcome.capped(), unique)
}

#[test]
fn back_ends_agree_with_each_other_and_with_the_reference() {
    let (mut maker, mut solvers) = (Maker::new(1), solvers());
    let (mut statuses, mut against_reference) = (HashSet::new(), 0);
    for batch in 0..batches() {
        if batch % 16 == 0 {
            maker.renew();
        }
        // A batch is of one kind, since the lanes suit their pace to it. The quick kind is the most frequent.
        let grids = Vec::from_iter((0..BATCH).map(|index| match (batch % 13, index % 3) {
            (0, _) | (2, 0) => maker.sparse(),
            (1, _) | (2, 1) => maker.near_miss(),
            _ => maker.thinned(),
        }));
        let limit = [2, 2, 1, 2, 3, 2, 12][batch as usize % 7];
        let expected = solve(&mut solvers[0], &grids, up_to(limit));
        statuses.extend(expected.iter().step_by(16).map(Outcome::status));
        for solver in &mut solvers[1..] {
            for ((grid, outcome), expected) in grids.iter().zip(solve(solver, &grids, up_to(limit))).zip(&expected) {
                assert_eq!(answer(&outcome), answer(expected), "{} on {solver:?}, up to {limit}", puzzle(grid));
            }
        }
        // A puzzle that is alone takes a path of its own.
        for (grid, expected) in grids.iter().zip(&expected).step_by(128) {
            for solver in &mut solvers {
                let (outcome, puzzle) = (solver.solve_grid(grid, up_to(limit)), puzzle(grid));
                assert_eq!(answer(&outcome), answer(expected), "{puzzle} alone on {solver:?}, up to {limit}");
                for solution in [outcome.first_solution(), expected.solution()].into_iter().flatten() {
                    assert_eq!(check(&puzzle, solution), Ok(()), "{puzzle} on {solver:?}");
                }
            }
        }
        // The reference solver can take hours to refute a sparse grid.
        let is_dense = |grid: &Grid| grid.iter().filter(|&&digit| digit != 0).count() > 22;
        for (grid, expected) in grids.iter().zip(&expected).step_by(1024).filter(|(grid, _)| is_dense(grid)) {
            let count = reference::solutions(&puzzle(grid), limit as usize).len() as u64;
            assert_eq!(expected.count(), count, "{} up to {limit}", puzzle(grid));
            against_reference += 1;
        }
    }
    assert!([Status::Unique, Status::Multiple, Status::Unsolvable].iter().all(|status| statuses.contains(status)));
    println!("{} grids on {} back ends, {against_reference} on the reference", batches() * BATCH as u64, solvers.len());
}

#[test]
fn no_sparse_grid_or_near_miss_needs_over_100_000_guesses() {
    let (mut maker, mut solver, mut worst) = (Maker::new(2), Solver::new(), 0);
    for batch in 0..batches() {
        if batch % 8 == 0 {
            maker.renew();
        }
        let grids = Vec::from_iter((0..BATCH).map(|_| if batch % 4 == 3 { maker.near_miss() } else { maker.sparse() }));
        // Not a budget: one would change how the lanes and clause learning share the work.
        for (grid, outcome) in grids.iter().zip(solve(&mut solver, &grids, Limits::UNIQUE)) {
            assert!(outcome.guesses() <= 100_000, "{} took {} guesses", puzzle(grid), outcome.guesses());
            worst = worst.max(outcome.guesses());
        }
    }
    println!("{} grids, the worst of which took {worst} guesses", batches() * BATCH as u64);
}

#[test]
fn counts_that_skip_twins_match_plain_enumeration() {
    let mut maker = Maker::new(3);
    maker.renew();
    let mut puzzles = Vec::from_iter((0..240).map(|index| puzzle(&maker.loosened(index % 3))));
    // A pencilmark can rule out one of two twins.
    for index in 0..80 {
        let mut marks = Vec::from_iter(
            puzzles[index].cells().iter().map(|&digit| if digit == 0 { 0x1ff } else { 1u64 << (digit - 1) }),
        );
        for _ in 0..12 {
            let cell = maker.random.usize(..81);
            marks[cell] &= !(u64::from(!marks[cell].is_power_of_two()) << maker.random.u8(..9));
        }
        puzzles.push(Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap());
    }
    for mut solver in solvers() {
        let counts = Vec::from_iter(puzzles.iter().map(|puzzle| {
            let mut solutions = HashSet::new();
            let outcome = solver.enumerate(puzzle, Limits::ALL, |cells| {
                assert!(solutions.insert(cells.to_vec()), "{puzzle} has shown a solution twice");
                ControlFlow::Continue(())
            });
            assert_eq!(outcome.count(), solutions.len() as u64);
            outcome.count()
        }));
        for limit in [3, 10, 101, u64::MAX] {
            let outcomes = solver.solve_puzzles(&puzzles, up_to(limit));
            for ((puzzle, &count), outcome) in puzzles.iter().zip(&counts).zip(&outcomes) {
                assert_eq!((outcome.count(), outcome.capped()), (count.min(limit), count >= limit), "{puzzle}");
                assert_eq!(solver.solve(puzzle, up_to(limit)).count(), count.min(limit), "{puzzle} alone");
            }
            // To visit every solution takes a guess for each but the first.
            let has_skipped = outcomes.iter().any(|outcome| outcome.guesses() + 1 < outcome.count());
            assert!(has_skipped || limit < u64::MAX, "no twin was skipped on {solver:?}");
        }
    }
}
