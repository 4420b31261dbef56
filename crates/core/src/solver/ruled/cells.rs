//! Sets of cells.

use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub [u64; 4]);

impl Cells {
    pub const NONE: Self = Self([0; 4]);

    /// The first so many cells.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    #[inline]
    pub fn of(cells: &[u8]) -> Self {
        let mut set = Self::NONE;
        cells.iter().for_each(|&cell| set.insert(cell));
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: u8) {
        self.insert_if(cell, true);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, cell: u8, condition: bool) {
        self.0[usize::from(cell / 64)] |= u64::from(condition) << (cell % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline(always)]
    pub fn contains(&self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Takes the lowest cell out.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u8> {
        for (first, words) in [0, 128].into_iter().zip(self.0.as_chunks_mut::<2>().0) {
            // Two words at once, since a 9x9 would branch unpredictably between them.
            let both = u128::from(words[0]) | u128::from(words[1]) << 64;
            if both != 0 {
                let rest = both & (both - 1);
                *words = [rest as u64, (rest >> 64) as u64];
                return Some(first + both.trailing_zeros() as u8);
            }
        }
        None
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.pop())
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
