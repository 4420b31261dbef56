//! The single changes that give a puzzle exactly one solution.

use super::feed::{Feed, digits_of, stopped};
use crate::solver::Solver;
use crate::values::{Error, Limits, Puzzle, Status};

/// A change to one clue. `cell` counts from 0, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Repair {
    /// Take the given `digit` away.
    Remove { cell: usize, digit: u8 },
    /// Replace the given `from` with `to`.
    Change { cell: usize, from: u8, to: u8 },
    /// Give `digit` in a blank cell.
    Add { cell: usize, digit: u8 },
    /// With pencilmarks: let `digit` be a candidate again.
    Allow { cell: usize, digit: u8 },
    /// With pencilmarks: rule the candidate `digit` out.
    RuleOut { cell: usize, digit: u8 },
}

/// Every change to one clue that gives the puzzle exactly one solution, in the order of the cells and then of the
/// digits. A puzzle that has one already needs none. It fails only if the solver is stopped.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Solver, hunt::{Repair, repairs}};
/// let clashing = "11343412........".parse()?;
/// assert_eq!(repairs(&mut Solver::new(), &clashing)?, []);
/// let two_ways = "12343412.1.3.3.1".parse()?;
/// assert!(repairs(&mut Solver::new(), &two_ways)?.contains(&Repair::Add { cell: 8, digit: 2 }));
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn repairs(solver: &mut Solver, puzzle: &Puzzle) -> Result<Vec<Repair>, Error> {
    let has_solutions = match solver.solve(puzzle, Limits::UNIQUE).status() {
        Status::Unique => return Ok(Vec::new()),
        Status::Undecided => return Err(stopped()),
        status => status == Status::Multiple,
    };
    let shape = puzzle.shape();
    let sets = Vec::from_iter((0..shape.cell_count()).map(|cell| puzzle.candidates(cell)));
    let (mut feed, mut found) = (Feed::default(), Vec::new());
    for cell in 0..shape.cell_count() {
        let options = options(puzzle, cell, has_solutions);
        for &(_, candidates) in &options {
            feed.push_candidates(shape, &sets).set(cell, candidates);
        }
        feed.decide(solver, Limits::UNIQUE, |number, outcome| {
            found.extend((outcome.status == Status::Unique).then_some(options[number].0));
        })?;
    }
    Ok(found)
}

/// The changes to one cell that could help, each with the candidates that it leaves there.
fn options(puzzle: &Puzzle, cell: usize, has_solutions: bool) -> Vec<(Repair, u64)> {
    let (all, stated, bit) = (puzzle.shape().all_digits(), puzzle.candidates(cell), |digit: u8| 1 << (digit - 1));
    if puzzle.pencilmarks().is_some() {
        return match has_solutions {
            true => digits_of(stated).map(|digit| (Repair::RuleOut { cell, digit }, stated ^ bit(digit))).collect(),
            false => {
                digits_of(all ^ stated).map(|digit| (Repair::Allow { cell, digit }, stated | bit(digit))).collect()
            }
        };
    }
    let (shape, givens, from) = (puzzle.shape(), puzzle.cells(), puzzle.cells()[cell]);
    let units = shape.units_of(cell);
    let is_peer = |other: &usize| shape.units_of(*other).iter().zip(units).any(|(&theirs, ours)| theirs == ours);
    let peers = (0..givens.len()).filter(|&other| givens[other] != 0).filter(is_peer);
    let fitting = digits_of(peers.fold(all, |fitting, peer| fitting & !bit(givens[peer])));
    match from {
        0 if has_solutions => fitting.map(|digit| (Repair::Add { cell, digit }, bit(digit))).collect(),
        0 => Vec::new(),
        _ => {
            let removal = (!has_solutions).then_some((Repair::Remove { cell, digit: from }, all));
            removal.into_iter().chain(fitting.map(|to| (Repair::Change { cell, from, to }, bit(to)))).collect()
        }
    }
}
