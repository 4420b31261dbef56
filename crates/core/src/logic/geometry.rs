//! A shape as look-up tables: constant ones for 9x9, so that rating is fast, and computed ones for any shape.

use super::bits::members;
use super::cells::{CellSet, ManyCells};
use crate::values::Shape;
use std::{
    fmt::Debug,
    ops::{BitXor, Range},
    sync::Arc,
};

/// The kinds of unit, in the order in which units are numbered.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const REGION: usize = 2;
/// The kinds of unit in the order in which the scale goes through those of one cell.
pub(super) const KINDS: [usize; 3] = [REGION, ROW, COLUMN];

/// The words in which a board of this side keeps its sets.
pub(super) const fn board_words(side: usize) -> usize {
    4 * side * side + 9 * side
}

pub(super) trait Geometry: Clone + Debug {
    type Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Debug;
    type Cells: CellSet;
    /// A set of units.
    type Units: CellSet + BitXor<Output = Self::Units>;

    /// [`board_words`] zeros.
    fn words(&self) -> Self::Words;
    fn side(&self) -> usize;
    fn is_classic(&self) -> bool;
    fn cell(&self, unit: usize, position: usize) -> usize;
    /// The cell's row, column and region, each with the cell's position in it.
    fn seats(&self, cell: usize) -> [(usize, usize); 3];
    /// The positions in `unit` of the cells that are also in `other`.
    fn overlap(&self, unit: usize, other: usize) -> u64;
    fn unit_set(&self, unit: usize) -> Self::Cells;
    /// The cells that see this one.
    fn peer_set(&self, cell: usize) -> Self::Cells;
    /// Its computed tables, unless the constant ones serve.
    fn unless_classic(&self) -> Option<&Shaped>;

    #[inline]
    fn cell_count(&self) -> usize {
        self.side() * self.side()
    }

    #[inline]
    fn units(&self, kind: usize) -> Range<usize> {
        kind * self.side()..(kind + 1) * self.side()
    }

    /// Every unit, regions first, since that is where people look first.
    #[inline]
    fn all_units(&self) -> impl Iterator<Item = usize> {
        self.units(REGION).chain(self.lines())
    }

    #[inline]
    fn lines(&self) -> Range<usize> {
        0..2 * self.side()
    }

    #[inline]
    fn cells(&self, unit: usize, positions: u64) -> impl Iterator<Item = usize> + Clone {
        members(positions).map(move |position| self.cell(unit, position))
    }

    #[inline]
    fn unit_of(&self, cell: usize, kind: usize) -> usize {
        self.seats(cell)[kind].0
    }
}

/// A unit and a position in it.
type Seat = (u8, u8);

#[inline]
fn widen([row, column, region]: [Seat; 3]) -> [(usize, usize); 3] {
    let wide = |(unit, position): Seat| (unit.into(), position.into());
    [wide(row), wide(column), wide(region)]
}

/// Any shape.
#[derive(Clone, Debug)]
pub(super) struct Shaped {
    side: usize,
    is_classic: bool,
    /// By unit, then position.
    cells: Arc<[u16]>,
    /// By cell, then kind of unit.
    seats: Arc<[[Seat; 3]]>,
    /// By pair of units.
    overlaps: Arc<[u64]>,
    unit_sets: Arc<[ManyCells]>,
}

impl Shaped {
    pub fn new(shape: &Shape) -> Self {
        let (side, units) = (shape.side(), shape.units());
        let mut seats = vec![[Seat::default(); 3]; shape.cell_count()];
        let mut overlaps = vec![0; units.len() * units.len()];
        let mut unit_sets = vec![ManyCells::EMPTY; units.len()];
        for (unit, cells) in units.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                unit_sets[unit].insert(cell);
                seats[cell][unit / side] = (unit as u8, position as u8);
                for other in shape.units_of(cell) {
                    overlaps[unit * units.len() + other] |= 1 << position;
                }
            }
        }
        let cells = units.iter().flatten().map(|&cell| cell as u16).collect();
        let (seats, overlaps, unit_sets) = (seats.into(), overlaps.into(), unit_sets.into());
        Self { side, is_classic: shape.is_classic(), cells, seats, overlaps, unit_sets }
    }
}

