//! Sets of candidates, as a few words of bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<const W: usize>(pub [u64; W]);

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CAPACITY: usize = 64 * W;

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % W] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64 % W] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones())
    }

    #[inline(always)]
    fn zip(mut self, other: Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..W {
            self.0[word] = merge(self.0[word], other.0[word]);
        }
        self
    }
}

/// The members of a set, in ascending order.
#[derive(Clone)]
pub struct Members<const W: usize> {
    words: [u64; W],
    /// A bit for each word that has members left. With it, moving to the next word takes no branch.
    busy: u32,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.busy == 0 {
            return None;
        }
        let index = self.busy.trailing_zeros() as usize % W;
        let word = self.words[index];
        self.words[index] = word & word.wrapping_sub(1);
        self.busy &= self.busy - u32::from(self.words[index] == 0);
        Some(64 * index + word.trailing_zeros() as usize)
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        let busy = (0..W).fold(0, |busy, index| busy | u32::from(self.0[index] != 0) << index);
        Members { words: self.0, busy }
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}

impl<const W: usize> BitAndAssign for Set<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
