//! The solver against brute force: every solution of the plain puzzle, kept or dropped by the checker.

use super::{Kind, Rule, RuleList, diagonal_from};
use crate::{Backend, CountOptions, Counter, Limits, Puzzle, Shape, Solver, check, notation, reference};
use fastrand::Rng;
use std::{collections::BTreeSet, ops::ControlFlow};

const KINDS: usize = 47;

/// A walk of king's moves, which now and then comes back to a cell.
fn path(side: usize, length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut cells = vec![rng.usize(..side * side) as u8];
    while cells.len() < length {
        let last = isize::from(cells[cells.len() - 1]);
        let onwards =
            diagonal_from(side, (last / side as isize, last % side as isize), (rng.isize(-1..2), rng.isize(-1..2)));
        cells.extend(onwards.get(1).filter(|next| !cells.contains(next) || rng.u8(..40) == 0));
    }
    cells
}

fn random_rule(number: usize, side: usize, rng: &mut Rng) -> Rule {
    use Kind::*;
    let (top, last) = (side as u16, side as isize - 1);
    let (small, sum) = (rng.u16(1..=top / 2 + 1), rng.u16(..=top * (top + 1) / 2));
    let line = path(side, rng.usize(2..=side.min(6)), rng);
    let (one, two, long) = (vec![line[0]], line[..2].to_vec(), path(side, rng.usize(3..12), rng));
    let at = rng.isize(0..=last);
    let starts = [((at, 0), (0, 1)), ((at, last), (0, -1)), ((0, at), (1, 0)), ((last, at), (-1, 0))];
    let (start, step) = starts[rng.usize(..4)];
    let slant = if rng.bool() { 1 } else { -1 };
    let (whole, slanted) = (
        diagonal_from(side, start, step),
        diagonal_from(side, start, (step.0 + slant * step.1.abs(), step.1 + slant * step.0.abs())),
    );
    let all = u16::MAX >> (16 - side);
    let globals = [Rising, Falling, Windoku, Disjoint, AntiKing, AntiKnight, Nonconsecutive, NoXv];
    let negatives = [NoDifference(small), NoRatio(small + 1), NoSum(small + top / 2)];
    let digits = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.u8(1..=side as u8)));
    let of_one = [Allowed(rng.u16(..) & all), Minimum, Maximum, ColumnIndex, RowIndex, BoxIndex];
    let table = std::array::from_fn(|row| if row < side { rng.u16(..) & all } else { 0 });
    let of_two = [Difference(small), Ratio(small), Xv(5), Greater, Pair(Box::new(table))];
    let weights = line.iter().map(|_| rng.i8(-2..4)).collect();
    let of_lines = [Distinct, Cage(sum), Clone, Quadruple(digits), Thermometer, SlowThermometer, Arrow(1), Palindrome];
    let more = [
        Between,
        Renban,
        Whisper(small),
        Entropic,
        Modular(small),
        Nabner,
        Zipper,
        Lockout(small),
        Equation(weights, sum as i16),
    ];
    let of_long = [Sum(2 * sum + small), Arrow(2), RegionSum, DoubleArrow];
    let of_whole = [Sandwich(sum), XSum(sum), Skyscraper(small)];
    let with = |kinds: &[Kind], cells: &[u8]| Vec::from_iter(kinds.iter().map(|kind| Rule::new(kind.clone(), cells)));
    let plain = [with(&globals, &[]), with(&negatives, &[]), with(&of_one, &one), with(&of_two, &two)];
    let lines = [with(&of_lines, &line), with(&more, &line), with(&of_long, &long), with(&of_whole, &whole)];
    let mut rules = [plain.concat(), lines.concat(), with(&[LittleKiller(sum)], &slanted)].concat();
    assert_eq!(rules.len(), KINDS);
    rules.swap_remove(number)
}

