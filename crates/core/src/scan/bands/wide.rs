//! Sets of 512 things, in memory and in as many vectors as they take.

use crate::simd::{Isa, Lanes};

/// The members that a [`Wide`] has room for.
pub const WIDTH: usize = 512;
pub const WORDS: usize = WIDTH / 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Wide(pub [u16; WORDS]);

impl Wide {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u16::MAX; WORDS]);

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 16] |= 1 << (member % 16);
    }

    /// Members `64 * part` and up, for a `part` below 8.
    #[inline(always)]
    pub fn part(&self, part: usize) -> u64 {
        self.0.as_chunks::<4>().0[part].iter().rfold(0, |bits, &word| bits << 16 | u64::from(word))
    }
}

/// A [`Wide`] in registers. Only the narrowest back ends use all four.
#[derive(Clone, Copy)]
pub struct Held<I: Isa>(I, [I::Vector; 4]);

impl<I: Isa> Held<I> {
    const USED: usize = WORDS / I::LANES;

    #[inline(always)]
    pub fn of(isa: I, wide: &Wide) -> Self {
        let mut held = Self(isa, [isa.splat(0); 4]);
        for part in 0..Self::USED {
            held.1[part] = isa.load(&wide.0[part * I::LANES..]);
        }
        held
    }

    #[inline(always)]
    pub fn and(mut self, wide: &Wide) -> Self {
        for part in 0..Self::USED {
            self.1[part] = self.1[part] & self.0.load(&wide.0[part * I::LANES..]);
        }
        self
    }

    #[inline(always)]
    pub fn or(mut self, wide: &Wide) -> Self {
        for part in 0..Self::USED {
            self.1[part] = self.1[part] | self.0.load(&wide.0[part * I::LANES..]);
        }
        self
    }

    #[inline(always)]
    pub fn wide(self) -> Wide {
        let mut wide = Wide::NONE;
        for part in 0..Self::USED {
            self.1[part].store(&mut wide.0[part * I::LANES..]);
        }
        wide
    }

    /// One bit for each word that has a member.
    #[inline(always)]
    pub fn words(self) -> u32 {
        let mut empty = 0;
        for part in 0..Self::USED {
            empty |= self.1[part].equals(self.0.splat(0)).mask() << (part * I::LANES);
        }
        !empty
    }
}
