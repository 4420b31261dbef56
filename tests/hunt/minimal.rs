//! Minimal puzzles, against trying every subset of the clues.

use super::*;
use std::collections::HashSet;

/// The puzzle less each clue in turn.
fn thinned(puzzle: &Puzzle) -> Vec<Puzzle> {
    let (shape, mut thinned) = (puzzle.shape(), Vec::new());
    for cell in 0..shape.cell_count() {
        if let Some(marks) = puzzle.pencilmarks() {
            for digit in (0..shape.side()).map(|bit| 1 << bit).filter(|digit| marks[cell] & digit == 0) {
                let mut marks = marks.to_vec();
                marks[cell] |= digit;
                thinned.push(Puzzle::from_pencilmarks(shape.clone(), marks).unwrap());
            }
        } else if puzzle.cells()[cell] != 0 {
            let mut cells = puzzle.cells().to_vec();
            cells[cell] = 0;
            thinned.push(Puzzle::new(shape.clone(), cells).unwrap());
        }
    }
    thinned
}

fn is_minimal(solver: &mut Solver, puzzle: &Puzzle) -> bool {
    is_unique(solver, puzzle) && !thinned(puzzle).iter().any(|thinned| is_unique(solver, thinned))
}

fn by_trying_all(solver: &mut Solver, puzzle: &Puzzle) -> Vec<String> {
    let (mut seen, mut open, mut minimal) = (HashSet::new(), vec![puzzle.clone()], Vec::new());
    while let Some(puzzle) = open.pop() {
        let unique = Vec::from_iter(thinned(&puzzle).into_iter().filter(|thinned| is_unique(solver, thinned)));
        minimal.extend(unique.is_empty().then_some(puzzle));
        open.extend(unique.into_iter().filter(|thinned| seen.insert(thinned.clone())));
    }
    sorted(minimal)
}

#[test]
fn all_are_found_once() {
    let (mut random, mut solver, mut total) = (fastrand::Rng::with_seed(5), Solver::new(), 0);
    for shape in small_shapes().iter().cycle().take(16) {
        let grid = full_grid(shape, &mut random);
        let minimal = minimized(&pipeline(1), std::slice::from_ref(&grid), Some(0)).remove(0);
        let (mut cells, mut marks) = (minimal.cells().to_vec(), Vec::new());
        for cell in (0..6).map(|_| random.usize(..shape.cell_count())) {
            cells[cell] = grid.cells()[cell];
        }
        let mut puzzles = vec![Puzzle::new(shape.clone(), cells).unwrap()];
        if shape.side() == 4 {
            marks.extend(candidates(&minimized(&pipeline(1), &[as_pencilmarks(&grid)], Some(0))[0]));
            marks[..2].copy_from_slice(&candidates(&grid)[..2]);
            puzzles.push(Puzzle::from_pencilmarks(shape.clone(), marks).unwrap());
        }
        for puzzle in puzzles {
            let expected = by_trying_all(&mut solver, &puzzle);
            total += expected.len();
            assert_eq!(sorted(minimized(&pipeline(1), &[puzzle], None)), expected);
        }
    }
    assert!(total > 100, "{total}");
}

#[test]
fn one_is_minimal_and_follows_the_seed_alone() {
    let (mut random, mut solver) = (fastrand::Rng::with_seed(6), Solver::new());
    let mut grids = Vec::from_iter(small_shapes().iter().cycle().take(600).map(|shape| full_grid(shape, &mut random)));
    grids[1] = as_pencilmarks(&grids[1]);
    let found = minimized(&pipeline(1), &grids, Some(1));
    for (grid, minimal) in grids.iter().zip(&found).take(40) {
        assert!(is_minimal(&mut solver, minimal) && solution(minimal) == grid.cells(), "{minimal}");
    }
    for backend in common::backends() {
        assert!(minimized(&pipeline(5).with_backend(backend).unwrap(), &grids, Some(1)) == found);
    }
    assert!(minimized(&pipeline(1), &grids[..8], Some(2)) != found[..8]);
}

#[test]
fn minimal_neighbours_are_the_minimal_ones_among_all() {
    let (mut solver, pipeline, puzzle) = (Solver::new(), pipeline(1), puzzle(CLUES_24));
    let mut expected = raw_neighbours(&pipeline, &puzzle, (1, 1), false);
    expected.retain(|neighbour| is_minimal(&mut solver, neighbour));
    assert_eq!(expected.len(), 82);
    assert_eq!(raw_neighbours(&pipeline, &puzzle, (1, 1), true), expected);
}

#[test]
fn a_search_that_threads_share_gives_each_puzzle_once_and_in_one_order() {
    let rich = puzzle(&with_spare_clues(10));
    let [alone, shared] = [1, 3].map(|threads| minimized(&pipeline(threads), std::slice::from_ref(&rich), None));
    assert!(alone == shared && alone.len() > 5000, "{}", alone.len());
    let (all, mut solver) = (HashSet::<_>::from_iter(&alone), Solver::new());
    assert!(all.len() == alone.len() && alone.iter().step_by(997).all(|found| is_minimal(&mut solver, found)));
    assert!(minimized(&pipeline(1), &vec![rich; 200], Some(1)).iter().all(|drawn| all.contains(drawn)));
}