/// A plain puzzle with some hundreds of solutions at most, and all of them.
fn board(shape: &Shape, rng: &mut Rng) -> (Puzzle, Vec<Vec<u8>>) {
    let mut solver = Solver::new();
    let mut cells = vec![0; shape.cell_count()];
    cells[..shape.side()].iter_mut().zip(1..).for_each(|(cell, digit)| *cell = digit);
    rng.shuffle(&mut cells[..shape.side()]);
    let mut cells = solver.solve(&Puzzle::new(shape.clone(), cells).unwrap(), Limits::FIRST).cells;
    let mut order = Vec::from_iter(0..cells.len());
    rng.shuffle(&mut order);
    loop {
        let puzzle = Puzzle::new(shape.clone(), cells.clone()).unwrap();
        match order.pop() {
            Some(cell) if solver.solve(&puzzle, Limits::ALL).count < 150 => cells[cell] = 0,
            _ => return (puzzle.clone(), reference::solutions(&puzzle, usize::MAX)),
        }
    }
}

fn listed(solver: &mut Solver, puzzle: &Puzzle) -> BTreeSet<Vec<u8>> {
    let mut found = BTreeSet::new();
    solver.enumerate(puzzle, Limits::ALL, |cells| {
        assert!(found.insert(cells.to_vec()), "{puzzle} has a solution twice");
        ControlFlow::Continue(())
    });
    found
}

/// Compares the solver, and what both writers keep, with brute force. Returns the number of solutions.
fn compare(solver: &mut Solver, puzzle: &Puzzle, grids: &[Vec<u8>]) -> usize {
    let expected = BTreeSet::from_iter(grids.iter().filter(|grid| check(puzzle, grid).is_ok()).cloned());
    assert_eq!(listed(solver, puzzle), expected, "{puzzle}");
    assert_eq!(solver.solve(puzzle, Limits::UNIQUE).count as usize, expected.len().min(2), "{puzzle}");
    for text in [Ok(puzzle.to_string()), notation::fpuzzles_link(puzzle)].into_iter().flatten() {
        let reread: Puzzle = text.parse().unwrap_or_else(|error| panic!("{puzzle}: {error}"));
        assert_eq!(listed(solver, &reread), expected, "{puzzle} became {reread}");
    }
    expected.len()
}

fn shapes() -> [Shape; 6] {
    let jigsaw = Shape::with_regions(b"AAABBAACBBDCCCBDDCEEDDEEE").unwrap();
    let [four, six, nine, twelve, sixteen] = [4, 6, 9, 12, 16].map(|side| Shape::with_side(side).unwrap());
    [four, jigsaw, six, nine, twelve, sixteen]
}

#[test]
fn each_rule_alone_keeps_exactly_the_grids_that_the_checker_does() {
    let (mut rng, mut solver, mut has_bitten) = (Rng::with_seed(1), Solver::new(), [false; KINDS]);
    for shape in &shapes()[..4] {
        for round in 0..4 {
            let (plain, grids) = board(shape, &mut rng);
            for (number, has_bitten) in has_bitten.iter_mut().enumerate() {
                for _ in 0..if number < 8 { 1 } else { 2 + round } {
                    let Ok(puzzle) = plain.clone().with_rules([random_rule(number, shape.side(), &mut rng)]) else {
                        continue;
                    };
                    *has_bitten |= (1..grids.len()).contains(&compare(&mut solver, &puzzle, &grids));
                }
            }
        }
    }
    // No grid of these boards is anti-king or nonconsecutive; the next test has such grids.
    let idle = Vec::from_iter((0..KINDS).filter(|&number| !has_bitten[number]));
    assert!(idle.iter().all(|number| [4, 6].contains(number)), "{idle:?}");
}

