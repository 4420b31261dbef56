//! The geometry of a puzzle: its side, its boxes or irregular regions, and any further rules.

use super::Error;
use super::refuse;
use super::ruled::Rules;
use std::{fmt, sync::Arc};

/// A square of cells divided into rows, columns and regions, each of which holds every digit once. It may have
/// [further rules](crate::rules).
///
/// ```
/// # use lanedoku_core as lanedoku;
/// let shape = lanedoku::Shape::with_side(6)?;
/// assert_eq!(shape.box_size(), Some((2, 3)));
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    side: u8,
    regions: Regions,
    pub(super) rules: Option<Arc<Rules>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Regions {
    Boxes {
        rows: u8,
        columns: u8,
    },
    /// The region of each cell, numbered in order of first appearance.
    Map(Arc<[u8]>),
}

/// A position, counted from 0. It prints counted from 1, as `r3c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl Shape {
    /// The ordinary 9x9 with 3x3 boxes.
    pub const CLASSIC: Shape = Shape { side: 9, regions: Regions::Boxes { rows: 3, columns: 3 }, rules: None };
    /// The smallest side.
    pub const MIN_SIDE: usize = 4;
    /// The largest side.
    pub const MAX_SIDE: usize = 36;

    /// Boxes of `rows` by `columns` cells; the side is their product.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, Error> {
        let side = checked_side(rows.saturating_mul(columns))?;
        if rows < 2 || columns < 2 {
            refuse!("a {rows}x{columns} box is only a line; a box needs at least 2 rows and 2 columns");
        }
        Ok(Self { side, regions: Regions::Boxes { rows: rows as u8, columns: columns as u8 }, rules: None })
    }

    /// The squarest boxes for this side, with no more rows than columns.
    pub fn with_side(side: usize) -> Result<Self, Error> {
        checked_side(side)?;
        match (2..=side.isqrt()).rev().find(|rows| side.is_multiple_of(*rows)) {
            Some(rows) => Self::with_boxes(rows, side / rows),
            None => refuse!("a side of {side} has no rectangular boxes, so it needs a region map"),
        }
    }

    /// Irregular regions: one label per cell, row by row. Each region must be connected and have `side` cells.
    pub fn with_regions(labels: &[u8]) -> Result<Self, Error> {
        let side = labels.len().isqrt();
        if side * side != labels.len() {
            refuse!("a region map of {} cells is not a square", labels.len());
        }
        checked_side(side)?;
        let mut seen: Vec<u8> = Vec::new();
        for label in labels {
            if !seen.contains(label) {
                seen.push(*label);
            }
        }
        if seen.len() != side {
            refuse!("the region map has {} regions, but a side of {side} needs {side}", seen.len());
        }
        let mut number = [0; 256];
        for (region, &label) in seen.iter().enumerate() {
            number[usize::from(label)] = region as u8;
            let members: Vec<usize> = (0..labels.len()).filter(|&cell| labels[cell] == label).collect();
            let first = Cell { row: members[0] / side, column: members[0] % side };
            if members.len() != side {
                refuse!("the region at {first} has {} cells, but needs {side}", members.len());
            }
            if !is_connected(members, side) {
                refuse!("the region at {first} is in more than one piece");
            }
        }
        let map = labels.iter().map(|&label| number[usize::from(label)]).collect();
        Ok(Self { side: side as u8, regions: Regions::Map(map), rules: None })
    }

    /// Cells per row, which is also the number of digits.
    pub fn side(&self) -> usize {
        usize::from(self.side)
    }

    /// Cells in all.
    pub fn cell_count(&self) -> usize {
        self.side() * self.side()
    }

    /// The rows and columns of one box, or `None` for irregular regions. It is also `None` for a
    /// [variant](Shape::is_variant), whose rows and columns cannot be rearranged as those of boxes can.
    pub fn box_size(&self) -> Option<(usize, usize)> {
        match self.regions {
            Regions::Boxes { rows, columns } if self.rules.is_none() => Some((rows.into(), columns.into())),
            _ => None,
        }
    }

    /// Only its rows, columns and regions.
    pub fn without_rules(&self) -> Self {
        Self { side: self.side, regions: self.regions.clone(), rules: None }
    }

    /// The box or region, counted from 0, of the cell at `index`.
    pub fn region_of(&self, index: usize) -> usize {
        match &self.regions {
            Regions::Boxes { rows, columns } => {
                let (cell, rows) = (self.cell(index), usize::from(*rows));
                cell.row / rows * rows + cell.column / usize::from(*columns)
            }
            Regions::Map(map) => map[index].into(),
        }
    }

    /// The position of the cell at `index` in row-by-row order.
    pub fn cell(&self, index: usize) -> Cell {
        Cell { row: index / self.side(), column: index % self.side() }
    }

    /// Irregular regions as one letter per cell.
    pub fn region_map(&self) -> Option<String> {
        let Regions::Map(map) = &self.regions else { return None };
        Some(
            map.iter()
                .map(|&region| char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"[usize::from(region)]))
                .collect(),
        )
    }

    /// Whether it is the ordinary 9x9, with no further rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        matches!(self.regions, Regions::Boxes { rows: 3, columns: 3 }) && self.rules.is_none()
    }

    /// Bit `d - 1` for each digit `d`.
    pub(crate) fn all_digits(&self) -> u64 {
        (1 << self.side) - 1
    }

    /// A cell's three units. Units are numbered rows first, then columns, then regions.
    pub fn units_of(&self, index: usize) -> [usize; 3] {
        let cell = self.cell(index);
        [cell.row, self.side() + cell.column, 2 * self.side() + self.region_of(index)]
    }

    /// The cells of each unit, in ascending order.
    pub fn units(&self) -> Vec<Vec<usize>> {
        let mut units = vec![Vec::new(); 3 * self.side()];
        for index in 0..self.cell_count() {
            for unit in self.units_of(index) {
                units[unit].push(index);
            }
        }
        units
    }

    /// "row 3", "column 5", "box 4" or "region 2".
    pub fn unit_name(&self, unit: usize) -> String {
        let region = if matches!(self.regions, Regions::Boxes { .. }) { "box" } else { "region" };
        format!("{} {}", ["row", "column", region][unit / self.side()], unit % self.side() + 1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side)?;
        let mut link = " and";
        match self.regions {
            Regions::Boxes { rows, columns } if rows == columns => link = " with",
            Regions::Boxes { rows, columns } => write!(f, " with {rows}x{columns} boxes")?,
            Regions::Map(_) => f.write_str(" with irregular regions")?,
        }
        if self.rules().is_empty() { Ok(()) } else { write!(f, "{link} further rules ({})", self.rule_names()) }
    }
}

