//! A 9x9 grid as chains see it: numbered candidates, and the groups of which exactly one is true.
//!
//! A group is a cell, or the places of one digit in one house. Candidates are numbered in reading order, then by digit.
//! A web serves until a cell is filled, so that the grids of later steps, and of nested chains, are sets within it.

use super::set::Set;
use crate::logic::bits::members;
use crate::logic::geometry::{Classic, Geometry};
use crate::simd::{Engine, Isa, Lanes, Task};

/// The kinds of group, in the order in which the scale follows them. Group `81 * kind + index` is cell `index`, or
/// digit `index % 9` in house `index / 9` of its kind.
pub const CELL: usize = 0;
pub const BOX: usize = 1;
pub const ROW: usize = 2;
pub const COLUMN: usize = 3;
pub const GROUPS: usize = 4 * 81;

/// By group: the positions, or for a cell the digits, that are left. It is padded to whole vectors.
pub type Places = [u16; GROUPS.next_multiple_of(32)];
pub type Groups = Set<6>;
pub const NO_PLACES: Places = [0; _];

/// The unit of a group that is not a cell, as the rest of `logic` numbers it.
pub fn unit_of(group: usize) -> usize {
    9 * Classic::KINDS[group / 81 - 1] + group % 81 / 9
}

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

#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// By kind: its group, and its bit among that group's places.
    pub groups: [u16; 4],
    pub bits: [u16; 4],
    /// Sixteen bits for each of its groups: the places of its rivals, each under the first group that they share.
    pub rivals: u64,
}

impl Candidate {
    #[inline(always)]
    pub fn group(&self, kind: usize) -> usize {
        self.groups[kind].into()
    }

    pub fn cell(&self) -> usize {
        self.group(CELL)
    }

    pub fn digit(&self) -> usize {
        self.group(BOX) % 9
    }

    /// The first kind of group that it shares with a rival.
    #[inline(always)]
    pub fn kind_shared_with(&self, rival: &Candidate) -> usize {
        let shares = |kind| u32::from(self.groups[kind] == rival.groups[kind]) << kind;
        (shares(CELL) | shares(BOX) | shares(ROW) | 1 << COLUMN).trailing_zeros() as usize
    }
}

/// The candidates that are left of a web. No group has just one.
#[derive(Clone, Debug)]
pub struct Marks<const W: usize> {
    pub alive: Set<W>,
    pub places: Places,
}

#[derive(Debug)]
pub struct Web<const W: usize> {
    /// The candidates of each cell, when the web was made.
    cells: [u16; 81],
    pub candidates: Vec<Candidate>,
    /// By group, then place.
    members: Box<[[u16; 16]; GROUPS]>,
    /// By group.
    pub sets: Box<[Set<W>; GROUPS]>,
    /// By candidate: the others in its groups, and those of them that have its digit.
    pub rivals: Vec<Set<W>>,
    pub peers: Vec<Set<W>>,
    /// By candidate: the set of just itself.
    pub alone: Vec<Set<W>>,
    /// Patterns inside chains mind how many cells of a unit are open, and how many rows lack a digit.
    pub open_cells: [u8; 27],
    pub lacking_rows: [u8; 9],
    pub engine: Engine,
}

impl<const W: usize> Web<W> {
    pub fn new(cells: &[u16; 81]) -> Self {
        let (mut members_of, mut sets) = (Box::new([[0; 16]; GROUPS]), Box::new([Set::<W>::EMPTY; GROUPS]));
        let (mut candidates, mut open_cells) = (Vec::<Candidate>::with_capacity(Set::<W>::CAPACITY), [0; 27]);
        for (cell, &digits) in cells.iter().enumerate() {
            let seats = Classic.seats(cell);
            seats.iter().for_each(|&(unit, _)| open_cells[unit] += u8::from(digits != 0));
            let [region, row, column] = Classic::KINDS.map(|kind| seats[kind]);
            let outside = |(line, _): (usize, usize)| 0x1ff & !Classic.overlap(line, region.0);
            let peers = (0x1ff ^ 1 << region.1) << 16 | outside(row) << 32 | outside(column) << 48;
            for digit in members(digits.into()) {
                let in_house =
                    |kind: usize, (unit, position): (usize, usize)| (81 * kind + unit % 9 * 9 + digit, position);
                let seats = [(cell, digit), in_house(BOX, region), in_house(ROW, row), in_house(COLUMN, column)];
                for (group, place) in seats {
                    members_of[group][place] = candidates.len() as u16;
                    sets[group].insert(candidates.len());
                }
                let (groups, bits) = (seats.map(|(group, _)| group as u16), seats.map(|(_, place)| 1 << place));
                candidates.push(Candidate { groups, bits, rivals: peers | 0x1ff ^ 1 << digit });
            }
        }
        let [mut rivals, mut peers, mut alone] = [(); 3].map(|()| Vec::<Set<W>>::with_capacity(candidates.len()));
        for candidate in &candidates {
            let [cell, region, row, column] = candidate.groups.map(|group| sets[usize::from(group)]);
            alone.push(cell & region);
            peers.push((region | row | column) - cell);
            rivals.push((cell | region | row | column) - (cell & region));
        }
        let lacking =
            |digit: usize| (0..9).filter(|row: &usize| !sets[81 * ROW + 9 * row + digit].is_empty()).count() as u8;
        let (lacking_rows, engine) = (std::array::from_fn(lacking), Engine::best());
        Self {
            cells: *cells,
            candidates,
            members: members_of,
            sets,
            rivals,
            peers,
            alone,
            open_cells,
            lacking_rows,
            engine,
        }
    }

