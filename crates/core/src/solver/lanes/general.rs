//! Deduction and branching for any shape whose digits fit a lane: boxes of any proportions, irregular regions, and
//! rules that add houses or peers.

use super::peers::Peers;
use super::rules::{Aim, Choice, Effort, Rules, Verdict, if_single};
use super::search::{self, Request};
use crate::simd::{Isa, Lanes, Task};
use crate::solver::ruled::Model;
use crate::values::{Outcome, Shape};

/// The largest side whose candidate sets fit a lane.
pub const MAX_SIDE: usize = 16;
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
/// Any houses beyond these act through their peers.
const MAX_HOUSES: usize = 6 * MAX_SIDE;
/// What one peer fewer counts against a guess, where one candidate more counts 16.
const PER_MISSING_PEER: usize = 4;

/// A shape as tables. Cells are bytes, so that they index the block without a bounds check.
pub struct Geometry {
    side: usize,
    /// `side` cells for each row, column and region, and then for each further house.
    units: Vec<u8>,
    peers: Peers,
    /// For each cell, what counts against a guess there: that it has fewer peers than others have.
    penalties: [u8; MAX_CELLS],
    /// The segments of the rows, then those of the columns.
    directions: [Vec<Segment>; 2],
}

/// The cells that a line and a region share.
struct Segment {
    line: usize,
    region: usize,
    cells: Vec<u8>,
}

impl Segment {
    #[inline(always)]
    fn candidates<V: Lanes>(&self, none: V, block: &[V; MAX_CELLS]) -> V {
        let mut digits = none;
        for &cell in &self.cells {
            digits = digits | block[usize::from(cell)];
        }
        digits
    }
}

impl Geometry {
    pub fn new(shape: &Shape) -> Self {
        assert!(shape.side() <= MAX_SIDE);
        let units = shape.units();
        let directions = [0, 1].map(|direction| {
            let mut segments: Vec<Segment> = Vec::new();
            for (line, cells) in units[direction * shape.side()..][..shape.side()].iter().enumerate() {
                let mut cells = cells.clone();
                cells.sort_by_key(|&cell| shape.region_of(cell));
                segments.extend(cells.chunk_by(|&a, &b| shape.region_of(a) == shape.region_of(b)).map(|run| Segment {
                    line,
                    region: shape.region_of(run[0]),
                    cells: run.iter().map(|&cell| cell as u8).collect(),
                }));
            }
            segments
        });
        let (mut units, mut peers) =
            (Vec::from_iter(units.concat().into_iter().map(|cell| cell as u8)), Peers::default());
        let mut penalties = [0; MAX_CELLS];
        if !shape.rules().is_empty() {
            let model = Model::of(shape);
            let houses = &model.houses[..model.houses.len().min(MAX_HOUSES - MAX_SIDE)];
            units.extend(houses[model.plain_houses()..].iter().flat_map(|house| house.iter()));
            peers = Peers::new(shape, &model, houses);
            let most = model.peers.iter().map(|peers| peers.len()).max().unwrap_or(0);
            for (penalty, peers) in penalties.iter_mut().zip(&model.peers) {
                *penalty = (PER_MISSING_PEER * (most - peers.len())).min(64) as u8;
            }
        }
        Self { side: shape.side(), units, peers, penalties, directions }
    }

    fn cell_count(&self) -> usize {
        self.side * self.side
    }
}

/// The search of a batch of puzzles of one shape. Its output says whether it was stopped.
pub struct General<'a, 'v> {
    pub geometry: &'a Geometry,
    /// Each cell's candidates, puzzle after puzzle, with bit `d - 1` for digit `d`.
    pub starts: &'a [u16],
    pub request: Request<'a, 'v>,
    pub outcomes: &'a mut [Outcome<[u8; MAX_CELLS]>],
}

impl Task for General<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) -> bool {
        let none = isa.splat(0);
        let mut block = Block {
            geometry: self.geometry,
            starts: self.starts,
            cells: [none; MAX_CELLS],
            placed: [none; MAX_HOUSES],
            segments: [none; MAX_CELLS],
        };
        search::run(isa, &mut block, &mut self.request, self.outcomes)
    }
}

struct Block<'a, V> {
    geometry: &'a Geometry,
    starts: &'a [u16],
    cells: [V; MAX_CELLS],
    /// For each unit, the digits that were fixed at its last visit.
    placed: [V; MAX_HOUSES],
    /// Room for the candidates of one direction's segments, or for what each cell bans in its peers.
    segments: [V; MAX_CELLS],
}

/// The digits seen at least once, and at least twice, in a run of sets.
#[derive(Clone, Copy)]
struct Sightings<V> {
    once: V,
    twice: V,
}

impl<V: Lanes> Sightings<V> {
    #[inline(always)]
    fn add(&mut self, set: V) {
        self.twice = self.twice | self.once & set;
        self.once = self.once | set;
    }
}

