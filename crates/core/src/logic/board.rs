//! A grid with its candidates, indexed both by cell and by unit.

use super::bits::{at_most, members};
use super::finding::{Finding, Placement};
use super::geometry::{Geometry, Shaped};
use super::technique::Technique;

/// Some units and digits: where a technique has to look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    /// By kind of unit.
    units: [u64; 3],
    pub digits: u64,
}

impl Scope {
    const NOTHING: Scope = Scope { units: [0; 3], digits: 0 };

    /// The units of one kind.
    #[inline]
    pub fn units(&self, kind: usize, side: usize) -> impl Iterator<Item = usize> + use<> {
        members(self.units[kind]).map(move |index| kind * side + index)
    }

    #[inline]
    fn widen(&mut self, other: Scope) {
        (0..3).for_each(|kind| self.units[kind] |= other.units[kind]);
        self.digits |= other.digits;
    }
}

/// The techniques that keep a [`Scope`]: up to the last of the subsets and fish.
const SCOPES: usize = Technique::HiddenQuad as usize + 1;

#[derive(Clone, Debug)]
pub(super) struct Board<G: Geometry = Shaped> {
    pub geometry: G,
    /// One block: each cell's candidates, each unit's places for each digit, then three sets for each unit.
    words: G::Words,
    open_cells: usize,
    /// What has changed since `unseen` was brought up to date.
    changed: Scope,
    /// By technique: what has changed since it last found nothing.
    unseen: [Scope; SCOPES],
}

/// The sets that a board keeps for each unit.
const OPEN: usize = 0;
const MISSING: usize = 1;
const SCARCE: usize = 2;

/// A filled cell keeps its digit, counted from 1, above the candidates of the largest shape.
const FILLED_SHIFT: u32 = 56;

/// Why a board has no solution.
pub(super) enum DeadEnd {
    NoValue { cell: usize },
    NoPlace { unit: usize, digit: usize },
}

impl<G: Geometry> Board<G> {
    /// The givens must be within the side and must not clash.
    pub fn new(geometry: G, givens: &[u8], pencilmarks: Option<&[u64]>) -> Self {
        let side = geometry.side();
        let all = (1 << side) - 1;
        let (words, changed) = (geometry.words(), Scope { units: [all; 3], digits: all });
        let open_cells = givens.iter().filter(|&&given| given == 0).count();
        let mut board = Self { geometry, words, open_cells, changed, unseen: [Scope::NOTHING; SCOPES] };
        (0..3 * side).for_each(|unit| *board.unit_mut(unit, MISSING) = all);
        for (cell, &given) in givens.iter().enumerate() {
            board.words.as_mut()[cell] = u64::from(given) << FILLED_SHIFT;
            for (unit, position) in board.geometry.seats(cell) {
                *board.unit_mut(unit, OPEN) |= u64::from(given == 0) << position;
                *board.unit_mut(unit, MISSING) &= !(1 << given >> 1);
            }
        }
        for cell in (0..givens.len()).filter(|&cell| givens[cell] == 0) {
            let seats = board.geometry.seats(cell);
            let allowed = pencilmarks.map_or(all, |marks| marks[cell]);
            let candidates = seats.iter().fold(allowed, |allowed, &(unit, _)| allowed & board.missing(unit));
            board.words.as_mut()[cell] = candidates;
            for digit in members(candidates) {
                for (unit, position) in seats {
                    *board.places_mut(unit, digit) |= 1 << position;
                }
            }
        }
        for unit in 0..3 * side {
            let few = (0..side).fold(0, |few, digit| few | u64::from(at_most(board.places(unit, digit), 1)) << digit);
            *board.unit_mut(unit, SCARCE) = few & board.missing(unit);
        }
        board
    }

    pub fn is_full(&self) -> bool {
        self.open_cells == 0
    }

    /// As in a puzzle: 0 for an open cell, and digits from 1.
    pub fn cells(&self) -> Vec<u8> {
        self.words.as_ref()[..self.geometry.cell_count()].iter().map(|word| (word >> FILLED_SHIFT) as u8).collect()
    }

    /// A filled cell has none.
    #[inline]
    pub fn candidates(&self, cell: usize) -> u64 {
        self.words.as_ref()[cell] & ((1 << FILLED_SHIFT) - 1)
    }

    /// The positions in a unit that can still take a digit.
    #[inline]
    pub fn places(&self, unit: usize, digit: usize) -> u64 {
        self.words.as_ref()[self.places_index(unit, digit)]
    }

