//! The givens that cannot stand together.

use crate::values::Puzzle;

/// Every cell whose given is also in another cell of one of its units, in ascending order.
pub fn clashing_cells(puzzle: &Puzzle) -> Vec<usize> {
    let (cells, mut clashing) = (puzzle.cells(), Vec::new());
    for unit in puzzle.shape().units() {
        let is_repeated = |&&cell: &&usize| unit.iter().any(|&other| other != cell && cells[other] == cells[cell]);
        clashing.extend(unit.iter().filter(|&&cell| cells[cell] != 0).filter(is_repeated));
    }
    clashing.sort_unstable();
    clashing.dedup();
    clashing
}

#[test]
fn both_cells_of_each_clash_are_named_once() {
    assert_eq!(clashing_cells(&"11..2..3.2..1...".parse().unwrap()), [0, 1, 12]);
    assert_eq!(clashing_cells(&"1.....2..3.....4".parse().unwrap()), [0; 0]);
}
