//! Sets of the 256 copies of a puzzle that are swept together.

use super::feed::bits_of;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

/// The number of copies in a block.
pub(super) const COPIES: usize = 256;

/// One bit for each copy, in the words that vectors are loaded from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Copies(pub [u16; Self::WORDS]);

impl Copies {
    pub const WORDS: usize = COPIES / 16;
    pub const NONE: Self = Self([0; _]);
    pub const ALL: Self = Self([u16::MAX; _]);

    pub fn any(self) -> bool {
        self != Self::NONE
    }

    pub fn has(&self, copy: usize) -> bool {
        self.0[copy / 16] >> (copy % 16) & 1 == 1
    }

    pub fn insert(&mut self, copy: usize) {
        self.0[copy / 16] |= 1 << (copy % 16);
    }

    pub fn count(self) -> usize {
        self.quarters().iter().map(|quarter| quarter.count_ones() as usize).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.quarters().into_iter().enumerate().flat_map(|(at, bits)| bits_of(bits).map(move |bit| 64 * at + bit))
    }

    fn quarters(self) -> [u64; 4] {
        from_fn(|quarter| self.0[4 * quarter..][..4].iter().rfold(0, |bits, &word| bits << 16 | u64::from(word)))
    }
}

impl BitOr for Copies {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Copies {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Copies {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