impl<V: Lanes> Block<'_, V> {
    /// A digit that a region has in one segment only leaves the rest of that line, and the other way round.
    #[inline(always)]
    fn lock_candidates(&mut self, none: V, segments: &[Segment]) {
        let mut in_line = [Sightings { once: none, twice: none }; MAX_SIDE];
        let mut in_region = in_line;
        for (segment, digits) in segments.iter().zip(&mut self.segments) {
            *digits = segment.candidates(none, &self.cells);
            in_line[segment.line].add(*digits);
            in_region[segment.region].add(*digits);
        }
        let (mut taken_in_line, mut taken_in_region) = ([none; MAX_SIDE], [none; MAX_SIDE]);
        for (&Segment { line, region, .. }, digits) in segments.iter().zip(&self.segments) {
            taken_in_line[line] = taken_in_line[line] | digits.without(in_region[region].twice);
            taken_in_region[region] = taken_in_region[region] | digits.without(in_line[line].twice);
        }
        for &Segment { line, region, ref cells } in segments {
            let taken = taken_in_line[line] & in_region[region].twice | taken_in_region[region] & in_line[line].twice;
            for &cell in cells {
                self.cells[usize::from(cell)] = self.cells[usize::from(cell)].without(taken);
            }
        }
    }
}

impl<I: Isa> Rules<I> for Block<'_, I::Vector> {
    type Cells = [u8; MAX_CELLS];

    #[inline(always)]
    fn block(&mut self) -> &mut [[I::Vector; 8]] {
        &mut self.cells.as_chunks_mut().0[..self.geometry.cell_count().div_ceil(8)]
    }

    #[inline(always)]
    fn sweep(&mut self, isa: I, live: u32, effort: Effort) -> Verdict {
        let geometry = self.geometry;
        let (none, all) = (isa.splat(0), isa.splat(u16::MAX >> (MAX_SIDE - geometry.side)));
        if effort >= Effort::Thorough {
            for segments in &geometry.directions {
                self.lock_candidates(none, segments);
            }
        }
        let (mut possible_everywhere, mut placed_everywhere, mut smallest_cell) = (all, all, all);
        let (mut placed_twice, mut changed) = (none, none);
        for (unit, placed_before) in geometry.units.chunks_exact(geometry.side).zip(&mut self.placed) {
            let mut possible = Sightings { once: none, twice: none };
            let mut placed = possible;
            for &cell in unit {
                let x = self.cells[usize::from(cell)];
                possible.add(x);
                placed.add(if_single(isa, x));
            }
            let hidden_singles = possible.once.without(possible.twice);
            for &cell in unit {
                let x = self.cells[usize::from(cell)];
                let forced = x & hidden_singles | if_single(isa, x);
                // A cell with two hidden singles is emptied.
                let x = if_single(isa, forced) | x.without(placed.once) & forced.equals(none);
                self.cells[usize::from(cell)] = x;
                smallest_cell = smallest_cell.min(x);
            }
            possible_everywhere = possible_everywhere & possible.once;
            placed_everywhere = placed_everywhere & placed.once;
            placed_twice = placed_twice | placed.twice;
            let settled = placed.once | hidden_singles;
            changed = changed | settled ^ *placed_before;
            *placed_before = settled;
        }
        // A lane is solved only if all its cells were fixed before this, so no clash of peers goes unseen.
        geometry.peers.sweep(isa, &mut self.cells, &mut self.segments, [&mut changed, &mut smallest_cell]);
        let intact = possible_everywhere.equals(all) & placed_twice.equals(none);
        let alive = live & intact.without(smallest_cell.equals(none)).mask();
        let solved = alive & placed_everywhere.equals(all).mask();
        Verdict { dead: live & !alive, solved, stalled: alive & !solved & changed.equals(none).mask() }
    }

    /// The fewest candidates and the most peers, then the most digits that are not locked into a segment, then the first.
    #[inline(always)]
    fn choose(&mut self, isa: I, _: Aim, choice: &mut Choice) -> u32 {
        let geometry = self.geometry;
        let mut unlocked = [isa.splat(u16::MAX); MAX_SIDE];
        for segments in &geometry.directions {
            let mut in_region = [Sightings { once: isa.splat(0), twice: isa.splat(0) }; MAX_SIDE];
            for segment in segments {
                in_region[segment.region].add(segment.candidates(isa.splat(0), &self.cells));
            }
            for (digits, seen) in unlocked.iter_mut().zip(&in_region) {
                *digits = *digits & seen.twice;
            }
        }
        let mut best = isa.splat(u16::MAX);
        let regions = geometry.units.chunks_exact(geometry.side).skip(2 * geometry.side).take(geometry.side);
        for (region, &unlocked) in regions.zip(&unlocked) {
            for &cell in region {
                // The key is a score above the cell. Only a fixed cell scores 255.
                let (x, penalty) = (self.cells[usize::from(cell)], u16::from(geometry.penalties[usize::from(cell)]));
                let (count, locked) = (x.count(), x.without(unlocked).count().min(isa.splat(15)));
                let score = (count.shift_left(4) + locked + isa.splat(penalty.wrapping_sub(32))).min(isa.splat(254));
                best = best.min((score | count.equals(isa.splat(1))).shift_left(8) + isa.splat(cell.into()));
            }
        }
        (best & isa.splat(255)).store(&mut choice.cells);
        0
    }

    #[inline(always)]
    fn admit(&self, _: I, index: usize, node: &mut [u16]) {
        let cells = self.geometry.cell_count();
        node[..cells].copy_from_slice(&self.starts[cells * index..][..cells]);
    }

    #[inline(always)]
    fn read(&self, _: I, node: &[u16], cells: &mut Self::Cells) {
        for (digit, set) in cells.iter_mut().zip(&node[..self.geometry.cell_count()]) {
            // Unlike `trailing_zeros`, this vectorises.
            let any = |digits: u16| u8::from(set & digits != 0);
            *digit = 1 + any(0xaaaa) + 2 * any(0xcccc) + 4 * any(0xf0f0) + 8 * any(0xff00);
        }
    }
}
