//! A grid with its candidates, indexed both by cell and by unit.
//!
//! Throughout `logic` a digit counts from 0, so that it is also its bit in a set.

use super::bits::{at_most, members};
use super::geometry::Geometry;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// The positions of its open cells.
    pub open: u64,
    /// The digits it still lacks.
    pub missing: u64,
    /// Of those, the ones with at most one place left.
    pub scarce: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub geometry: Arc<Geometry>,
    /// As in a puzzle: 0 for an open cell, and digits from 1.
    pub cells: Vec<u8>,
    /// By cell; a filled cell has none.
    pub candidates: Vec<u64>,
    pub units: Vec<Unit>,
    /// By unit, then digit: the positions that can still take it.
    places: Vec<u64>,
    open_cells: usize,
}

/// Why a board has no solution.
pub(super) enum DeadEnd {
    NoValue { cell: usize },
    NoPlace { unit: usize, digit: usize },
}

impl Board {
    /// The givens must be within the side and must not clash.
    pub fn new(geometry: Arc<Geometry>, givens: &[u8], pencilmarks: Option<&[u64]>) -> Self {
        let side = geometry.side;
        let all = (1 << side) - 1;
        let mut units = vec![Unit { open: 0, missing: all, scarce: 0 }; 3 * side];
        for (cell, &given) in givens.iter().enumerate() {
            for (unit, position) in geometry.seats(cell) {
                units[unit].open |= u64::from(given == 0) << position;
                units[unit].missing &= !(1 << given >> 1);
            }
        }
        let (mut candidates, mut places) = (vec![0; givens.len()], vec![0; 3 * side * side]);
        for cell in (0..givens.len()).filter(|&cell| givens[cell] == 0) {
            let seats = geometry.seats(cell);
            let allowed = pencilmarks.map_or(all, |marks| marks[cell]);
            candidates[cell] = seats.iter().fold(allowed, |allowed, &(unit, _)| allowed & units[unit].missing);
            for digit in members(candidates[cell]) {
                for (unit, position) in seats {
                    places[unit * side + digit] |= 1 << position;
                }
            }
        }
        for (unit, places) in units.iter_mut().zip(places.chunks(side)) {
            let few = places.iter().rev().fold(0, |few, &places| few << 1 | u64::from(at_most(places, 1)));
            unit.scarce = few & unit.missing;
        }
        let open_cells = givens.iter().filter(|&&given| given == 0).count();
        Self { geometry, cells: givens.to_vec(), candidates, units, places, open_cells }
    }

    pub fn is_full(&self) -> bool {
        self.open_cells == 0
    }

    /// The positions in a unit that can still take a digit.
    #[inline]
    pub fn places(&self, unit: usize, digit: usize) -> u64 {
        self.places[unit * self.geometry.side + digit]
    }

    /// Fills a cell with one of its candidates, which its row, column and region then lose.
    pub fn place(&mut self, cell: usize, digit: usize) {
        self.remove(cell, self.candidates[cell]);
        for (unit, position) in self.geometry.seats(cell) {
            for peer in members(self.places(unit, digit)) {
                self.remove_one(self.geometry.cell(unit, peer), digit);
            }
            self.units[unit].open &= !(1 << position);
        }
        for (unit, _) in self.geometry.seats(cell) {
            self.units[unit].missing &= !(1 << digit);
            self.units[unit].scarce &= !(1 << digit);
        }
        self.cells[cell] = digit as u8 + 1;
        self.open_cells -= 1;
    }

    /// Removes digits that are candidates of the cell.
    #[inline]
    pub fn remove(&mut self, cell: usize, digits: u64) {
        for digit in members(digits) {
            self.remove_one(cell, digit);
        }
    }

    #[inline(always)]
    fn remove_one(&mut self, cell: usize, digit: usize) {
        self.candidates[cell] &= !(1 << digit);
        let side = self.geometry.side;
        for (unit, position) in self.geometry.seats(cell) {
            let places = &mut self.places[unit * side + digit];
            *places &= !(1 << position);
            self.units[unit].scarce |= u64::from(at_most(*places, 1)) << digit;
        }
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        let no_value = self.cells.iter().zip(&self.candidates).position(|(&cell, &set)| u64::from(cell) | set == 0);
        no_value.map(|cell| DeadEnd::NoValue { cell }).or_else(|| {
            self.geometry.all_units().find_map(|unit| {
                let digit = members(self.units[unit].scarce).find(|&digit| self.places(unit, digit) == 0)?;
                Some(DeadEnd::NoPlace { unit, digit })
            })
        })
    }
}
