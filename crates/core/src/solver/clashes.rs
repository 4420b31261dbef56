//! The givens that cannot stand together.

use crate::values::Puzzle;

/// Every cell whose given is also in another cell of one of its units, or breaks a further rule, in ascending order.
pub fn clashing_cells(puzzle: &Puzzle) -> Vec<usize> {
    let (cells, mut clashing) = (puzzle.cells(), crate::rules::breaching_cells(puzzle.shape(), puzzle.cells()));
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

#[test]
fn further_rules_clash_too() {
    let clashes =
        |rules: &str| clashing_cells(&format!(".Shape~4x4.~R1C1_1~R2C3_1~R3C3_2~R4C4_1{rules}").parse().unwrap());
    assert_eq!(clashes(""), [0; 0]);
    assert_eq!(clashes(".AntiKnight"), [0, 6, 15]);
    assert_eq!(clashes(".AllDifferent~R1C1~R3C3~R4C4"), [0, 15]);
    assert_eq!(clashes(".Cage~4~R2C3~R3C3"), [6, 10]);
    assert_eq!(clashes(".Cage~6~R2C3~R3C3~R3C4"), [0; 0]);
}
