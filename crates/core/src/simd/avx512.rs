//! AVX-512: 32 lanes. The compiler fuses most logic into three-input instructions, and comparisons into masks.
#![allow(unsafe_code)]

use super::avx2::Avx2;
use super::intrinsic::{NIBBLE_BITS, NIBBLE_SIXTEENS, binary_ops, check_rows, transpose, x86_shuffles};
use super::{Isa, Lanes, MAX_LANES, Task};
use std::{arch::x86_64::*, hint::black_box};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

#[derive(Clone, Copy)]
pub struct Vector(__m512i);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| found).map(Self)
    }

    pub fn avx2(self) -> Avx2 {
        self.0
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
    fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Isa for Avx512 {
    const LANES: usize = 32;
    type Vector = Vector;

    fn enter<T: Task>(self, task: T) -> T::Output {
        // SAFETY: `detect` found every feature that `run` enables.
        unsafe { self.run(task) }
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Vector {
        // SAFETY: AVX-512 was detected.
        Vector(unsafe { _mm512_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn load(self, from: &[u16]) -> Vector {
        // SAFETY: AVX-512 was detected, and the slice is checked to hold one vector.
        Vector(unsafe { _mm512_loadu_si512(from[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Vector {
        // SAFETY: AVX-512 was detected, and the slice is checked to hold 32 bytes.
        Vector(unsafe { _mm512_cvtepu8_epi16(_mm256_loadu_si256(from[..32].as_ptr().cast())) })
    }

    x86_shuffles!();

    #[inline(always)]
    fn gather(self, from: &[u16], starts: &[u32; MAX_LANES], to: &mut [[Vector; 8]]) {
        check_rows(starts, 32, 8 * to.len(), from.len());
        let (pairs, rest) = to.as_chunks_mut::<2>();
        for (pair, vectors) in pairs.iter_mut().enumerate() {
            // Read afresh, or the compiler keeps 32 running addresses in memory.
            let starts = black_box(starts);
            // SAFETY: AVX-512 was detected, and `check_rows` put every group of every row inside `from`.
            unsafe {
                let base = from.as_ptr().add(16 * pair);
                let mut rows = [_mm512_setzero_si512(); 16];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = load_halves([0, 16].map(|by| base.add(starts[lane + by] as usize).cast()));
                }
                for (vector, column) in vectors.as_flattened_mut().iter_mut().zip(transpose_halves(rows)) {
                    vector.0 = column;
                }
            }
        }
        for vectors in rest {
            let starts = black_box(starts);
            // SAFETY: as above.
            unsafe {
                let base = from.as_ptr().add(16 * pairs.len());
                let mut rows = [_mm512_setzero_si512(); 8];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = load_quarters([0, 8, 16, 24].map(|by| base.add(starts[lane + by] as usize).cast()));
                }
                let columns = transpose!(rows, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16);
                for (vector, column) in vectors.iter_mut().zip(columns) {
                    vector.0 = column;
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(self, from: &[[Vector; 8]], starts: &[u32; MAX_LANES], to: &mut [u16]) {
        check_rows(starts, 32, 8 * from.len(), to.len());
        // Stores are the scarcest, so four groups at a time fill whole vectors of a quarter of the rows.
        for (tile, groups) in from.chunks(4).enumerate() {
            // The last tile may lack some groups. Their places repeat another, and are not stored.
            let present = u8::MAX >> (8 - 2 * groups.len());
            let groups =
                [0, 1, 2, 3].map(|group: usize| groups[group.min(groups.len() - 1)].as_ptr().cast::<__m256i>());
            for (half, starts) in starts.as_chunks::<16>().0.iter().enumerate() {
                // SAFETY: AVX-512 was detected, a group has 16 halves, and `check_rows` put every row inside `to`.
                unsafe {
                    let mut columns = [_mm512_setzero_si512(); 16];
                    for (index, column) in columns.iter_mut().enumerate() {
                        *column = load_halves([0, 2].map(|by| groups[index / 8 + by].add(index % 8 * 2 + half)));
                    }
                    for (row, &start) in transpose_halves(columns).into_iter().zip(starts) {
                        _mm512_mask_storeu_epi64(to.as_mut_ptr().add(start as usize + 32 * tile).cast(), present, row);
                    }
                }
            }
        }
    }
}

/// # Safety
/// AVX-512 must have been detected, and each address must have 32 bytes to read.
#[inline(always)]
unsafe fn load_halves([low, high]: [*const __m256i; 2]) -> __m512i {
    // SAFETY: as the caller promises.
    unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(_mm256_loadu_si256(low)), _mm256_loadu_si256(high)) }
}

/// Transposes the 16 x 16 values in each half of sixteen registers.
///
/// # Safety
/// AVX-512 must have been detected.
#[inline(always)]
unsafe fn transpose_halves(mut rows: [__m512i; 16]) -> [__m512i; 16] {
    // SAFETY: as the caller promises.
    unsafe {
        for eight in rows.as_chunks_mut::<8>().0 {
            *eight = transpose!(*eight, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16);
        }
        let (even, odd) = (_mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15));
        for index in 0..8 {
            let (upper, lower) = (rows[index], rows[index + 8]);
            rows[index] = _mm512_permutex2var_epi64(upper, even, lower);
            rows[index + 8] = _mm512_permutex2var_epi64(upper, odd, lower);
        }
        rows
    }
}

/// # Safety
/// AVX-512 must have been detected, and each address must have 16 bytes to read.
#[inline(always)]
unsafe fn load_quarters([a, b, c, d]: [*const __m128i; 4]) -> __m512i {
    // SAFETY: as the caller promises.
    unsafe {
        let half = _mm512_zextsi256_si512(_mm256_loadu2_m128i(b, a));
        _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(half, _mm_loadu_si128(c)), _mm_loadu_si128(d))
    }
}

binary_ops!(operators for Vector: BitAnd bitand = _mm512_and_si512, BitOr bitor = _mm512_or_si512,
    BitXor bitxor = _mm512_xor_si512, Add add = _mm512_add_epi16, Sub sub = _mm512_sub_epi16);

impl Vector {
    /// Each byte's low four bits index `table`. Counting bits this way needs no BITALG, which Skylake-X lacks.
    #[inline(always)]
    fn shuffle(self, table: [u8; 16]) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected; the table is 16 bytes.
        Self(unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())), self.0) })
    }

    /// The sum of each lane's two bytes, times `factor`.
    #[inline(always)]
    fn add_bytes(self, factor: i8) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_maddubs_epi16(self.0, _mm512_set1_epi8(factor)) })
    }
}

