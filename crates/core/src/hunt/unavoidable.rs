//! The minimal unavoidable sets of a full grid: cells that could hold their digits in another way.
//!
//! The search gives one cell another digit. That evicts the digit from the cell's three units, so those cells need
//! new digits too, and so on until every cell has one or the set is too large.

use super::feed::bits_of;
use crate::values::{Error, Shape, Stop};
use foldhash::{HashSet, HashSetExt};

/// Steps between two looks at the stop check: a few milliseconds.
const STEPS_PER_POLL: u32 = 1 << 16;
/// Rows, columns, regions and digits. An unavoidable set never has just one cell of any of them.
const KINDS: usize = 4;

/// One row, column, region or digit, while the search runs. Its cells are known by their bits.
#[derive(Clone, Copy, Default)]
struct Group {
    /// The cells that are in the set. In a unit, a cell's bit is that of its old digit.
    members: u64,
    /// The digits that a unit cannot give to another cell: those given already, and those that must stay.
    barred: u64,
}

#[derive(Clone, Copy)]
struct Place {
    /// Its row, column, region and digit.
    groups: [u8; KINDS],
    digit: u64,
}

struct Search<'a> {
    places: Vec<Place>,
    groups: [Group; 256],
    /// For each unit, the cell of each digit.
    holders: Vec<[u16; Shape::MAX_SIDE]>,
    all_digits: u64,
    most: usize,
    /// The set so far. The cells that have their new digits come first.
    cells: Vec<u16>,
    /// For each kind, how many groups have exactly one member.
    lonely: [usize; KINDS],
    found: HashSet<Vec<u16>>,
    steps: u32,
    stop: &'a Stop,
}

/// The minimal unavoidable sets of at most `most` cells, by size and then in reading order. `solution` is valid.
pub fn unavoidable_sets(shape: &Shape, solution: &[u8], most: usize, stop: &Stop) -> Result<Vec<Vec<u16>>, Error> {
    shape.require_no_rules("its unavoidable sets listed")?;
    let mut search = Search::new(shape, solution, most, stop);
    for first in 0..solution.len() as u16 {
        search.join(first);
        search.extend(0)?;
        search.leave();
        // Every set with this cell has been found.
        let Place { groups, digit } = search.places[usize::from(first)];
        groups[..3].iter().for_each(|&unit| search.groups[usize::from(unit)].barred |= digit);
    }
    keep_minimal(Vec::from_iter(search.found), solution.len(), stop)
}

impl<'a> Search<'a> {
    fn new(shape: &Shape, solution: &[u8], most: usize, stop: &'a Stop) -> Self {
        let side = shape.side();
        let (mut places, mut holders) = (Vec::new(), vec![[0; Shape::MAX_SIDE]; 3 * side]);
        for (cell, bit) in solution.iter().map(|&digit| usize::from(digit) - 1).enumerate() {
            let [row, column, region] = shape.units_of(cell);
            [row, column, region].iter().for_each(|&unit| holders[unit][bit] = cell as u16);
            places.push(Place {
                groups: [row, column, region, 3 * side + bit].map(|group| group as u8),
                digit: 1 << bit,
            });
        }
        let (groups, all_digits) = ([Group::default(); 256], shape.all_digits());
        let (cells, lonely, found) = (Vec::new(), [0; KINDS], HashSet::new());
        Self { places, groups, holders, all_digits, most, cells, lonely, found, steps: 0, stop }
    }

    /// Finds every way to complete the set, of which `settled` cells have their new digits.
    fn extend(&mut self, settled: usize) -> Result<(), Error> {
        self.steps += 1;
        if self.steps == STEPS_PER_POLL {
            self.steps = 0;
            self.stop.check()?;
        }
        let size = self.cells.len();
        let Some((position, digits)) = self.tightest(settled) else {
            let mut set = self.cells.clone();
            set.sort_unstable();
            self.found.insert(set);
            return Ok(());
        };
        self.cells.swap(settled, position);
        let [row, column, region, _] = self.places[usize::from(self.cells[settled])].groups.map(usize::from);
        for bit in bits_of(digits) {
            for unit in [row, column, region] {
                self.groups[unit].barred ^= 1 << bit;
                if self.groups[unit].members >> bit & 1 == 0 {
                    self.join(self.holders[unit][bit]);
                }
            }
            if self.cells.len() + self.lonely.iter().fold(0, |most, &lonely| lonely.max(most)) <= self.most {
                self.extend(settled + 1)?;
            }
            (size..self.cells.len()).for_each(|_| self.leave());
            [row, column, region].iter().for_each(|&unit| self.groups[unit].barred ^= 1 << bit);
        }
        self.cells.swap(settled, position);
        Ok(())
    }

    /// Of the cells that still need a new digit, one with few to choose from: its position, and those digits.
    fn tightest(&self, settled: usize) -> Option<(usize, u64)> {
        let room = self.most.saturating_sub(self.cells.len());
        let mut best = (u32::MAX, None);
        for (position, &cell) in self.cells.iter().enumerate().skip(settled) {
            let place = self.places[usize::from(cell)];
            let [row, column, region, _] = place.groups.map(|group| self.groups[usize::from(group)]);
            // The evicted cells of a row and of a column are never the same one.
            let affordable = match room {
                0 => row.members & column.members & region.members,
                1 => row.members | column.members,
                _ => self.all_digits,
            };
            let digits = affordable & !(place.digit | row.barred | column.barred | region.barred);
            let cheap = digits & (row.members | column.members | region.members);
            let score = digits.count_ones() + 2 * cheap.count_ones();
            if score < best.0 {
                best = (score, Some((position, digits)));
            }
            if digits == 0 {
                break;
            }
        }
        best.1
    }

    fn join(&mut self, cell: u16) {
        self.cells.push(cell);
        self.toggle(cell);
    }

    fn leave(&mut self) {
        let cell = self.cells.pop().expect("it joined");
        self.toggle(cell);
    }

    #[inline]
    fn toggle(&mut self, cell: u16) {
        let is_lonely = |members: u64| usize::from((members != 0) & (members & members.wrapping_sub(1) == 0));
        let Place { groups, digit } = self.places[usize::from(cell)];
        for (kind, bit) in [digit, digit, digit, 1 << groups[0]].into_iter().enumerate() {
            let members = &mut self.groups[usize::from(groups[kind])].members;
            self.lonely[kind] = self.lonely[kind] + is_lonely(*members ^ bit) - is_lonely(*members);
            *members ^= bit;
        }
    }
}

/// Sorts the sets, and drops each that holds a smaller one.
fn keep_minimal(mut sets: Vec<Vec<u16>>, cells: usize, stop: &Stop) -> Result<Vec<Vec<u16>>, Error> {
    sets.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let mut kept: Vec<Vec<u16>> = Vec::new();
    // For each cell, the kept sets that begin with it: a summary that is exact up to 128 cells, and the set's number.
    let mut by_first = vec![Vec::<(u128, usize)>::new(); cells];
    for set in sets {
        stop.check()?;
        let summary = set.iter().fold(0, |summary, cell| summary | 1u128 << (cell % 128));
        let is_inside = |&(other, number): &(u128, usize)| {
            other & !summary == 0 && kept[number].iter().all(|cell| set.binary_search(cell).is_ok())
        };
        if !set.iter().any(|&cell| by_first[usize::from(cell)].iter().any(is_inside)) {
            by_first[usize::from(set[0])].push((summary, kept.len()));
            kept.push(set);
        }
    }
    Ok(kept)
}
