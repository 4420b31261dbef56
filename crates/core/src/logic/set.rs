//! Sets of candidates, groups or cells, as a few words of bits.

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

    /// All the numbers below `end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        let mut set = Self::EMPTY;
        for (index, word) in set.0.iter_mut().enumerate() {
            *word = !u64::MAX.unbounded_shl(end.saturating_sub(64 * index) as u32);
        }
        set
    }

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
    /// A bit for each word that has members left. With it, moving to the next word takes no branch. A set of
    /// more words than it has bits keeps the index of its present word here instead.
    busy: u32,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if W > u32::BITS as usize {
            return self.next_of_many();
        } else if self.busy == 0 {
            return None;
        }
        let index = self.busy.trailing_zeros() as usize % W;
        let word = self.words[index];
        self.words[index] = word & word.wrapping_sub(1);
        self.busy &= self.busy - u32::from(self.words[index] == 0);
        Some(64 * index + word.trailing_zeros() as usize)
    }
}

impl<const W: usize> Members<W> {
    fn next_of_many(&mut self) -> Option<usize> {
        self.busy += self.words[self.busy as usize..].iter().position(|&word| word != 0)? as u32;
        let word = &mut self.words[self.busy as usize];
        let member = 64 * self.busy as usize + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        let flagged = if W > u32::BITS as usize { 0 } else { W };
        let busy = (0..flagged).fold(0, |busy, index| busy | u32::from(self.0[index] != 0) << index);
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