impl Geometry for Shaped {
    type Words = Vec<u64>;
    type Cells = ManyCells;
    type Units = u128;

    fn words(&self) -> Vec<u64> {
        vec![0; board_words(self.side)]
    }

    #[inline]
    fn side(&self) -> usize {
        self.side
    }

    fn is_classic(&self) -> bool {
        self.is_classic
    }

    #[inline]
    fn cell(&self, unit: usize, position: usize) -> usize {
        self.cells[unit * self.side + position].into()
    }

    #[inline]
    fn seats(&self, cell: usize) -> [(usize, usize); 3] {
        widen(self.seats[cell])
    }

    #[inline]
    fn overlap(&self, unit: usize, other: usize) -> u64 {
        self.overlaps[unit * 3 * self.side + other]
    }

    fn unit_set(&self, unit: usize) -> ManyCells {
        self.unit_sets[unit]
    }

    fn peer_set(&self, cell: usize) -> ManyCells {
        let [row, column, region] = self.seats(cell).map(|(unit, _)| &self.unit_sets[unit]);
        (*row | *column | *region) - ManyCells::only(cell)
    }

    fn unless_classic(&self) -> Option<&Shaped> {
        Some(self).filter(|_| !self.is_classic)
    }
}

/// 9x9 with 3x3 boxes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Classic;

struct ClassicTables {
    cells: [[u8; 9]; 27],
    seats: [[Seat; 3]; 81],
    overlaps: [[u16; 27]; 27],
    unit_sets: [u128; 27],
    peer_sets: [u128; 81],
}

static CLASSIC: ClassicTables = {
    let mut tables = ClassicTables {
        cells: [[0; 9]; 27],
        seats: [[(0, 0); 3]; 81],
        overlaps: [[0; 27]; 27],
        unit_sets: [0; 27],
        peer_sets: [0; 81],
    };
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let seats = [(row, column), (9 + column, row), (18 + row / 3 * 3 + column / 3, row % 3 * 3 + column % 3)];
        let mut pair = 0;
        while pair < 9 {
            let ((unit, position), (other, _)) = (seats[pair / 3], seats[pair % 3]);
            tables.cells[unit as usize][position as usize] = cell;
            tables.overlaps[unit as usize][other as usize] |= 1 << position;
            tables.unit_sets[unit as usize] |= 1 << cell;
            pair += 1;
        }
        tables.seats[cell as usize] = seats;
        cell += 1;
    }
    while cell > 0 {
        cell -= 1;
        let ([(row, _), (column, _), (region, _)], sets) = (tables.seats[cell as usize], &tables.unit_sets);
        tables.peer_sets[cell as usize] =
            (sets[row as usize] | sets[column as usize] | sets[region as usize]) ^ 1 << cell;
    }
    tables
};

impl Geometry for Classic {
    type Words = [u64; board_words(9)];
    type Cells = u128;
    type Units = u32;

    #[inline]
    fn words(&self) -> Self::Words {
        [0; board_words(9)]
    }

    #[inline]
    fn side(&self) -> usize {
        9
    }

    fn is_classic(&self) -> bool {
        true
    }

    #[inline]
    fn cell(&self, unit: usize, position: usize) -> usize {
        CLASSIC.cells[unit][position].into()
    }

    #[inline]
    fn seats(&self, cell: usize) -> [(usize, usize); 3] {
        widen(CLASSIC.seats[cell])
    }

    #[inline]
    fn overlap(&self, unit: usize, other: usize) -> u64 {
        CLASSIC.overlaps[unit][other].into()
    }

    #[inline]
    fn unit_set(&self, unit: usize) -> u128 {
        CLASSIC.unit_sets[unit]
    }

    #[inline]
    fn peer_set(&self, cell: usize) -> u128 {
        CLASSIC.peer_sets[cell]
    }

    fn unless_classic(&self) -> Option<&Shaped> {
        None
    }
}
