//! Each cell's candidates during a search, and sets of digits.

use super::cells::Cells;
use std::ops::Index;
use wide::{bytemuck::cast, i16x16};

#[derive(Clone)]
#[repr(align(32))]
pub struct Board {
    /// Bit `d - 1` allows digit `d`.
    pub sets: [u16; 256],
    /// The cells that have lost candidates since their rules last heard of it.
    pub changed: Cells,
    pub cell_count: usize,
}

impl Board {
    pub fn new(sets: impl ExactSizeIterator<Item = u16>) -> Self {
        let mut board = Self { sets: [0; 256], changed: Cells::first(sets.len()), cell_count: sets.len() };
        board.sets.iter_mut().zip(sets).for_each(|(to, from)| *to = from);
        board
    }

    pub fn sets(&self) -> &[u16] {
        &self.sets[..self.cell_count]
    }

    /// A cell that this empties is noticed when its change is taken up.
    #[inline(always)]
    pub fn narrow(&mut self, cell: u8, keep: u16) {
        let set = &mut self.sets[usize::from(cell)];
        self.changed.insert_if(cell, *set & !keep != 0);
        *set &= keep;
    }

    /// Takes a digit from some cells.
    #[inline(always)]
    pub fn strike(&mut self, digit: u16, cells: Cells) {
        let losers = self.holders(digit) & cells;
        self.changed = self.changed | losers;
        losers.iter().for_each(|cell| self.sets[usize::from(cell)] ^= digit);
    }

    /// The cells that allow a digit.
    #[inline(always)]
    pub fn holders(&self, digit: u16) -> Cells {
        let (digit, sets) = (i16x16::splat(digit as i16), self.sets.as_chunks::<16>().0);
        let word = |parts: &[[u16; 16]]| {
            let bits = |part: &[u16; 16]| (cast::<_, i16x16>(*part) & digit).simd_eq(digit).to_bitmask();
            parts.iter().rev().fold(0, |word, part| word << 16 | u64::from(bits(part)))
        };
        if self.cell_count <= 96 {
            return Cells([word(&sets[..4]), word(&sets[4..6]), 0, 0]);
        }
        Cells(std::array::from_fn(|index| word(&sets[4 * index..][..4])))
    }

    #[inline(always)]
    pub fn union(&self, cells: &[u8]) -> u16 {
        cells.iter().fold(0, |union, &cell| union | self[cell])
    }
}

impl Index<u8> for Board {
    type Output = u16;

    #[inline(always)]
    fn index(&self, cell: u8) -> &u16 {
        &self.sets[usize::from(cell)]
    }
}

/// Whether a set has two digits or more.
#[inline(always)]
pub fn is_open(set: u16) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The lowest digit of a set, as a set.
#[inline(always)]
pub fn lowest(set: u16) -> u16 {
    set & set.wrapping_neg()
}

#[inline(always)]
pub fn least(set: u16) -> i32 {
    set.trailing_zeros() as i32 + 1
}

#[inline(always)]
pub fn greatest(set: u16) -> i32 {
    (u32::from(set) << 1 | 1).ilog2() as i32
}

/// The digits up to a number, which may be any.
#[inline(always)]
pub fn up_to(digit: i32) -> u16 {
    ((1u32 << digit.clamp(0, 16)) - 1) as u16
}

#[inline(always)]
pub fn from_to(low: i32, high: i32) -> u16 {
    up_to(high) & !up_to(low - 1)
}

/// Each digit of a set, as a set.
#[inline(always)]
pub fn each(mut set: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let digit = lowest(set);
        set ^= digit;
        (digit != 0).then_some(digit)
    })
}

/// `count_ones` is slow on a baseline x86-64.
#[inline(always)]
pub fn size(set: u16) -> usize {
    static SIZES: [u8; 256] = {
        let (mut sizes, mut byte) = ([0; 256], 0);
        while byte < 256 {
            sizes[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        sizes
    };
    usize::from(SIZES[usize::from(set as u8)] + SIZES[usize::from(set >> 8)])
}