    /// Whether a grid has the same open cells as the web, and no other candidates.
    pub fn serves(&self, cells: &[u16; 81]) -> bool {
        self.cells.iter().zip(cells).all(|(&then, &now)| now & !then == 0 && (now == 0) == (then == 0))
    }

    pub fn marks_of_cells(&self, cells: &[u16; 81]) -> Marks<W> {
        let mut alive = Set::EMPTY;
        for (index, candidate) in self.candidates.iter().enumerate() {
            if cells[candidate.cell()] & candidate.bits[CELL] != 0 {
                alive.insert(index);
            }
        }
        self.marks(alive)
    }

    pub fn marks(&self, alive: Set<W>) -> Marks<W> {
        let mut places = NO_PLACES;
        for candidate in alive.into_iter().map(|index| &self.candidates[index]) {
            (0..4).for_each(|kind| places[candidate.group(kind)] |= candidate.bits[kind]);
        }
        Marks { alive, places }
    }

    /// The candidate at the lowest of these places in a group.
    #[inline(always)]
    pub fn first(&self, group: usize, places: u16) -> usize {
        self.members[group][places.trailing_zeros() as usize % 16].into()
    }

    /// The candidates at these places in a group.
    #[inline(always)]
    pub fn members(&self, group: usize, places: u16) -> impl Iterator<Item = usize> + Clone {
        let row = &self.members[group];
        members(places.into()).map(|place| row[place % 16].into())
    }

    /// A candidate's rivals among `places`, in the order of the scale: in its cell, then box, row and column.
    #[inline(always)]
    pub fn rivals_in_order(&self, index: usize, places: &Places) -> impl Iterator<Item = usize> + use<'_, W> {
        let candidate = &self.candidates[index];
        let left = (0..4).fold(0, |left, kind| left | u64::from(places[candidate.group(kind)]) << (16 * kind));
        members(left & candidate.rivals).map(|bit| self.members[candidate.group(bit / 16 % 4)][bit % 16].into())
    }

    /// The candidates that go if this one is settled: itself if it is off, or else the rest of its cell.
    #[inline(always)]
    pub fn removed_by(&self, Literal { candidate, on }: Literal) -> Set<W> {
        if on { self.rivals[candidate] - self.peers[candidate] } else { self.alone[candidate] }
    }

    /// The groups whose places differ from those `before`: the ones with two, and the ones with three.
    pub fn pairs_and_triples(&self, places: &Places, before: &Places) -> [Groups; 2] {
        self.engine.enter(Census { places, before })
    }

    /// Runs `work` with the CPU's best instructions for counting bits and for whole sets. It must be inlined.
    #[inline(always)]
    pub fn fast<T>(&self, work: impl FnOnce() -> T) -> T {
        self.engine.enter(Inlined(work))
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

struct Census<'a> {
    places: &'a Places,
    before: &'a Places,
}

impl Task for Census<'_> {
    type Output = [Groups; 2];

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> [Groups; 2] {
        let (mut pairs, mut triples) = (Groups::EMPTY, Groups::EMPTY);
        for vector in 0..self.places.len() / I::LANES {
            let start = vector * I::LANES;
            let places = isa.load(&self.places[start..]);
            let count = places.count().without(places.equals(isa.load(&self.before[start..])));
            pairs.0[start / 64] |= u64::from(count.equals(isa.splat(2)).mask()) << (start % 64);
            triples.0[start / 64] |= u64::from(count.equals(isa.splat(3)).mask()) << (start % 64);
        }
        [pairs, triples]
    }
}
