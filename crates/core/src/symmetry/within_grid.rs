//! A puzzle's form inside the minlex form of its solution.

use super::canon::Canon;
use super::line::{IN_ORDER, ONES, unpack};
use super::loose::permute_ties;
use super::transform::Transform;
use crate::values::Grid;

/// Places puzzles in their solution grids. It remembers the last grid's symmetries, as puzzles come grouped by grid.
#[derive(Debug, Default)]
pub struct GridPlacer {
    known: Option<(Grid, Vec<Transform>)>,
}

impl GridPlacer {
    /// `puzzle` moved by a transform that makes its solution minlex; the smallest, if several do.
    pub fn place(&mut self, puzzle: &Grid, solution: &Canon) -> Grid {
        let moved = solution.transform().apply_grid(puzzle);
        if solution.automorphisms() == 1 {
            return moved;
        }
        self.known.take_if(|(grid, _)| grid != solution.grid());
        let (_, symmetries) = self.known.get_or_insert_with(|| (*solution.grid(), automorphisms(solution.grid())));
        symmetries.iter().map(|symmetry| symmetry.apply_grid(&moved)).fold(moved, Grid::min)
    }
}

/// Every transform that leaves a solved grid as it is. The top row and the column order decide all the rest.
fn automorphisms(grid: &Grid) -> Vec<Transform> {
    let mut orders = vec![IN_ORDER];
    permute_ties(&mut orders, ONES, ONES);
    let tops = [false, true].into_iter().flat_map(|transposes| (0..9).map(move |top| (transposes, top)));
    let choices = tops.flat_map(|top| orders.iter().map(move |&order| (top, unpack(order))));
    choices.filter_map(|((transposes, top), columns)| completed(grid, transposes, top, columns)).collect()
}

fn completed(grid: &Grid, transposes: bool, top: usize, columns: [u8; 9]) -> Option<Transform> {
    let source = |row: usize, place: usize| {
        let column = usize::from(columns[place]);
        usize::from(if transposes { grid[9 * column + row] } else { grid[9 * row + column] })
    };
    let mut digits = [0; 10];
    (0..9).for_each(|place| digits[source(top, place)] = grid[place]);
    let mut rows = [0; 9];
    for (row, wanted) in rows.iter_mut().zip(grid.as_chunks::<9>().0) {
        *row = (0..9).find(|&row| (0..9).all(|place| digits[source(row, place)] == wanted[place]))? as u8;
    }
    let keeps_bands = rows.as_chunks::<3>().0.iter().all(|band| band.iter().all(|row| row / 3 == band[0] / 3));
    keeps_bands.then(|| Transform::classic(transposes, rows, columns, digits))
}
