//! AVX2: 16 lanes.
#![allow(unsafe_code)]

use super::intrinsic::{NIBBLE_BITS, NIBBLE_SIXTEENS, binary_ops, check_rows, transpose, x86_shuffles};
use super::{Isa, Lanes, MAX_LANES, Task};
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[derive(Clone, Copy)]
pub struct Vector(__m256i);

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Isa for Avx2 {
    const LANES: usize = 16;
    type Vector = Vector;

    fn enter<T: Task>(self, task: T) -> T::Output {
        // SAFETY: `detect` found every feature that `run` enables.
        unsafe { self.run(task) }
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Vector {
        // SAFETY: AVX2 was detected.
        Vector(unsafe { _mm256_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn load(self, from: &[u16]) -> Vector {
        // SAFETY: AVX2 was detected, and the slice is checked to hold one vector.
        Vector(unsafe { _mm256_loadu_si256(from[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Vector {
        // SAFETY: AVX2 was detected, and the slice is checked to hold 16 bytes.
        Vector(unsafe { _mm256_cvtepu8_epi16(_mm_loadu_si128(from[..16].as_ptr().cast())) })
    }

    x86_shuffles!();

    #[inline(always)]
    fn gather(self, from: &[u16], starts: &[u32; MAX_LANES], to: &mut [[Vector; 8]]) {
        check_rows(starts, 16, 8 * to.len(), from.len());
        for (group, vectors) in to.iter_mut().enumerate() {
            // SAFETY: AVX2 was detected, and `check_rows` put every group of every row inside `from`.
            unsafe {
                let base = from.as_ptr().add(8 * group);
                let mut rows = [_mm256_setzero_si256(); 8];
                for (lane, row) in rows.iter_mut().enumerate() {
                    let (low, high) = (base.add(starts[lane] as usize), base.add(starts[lane + 8] as usize));
                    *row = _mm256_loadu2_m128i(high.cast(), low.cast());
                }
                let columns = transpose!(rows, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
                for (vector, column) in vectors.iter_mut().zip(columns) {
                    vector.0 = column;
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(self, from: &[[Vector; 8]], starts: &[u32; MAX_LANES], to: &mut [u16]) {
        check_rows(starts, 16, 8 * from.len(), to.len());
        // Stores are the scarcest, so two groups at a time fill whole vectors of half the rows.
        let (pairs, rest) = from.as_chunks::<2>();
        for half in 0..2 {
            for (pair, [first, second]) in pairs.iter().enumerate() {
                // SAFETY: AVX2 was detected, a vector has two halves, and `check_rows` put every row inside `to`.
                unsafe {
                    let mut columns = [_mm256_setzero_si256(); 8];
                    for (column, (low, high)) in columns.iter_mut().zip(first.iter().zip(second)) {
                        let (low, high) = ((&raw const low.0).cast::<__m128i>(), (&raw const high.0).cast::<__m128i>());
                        *column = _mm256_loadu2_m128i(high.add(half), low.add(half));
                    }
                    let rows = transpose!(columns, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
                    for (row, &start) in rows.into_iter().zip(&starts[8 * half..]) {
                        _mm256_storeu_si256(to.as_mut_ptr().add(start as usize + 16 * pair).cast(), row);
                    }
                }
            }
        }
        for vectors in rest {
            // SAFETY: AVX2 was detected, and `check_rows` put every group of every row inside `to`.
            unsafe {
                let base = to.as_mut_ptr().add(16 * pairs.len());
                let mut columns = [_mm256_setzero_si256(); 8];
                for (column, vector) in columns.iter_mut().zip(vectors) {
                    *column = vector.0;
                }
                let rows = transpose!(columns, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
                for (lane, row) in rows.into_iter().enumerate() {
                    let (low, high) = (base.add(starts[lane] as usize), base.add(starts[lane + 8] as usize));
                    _mm256_storeu2_m128i(high.cast(), low.cast(), row);
                }
            }
        }
    }
}

binary_ops!(operators for Vector: BitAnd bitand = _mm256_and_si256, BitOr bitor = _mm256_or_si256,
    BitXor bitxor = _mm256_xor_si256, Add add = _mm256_add_epi16, Sub sub = _mm256_sub_epi16);

impl Vector {
    /// Each byte's low four bits index `table`.
    #[inline(always)]
    fn shuffle(self, table: [u8; 16]) -> Self {
        // SAFETY: a vector exists only after AVX2 was detected; the table is 16 bytes.
        Self(unsafe {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0)
        })
    }

    /// The sum of each lane's two bytes, times `factor`.
    #[inline(always)]
    fn add_bytes(self, factor: i8) -> Self {
        // SAFETY: a vector exists only after AVX2 was detected.
        Self(unsafe { _mm256_maddubs_epi16(self.0, _mm256_set1_epi8(factor)) })
    }
}

impl Lanes for Vector {
    binary_ops!(
        min = _mm256_min_epu16,
        max = _mm256_max_epu16,
        saturating_sub = _mm256_subs_epu16,
        equals = _mm256_cmpeq_epi16,
        exceeds = _mm256_cmpgt_epi16,
        where_any = _mm256_sign_epi16
    );

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a vector exists only after AVX2 was detected.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: a vector exists only after AVX2 was detected.
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: a vector exists only after AVX2 was detected.
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        let nibbles = Avx2(()).splat(0x0f0f);
        ((self & nibbles).shuffle(NIBBLE_BITS) + (self.shift_right(4) & nibbles).shuffle(NIBBLE_BITS)).add_bytes(1)
    }

    #[inline(always)]
    fn count_nine(self, shift: u32) -> Self {
        (self.shuffle(NIBBLE_SIXTEENS) + self).add_bytes(1 << (shift - 4))
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16]) -> Self {
        let (mut low, mut high) = ([0; 16], [0; 16]);
        for (index, entry) in table.iter().enumerate() {
            [low[index], high[index]] = entry.to_le_bytes();
        }
        self.shuffle(low) & Avx2(()).splat(0xff) | self.shuffle(high).shift_left(8)
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        // SAFETY: a vector exists only after AVX2 was detected.
        unsafe {
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)))
                as u32
        }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        // SAFETY: the vector is 16 values.
        unsafe { (&raw const self.0).cast::<u16>().add(lane % 16).read() }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: u16) {
        // SAFETY: the vector is 16 values, and any bits are valid in it.
        unsafe { (&raw mut self.0).cast::<u16>().add(lane % 16).write(value) }
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        // SAFETY: a vector exists only after AVX2 was detected; the slice is checked to hold one.
        unsafe { _mm256_storeu_si256(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: a vector exists only after AVX2 was detected; the slice is checked to hold 16 bytes.
        unsafe {
            let bytes = _mm_packus_epi16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_storeu_si128(to[..16].as_mut_ptr().cast(), bytes);
        }
    }
}
