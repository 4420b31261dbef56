//! Any CPU: 8 lanes, on whatever vector instructions the build target always has, or on none.

use super::{Isa, Lanes, MAX_LANES, Task};
use wide::bytemuck::cast;
use wide::{i16x8, u16x8};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Isa for Portable {
    const LANES: usize = 8;
    type Vector = u16x8;

    #[inline(never)]
    fn enter<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> u16x8 {
        u16x8::splat(value)
    }

    #[inline(always)]
    fn load(self, from: &[u16]) -> u16x8 {
        let mut values = [0; 8];
        values.copy_from_slice(&from[..8]);
        u16x8::from_array(values)
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> u16x8 {
        let bytes = &from[..8];
        u16x8::from_array(std::array::from_fn(|lane| bytes[lane].into()))
    }

    #[inline(always)]
    fn pick(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        indices.map(|index| table[usize::from(index % 16)])
    }

    #[inline(always)]
    fn gather(self, from: &[u16], starts: &[u32; MAX_LANES], to: &mut [[u16x8; 8]]) {
        for (group, vectors) in to.iter_mut().enumerate() {
            let mut rows = [self.splat(0); 8];
            for (row, &start) in rows.iter_mut().zip(starts) {
                *row = self.load(&from[start as usize + 8 * group..]);
            }
            *vectors = transpose(rows);
        }
    }

    #[inline(always)]
    fn scatter(self, from: &[[u16x8; 8]], starts: &[u32; MAX_LANES], to: &mut [u16]) {
        for (group, &vectors) in from.iter().enumerate() {
            for (row, &start) in transpose(vectors).into_iter().zip(starts) {
                Lanes::store(row, &mut to[start as usize + 8 * group..]);
            }
        }
    }
}

#[inline(always)]
fn transpose(rows: [u16x8; 8]) -> [u16x8; 8] {
    cast(i16x8::transpose(cast(rows)))
}

#[inline(always)]
fn signed(vector: u16x8) -> i16x8 {
    cast(vector)
}

/// Each four bits become their own count.
#[inline(always)]
fn count_nibbles(bits: u16x8) -> u16x8 {
    let pairs = bits - (bits.shift_right(1) & u16x8::splat(0x5555));
    (pairs & u16x8::splat(0x3333)) + (pairs.shift_right(2) & u16x8::splat(0x3333))
}

impl Lanes for u16x8 {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SSE2 has no unsigned minimum or maximum, but it does have this.
        self - u16x8::saturating_sub(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        other + u16x8::saturating_sub(self, other)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        u16x8::saturating_sub(self, other)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        cast(signed(self).simd_eq(signed(other)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        cast(signed(self).simd_gt(signed(other)))
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        self.without(test.equals(u16x8::splat(0)))
    }

    #[inline(always)]
    fn count(self) -> Self {
        let nibbles = count_nibbles(self);
        (((nibbles + nibbles.shift_right(4)) & u16x8::splat(0x0f0f)) * u16x8::splat(0x0101)).shift_right(8)
    }

    #[inline(always)]
    fn count_nine(self, shift: u32) -> Self {
        // A total of at most nine fits the top four bits, where the multiplication sums all four counts.
        (count_nibbles(self) * u16x8::splat(0x1111)).shift_right(12).shift_left(shift)
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16]) -> Self {
        let mut values = self.to_array();
        for value in &mut values {
            *value = table[usize::from(*value & 15)];
        }
        u16x8::from_array(values)
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        signed(self).to_bitmask()
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        self.as_array()[lane % 8]
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: u16) {
        self.as_mut_array()[lane % 8] = value;
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        to[..8].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        for (byte, value) in to[..8].iter_mut().zip(self.to_array()) {
            *byte = value as u8;
        }
    }
}
