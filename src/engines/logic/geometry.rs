//! A shape as look-up tables.

use super::bits::members;
use crate::values::Shape;
use std::ops::Range;

/// The kinds of unit, in the order in which units are numbered.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const REGION: usize = 2;

/// Where a cell sits in one of its units.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    unit: u8,
    position: u8,
}

#[derive(Debug)]
pub(super) struct Geometry {
    pub side: usize,
    /// By unit, then position.
    cells: Vec<u16>,
    /// By cell, then kind of unit.
    seats: Vec<[Seat; 3]>,
    /// By pair of units: the positions in the first of the cells that they share.
    overlaps: Vec<u64>,
}

impl Geometry {
    pub fn new(shape: &Shape) -> Self {
        let (side, units) = (shape.side(), shape.units());
        let mut seats = vec![[Seat::default(); 3]; shape.cell_count()];
        let mut overlaps = vec![0; units.len() * units.len()];
        for (unit, cells) in units.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                seats[cell][unit / side] = Seat { unit: unit as u8, position: position as u8 };
                for other in shape.units_of(cell) {
                    overlaps[unit * units.len() + other] |= 1 << position;
                }
            }
        }
        Self { side, cells: units.iter().flatten().map(|&cell| cell as u16).collect(), seats, overlaps }
    }

    #[inline]
    pub fn units(&self, kind: usize) -> Range<usize> {
        kind * self.side..(kind + 1) * self.side
    }

    /// Every unit, regions first, since that is where people look first.
    #[inline]
    pub fn all_units(&self) -> impl Iterator<Item = usize> {
        self.units(REGION).chain(self.lines())
    }

    #[inline]
    pub fn lines(&self) -> Range<usize> {
        0..2 * self.side
    }

    #[inline]
    pub fn cell(&self, unit: usize, position: usize) -> usize {
        self.cells[unit * self.side + position].into()
    }

    #[inline]
    pub fn cells(&self, unit: usize, positions: u64) -> impl Iterator<Item = usize> + Clone {
        members(positions).map(move |position| self.cell(unit, position))
    }

    /// The cell's row, column and region, each with the cell's position in it.
    #[inline]
    pub fn seats(&self, cell: usize) -> [(usize, usize); 3] {
        let [row, column, region] = self.seats[cell];
        let widen = |seat: Seat| (seat.unit.into(), seat.position.into());
        [widen(row), widen(column), widen(region)]
    }

    #[inline]
    pub fn unit_of(&self, cell: usize, kind: usize) -> usize {
        self.seats[cell][kind].unit.into()
    }

    /// The positions in `unit` of the cells that are also in `other`.
    #[inline]
    pub fn overlap(&self, unit: usize, other: usize) -> u64 {
        self.overlaps[unit * 3 * self.side + other]
    }

    /// Whether two different cells share a unit.
    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        cell != other && (0..3).any(|kind| self.unit_of(cell, kind) == self.unit_of(other, kind))
    }
}
