//! NEON: 8 lanes.
#![allow(unsafe_code)]

use super::intrinsic::{binary_ops, check_rows, transpose};
use super::{Isa, Lanes, MAX_LANES, Task};
use std::arch::aarch64::*;

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

#[derive(Clone, Copy)]
pub struct Vector(uint16x8_t);

impl Neon {
    pub fn detect() -> Option<Self> {
        // `look_up` reads lanes as little-endian byte pairs.
        (cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon")).then_some(Self(()))
    }

    #[target_feature(enable = "neon")]
    fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Isa for Neon {
    const LANES: usize = 8;
    type Vector = Vector;

    fn enter<T: Task>(self, task: T) -> T::Output {
        // SAFETY: `detect` found the feature that `run` enables.
        unsafe { self.run(task) }
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Vector {
        // SAFETY: NEON was detected.
        Vector(unsafe { vdupq_n_u16(value) })
    }

    #[inline(always)]
    fn load(self, from: &[u16]) -> Vector {
        // SAFETY: NEON was detected, and the slice is checked to hold one vector.
        Vector(unsafe { vld1q_u16(from[..8].as_ptr()) })
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Vector {
        // SAFETY: NEON was detected, and the slice is checked to hold 8 bytes.
        Vector(unsafe { vmovl_u8(vld1_u8(from[..8].as_ptr())) })
    }

    #[inline(always)]
    fn pick(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        let mut picked = [0; 16];
        // SAFETY: NEON was detected, and each array is 16 bytes.
        unsafe { vst1q_u8(picked.as_mut_ptr(), vqtbl1q_u8(vld1q_u8(table.as_ptr()), vld1q_u8(indices.as_ptr()))) };
        picked
    }

    #[inline(always)]
    fn gather(self, from: &[u16], starts: &[u32; MAX_LANES], to: &mut [[Vector; 8]]) {
        check_rows(starts, 8, 8 * to.len(), from.len());
        for (group, vectors) in to.iter_mut().enumerate() {
            // SAFETY: NEON was detected, and `check_rows` put every group of every row inside `from`.
            unsafe {
                let mut rows = [vdupq_n_u16(0); 8];
                for (row, &start) in rows.iter_mut().zip(starts) {
                    *row = vld1q_u16(from.as_ptr().add(start as usize + 8 * group));
                }
                for (vector, column) in vectors.iter_mut().zip(transpose!(rows, vzip1q_u16, vzip2q_u16)) {
                    vector.0 = column;
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(self, from: &[[Vector; 8]], starts: &[u32; MAX_LANES], to: &mut [u16]) {
        check_rows(starts, 8, 8 * from.len(), to.len());
        for (group, vectors) in from.iter().enumerate() {
            // SAFETY: NEON was detected, and `check_rows` put every group of every row inside `to`.
            unsafe {
                let columns = vectors.map(|vector| vector.0);
                for (row, &start) in transpose!(columns, vzip1q_u16, vzip2q_u16).into_iter().zip(starts) {
                    vst1q_u16(to.as_mut_ptr().add(start as usize + 8 * group), row);
                }
            }
        }
    }
}

binary_ops!(operators for Vector: BitAnd bitand = vandq_u16, BitOr bitor = vorrq_u16, BitXor bitxor = veorq_u16,
    Add add = vaddq_u16, Sub sub = vsubq_u16);

impl Lanes for Vector {
    binary_ops!(without = vbicq_u16, min = vminq_u16, max = vmaxq_u16, saturating_sub = vqsubq_u16, equals = vceqq_u16);

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: a vector exists only after NEON was detected.
        Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(bits as i16)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: a vector exists only after NEON was detected.
        Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(-(bits as i16))) })
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // SAFETY: a vector exists only after NEON was detected.
        Self(unsafe { vcgtq_s16(vreinterpretq_s16_u16(self.0), vreinterpretq_s16_u16(other.0)) })
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        // SAFETY: a vector exists only after NEON was detected.
        self & Self(unsafe { vtstq_u16(test.0, test.0) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: a vector exists only after NEON was detected.
        Self(unsafe { vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))) })
    }

    #[inline(always)]
    fn count_nine(self, shift: u32) -> Self {
        self.count().shift_left(shift)
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16]) -> Self {
        // SAFETY: a vector exists only after NEON was detected; the table is 32 bytes.
        Self(unsafe {
            // Entry n is bytes 2n and 2n + 1.
            let byte_indices = vreinterpretq_u8_u16(vmlaq_n_u16(vdupq_n_u16(0x0100), self.0, 0x0202));
            vreinterpretq_u16_u8(vqtbl2q_u8(vld1q_u8_x2(table.as_ptr().cast()), byte_indices))
        })
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        let bits = self & Neon(()).load(&[1, 2, 4, 8, 16, 32, 64, 128]);
        // SAFETY: a vector exists only after NEON was detected.
        unsafe { vaddvq_u16(bits.0) }.into()
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        // SAFETY: the vector is 8 values.
        unsafe { (&raw const self.0).cast::<u16>().add(lane % 8).read() }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: u16) {
        // SAFETY: the vector is 8 values, and any bits are valid in it.
        unsafe { (&raw mut self.0).cast::<u16>().add(lane % 8).write(value) }
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        // SAFETY: a vector exists only after NEON was detected; the slice is checked to hold one.
        unsafe { vst1q_u16(to[..8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: a vector exists only after NEON was detected; the slice is checked to hold 8 bytes.
        unsafe { vst1_u8(to[..8].as_mut_ptr(), vmovn_u16(self.0)) }
    }
}
