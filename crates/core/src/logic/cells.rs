//! Sets of cells, or of units: one wide word for a 9x9, and several for any shape.

use super::bits::members;
use super::set::Set;
use crate::values::Shape;
use std::fmt::Debug;
use std::ops::{BitAnd, BitOr};

/// Enough for the largest shape.
pub(super) type ManyCells = Set<{ (Shape::MAX_SIDE * Shape::MAX_SIDE).div_ceil(64) }>;

pub(super) trait CellSet: Copy + Debug + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// The cells `first + bit` for each bit.
    fn of_bits(bits: u64, first: usize) -> Self;
    fn without(self, others: Self) -> Self;
    fn has(&self, cell: usize) -> bool;
    /// Those that come later in reading order.
    fn after(self, cell: usize) -> Self;
    /// In reading order.
    fn each(self) -> impl Iterator<Item = usize> + Clone;

    #[inline]
    fn only(cell: usize) -> Self {
        Self::of_bits(1, cell)
    }

    #[inline]
    fn any(self) -> bool {
        self != Self::default()
    }

    /// The cells below `count` that pass a test.
    #[inline]
    fn those(count: usize, passes: impl Fn(usize) -> bool) -> Self {
        (0..count).step_by(64).fold(Self::default(), |set, first| {
            let bits =
                (first..count.min(first + 64)).fold(0, |bits, cell| bits | u64::from(passes(cell)) << (cell - first));
            set | Self::of_bits(bits, first)
        })
    }
}

macro_rules! in_one_word {
    ($($word:ty),*) => {$(
        impl CellSet for $word {
            #[inline]
            fn of_bits(bits: u64, first: usize) -> Self {
                (bits as $word) << first
            }

            #[inline]
            fn without(self, others: Self) -> Self {
                self & !others
            }

            #[inline]
            fn has(&self, cell: usize) -> bool {
                self >> cell & 1 == 1
            }

            #[inline]
            fn after(self, cell: usize) -> Self {
                self & !1 << cell
            }

            #[inline]
            fn each(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let cell = (self != 0).then(|| self.trailing_zeros() as usize);
                    self &= self.wrapping_sub(1);
                    cell
                })
            }
        }
    )*};
}
in_one_word!(u32, u128);

impl CellSet for ManyCells {
    fn of_bits(bits: u64, first: usize) -> Self {
        let mut set = Self::EMPTY;
        members(bits).for_each(|bit| set.insert(first + bit));
        set
    }

    fn without(self, others: Self) -> Self {
        self - others
    }

    fn any(self) -> bool {
        !self.is_empty()
    }

    fn has(&self, cell: usize) -> bool {
        self.contains(cell)
    }

    fn after(self, cell: usize) -> Self {
        self - Self::below(cell + 1)
    }

    fn each(self) -> impl Iterator<Item = usize> + Clone {
        self.into_iter()
    }
}
