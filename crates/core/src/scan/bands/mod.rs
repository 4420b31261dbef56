//! The puzzles of few clues in a 9x9 grid, band by band, after the method of the forum's blue.
//!
//! The band with the most clues is the *third*, and the clues of the other two are a *front*. Each band's clues must
//! settle that band, so fronts are pairs from two short lists. Vectors rule out nearly all pairs, the swaps that a front
//! leaves open rule out most of the rest, and only then is the third band searched.

mod band;
mod known;
mod pairs;
mod rival;
mod swaps;
mod third;
mod wide;

use crate::hunt::unavoidable_sets;
use crate::simd::Engine;
use crate::values::{Error, Grid, Shape, Stop};
use band::Band;
use known::Known;
use pairs::{Cross, Pairs, Prepare};
use rival::{Cells, Rivals};
use std::ops::Range;
use third::Third;
use wide::WIDTH;

/// The search starts with the unavoidable sets up to this size. Larger ones are better learnt as they are needed.
const SEED_SIZE: usize = 12;
/// The most outer sets that are paired with the same rows.
const LONGEST_BLOCK: usize = 2048;

/// A grid, turned and ordered so that the shortest lists are paired.
pub(super) struct Plan {
    clues: usize,
    /// The grid's own number for each cell.
    origins: [usize; 81],
    digits: Grid,
    bands: [Band; 3],
    seeds: Vec<Cells>,
}

impl Plan {
    /// Only the `allowed` cells may be clues.
    pub fn new(grid: &Grid, clues: usize, allowed: u128, stop: &Stop) -> Result<Self, Error> {
        let by_rows = ordered_bands(grid, allowed, |cell| cell);
        let by_columns = ordered_bands(grid, allowed, |cell| cell % 9 * 9 + cell / 9);
        let pairs = |bands: &[(Band, _); 3]| {
            let [a, b, c] = bands.each_ref().map(|(band, _)| band.clue_sets(5).len());
            a * b + a * c + b * c
        };
        let chosen = if pairs(&by_columns) < pairs(&by_rows) { by_columns } else { by_rows };
        let origins: [usize; 81] = std::array::from_fn(|cell| chosen[cell / 27].1[cell % 27]);
        let digits = origins.map(|origin| grid[origin]);
        let in_bands = |set: Vec<u16>| {
            let mut cells = [0; 3];
            set.into_iter().for_each(|cell| cells[usize::from(cell / 27)] |= 1 << (cell % 27));
            cells
        };
        let seeds = unavoidable_sets(&Shape::CLASSIC, &digits, SEED_SIZE, stop)?.into_iter().map(in_bands);
        let seeds = seeds.filter(|cells| cells.iter().filter(|&&band| band != 0).count() > 1).collect();
        Ok(Self { clues, origins, digits, bands: chosen.map(|(band, _)| band), seeds })
    }

    /// The counts of clues in the bands of `order`, for which its last is the third. Of bands with equally many, that is
    /// the latest. Small fronts come first: they are few, and teach much.
    fn shares(&self, order: [usize; 3]) -> Vec<[usize; 3]> {
        let mut shares = Vec::new();
        for third in (0..=self.clues.min(27)).rev() {
            // One clue never settles a band.
            for first in 2..(self.clues - third).saturating_sub(1) {
                let share = [first, self.clues - third - first, third];
                if (0..2).all(|band| (share[band], order[band]) < (third, order[2])) {
                    shares.push(share);
                }
            }
        }
        shares
    }
}

/// The bands under `origin`, each with the grid's numbers for its cells, those with few clue sets first.
fn ordered_bands(grid: &Grid, allowed: u128, origin: fn(usize) -> usize) -> [(Band, [usize; 27]); 3] {
    let mut bands = [0, 27, 54].map(|start| {
        let cells: [usize; 27] = std::array::from_fn(|cell| origin(start + cell));
        let allowed = cells.iter().rfold(0, |bits, &cell| bits << 1 | (allowed >> cell) as u32 & 1);
        (Band::new(&cells.map(|cell| grid[cell]), allowed), cells)
    });
    bands.sort_by_key(|(band, _)| band.clue_sets(5).len());
    bands
}

/// The search for one choice of the third band. It gets faster as it learns unavoidable sets.
pub(super) struct Search {
    engine: Engine,
    order: [usize; 3],
    pairs: Pairs,
    third: Third,
    /// How many outer sets to take next. Rows are chosen between blocks, so the first are short.
    block: usize,
}

impl Search {
    pub fn new(plan: &Plan, third: usize, engine: Engine) -> Self {
        let (order, mut known) = ([(third + 1) % 3, (third + 2) % 3, third], Known::default());
        plan.seeds.iter().for_each(|seed| known.add(order.map(|band| seed[band])));
        let rivals = Rivals::new(order.map(|band| &plan.digits[27 * band..][..27]));
        Self { engine, order, pairs: Pairs::new(), third: Third::new(known, rivals, &plan.bands[third]), block: 16 }
    }

    /// The puzzles of some of so many equal `parts`, each after its part, in order.
    pub fn run(
        &mut self,
        plan: &Plan,
        wanted: Range<usize>,
        parts: usize,
        stop: &Stop,
    ) -> Result<Vec<(usize, u128)>, Error> {
        let (mut puzzles, mut found) = (Vec::new(), Vec::new());
        for share in plan.shares(self.order) {
            let outer_place = usize::from(share[1] < share[0]);
            let all = plan.bands[self.order[outer_place]].clue_sets(share[outer_place]);
            // A part takes sets from all along the list, so that parts are alike.
            let mut numbered = Vec::new();
            for start in (0..all.len()).step_by(parts) {
                numbered.extend(wanted.clone().filter_map(|part| Some((*all.get(start + part)?, part))));
            }
            let outer = Vec::from_iter(numbered.iter().map(|&(set, _)| set));
            self.cross(plan, share, outer_place, &outer, &mut found, stop)?;
            if !found.is_empty() {
                numbered.sort_unstable();
            }
            for clues in found.drain(..) {
                let part = numbered[numbered.partition_point(|&(set, _)| set < clues[outer_place])].1;
                puzzles.push((part, self.in_grid(plan, clues)));
            }
        }
        puzzles.sort_unstable();
        Ok(puzzles)
    }

    fn cross(
        &mut self,
        plan: &Plan,
        share: [usize; 3],
        outer_place: usize,
        mut rest: &[u32],
        found: &mut Vec<Cells>,
        stop: &Stop,
    ) -> Result<(), Error> {
        let (band, size) = (&plan.bands[self.order[1 - outer_place]], share[1 - outer_place]);
        while !rest.is_empty() {
            let outer = rest.split_off(..self.block.min(rest.len())).expect("it is that long");
            self.block = (self.block + 2 * outer.len()).min(LONGEST_BLOCK);
            self.third.known.sort();
            let Self { engine, pairs, third, .. } = self;
            engine.enter(Prepare { pairs, fronts: &third.known.fronts, outer, outer_is_first: outer_place == 0 });
            for (inner, holders) in band.clue_sets(size).chunks(WIDTH).zip(band.holders(size)) {
                stop.check()?;
                engine.enter(Cross { pairs, third, outer, inner, holders, more: share[2] as u32, found });
            }
        }
        Ok(())
    }

    fn in_grid(&self, plan: &Plan, clues: Cells) -> u128 {
        let cells = (0..81).filter(|cell| clues[cell / 27] >> (cell % 27) & 1 == 1);
        cells.fold(0, |set, cell| set | 1 << plan.origins[27 * self.order[cell / 27] + cell % 27])
    }
}
