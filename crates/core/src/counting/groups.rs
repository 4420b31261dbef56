//! Open cells that fall into groups with no bearing on each other.

use crate::solver::{Deducer, Solver};
use crate::values::{Limits, Puzzle};

/// Puzzles whose counts multiply to that of `puzzle`, smallest first. Each has one group open, and the others filled.
/// `None` if there is only one group, or if no solution was found to fill them from.
pub(super) fn separate(puzzle: &Puzzle, solver: &mut Solver) -> Option<Vec<Puzzle>> {
    // Further rules tie cells together in ways that the units do not show.
    let shape = Some(puzzle.shape()).filter(|shape| shape.rules().is_empty())?;
    let mut deducer = Deducer::new(shape);
    let sets = deducer.start(puzzle)?;
    let mut unreached = Vec::from_iter((0..sets.len()).filter(|&cell| sets[cell].count_ones() > 1));
    let mut groups = Vec::new();
    while let Some(first) = unreached.pop() {
        let (mut group, mut visited) = (vec![first], 0);
        while let Some(&cell) = group.get(visited) {
            let units = shape.units_of(cell);
            let competes = |other: &mut usize| {
                sets[*other] & sets[cell] != 0 && shape.units_of(*other).iter().any(|unit| units.contains(unit))
            };
            group.extend(unreached.extract_if(.., competes));
            visited += 1;
        }
        groups.push(group);
    }
    if groups.len() < 2 {
        return None;
    }
    groups.sort_by_key(Vec::len);
    let outcome = solver.solve(puzzle, Limits::FIRST);
    let filled = Vec::from_iter(outcome.first_solution()?.iter().map(|&digit| 1 << (digit - 1)));
    let with_open = |group: &Vec<usize>| {
        let mut marks = filled.clone();
        group.iter().for_each(|&cell| marks[cell] = sets[cell]);
        Puzzle::from_pencilmarks(shape.clone(), marks).expect("subsets of valid candidates")
    };
    Some(groups.iter().map(with_open).collect())
}