fn checked_side(side: usize) -> Result<u8, Error> {
    if !(Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&side) {
        refuse!("a side of {side} is outside the supported {} to {}", Shape::MIN_SIDE, Shape::MAX_SIDE);
    }
    Ok(side as u8)
}

fn is_connected(mut unreached: Vec<usize>, side: usize) -> bool {
    let mut frontier = Vec::from_iter(unreached.pop());
    while let Some(from) = frontier.pop() {
        let touches = |to: &mut usize| (from / side).abs_diff(*to / side) + (from % side).abs_diff(*to % side) == 1;
        frontier.extend(unreached.extract_if(.., touches));
    }
    unreached.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_boxes_are_the_squarest_and_wide() {
        for (side, size) in [(4, (2, 2)), (6, (2, 3)), (8, (2, 4)), (10, (2, 5)), (12, (3, 4)), (36, (6, 6))] {
            assert_eq!(Shape::with_side(side).unwrap().box_size(), Some(size));
        }
        assert_eq!(Shape::with_side(9).unwrap(), Shape::CLASSIC);
    }

    #[test]
    fn impossible_shapes_say_why() {
        let reason = |shape: Result<Shape, Error>| shape.unwrap_err().to_string();
        assert!(reason(Shape::with_side(7)).contains("region map"));
        assert!(reason(Shape::with_side(49)).contains("4 to 36"));
        assert!(reason(Shape::with_boxes(1, 9)).contains("only a line"));
        assert!(reason(Shape::with_regions(b"AAABAABBCCDDCCDD")).contains("has 5 cells"));
        assert!(reason(Shape::with_regions(b"ABABAABBCCDDCCDD")).contains("more than one piece"));
        assert!(reason(Shape::with_regions(b"AAAAAAAACCDDCCDD")).contains("3 regions"));
    }

    #[test]
    fn boxes_are_numbered_row_by_row() {
        let shape = Shape::with_side(6).unwrap();
        assert_eq!([0, 3, 12, 17, 35].map(|cell| shape.region_of(cell)), [0, 1, 2, 3, 5]);
    }
}
