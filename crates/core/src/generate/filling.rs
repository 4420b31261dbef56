//! Random full grids with boxes, up to side 9, with all the cells in a few vectors.
//!
//! It makes the choices that a [`Deducer`](crate::solver::Deducer) without hidden singles would, several times as fast.

use crate::logic::members;
use crate::simd::{Engine, Isa, Lanes, Task};
use crate::values::Shape;
use crate::values::random::Random;

/// The cells of a 9x9, padded to whole vectors.
const CELLS: usize = 96;

pub(super) struct Filler {
    all_digits: u16,
    /// For each cell, all ones at the cells of its units.
    units: Vec<[u16; CELLS]>,
    engine: Engine,
}

impl Filler {
    /// `None` for the shapes that would often reach a dead end without hidden singles.
    pub fn new(shape: &Shape) -> Option<Self> {
        if shape.side() > 9 || shape.box_size().is_none() {
            return None;
        }
        let mut units = vec![[0; CELLS]; shape.cell_count()];
        for unit in shape.units() {
            unit.iter().for_each(|&cell| unit.iter().for_each(|&other| units[cell][other] = u16::MAX));
        }
        Some(Self { all_digits: shape.all_digits() as u16, units, engine: Engine::best() })
    }

    /// Fills the first cell with the fewest candidates at random, until the grid is full or a cell has none.
    pub fn descend(&self, random: &mut Random) -> Option<Vec<u8>> {
        self.engine.enter(Descent(self, random))
    }
}

struct Descent<'a>(&'a Filler, &'a mut Random);

impl Task for Descent<'_> {
    type Output = Option<Vec<u8>>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let Self(Filler { all_digits, units, .. }, random) = self;
        let (mut candidates, mut grid) = ([*all_digits; CELLS], vec![0; units.len()]);
        let mut open = (1u128 << units.len()) - 1;
        while open != 0 {
            let (mut most, mut fewest) = (0, 0);
            while fewest == 0 {
                most += 1;
                for start in (0..CELLS).step_by(I::LANES) {
                    let are_few = isa.splat(most + 1).exceeds(isa.load(&candidates[start..]).count());
                    fewest |= u128::from(are_few.mask()) << start & open;
                }
            }
            let cell = fewest.trailing_zeros() as usize;
            let choice = if most == 1 { 0 } else { random.below(most.into()) };
            let digit = members(candidates[cell].into()).nth(choice)?;
            (grid[cell], open) = (digit as u8 + 1, open ^ 1 << cell);
            for start in (0..CELLS).step_by(I::LANES) {
                let lost = isa.splat(1 << digit) & isa.load(&units[cell][start..]);
                isa.load(&candidates[start..]).without(lost).store(&mut candidates[start..]);
            }
        }
        Some(grid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Backend;
    use crate::solver::Deducer;
    use crate::values::Puzzle;

    #[test]
    fn every_back_end_fills_as_the_deducer_does() {
        for shape in [4, 6, 8, 9].map(|side| Shape::with_side(side).unwrap()) {
            let mut deducer = Deducer::new(&shape);
            deducer.seeks_hidden_singles = false;
            let root = deducer.start(&Puzzle::new(shape.clone(), vec![0; shape.cell_count()]).unwrap()).unwrap();
            for engine in Backend::ALL.into_iter().filter_map(|backend| Engine::new(backend).ok()) {
                let filler = Filler { engine, ..Filler::new(&shape).unwrap() };
                let (mut ours, mut theirs) = (Random::new(1, 2), Random::new(1, 2));
                for _ in 0..200 {
                    let mut sets = root.clone();
                    let is_full = deducer.descend(&mut sets, &mut theirs, |_| {});
                    let expected = is_full.then(|| Vec::from_iter(sets.iter().map(|digit| digit.ilog2() as u8 + 1)));
                    assert_eq!(filler.descend(&mut ours), expected);
                }
            }
        }
    }
}
