//! Vectors of 16-bit lanes. A back end supplies operations and knows no Sudoku.
//!
//! A vector can only be made through an [`Isa`] value, and only a successful CPU check makes one of those. That is
//! why the operations are safe to call.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod engine;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod intrinsic;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg_attr(target_feature = "simd128", path = "wasm.rs")]
mod portable;
#[cfg(test)]
mod tests;

pub use engine::{Backend, Engine};
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// The widest back end's lane count, and the width of a lane mask.
pub const MAX_LANES: usize = 32;

/// The bits that [`Lanes::count_nine`] can count: nine, laid out so that one byte shuffle counts eight of them.
pub const NINE_BITS: u16 = 0x0f1f;

/// An instruction set that this CPU is known to have.
pub trait Isa: Copy {
    const LANES: usize;
    type Vector: Lanes;

    /// Runs `task` with the instruction set enabled. Everything that touches vectors must be inlined into
    /// [`Task::run`]: a closure or a call loses the features and turns each operation into a call.
    fn enter<T: Task>(self, task: T) -> T::Output;

    fn splat(self, value: u16) -> Self::Vector;
    /// The first `LANES` values.
    fn load(self, from: &[u16]) -> Self::Vector;
    /// The first `LANES` bytes, one to a lane.
    fn load_bytes(self, from: &[u8]) -> Self::Vector;
    /// `table[index]` for each of `indices`, which must be below 16.
    fn pick(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16];
    /// Turns the first three rows and columns of a 4 x 4 square: each value comes from so many further on, 0 to 2.
    #[inline(always)]
    fn turn(self, square: [u16; 16], rows: usize, columns: usize) -> [u16; 16] {
        let turned = |index: usize, by: usize| if index < 3 { (index + by) % 3 } else { 3 };
        std::array::from_fn(|at| square[4 * turned(at / 4, rows) + turned(at % 4, columns)])
    }

    /// Transposes rows into vectors: lane `l` of vector `i` of `to`, flattened, becomes `from[starts[l] + i]`.
    fn gather(self, from: &[u16], starts: &[u32; MAX_LANES], to: &mut [[Self::Vector; 8]]);
    /// The inverse of [`Isa::gather`].
    fn scatter(self, from: &[[Self::Vector; 8]], starts: &[u32; MAX_LANES], to: &mut [u16]);
}

/// Work that is written once for every instruction set.
pub trait Task {
    type Output;
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Element-wise operations on unsigned 16-bit lanes. Sums and differences wrap.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// All ones where the lanes are equal, else 0.
    fn equals(self, other: Self) -> Self;
    /// All ones where `self > other` as signed numbers, else 0.
    fn exceeds(self, other: Self) -> Self;
    /// `self` where `test` is not 0, else 0. `test` must be below `0x8000`.
    fn where_any(self, test: Self) -> Self;
    /// `self` without the `unwanted` bits, unless it has no others. It must be below `0x8000`.
    #[inline(always)]
    fn narrowed(self, unwanted: Self) -> Self {
        self.without(unwanted.where_any(self.without(unwanted)))
    }
    /// The bits that are in at least two of the three.
    #[inline(always)]
    fn majority(self, second: Self, third: Self) -> Self {
        self & second | (self | second) & third
    }
    /// The number of set bits.
    fn count(self) -> Self;
    /// The number of set bits, shifted left by 4 to 10 places. The bits must lie within [`NINE_BITS`].
    fn count_nine(self, shift: u32) -> Self;
    /// `table[self]`, for lanes below 16.
    fn look_up(self, table: &[u16; 16]) -> Self;
    /// One bit per lane, from lanes that are all ones or 0.
    fn mask(self) -> u32;
    /// The value of one lane.
    fn get(&self, lane: usize) -> u16;
    /// Replaces the value of one lane.
    fn set(&mut self, lane: usize, value: u16);
    /// Writes the first `LANES` values.
    fn store(self, to: &mut [u16]);
    /// Writes the first `LANES` bytes, from lanes below 256.
    fn store_bytes(self, to: &mut [u8]);
}