    /// The positions of a unit's open cells.
    #[inline]
    pub fn open(&self, unit: usize) -> u64 {
        self.words.as_ref()[self.unit_index(unit, OPEN)]
    }

    /// The digits that a unit still lacks.
    #[inline]
    pub fn missing(&self, unit: usize) -> u64 {
        self.words.as_ref()[self.unit_index(unit, MISSING)]
    }

    /// Of those, the ones with at most one place left.
    #[inline]
    pub fn scarce(&self, unit: usize) -> u64 {
        self.words.as_ref()[self.unit_index(unit, SCARCE)]
    }

    #[inline]
    fn places_index(&self, unit: usize, digit: usize) -> usize {
        self.geometry.cell_count() + unit * self.geometry.side() + digit
    }

    #[inline]
    fn unit_index(&self, unit: usize, set: usize) -> usize {
        4 * self.geometry.cell_count() + set * 3 * self.geometry.side() + unit
    }

    #[inline]
    fn places_mut(&mut self, unit: usize, digit: usize) -> &mut u64 {
        let index = self.places_index(unit, digit);
        &mut self.words.as_mut()[index]
    }

    #[inline]
    fn unit_mut(&mut self, unit: usize, set: usize) -> &mut u64 {
        let index = self.unit_index(unit, set);
        &mut self.words.as_mut()[index]
    }

    #[inline]
    pub fn apply(&mut self, finding: &Finding) {
        for &(cell, digits) in &finding.removals {
            self.remove(cell, digits);
        }
        if let Some(Placement { cell, digit, .. }) = finding.placement {
            self.place(cell, digit);
        }
    }

    /// Fills a cell with one of its candidates, which its row, column and region then lose.
    pub fn place(&mut self, cell: usize, digit: usize) {
        self.remove(cell, self.candidates(cell));
        let seats = self.geometry.seats(cell);
        if self.geometry.is_classic() {
            // One loop for all three units saves two mispredicted exits.
            let [row, column, region] = seats.map(|(unit, _)| unit);
            let outside = |line| self.places(line, digit) & !self.geometry.overlap(line, region);
            for peer in members(outside(row) | outside(column) << 16 | self.places(region, digit) << 32) {
                self.remove_one(self.geometry.cell(seats[peer / 16].0, peer % 16), digit);
            }
        } else {
            for (unit, _) in seats {
                for peer in members(self.places(unit, digit)) {
                    self.remove_one(self.geometry.cell(unit, peer), digit);
                }
            }
        }
        for (unit, position) in seats {
            *self.unit_mut(unit, OPEN) &= !(1 << position);
            *self.unit_mut(unit, MISSING) &= !(1 << digit);
            *self.unit_mut(unit, SCARCE) &= !(1 << digit);
        }
        self.words.as_mut()[cell] = (digit as u64 + 1) << FILLED_SHIFT;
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
        self.words.as_mut()[cell] &= !(1 << digit);
        self.changed.digits |= 1 << digit;
        for (kind, (unit, position)) in self.geometry.seats(cell).into_iter().enumerate() {
            let places = self.places(unit, digit) & !(1 << position);
            *self.places_mut(unit, digit) = places;
            *self.unit_mut(unit, SCARCE) |= u64::from(at_most(places, 1)) << digit;
            self.changed.units[kind] |= 1 << (unit - kind * self.geometry.side());
        }
    }

    /// Runs a technique's finder on what has changed since it last found nothing.
    #[inline]
    pub fn look<T>(&mut self, technique: Technique, find: impl Fn(&Self, Scope) -> Option<T>) -> Option<T> {
        if self.changed.digits != 0 {
            let changed = std::mem::replace(&mut self.changed, Scope::NOTHING);
            self.unseen.iter_mut().for_each(|scope| scope.widen(changed));
        }
        let finding = find(self, self.unseen[technique as usize]);
        if finding.is_none() {
            self.unseen[technique as usize] = Scope::NOTHING;
        }
        finding
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        let no_value = self.words.as_ref()[..self.geometry.cell_count()].iter().position(|&word| word == 0);
        no_value.map(|cell| DeadEnd::NoValue { cell }).or_else(|| {
            self.geometry.all_units().find_map(|unit| {
                let digit = members(self.scarce(unit)).find(|&digit| self.places(unit, digit) == 0)?;
                Some(DeadEnd::NoPlace { unit, digit })
            })
        })
    }
}
