//! Counting by visiting, for any shape: a puzzle is cut into parts, and only one of each relabelling is searched.

use super::digits::{interchangeable, permutations};
use super::effort::{Effort, up_to};
use super::progress::Forecast;
use crate::simd::Backend;
use crate::solver::{Deducer, Solver, divide};
use crate::values::{Error, Puzzle, Shape, Status, Stop};
use std::collections::VecDeque;

/// Enough to keep many threads busy although the parts differ widely in size.
const PARTS: usize = 2048;

/// A puzzle each of whose solutions stands for `weight` of the whole.
struct Part {
    puzzle: Puzzle,
    weight: u128,
}

/// `expected` is roughly the number of solutions, if that is known.
pub(super) fn count(
    puzzle: &Puzzle,
    expected: Option<f64>,
    backend: Backend,
    effort: Effort<'_>,
) -> Result<u128, Error> {
    let (distinct, mut parts) = (break_symmetry(puzzle, effort.stop)?, Vec::new());
    for &Part { ref puzzle, weight } in &distinct {
        effort.stop.check()?;
        parts.extend(divide(puzzle, PARTS.div_ceil(distinct.len())).into_iter().map(|puzzle| Part { puzzle, weight }));
    }
    let solver = |stop: Stop| Solver::with_backend(backend).expect("another solver runs on it").with_stop(stop);
    effort.sum(parts, expected.map_or(Forecast::Unknown, Forecast::Solutions), solver, |solver, part| {
        let outcome = solver.solve(&part.puzzle, up_to(effort.limit.div_ceil(part.weight)));
        (outcome.status() != Status::Undecided).then(|| part.weight.saturating_mul(outcome.count().into()))
    })
}

/// The solutions that one visit stands for, at best.
pub(super) fn symmetry(puzzle: &Puzzle) -> f64 {
    let candidates = (0..puzzle.cells().len()).map(|cell| puzzle.candidates(cell));
    permutations(&classes(puzzle.shape(), candidates))
}

/// Sums, dots and most other rules tell all digits apart.
fn classes(shape: &Shape, candidates: impl Iterator<Item = u64>) -> Vec<u64> {
    if shape.is_blind_to_digits() { interchangeable(candidates, shape.all_digits()) } else { Vec::new() }
}

/// Decides cell by cell whether it holds one of some interchangeable digits. If it does, the lowest stands for all.
fn break_symmetry(puzzle: &Puzzle, stop: &Stop) -> Result<Vec<Part>, Error> {
    let (shape, mut deducer) = (puzzle.shape(), Deducer::new(puzzle.shape()));
    let with_marks = |sets| Puzzle::from_pencilmarks(shape.clone(), sets).expect("subsets of valid candidates");
    let (mut open, mut parts) = (VecDeque::from([Part { puzzle: puzzle.clone(), weight: 1 }]), Vec::new());
    while open.len() + parts.len() < PARTS
        && let Some(part) = open.pop_front()
    {
        stop.check()?;
        let Some(sets) = deducer.start(&part.puzzle) else { continue };
        let classes = classes(shape, sets.iter().copied());
        let Some(class) = classes.into_iter().max_by_key(|class| class.count_ones()) else {
            parts.push(part);
            continue;
        };
        // The unit that leaves these digits the least room has the fewest ways to place them.
        let places = |unit: &Vec<usize>| Vec::from_iter(unit.iter().copied().filter(|&cell| sets[cell] & class != 0));
        let cell = deducer.units().iter().map(places).min_by_key(Vec::len).expect("a shape has units")[0];
        let lowest = (class & class.wrapping_neg(), part.weight.saturating_mul(class.count_ones().into()));
        for (set, weight) in [lowest, (sets[cell] & !class, part.weight)].into_iter().filter(|&(set, _)| set != 0) {
            let mut sets = sets.clone();
            sets[cell] = set;
            open.push_back(Part { puzzle: with_marks(sets), weight });
        }
    }
    parts.extend(open);
    Ok(parts)
}