impl Lanes for Vector {
    binary_ops!(min = _mm512_min_epu16, max = _mm512_max_epu16, saturating_sub = _mm512_subs_epu16);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_sllv_epi16(self.0, _mm512_set1_epi16(bits as i16)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_srlv_epi16(self.0, _mm512_set1_epi16(bits as i16)) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_maskz_mov_epi16(_mm512_test_epi16_mask(test.0, test.0), self.0) })
    }

    #[inline(always)]
    fn narrowed(self, unwanted: Self) -> Self {
        let rest = self.without(unwanted).0;
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_mask_mov_epi16(self.0, _mm512_test_epi16_mask(rest, rest), rest) })
    }

    #[inline(always)]
    fn majority(self, second: Self, third: Self) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        Self(unsafe { _mm512_ternarylogic_epi32::<0b1110_1000>(self.0, second.0, third.0) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected.
        let nibbles = Self(unsafe { _mm512_set1_epi8(0x0f) });
        ((self & nibbles).shuffle(NIBBLE_BITS) + (self.shift_right(4) & nibbles).shuffle(NIBBLE_BITS)).add_bytes(1)
    }

    #[inline(always)]
    fn count_nine(self, shift: u32) -> Self {
        (self.shuffle(NIBBLE_SIXTEENS) + self).add_bytes(1 << (shift - 4))
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16]) -> Self {
        // SAFETY: a vector exists only after AVX-512 was detected; the table is 32 bytes.
        Self(unsafe {
            _mm512_permutexvar_epi16(self.0, _mm512_zextsi256_si512(_mm256_loadu_si256(table.as_ptr().cast())))
        })
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        // SAFETY: a vector exists only after AVX-512 was detected.
        unsafe { _mm512_movepi16_mask(self.0) }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        // SAFETY: the vector is 32 values.
        unsafe { (&raw const self.0).cast::<u16>().add(lane % 32).read() }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: u16) {
        // SAFETY: the vector is 32 values, and any bits are valid in it.
        unsafe { (&raw mut self.0).cast::<u16>().add(lane % 32).write(value) }
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        // SAFETY: a vector exists only after AVX-512 was detected; the slice is checked to hold one.
        unsafe { _mm512_storeu_si512(to[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: a vector exists only after AVX-512 was detected; the slice is checked to hold 32 bytes.
        unsafe { _mm256_storeu_si256(to[..32].as_mut_ptr().cast(), _mm512_cvtepi16_epi8(self.0)) }
    }
}
