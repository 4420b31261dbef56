//! Singles for 256 copies of one puzzle at once. Each copy is one bit of every word, and never moves.

use super::cover::Cover;
use crate::machinery::simd::{Engine, Isa, Task};
use std::ops::{BitAnd, BitOr, Not};

/// The number of copies in a block.
pub(super) const COPIES: usize = 256;

/// One bit for each copy. The compiler makes it a vector of whatever width the back end has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Copies([u64; 4]);

impl Copies {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// The first `count` copies.
    pub fn first(count: usize) -> Self {
        Self([0, 64, 128, 192].map(|start| ((1u128 << count.saturating_sub(start).min(64)) - 1) as u64))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn has(&self, copy: usize) -> bool {
        self.0[copy / 64] >> (copy % 64) & 1 == 1
    }

    pub fn insert(&mut self, copy: usize) {
        self.0[copy / 64] |= 1 << (copy % 64);
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| super::feed::bits_of(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl BitOr for Copies {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }
}

impl BitAnd for Copies {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }
}

impl Not for Copies {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let Self(a) = self;
        Self([!a[0], !a[1], !a[2], !a[3]])
    }
}

/// What each copy knows of one candidate. Both at once are a contradiction.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Facts {
    pub placed: Copies,
    pub gone: Copies,
}

/// The copies that one sweep has something to say about.
pub(super) struct Swept {
    pub broken: Copies,
    /// If a copy is neither broken nor changed, no single is left in it.
    pub changed: Copies,
}

/// Applies singles to blocks, each a [`Facts`] for every candidate of the cover.
pub(super) struct Sweeper {
    pub cover: Cover,
    engine: Engine,
}

impl Sweeper {
    pub fn new(engine: Engine) -> Self {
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
    fn run<I: Isa>(self, _: I) -> Swept {
        for (size, members) in self.groups.iter().enumerate().skip(2) {
            match size {
                2 => deduce_small::<2>(members, self.block),
                3 => deduce_small::<3>(members, self.block),
                4 => deduce_small::<4>(members, self.block),
                5 => deduce_small::<5>(members, self.block),
                6 => deduce_small::<6>(members, self.block),
                _ => {
                    for group in members.chunks_exact(size) {
                        deduce_large(group, self.block);
                    }
                }
            }
        }
        let mut swept = Swept { broken: Copies::NONE, changed: Copies::NONE };
        for (facts, decided) in self.block.iter().zip(self.decided) {
            let now = facts.placed | facts.gone;
            swept.broken = swept.broken | facts.placed & facts.gone;
            swept.changed = swept.changed | now & !*decided;
            *decided = now;
        }
        swept
    }
}

/// What a stretch of a group's members tells the others: that one is placed, or that all are gone.
#[inline(always)]
fn join(a: Facts, b: Facts) -> Facts {
    Facts { placed: a.placed | b.placed, gone: a.gone & b.gone }
}

const NO_MEMBERS: Facts = Facts { placed: Copies::NONE, gone: Copies::ALL };

/// A candidate goes if another of its group is placed, and is placed if all the others are gone.
#[inline(always)]
fn learn(member: Facts, others: Facts) -> Facts {
    Facts { placed: member.placed | others.gone, gone: member.gone | others.placed }
}

/// Small groups stay in registers.
#[inline(always)]
fn deduce_small<const SIZE: usize>(members: &[u16], block: &mut [Facts]) {
    for &group in members.as_chunks::<SIZE>().0 {
        let (mut known, mut earlier) = ([NO_MEMBERS; SIZE], [NO_MEMBERS; SIZE]);
        for place in 0..SIZE {
            known[place] = block[usize::from(group[place])];
            if place > 0 {
                earlier[place] = join(earlier[place - 1], known[place - 1]);
            }
        }
        let mut later = NO_MEMBERS;
        for place in (0..SIZE).rev() {
            block[usize::from(group[place])] = learn(known[place], join(earlier[place], later));
            later = join(later, known[place]);
        }
    }
}

#[inline(always)]
fn deduce_large(group: &[u16], block: &mut [Facts]) {
    let (mut filled, mut overfilled) = (Copies::NONE, Copies::NONE);
    let (mut one_left, mut two_left) = (Copies::NONE, Copies::NONE);
    for &member in group {
        let facts = block[usize::from(member)];
        (overfilled, filled) = (overfilled | filled & facts.placed, filled | facts.placed);
        (two_left, one_left) = (two_left | one_left & !facts.gone, one_left | !facts.gone);
    }
    for &member in group {
        let facts = &mut block[usize::from(member)];
        let others = Facts { placed: overfilled | filled & !facts.placed, gone: !(two_left | one_left & facts.gone) };
        *facts = learn(*facts, others);
    }
}
