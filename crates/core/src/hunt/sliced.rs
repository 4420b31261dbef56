//! Singles for 256 copies of one puzzle at once. Each copy is one bit of every word, and never moves.

use super::copies::Copies;
use super::cover::Cover;
use crate::simd::{Backend, Engine, Isa, Lanes, Task};
use std::array::from_fn;

/// What each copy knows of one candidate. Both at once are a contradiction.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Facts {
    pub placed: Copies,
    pub gone: Copies,
}

/// The copies that one sweep has something to say about.
#[derive(Default)]
pub(super) struct Swept {
    pub broken: Copies,
    /// If a copy is neither broken nor changed, no single is left in it.
    pub changed: Copies,
}

/// Applies singles to blocks, each a [`Facts`] for every candidate of the cover.
pub(super) struct Sweeper {
    pub cover: Cover,
    pub engine: Engine,
}

impl Sweeper {
    pub fn new(backend: Backend) -> Self {
        // A 9x9 seldom has candidates enough to fill wider vectors.
        let backend = if backend == Backend::Avx512 { Backend::Avx2 } else { backend };
        let engine = Engine::new(backend).or_else(|_| Engine::new(Backend::Portable)).expect("any CPU has that");
        Self { cover: Cover::default(), engine }
    }

    /// Visits each group once. `decided` remembers, for each candidate, where the last sweep left it placed or gone.
    pub fn sweep(&self, block: &mut [Facts], decided: &mut [Copies]) -> Swept {
        self.engine.enter(Sweep { groups: &self.cover.groups, block, decided })
    }
}

struct Sweep<'a> {
    groups: &'a [Vec<u16>],
    block: &'a mut [Facts],
    decided: &'a mut [Copies],
}

impl Task for Sweep<'_> {
    type Output = Swept;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Swept {
        let mut swept = Swept::default();
        for part in 0..Copies::WORDS / I::LANES {
            let mut slice = Slice { isa, block: self.block, start: part * I::LANES };
            for (size, members) in self.groups.iter().enumerate().skip(2) {
                match size {
                    2 => slice.deduce_small::<2>(members),
                    3 => slice.deduce_small::<3>(members),
                    4 => slice.deduce_small::<4>(members),
                    5 => slice.deduce_small::<5>(members),
                    _ => slice.deduce_large(members, size),
                }
            }
            slice.review(self.decided, &mut swept);
        }
        swept
    }
}

/// [`Facts`] in registers. For several members of a group: that one of them is placed, and that all are gone.
#[derive(Clone, Copy)]
struct Known<V> {
    placed: V,
    gone: V,
}

impl<V: Lanes> Known<V> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { placed: self.placed | other.placed, gone: self.gone & other.gone }
    }

    /// A candidate goes if another of its group is placed, and is placed if all the others are gone.
    #[inline(always)]
    fn beside(self, others: Self) -> Self {
        Self { placed: self.placed | others.gone, gone: self.gone | others.placed }
    }
}

/// As many copies of a block as fill a vector.
struct Slice<'a, I> {
    isa: I,
    block: &'a mut [Facts],
    start: usize,
}

impl<I: Isa> Slice<'_, I> {
    #[inline(always)]
    fn read(&self, candidate: usize) -> Known<I::Vector> {
        let Facts { placed, gone } = &self.block[candidate];
        Known { placed: self.isa.load(&placed.0[self.start..]), gone: self.isa.load(&gone.0[self.start..]) }
    }

    #[inline(always)]
    fn write(&mut self, candidate: usize, known: Known<I::Vector>) {
        let facts = &mut self.block[candidate];
        known.placed.store(&mut facts.placed.0[self.start..]);
        known.gone.store(&mut facts.gone.0[self.start..]);
    }

    /// Small groups stay in registers.
    #[inline(always)]
    fn deduce_small<const SIZE: usize>(&mut self, members: &[u16]) {
        let nobody = Known { placed: self.isa.splat(0), gone: self.isa.splat(u16::MAX) };
        for group in members.as_chunks::<SIZE>().0 {
            let group: [usize; SIZE] = from_fn(|place| group[place].into());
            let (mut own, mut earlier, mut later) = ([nobody; SIZE], [nobody; SIZE], nobody);
            for place in 0..SIZE {
                own[place] = self.read(group[place]);
            }
            for place in 1..SIZE {
                earlier[place] = earlier[place - 1].and(own[place - 1]);
            }
            for place in (0..SIZE).rev() {
                self.write(group[place], own[place].beside(earlier[place].and(later)));
                later = later.and(own[place]);
            }
        }
    }

    #[inline(always)]
    fn deduce_large(&mut self, members: &[u16], size: usize) {
        let (none, all) = (self.isa.splat(0), self.isa.splat(u16::MAX));
        for group in members.chunks_exact(size) {
            let (mut whole, mut two_placed, mut one_left_at_most) = (Known { placed: none, gone: all }, none, all);
            for &member in group {
                let own = self.read(member.into());
                two_placed = two_placed | whole.placed & own.placed;
                one_left_at_most = whole.gone | one_left_at_most & own.gone;
                whole = whole.and(own);
            }
            for &member in group {
                let own = self.read(member.into());
                let placed = two_placed | whole.placed.without(own.placed);
                let gone = whole.gone | one_left_at_most.without(own.gone);
                self.write(member.into(), own.beside(Known { placed, gone }));
            }
        }
    }

    #[inline(always)]
    fn review(&self, decided: &mut [Copies], swept: &mut Swept) {
        let (mut broken, mut changed) = (self.isa.splat(0), self.isa.splat(0));
        for (candidate, decided) in decided[..self.block.len()].iter_mut().enumerate() {
            let (Known { placed, gone }, decided) = (self.read(candidate), &mut decided.0[self.start..]);
            broken = broken | placed & gone;
            changed = changed | (placed | gone).without(self.isa.load(decided));
            (placed | gone).store(decided);
        }
        broken.store(&mut swept.broken.0[self.start..]);
        changed.store(&mut swept.changed.0[self.start..]);
    }
}
