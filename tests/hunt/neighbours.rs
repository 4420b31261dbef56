//! Neighbours and repairs, against trying every change.

use super::*;
use lanedoku::hunt::{Repair, repairs};
use lanedoku::symmetry::Canonizer;
use lanedoku::{ErrorKind, Grid, Outcome, Stop};
use std::collections::BTreeSet;

fn each_removal(grid: &mut Grid, first: usize, count: usize, visit: &mut dyn FnMut(&mut Grid)) {
    if count == 0 {
        return visit(grid);
    }
    for cell in first..81 {
        let digit = std::mem::take(&mut grid[cell]);
        if digit != 0 {
            each_removal(grid, cell + 1, count - 1, visit);
        }
        grid[cell] = digit;
    }
}

/// Leaves out only a digit that its row, column or box already has.
fn each_addition(grid: &mut Grid, first: usize, count: usize, made: &mut Vec<Grid>) {
    if count == 0 {
        return made.push(*grid);
    }
    for cell in first..81 {
        let peers = (0..9)
            .flat_map(|i| [cell / 9 * 9 + i, cell % 9 + 9 * i, cell / 27 * 27 + cell % 9 / 3 * 3 + i / 3 * 9 + i % 3]);
        let taken = if grid[cell] == 0 { peers.fold(0, |taken, peer| taken | 1 << grid[peer]) } else { u16::MAX };
        for digit in (1..=9).filter(|digit| taken >> digit & 1 == 0) {
            grid[cell] = digit;
            each_addition(grid, cell + 1, count - 1, made);
            grid[cell] = 0;
        }
    }
}

fn by_trying_all(puzzle: &Puzzle, (remove, add): (usize, usize)) -> Vec<Grid> {
    let (mut solver, mut grid, mut found) = (Solver::new(), *puzzle.as_grid().unwrap(), BTreeSet::new());
    each_removal(&mut grid, 0, remove, &mut |thinned| {
        let mut made = Vec::new();
        each_addition(thinned, 0, add, &mut made);
        let mut outcomes = vec![Outcome::default(); made.len()];
        solver.solve_grids(&made, Limits::UNIQUE, &mut outcomes);
        found.extend(
            made.iter().zip(outcomes).filter(|(_, outcome)| outcome.status() == Status::Unique).map(|(grid, _)| *grid),
        );
    });
    found.remove(&grid);
    found.into_iter().collect()
}

/// Returns how many there are.
fn check(pipelines: &[Pipeline], puzzle: &Puzzle, change: (usize, usize)) -> usize {
    let (expected, found) = (by_trying_all(puzzle, change), raw_neighbours(&pipelines[0], puzzle, change, false));
    for pipeline in &pipelines[1..] {
        assert!(raw_neighbours(pipeline, puzzle, change, false) == found, "{change:?} of {puzzle} on {pipeline:?}");
    }
    let mut grids = Vec::from_iter(found.iter().map(|puzzle| *puzzle.as_grid().unwrap()));
    grids.sort();
    assert!(grids == expected, "{change:?} of {puzzle}: {} for {}", grids.len(), expected.len());
    expected.len()
}

/// Minimal puzzles, and the same with a clue more, a clue fewer, and a clue changed, which may clash.
fn mixed_puzzles(seed: u64, count: usize) -> Vec<Puzzle> {
    let mut random = fastrand::Rng::with_seed(seed);
    let grids = Vec::from_iter((0..count).map(|_| full_grid(&Shape::CLASSIC, &mut random)));
    let mixed = minimized(&pipeline(1), &grids, Some(seed)).into_iter().enumerate().map(|(number, minimal)| {
        let mut cells = minimal.cells().to_vec();
        let mut cell =
            |given| random.choice(Vec::from_iter((0..81).filter(|&cell| (cells[cell] != 0) == given))).unwrap();
        let (given, blank) = (cell(true), cell(false));
        match number % 4 {
            0 => {}
            1 => cells[blank] = grids[number].cells()[blank],
            2 => cells[given] = 0,
            _ => cells[given] = cells[given] % 9 + 1,
        }
        Puzzle::new(Shape::CLASSIC, cells).unwrap()
    });
    mixed.collect()
}

#[test]
fn one_new_clue_at_most_on_every_back_end() {
    let pipelines =
        Vec::from_iter(common::backends().into_iter().map(|backend| pipeline(3).with_backend(backend).unwrap()));
    let puzzles = [mixed_puzzles(1, 8), vec![puzzle(CLUES_17), puzzle(&".".repeat(81))]].concat();
    for change in [(1, 0), (0, 1), (1, 1), (2, 1)] {
        assert!(puzzles.iter().map(|puzzle| check(&pipelines, puzzle, change)).sum::<usize>() > 0);
    }
    assert_eq!(check(&pipelines, &puzzle(GRID), (2, 0)), 81 * 80 / 2);
    assert_eq!(check(&pipelines, &puzzle(GRID), (1, 2)) + check(&pipelines, &puzzle(CLUES_17), (0, 0)), 0);
}

