//! Every puzzle of side 4 that a recipe allows. There are so few that a run can use them up, and chance alone would
//! neither find the last ones nor know when it had.

use super::recipe::Recipe;
use super::trials::puzzle;
use crate::logic::members;
use crate::solver::reference;
use crate::values::random::Random;
use crate::values::{Error, Puzzle, Stop};

pub(super) const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

/// The puzzles, in an order that the seed fixes.
pub(super) fn every_puzzle<'a>(
    recipe: &'a Recipe,
    stop: &Stop,
) -> Result<impl Iterator<Item = Puzzle> + use<'a>, Error> {
    let grids = reference::solutions(&recipe.empty(), usize::MAX);
    let (mut rater, mut all) = (recipe.rater(stop), Vec::new());
    // Relabelling changes nothing that a recipe asks for, so one grid is tried for all that it can be relabelled into.
    for grid in grids.iter().filter(|grid| grid[..SIDE].is_sorted()) {
        stop.check()?;
        let is_relabelled =
            |other: &[u8]| grid.iter().zip(other).all(|(&digit, &to)| other[usize::from(digit) - 1] == to);
        let relabelled = Vec::from_iter((0..grids.len()).filter(|&index| is_relabelled(&grids[index])));
        for clues in clue_sets(recipe, grid, &grids) {
            if recipe.is_as_hard_as_asked(&mut rater, &keep(grid, clues))? {
                all.extend(relabelled.iter().map(|&index| (index as u16, clues)));
            }
        }
    }
    Random::new(recipe.own_seed(), u64::MAX).shuffle(&mut all);
    Ok(all.into_iter().map(move |(index, clues)| puzzle(&recipe.shape, &keep(&grids[usize::from(index)], clues))))
}

/// The sets of cells that leave `grid` as the only one of `grids`, and are laid out as asked.
fn clue_sets(recipe: &Recipe, grid: &[u8], grids: &[Vec<u8>]) -> Vec<u16> {
    let differences = Vec::from_iter(grids.iter().map(|other| set_of(|cell| other[cell] != grid[cell])));
    let is_unique = |clues: u16| differences.iter().all(|&cells| cells == 0 || cells & clues != 0);
    let is_unique = Vec::from_iter((0..=u16::MAX).map(is_unique));
    let orbits = Vec::from_iter(recipe.symmetry.orbits(SIDE).iter().map(|orbit| set_of(|cell| orbit.contains(&cell))));
    let pattern = recipe.pattern.as_ref().map(|pattern| set_of(|cell| pattern.holds(cell)));
    let has_spare = |clues: u16| members(clues.into()).any(|cell| is_unique[usize::from(clues ^ 1 << cell)]);
    let is_wanted = |&clues: &u16| {
        is_unique[usize::from(clues)]
            && recipe.clues.contains(&(clues.count_ones() as usize))
            && pattern.is_none_or(|pattern| pattern == clues)
            && orbits.iter().all(|&orbit| clues & orbit == 0 || clues & orbit == orbit)
            && !(recipe.is_minimal() && has_spare(clues))
    };
    // A full grid is no puzzle.
    (0..u16::MAX).filter(is_wanted).collect()
}

fn set_of(holds: impl Fn(usize) -> bool) -> u16 {
    (0..CELLS).fold(0, |set, cell| set | u16::from(holds(cell)) << cell)
}

fn keep(grid: &[u8], clues: u16) -> [u8; CELLS] {
    std::array::from_fn(|cell| grid[cell] * (clues >> cell & 1) as u8)
}
