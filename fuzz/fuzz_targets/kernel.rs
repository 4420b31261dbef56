//! Each back end agrees with the reference solver on batches of unique, unsolvable and multiple puzzles.
#![no_main]

use lanedoku::{Backend, Limits, Outcome, Puzzle, Shape, Solver, check, reference};
use std::num::NonZeroU64;

/// A byte per cell keeps a full grid's digit, blanks it, or now and then puts another digit there. A row has at most
/// `blanks` blanks.
fn puzzle(shape: &Shape, bytes: &[u8], blanks: usize) -> Puzzle {
    let (side, (rows, columns)) = (shape.side(), shape.box_size().unwrap());
    let mut blanks_left = vec![blanks; side];
    let cells = bytes.iter().enumerate().map(|(cell, &byte)| match byte {
        0..160 if blanks_left[cell / side] > 0 => {
            blanks_left[cell / side] -= 1;
            0
        }
        240.. => (byte - 240) % side as u8 + 1,
        _ => ((cell / side % rows * columns + cell / side / rows + cell) % side + 1) as u8,
    });
    Puzzle::new(shape.clone(), cells.collect::<Vec<u8>>()).unwrap()
}

fn compare<Cells: AsRef<[u8]>>(puzzles: &[Puzzle], counts: &[u64], outcomes: &[Outcome<Cells>]) {
    assert_eq!(outcomes.iter().map(Outcome::count).collect::<Vec<u64>>(), counts);
    for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
        assert!(outcome.first_solution().is_none_or(|solution| check(puzzle, solution.as_ref()).is_ok()), "{puzzle}");
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [size, limit, bytes @ ..] = data else { return };
    let shape = Shape::with_side([9, 9, 9, 9, 4, 6, 8, 12][usize::from(size % 8)]).unwrap();
    let limit = NonZeroU64::MIN.saturating_add(u64::from(limit % 8));
    let with_blanks =
        |blanks| bytes.chunks_exact(shape.cell_count()).map(|bytes| puzzle(&shape, bytes, blanks)).collect::<Vec<_>>();
    // The reference solver can take minutes on a sparse grid, so there the back ends check each other.
    let (puzzles, sparse) = (with_blanks((shape.side() * 3 / 4).min(6)), with_blanks(shape.side()));
    let sparse = if shape == Shape::CLASSIC { &sparse[..] } else { &[] };
    let sparse_counts =
        Vec::from_iter(Solver::new().solve_puzzles(sparse, Limits::up_to(limit)).iter().map(Outcome::count));
    let counts: Vec<u64> =
        puzzles.iter().map(|puzzle| reference::solutions(puzzle, limit.get() as usize).len() as u64).collect();
    let grids: Vec<_> = puzzles.iter().filter_map(Puzzle::as_grid).copied().collect();
    for mut solver in Backend::available().map(|backend| Solver::with_backend(backend).unwrap()) {
        compare(&puzzles, &counts, &solver.solve_puzzles(&puzzles, Limits::up_to(limit)));
        compare(sparse, &sparse_counts, &solver.solve_puzzles(sparse, Limits::up_to(limit)));
        let mut outcomes = vec![Outcome::default(); grids.len()];
        solver.solve_grids(&grids, Limits::up_to(limit), &mut outcomes);
        compare(&puzzles, &counts[..grids.len()], &outcomes);
    }
});