#[test]
fn more_clues_at_once() {
    let (pipelines, puzzles) = ([pipeline(1)], mixed_puzzles(2, 4));
    for (number, change) in [(0, (1, 2)), (3, (1, 2)), (2, (0, 2)), (1, (3, 1))] {
        assert!(check(&pipelines, &puzzles[number], change) > 0, "{change:?}");
    }
    let crowded = puzzle(&format!("{}{}", &GRID[..63], ".".repeat(18)));
    assert!(check(&pipelines, &crowded, (0, 4)) > 0);
}

#[test]
fn two_for_two() {
    assert!(check(&[pipeline(2)], &puzzle(CLUES_24), (2, 2)) > 0);
}

#[test]
fn classes_come_once_and_never_from_the_list_or_the_record() {
    let mut canonizer = Canonizer::new();
    let mut form = |puzzle: &Puzzle| Puzzle::try_from(canonizer.canon(puzzle.as_grid().unwrap()).grid()).unwrap();
    let low = puzzle(".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...");
    let records = [low, puzzle(CLUES_24), puzzle(CLUES_24)];
    let listed = raw_neighbours(&pipeline(1), &records[1], (1, 1), false)[..7].to_vec();
    let (excluded, mut expected) = (Vec::from_iter(listed.iter().map(&mut form)), Vec::new());
    for record in &records {
        let own = form(record);
        for class in raw_neighbours(&pipeline(1), record, (1, 1), false).iter().map(&mut form) {
            if class != own && !excluded.contains(&class) && !expected.contains(&class) {
                expected.push(class);
            }
        }
    }
    let (inputs, against, mut found) = ([Ok(reader_of(&records))], [Ok(reader_of(&listed))], Vec::new());
    let totals =
        hunt::neighbours(&pipeline(4), inputs, against, &NeighbourOptions::default(), into(&mut found)).unwrap();
    assert_eq!(found, expected);
    assert_eq!((totals.records, totals.found, totals.excluded), (3, found.len() as u64, 7));
}

#[test]
fn a_search_without_end_can_be_stopped() {
    for (remove, add) in [(9, 1), (1, 40), (12, 0), (6, 6)] {
        let polls = std::sync::atomic::AtomicU32::new(0);
        let stop = Stop::when(move || polls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 3);
        let mut options = NeighbourOptions::default();
        (options.remove, options.add, options.raw) = (remove, add, true);
        let input = [Ok(reader_of(&[puzzle(CLUES_24)]))];
        let ended = hunt::neighbours(&pipeline(2).with_stop(stop), input, [], &options, |_, _| Ok(()));
        assert_eq!(ended.unwrap_err().kind(), ErrorKind::Stopped);
    }
}

#[test]
fn repairs_are_the_changes_that_leave_one_solution() {
    let (mut random, mut solver, mut kinds) = (fastrand::Rng::with_seed(4), Solver::new(), [0; 5]);
    for side in [4, 6].repeat(25) {
        let givens = common::random_puzzle(&Shape::with_side(side).unwrap(), 0.4, &mut random);
        for puzzle in [as_pencilmarks(&givens), givens] {
            let (shape, mut expected) = (puzzle.shape(), Vec::new());
            for (cell, to) in (0..side * side).flat_map(|cell| (0..=side as u8).map(move |digit| (cell, digit))) {
                let (mut cells, mut marks) = (puzzle.cells().to_vec(), candidates(&puzzle));
                let from = std::mem::replace(&mut cells[cell], to);
                marks[cell] ^= 1 << to >> 1;
                let (kind, repair) = match (puzzle.pencilmarks(), from, to) {
                    (Some(old), ..) if old[cell] < marks[cell] => (0, Repair::Allow { cell, digit: to }),
                    (Some(_), ..) => (1, Repair::RuleOut { cell, digit: to }),
                    (_, 0, _) => (2, Repair::Add { cell, digit: to }),
                    (_, _, 0) => (3, Repair::Remove { cell, digit: from }),
                    _ => (4, Repair::Change { cell, from, to }),
                };
                let changed = if kind < 2 {
                    Puzzle::from_pencilmarks(shape.clone(), marks)
                } else {
                    Puzzle::new(shape.clone(), cells)
                };
                if is_unique(&mut solver, &changed.unwrap()) && !is_unique(&mut solver, &puzzle) {
                    expected.push(repair);
                    kinds[kind] += 1;
                }
            }
            assert_eq!(repairs(&mut solver, &puzzle).unwrap(), expected, "{puzzle}");
        }
    }
    assert!(!kinds.contains(&0), "{kinds:?}");
}
