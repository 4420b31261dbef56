//! WebAssembly's vectors: 8 lanes. A module that has them cannot load without them, so there is nothing to detect, and
//! this takes the place of the portable back end.
#![allow(unsafe_code)]
// The shared macros wrap each intrinsic in `unsafe`, which these do not need.
#![allow(unused_unsafe)]

use super::intrinsic::{NIBBLE_BITS, binary_ops, check_rows, transpose};
use super::{Isa, Lanes, MAX_LANES, Task};
use std::arch::wasm32::*;
use std::mem::transmute;

#[derive(Clone, Copy, Debug)]
pub struct Portable;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector(v128);

#[inline(always)]
fn of_bytes(bytes: [u8; 16]) -> v128 {
    // SAFETY: both are 16 bytes, and any bits make a vector.
    unsafe { transmute(bytes) }
}

#[inline(always)]
fn zip_low(left: v128, right: v128) -> v128 {
    u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(left, right)
}

#[inline(always)]
fn zip_high(left: v128, right: v128) -> v128 {
    u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(left, right)
}

impl Isa for Portable {
    const LANES: usize = 8;
    type Vector = Vector;

    #[inline(never)]
    fn enter<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Vector {
        Vector(u16x8_splat(value))
    }

    #[inline(always)]
    fn load(self, from: &[u16]) -> Vector {
        // SAFETY: the slice is checked to hold one vector, which need not be aligned.
        Vector(unsafe { v128_load(from[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Vector {
        // SAFETY: the slice is checked to hold eight bytes.
        Vector(unsafe { u16x8_load_extend_u8x8(from[..8].as_ptr()) })
    }

    #[inline(always)]
    fn pick(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        // SAFETY: both are 16 bytes, and any bits make bytes.
        unsafe { transmute(u8x16_swizzle(of_bytes(table), of_bytes(indices))) }
    }

    #[inline(always)]
    fn gather(self, from: &[u16], starts: &[u32; MAX_LANES], to: &mut [[Vector; 8]]) {
        check_rows(starts, 8, 8 * to.len(), from.len());
        for (group, vectors) in to.iter_mut().enumerate() {
            let mut rows = [u16x8_splat(0); 8];
            for (row, &start) in rows.iter_mut().zip(starts) {
                // SAFETY: `check_rows` put every group of every row inside `from`.
                *row = unsafe { v128_load(from.as_ptr().add(start as usize + 8 * group).cast()) };
            }
            for (vector, column) in vectors.iter_mut().zip(transpose!(rows, zip_low, zip_high)) {
                vector.0 = column;
            }
        }
    }

    #[inline(always)]
    fn scatter(self, from: &[[Vector; 8]], starts: &[u32; MAX_LANES], to: &mut [u16]) {
        check_rows(starts, 8, 8 * from.len(), to.len());
        for (group, vectors) in from.iter().enumerate() {
            let rows = transpose!(vectors.map(|vector| vector.0), zip_low, zip_high);
            for lane in 0..8 {
                // SAFETY: `check_rows` put every group of every row inside `to`.
                unsafe { v128_store(to.as_mut_ptr().add(starts[lane] as usize + 8 * group).cast(), rows[lane]) };
            }
        }
    }
}

binary_ops!(operators for Vector: BitAnd bitand = v128_and, BitOr bitor = v128_or, BitXor bitxor = v128_xor,
    Add add = u16x8_add, Sub sub = u16x8_sub);

impl Lanes for Vector {
    binary_ops!(without = v128_andnot, min = u16x8_min, max = u16x8_max, saturating_sub = u16x8_sub_sat);
    binary_ops!(equals = u16x8_eq, exceeds = i16x8_gt);

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(u16x8_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(u16x8_shr(self.0, bits))
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        self & test.exceeds(Portable.splat(0))
    }

    /// Negated, any bits that are left make a larger number than `self`. A comparison would be compiled to two steps more.
    #[inline(always)]
    fn narrowed(self, unwanted: Self) -> Self {
        let left = self.without(unwanted);
        left | self.saturating_sub(Self(i16x8_neg(left.0)))
    }

    #[inline(always)]
    fn count(self) -> Self {
        Self(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0)))
    }

    /// One table serves both bytes, since only the lower has a fifth bit. The product sums them in the upper.
    #[inline(always)]
    fn count_nine(self, shift: u32) -> Self {
        let nibbles = Self(u8x16_swizzle(of_bytes(NIBBLE_BITS), (self & Portable.splat(0x0f0f)).0));
        let bytes = nibbles + (self & Portable.splat(0x10)).shift_right(4);
        Self(u16x8_mul(bytes.0, u16x8_splat(0x0101))).shift_right(8).shift_left(shift)
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16]) -> Self {
        // Entry n is bytes 2n and 2n + 1, and an index beyond a half of the table gives 0.
        let indices = u16x8_add(u16x8_mul(self.0, u16x8_splat(0x0202)), u16x8_splat(0x0100));
        let low = u8x16_swizzle(Portable.load(table).0, indices);
        Self(v128_or(low, u8x16_swizzle(Portable.load(&table[8..]).0, u8x16_sub(indices, u8x16_splat(16)))))
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        u16x8_bitmask(self.0).into()
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        // SAFETY: a vector is eight lanes.
        unsafe { std::ptr::from_ref(self).cast::<u16>().add(lane % 8).read() }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: u16) {
        // SAFETY: a vector is eight lanes.
        unsafe { std::ptr::from_mut(self).cast::<u16>().add(lane % 8).write(value) }
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        // SAFETY: the slice is checked to hold one vector, which need not be aligned.
        unsafe { v128_store(to[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        to[..8].copy_from_slice(&u64x2_extract_lane::<0>(u8x16_narrow_i16x8(self.0, self.0)).to_le_bytes());
    }
}
