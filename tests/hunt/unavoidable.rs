//! Unavoidable sets, against the other solutions of a grid with cells cleared.

use super::*;
use lanedoku::hunt::UnavoidableOptions;
use std::ops::ControlFlow;

fn sets_of(grid: &Puzzle, max_size: usize) -> Vec<Vec<usize>> {
    let (mut options, mut found, shape) = (UnavoidableOptions::default(), Vec::new(), grid.shape());
    options.max_size = max_size;
    hunt::unavoidable(&pipeline(1), [Ok(reader_of(&[grid]))], &options, into(&mut found)).unwrap();
    let index = |cell: &lanedoku::Cell| (0..).find(|&index| shape.cell(index) == *cell).unwrap();
    found.iter().map(|set| set.iter().map(index).collect()).collect()
}

/// The minimal sets of cells in which another solution of `cleared` differs from the grid.
fn by_solving(grid: &Puzzle, cleared: &Puzzle, max_size: usize) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    Solver::new().enumerate(cleared, Limits::ALL, |other| {
        let differing = Vec::from_iter((0..other.len()).filter(|&cell| other[cell] != grid.cells()[cell]));
        sets.extend((1..=max_size).contains(&differing.len()).then_some(differing));
        ControlFlow::Continue(())
    });
    sets.sort_by_key(|set| (set.len(), set.clone()));
    let mut minimal: Vec<Vec<usize>> = Vec::new();
    for set in sets {
        if !minimal.iter().any(|smaller| smaller.iter().all(|cell| set.contains(cell))) {
            minimal.push(set);
        }
    }
    minimal
}

#[test]
fn the_sets_within_cleared_cells_are_those_that_solving_finds() {
    let (mut random, mut sizes) = (fastrand::Rng::with_seed(7), [0; 17]);
    let [four, six, jigsaw, nine] = small_shapes();
    let twelve = Shape::with_side(12).unwrap();
    for (shape, blanks, max_size) in [(four, 16, 16), (six, 30, 14), (jigsaw, 32, 13), (nine, 59, 14), (twelve, 88, 10)]
    {
        let grid = full_grid(&shape, &mut random);
        let sets = sets_of(&grid, max_size);
        for _ in 0..8 {
            let (mut cells, mut order) = (grid.cells().to_vec(), Vec::from_iter(0..shape.cell_count()));
            random.shuffle(&mut order);
            order[..blanks].iter().for_each(|&cell| cells[cell] = 0);
            let within = Vec::from_iter(sets.iter().filter(|set| set.iter().all(|&cell| cells[cell] == 0)).cloned());
            assert_eq!(within, by_solving(&grid, &Puzzle::new(shape.clone(), cells).unwrap(), max_size), "{grid}");
            within.iter().for_each(|set| sizes[set.len()] += 1);
        }
    }
    assert!([4, 6, 8, 9, 10, 11, 12, 13, 14].iter().all(|&size| sizes[size] > 0), "{sizes:?}");
}

#[test]
fn two_grids_have_the_counts_that_gridchecker_gives() {
    let other = "693784512487512936125963874932651487568247391741398625319475268856129743274836159";
    for (grid, count) in [(puzzle(GRID), 371), (puzzle(other), 303)] {
        let disguised = lanedoku::symmetry::Transform::random(&Shape::CLASSIC, 1).apply(&grid).unwrap();
        assert_eq!([sets_of(&grid, 12).len(), sets_of(&disguised, 12).len()], [count; 2]);
    }
    assert!((0..4).all(|max_size| sets_of(&puzzle(GRID), max_size).is_empty()));
}