#[test]
fn rules_for_the_whole_grid_agree_on_every_back_end() {
    let six = Shape::with_side(6).unwrap();
    let plain = Puzzle::new(six, [&[1, 3, 5, 2, 4, 6][..], &[0; 30]].concat()).unwrap();
    let grids = Vec::from_iter(listed(&mut Solver::new(), &plain));
    for names in RuleList::names().chain(["antiking,nonconsecutive"]) {
        let puzzle = plain.clone().under(names.parse().unwrap()).unwrap();
        let expected = BTreeSet::from_iter(grids.iter().filter(|grid| check(&puzzle, grid).is_ok()).cloned());
        assert!(expected.len() < grids.len() && (!expected.is_empty() || names.contains(',')), "{names}");
        for backend in Backend::available() {
            assert_eq!(listed(&mut Solver::with_backend(backend).unwrap(), &puzzle), expected, "{names} on {backend}");
        }
        // A rule that says nothing takes the puzzle out of the lanes.
        let puzzle = puzzle.with_rules([Rule::new(Kind::Allowed(63), [9])]).unwrap();
        assert_eq!(listed(&mut Solver::new(), &puzzle), expected, "{names}");
    }
}

#[test]
fn mixtures_keep_exactly_the_grids_that_the_checker_does() {
    let (mut rng, mut solver, mut several) = (Rng::with_seed(2), Solver::new(), 0);
    for shape in shapes() {
        for _ in 0..if shape.side() > 9 { 1 } else { 5 } {
            let (plain, grids) = board(&shape, &mut rng);
            for _ in 0..16 {
                let (mut puzzle, planted) = (plain.clone(), &grids[rng.usize(..grids.len())]);
                for _ in 0..rng.usize(4..40) {
                    let stricter = puzzle.clone().with_rules([random_rule(rng.usize(..KINDS), shape.side(), &mut rng)]);
                    puzzle = stricter.ok().filter(|stricter| check(stricter, planted).is_ok()).unwrap_or(puzzle);
                }
                several += usize::from(puzzle.shape().is_variant() && compare(&mut solver, &puzzle, &grids) > 1);
            }
        }
    }
    assert!(several > 100, "{several}");
}

#[test]
fn killers_agree_when_their_sums_are_derived() {
    let (mut rng, mut solver) = (Rng::with_seed(3), Solver::new());
    let plain = Puzzle::new(Shape::with_side(6).unwrap(), [&[1, 2, 3, 4, 5, 6][..], &[0; 30]].concat()).unwrap();
    let grids = Vec::from_iter(listed(&mut solver, &plain));
    for _ in 0..12 {
        let (planted, mut cages) = (&grids[rng.usize(..grids.len())], Vec::<Rule>::new());
        for _ in 0..60 {
            let cells = path(6, rng.usize(2..6), &mut rng);
            let sum = cells.iter().map(|&cell| u16::from(planted[usize::from(cell)])).sum();
            let is_free = cages.iter().all(|cage| cage.cells.iter().all(|cell| !cells.contains(cell)));
            cages.extend(is_free.then(|| Rule::new(Kind::Sum(sum), cells)));
        }
        assert!(compare(&mut solver, &plain.clone().with_rules(cages).unwrap(), &grids) > 0);
    }
}

#[test]
fn long_counts_take_no_shortcut_that_the_rules_forbid() {
    // Each of the 30 ways to fill two cells of a row has a 30th of all 28,200,960 grids.
    let puzzle: Puzzle = ".Shape~6x6.Cage~3~R1C1~R1C2".parse().unwrap();
    assert_eq!(Counter::new().count_puzzles(&[puzzle], &CountOptions::default()).unwrap()[0].solutions(), 1_880_064);
    let puzzle: Puzzle = ".Shape~6x6.AllDifferent~R1C1~R1C2".parse().unwrap();
    assert_eq!(Counter::new().count_puzzles(&[puzzle], &CountOptions::default()).unwrap()[0].solutions(), 28_200_960);
}

#[test]
fn a_variant_is_never_taken_for_a_plain_puzzle() {
    let plain = Puzzle::new(Shape::CLASSIC, [0; 81]).unwrap();
    let puzzle = plain.clone().under("antiking".parse().unwrap()).unwrap();
    let shape = puzzle.shape();
    assert!(puzzle.as_grid().is_none() && !shape.is_classic() && shape.box_size().is_none() && puzzle != plain);
    let refusal = crate::symmetry::Transform::random(shape, 1).apply(&puzzle).unwrap_err();
    assert!(refusal.reason().ends_with("a 9x9 with further rules (anti-king rule)"), "{refusal}");
}
