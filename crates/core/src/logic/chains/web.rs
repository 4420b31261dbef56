//! A grid as chains see it: numbered candidates, and the groups of which exactly one is true.
//!
//! A group is a cell, or the places of one digit in one house. Candidates are numbered in reading order, then by digit.
//! A web serves until a cell is filled, so that the grids of later steps, and of nested chains, are sets within it.

use super::frame::{Frame, Mask, Places, Table};
use super::set::Set;
use crate::logic::bits::members;
use crate::logic::geometry::KINDS;
use crate::simd::{Engine, Isa, Task};

/// The kinds of group, in the order in which the scale follows them.
pub const CELL: usize = 0;
pub const BOX: usize = 1;
pub const ROW: usize = 2;
pub const COLUMN: usize = 3;

/// A candidate, on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub candidate: usize,
    pub on: bool,
}

impl Literal {
    /// Its index in a table of all literals.
    #[inline(always)]
    pub fn slot(self) -> usize {
        2 * self.candidate + usize::from(self.on)
    }

    #[inline(always)]
    pub fn in_slot(slot: usize) -> Self {
        Self { candidate: slot / 2, on: slot % 2 == 1 }
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate<M> {
    /// By kind: its group, and its bit among that group's places.
    pub groups: [u16; 4],
    pub bits: [M; 4],
    /// For each of its groups: the places of its rivals, each under the first group that they share.
    rivals: [M; 4],
}

impl<M: Mask> Candidate<M> {
    #[inline(always)]
    pub fn group(&self, kind: usize) -> usize {
        self.groups[kind].into()
    }

    pub fn cell(&self) -> usize {
        self.group(CELL)
    }

    pub fn digit(&self) -> usize {
        self.bits[CELL].bits().trailing_zeros() as usize
    }

    /// The first kind of group that it shares with a rival.
    #[inline(always)]
    pub fn kind_shared_with(&self, rival: &Self) -> usize {
        let shares = |kind| u32::from(self.groups[kind] == rival.groups[kind]) << kind;
        (shares(CELL) | shares(BOX) | shares(ROW) | 1 << COLUMN).trailing_zeros() as usize
    }
}

/// The candidates that are left of a web. No group has just one.
#[derive(Clone, Debug)]
pub struct Marks<G: Frame, const W: usize> {
    pub alive: Set<W>,
    pub places: Places<G>,
}

#[derive(Debug)]
pub struct Web<G: Frame, const W: usize> {
    /// The candidates of each cell, when the web was made.
    cells: Vec<u64>,
    pub frame: G,
    pub candidates: Vec<Candidate<G::Mask>>,
    /// By group, then place.
    members: Box<G::ByGroup<G::ByPlace>>,
    /// By group.
    pub sets: Box<G::ByGroup<Set<W>>>,
    /// By candidate: the others in its groups, and those of them that have its digit.
    pub rivals: Vec<Set<W>>,
    pub peers: Vec<Set<W>>,
    /// By candidate: the set of just itself.
    pub alone: Vec<Set<W>>,
    /// Patterns inside chains mind how many cells of a unit are open, and how many rows lack a digit.
    pub open_cells: Vec<u8>,
    pub lacking_rows: Vec<u8>,
    pub engine: Engine,
}

impl<G: Frame, const W: usize> Web<G, W> {
    pub fn new(frame: G, cells: &[u64]) -> Self {
        let (side, groups) = (frame.side(), frame.group_count());
        let mut web = Self {
            cells: cells.into(),
            candidates: Vec::with_capacity(Set::<W>::CAPACITY),
            members: Box::new(Table::filled(G::NO_MEMBERS, groups)),
            sets: Box::new(Table::filled(Set::EMPTY, groups)),
            rivals: Vec::new(),
            peers: Vec::new(),
            alone: Vec::new(),
            open_cells: vec![0; 3 * side],
            lacking_rows: Vec::new(),
            engine: Engine::best(),
            frame,
        };
        cells.iter().enumerate().filter(|(_, digits)| **digits != 0).for_each(|(cell, &digits)| web.add(cell, digits));
        [&mut web.rivals, &mut web.peers, &mut web.alone]
            .into_iter()
            .for_each(|sets| sets.reserve(web.candidates.len()));
        for candidate in &web.candidates {
            let [cell, region, row, column] = candidate.groups.map(|group| web.sets[usize::from(group)]);
            web.alone.push(cell & region);
            web.peers.push((region | row | column) - cell);
            web.rivals.push((cell | region | row | column) - (cell & region));
        }
        let in_rows = |digit: usize| web.sets[ROW * side * side + digit..].iter().step_by(side).take(side);
        web.lacking_rows = (0..side).map(|digit| in_rows(digit).filter(|set| !set.is_empty()).count() as u8).collect();
        web
    }

    /// Numbers the candidates of an open cell.
    fn add(&mut self, cell: usize, digits: u64) {
        let (side, seats) = (self.frame.side(), self.frame.seats(cell));
        seats.iter().for_each(|&(unit, _)| self.open_cells[unit] += 1);
        let (all, [region, row, column]) = ((1 << side) - 1, KINDS.map(|kind| seats[kind]));
        let [in_row, in_column] = [row, column].map(|(line, _)| all & !self.frame.overlap(line, region.0));
        for digit in members(digits) {
            let in_house =
                |kind: usize, (unit, place): (usize, usize)| ((kind * side + unit % side) * side + digit, place);
            let seats = [(cell, digit), in_house(BOX, region), in_house(ROW, row), in_house(COLUMN, column)];
            for (group, place) in seats {
                self.members[group].as_mut()[place] = self.candidates.len() as u16;
                self.sets[group].insert(self.candidates.len());
            }
            self.candidates.push(Candidate {
                groups: seats.map(|(group, _)| group as u16),
                bits: seats.map(|(_, place)| G::Mask::of(1 << place)),
                rivals: [all ^ 1 << digit, all ^ 1 << region.1, in_row, in_column].map(G::Mask::of),
            });
        }
    }

    /// Whether a grid has the same open cells as the web, and no other candidates.
    pub fn serves(&self, cells: &[u64]) -> bool {
        self.cells.iter().zip(cells).all(|(&then, &now)| now & !then == 0 && (now == 0) == (then == 0))
    }

    pub fn marks_of_cells(&self, cells: &[u64]) -> Marks<G, W> {
        let mut alive = Set::EMPTY;
        for (index, candidate) in self.candidates.iter().enumerate() {
            if cells[candidate.cell()] & candidate.bits[CELL].bits() != 0 {
                alive.insert(index);
            }
        }
        self.marks(alive)
    }

    pub fn marks(&self, alive: Set<W>) -> Marks<G, W> {
        let mut places = self.frame.no_places();
        for candidate in alive.into_iter().map(|index| &self.candidates[index]) {
            (0..4).for_each(|kind| places[candidate.group(kind)] |= candidate.bits[kind]);
        }
        Marks { alive, places }
    }

    /// The candidate at the lowest of these places in a group.
    #[inline(always)]
    pub fn first(&self, group: usize, places: G::Mask) -> usize {
        self.member(group, places.bits().trailing_zeros() as usize)
    }

    #[inline(always)]
    fn member(&self, group: usize, place: usize) -> usize {
        let row = self.members[group].as_ref();
        row[place % row.len()].into()
    }

    /// The candidates at these places in a group.
    #[inline(always)]
    pub fn members(&self, group: usize, places: G::Mask) -> impl Iterator<Item = usize> + Clone {
        let row = &self.members[group];
        members(places.bits()).map(|place| row.as_ref()[place % row.as_ref().len()].into())
    }

    /// A candidate's rivals among `places`, in the order of the scale: in its cell, then box, row and column.
    #[inline(always)]
    pub fn rivals_in_order(&self, index: usize, places: &Places<G>) -> impl Iterator<Item = usize> + use<'_, G, W> {
        let candidate = &self.candidates[index];
        let left = |kind| places[candidate.group(kind)];
        let rivals = G::common_places([left(CELL), left(BOX), left(ROW), left(COLUMN)], &candidate.rivals);
        rivals.map(|(kind, place)| self.member(candidate.group(kind), place))
    }

    /// The candidates that go if this one is settled: itself if it is off, or else the rest of its cell.
    #[inline(always)]
    pub fn removed_by(&self, Literal { candidate, on }: Literal) -> Set<W> {
        if on { self.rivals[candidate] - self.peers[candidate] } else { self.alone[candidate] }
    }

    /// See [`Frame::census`].
    pub fn census(&self, places: &Places<G>, before: &Places<G>) -> [G::Groups; 2] {
        G::census(self.engine, places, before)
    }

    /// Runs `work` with the CPU's best instructions for counting bits and for whole sets. It must be inlined.
    #[inline(always)]
    pub fn fast<T>(&self, work: impl FnOnce() -> T) -> T {
        if G::IS_CLASSIC { self.engine.enter(Inlined(work)) } else { work() }
    }
}

struct Inlined<F>(F);

impl<T, F: FnOnce() -> T> Task for Inlined<F> {
    type Output = T;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> T {
        (self.0)()
    }
}
