//! Each shortcut against plain enumeration, on seeded random puzzles.

use super::bands::Plan;
use super::effort::Effort;
use super::progress::Gauge;
use super::templates::TemplateCounter;
use super::{groups, parts};
use crate::crew::{Alone, Crew};
use crate::simd::{Backend, Engine};
use crate::solver::{Deducer, Solver};
use crate::values::random::Random;
use crate::values::{Error, Limits, Puzzle, Shape, Stop};
use std::ops::ControlFlow;

/// The solutions, shown one by one; `None` if there are too many for a test.
fn enumerated(puzzle: &Puzzle) -> Option<u128> {
    let mut shown = 0;
    Solver::new().enumerate(puzzle, Limits::ALL, |_| {
        shown += 1;
        if shown > 50_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (shown <= 50_000).then_some(shown)
}

struct Three;

impl Crew for Three {
    fn run(&self, _: usize, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(work)));
    }
}

fn exactly(crew: &dyn Crew, count: impl FnOnce(Effort<'_>) -> Result<u128, Error>) -> u128 {
    count(Effort { crew, stop: &Stop::NEVER, limit: u128::MAX, gauge: &Gauge::default() }).unwrap()
}

/// A full grid less some digits, columns and single cells, which leaves every kind of symmetry. Some puzzles get a
/// wrong given, and some get pencilmarks.
fn random_puzzle(shape: &Shape, random: &mut Random) -> Puzzle {
    let (side, mut deducer) = (shape.side(), Deducer::new(shape));
    let mut sets = loop {
        let mut sets = vec![shape.all_digits(); shape.cell_count()];
        if deducer.descend(&mut sets, random, |_| {}) {
            break sets;
        }
    };
    let all = shape.all_digits();
    let digits = (0..random.below(5)).fold(0, |digits, _| digits | 1 << random.below(side));
    let (first_column, columns, rows) = (random.below(side - 2), random.below(4), side - random.below(2) * side / 3);
    let (blanks, marks) = (random.below(60), random.below(3) == 0);
    for (cell, set) in sets.iter_mut().enumerate() {
        let in_columns = (first_column..first_column + columns).contains(&(cell % side)) && cell / side < rows;
        if *set & digits != 0 || in_columns || random.below(100) < blanks {
            let denied = if marks && random.below(4) == 0 { 1 << random.below(side) } else { 0 };
            *set = all & !denied;
        }
    }
    if random.below(8) == 0 {
        sets[random.below(side * side)] = 1 << random.below(side);
    }
    let marked = Puzzle::from_pencilmarks(shape.clone(), sets).unwrap();
    if marks { marked } else { Puzzle::new(shape.clone(), marked.cells()).unwrap() }
}

/// Puzzles with their counts.
fn cases(shape: &Shape, seed: u64, number: usize) -> impl Iterator<Item = (Puzzle, u128)> {
    let mut random = Random::new(seed, 0);
    let puzzles = std::iter::repeat_with(move || random_puzzle(shape, &mut random));
    puzzles.filter_map(|puzzle| enumerated(&puzzle).map(|count| (puzzle, count))).take(number)
}

fn shapes() -> [Shape; 5] {
    let jigsaw = Shape::with_regions(b"AAABBAABBBCCCDDCCEDDEEEED").unwrap();
    let [four, six, eight] = [4, 6, 8].map(|side| Shape::with_side(side).unwrap());
    [four, jigsaw, six, eight, Shape::CLASSIC]
}

#[test]
fn templates_agree_with_enumeration_on_every_back_end() {
    let (mut counted, mut largest) = (0, 0);
    let mut counters = Vec::from_iter(Backend::available().map(|it| TemplateCounter::new(Engine::new(it).unwrap())));
    for (puzzle, count) in cases(&Shape::CLASSIC, 7, 600) {
        let Some(grid) = puzzle.as_grid().filter(|_| count > 0) else { continue };
        for by_templates in counters.iter_mut().filter_map(|counter| counter.count(grid)) {
            assert_eq!(u128::from(by_templates), count, "{puzzle}");
            (counted, largest) = (counted + 1, largest.max(count));
        }
    }
    assert!(counted > 200 && largest > 10_000, "{counted} grids, with up to {largest} solutions");
}

#[test]
fn every_plan_by_bands_agrees_with_enumeration() {
    let (mut random, mut largest) = (Random::new(1, 1), 0);
    for (puzzle, count) in cases(&Shape::CLASSIC, 1, 120) {
        let mut plans = Plan::all(&puzzle);
        plans.retain(|plan| plan.seconds() < 0.05);
        random.shuffle(&mut plans);
        for (plan, crew) in plans.iter().zip([&Alone as &dyn Crew, &Three, &Alone, &Alone]) {
            assert_eq!(exactly(crew, |effort| plan.count(effort)), count, "{puzzle}");
            largest = largest.max(count);
        }
    }
    assert!(largest > 20_000);
}

/// Beyond enumeration, the plans check each other: they merge under different symmetries.
#[test]
fn plans_agree_on_sparse_grids() {
    let mut random = Random::new(2, 0);
    for cleared in [0..27, 27..81, 9..63] {
        let (full, _) = cases(&Shape::CLASSIC, random.next(), 50).find(|(_, count)| *count > 0).unwrap();
        let mut cells = Solver::new().solve(&full, Limits::FIRST).solution().unwrap().clone();
        for (cell, digit) in cells.iter_mut().enumerate() {
            *digit *= u8::from(!cleared.contains(&cell) && *digit < 7 && random.below(81 - cleared.len()) < 21);
        }
        let puzzle = Puzzle::new(Shape::CLASSIC, cells).unwrap();
        let mut plans = Plan::all(&puzzle);
        plans.sort_by(|a, b| a.seconds().total_cmp(&b.seconds()));
        let counts = Vec::from_iter(
            plans.iter().step_by(4).take(5).map(|plan| exactly(&crate::crew::Alone, |it| plan.count(it))),
        );
        assert!(counts[0] > 1_000_000 && counts == [counts[0]; 5], "{puzzle}: {counts:?}");
    }
}

#[test]
fn one_of_each_relabelling_agrees_with_enumeration() {
    let mut symmetric = 0;
    for shape in shapes() {
        for ((puzzle, count), crew) in cases(&shape, 3, 40).zip([&Alone as &dyn Crew, &Three].into_iter().cycle()) {
            assert_eq!(exactly(crew, |effort| parts::count(&puzzle, None, Backend::best(), effort)), count, "{puzzle}");
            symmetric += usize::from(count > 0 && parts::symmetry(&puzzle) > 2.0);
        }
    }
    assert!(symmetric > 20, "{symmetric}");
}

#[test]
fn groups_multiply_to_what_enumeration_finds() {
    let mut separated = 0;
    for shape in shapes() {
        for (puzzle, count) in cases(&shape, 4, 150) {
            let Some(groups) = groups::separate(&puzzle, &mut Solver::new()) else { continue };
            assert_eq!(groups.iter().map(enumerated).product::<Option<u128>>(), Some(count), "{puzzle}");
            separated += 1;
        }
    }
    assert!(separated > 20, "{separated}");
}
