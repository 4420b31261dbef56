//! The groups of cells that rules speak of.

use super::rule::{Kind, Rule};
use crate::values::Shape;

/// The cells of each region that rules count as one, in reading order.
pub fn regions(shape: &Shape) -> Vec<Vec<u8>> {
    if shape.rules().iter().any(|rule| rule.kind == Kind::NoBoxes) {
        let sorted = |rule: &Rule| {
            let mut cells = rule.cells.clone();
            cells.sort();
            cells
        };
        return shape.rules().iter().filter(|rule| rule.kind == Kind::Region).map(sorted).collect();
    }
    let mut regions = vec![Vec::with_capacity(shape.side()); shape.side()];
    (0..shape.cell_count()).for_each(|cell| regions[shape.region_of(cell)].push(cell as u8));
    regions
}

/// The windows of windoku: boxes that stand one cell from the top, from the left and from each other.
pub fn windows(side: usize) -> Vec<Vec<u8>> {
    let [rows, columns] = window_lines(side);
    rows.iter().flat_map(|rows| columns.iter().map(move |columns| crossing(side, rows, columns))).collect()
}

/// The houses that square windows imply, among them the windows themselves.
pub(super) fn implied_windows(side: usize) -> Vec<Vec<u8>> {
    let [mut lines, columns] = window_lines(side);
    if lines != columns || lines.iter().any(|group| group.len() != lines.len() + 1) {
        return windows(side);
    }
    lines.push(Vec::from_iter((0..side).filter(|line| !lines.iter().any(|group| group.contains(line)))));
    lines.iter().flat_map(|rows| lines.iter().map(move |columns| crossing(side, rows, columns))).collect()
}

fn window_lines(side: usize) -> [Vec<Vec<usize>>; 2] {
    let Some((height, width)) = Shape::with_side(side).ok().and_then(|shape| shape.box_size()) else {
        return Default::default();
    };
    [height, width]
        .map(|size| (1..=side - size).step_by(size + 1).map(|first| Vec::from_iter(first..first + size)).collect())
}

fn crossing(side: usize, rows: &[usize], columns: &[usize]) -> Vec<u8> {
    rows.iter().flat_map(|row| columns.iter().map(move |column| (row * side + column) as u8)).collect()
}

/// Whether two cells share an edge.
pub(crate) fn are_neighbours(side: usize, a: u8, b: u8) -> bool {
    let (low, high) = (usize::from(a.min(b)), usize::from(a.max(b)));
    high - low == side || high - low == 1 && high % side != 0
}

/// Shows each pair of cells of which the second lies so many rows down and columns to the right of the first.
#[inline]
pub(super) fn each_pair(side: usize, (down, right): (usize, isize), mut visit: impl FnMut(u8, u8)) {
    let columns = right.min(0).unsigned_abs()..side - right.max(0) as usize;
    for row in 0..side - down {
        for cell in columns.clone().map(|column| row * side + column) {
            visit(cell as u8, (cell + down * side).wrapping_add_signed(right) as u8);
        }
    }
}

/// The cells from a row and a column on, in steps of so many rows and columns, until the grid ends.
pub(crate) fn diagonal_from(side: usize, (row, column): (isize, isize), (down, right): (isize, isize)) -> Vec<u8> {
    let inside = 0..side as isize;
    let places = (0..side as isize).map(|step| (row + step * down, column + step * right));
    let places = places.take_while(|(row, column)| inside.contains(row) && inside.contains(column));
    places.map(|(row, column)| (row * side as isize + column) as u8).collect()
}

/// The whole row or column that starts with these two cells, or nothing if none does.
pub(super) fn line_from(side: usize, first: u8, second: u8) -> Vec<u8> {
    let [from, to] = [first, second].map(|cell| (isize::from(cell) / side as isize, isize::from(cell) % side as isize));
    let line = diagonal_from(side, from, (to.0 - from.0, to.1 - from.1));
    if line.len() == side && are_neighbours(side, first, second) { line } else { Vec::new() }
}
