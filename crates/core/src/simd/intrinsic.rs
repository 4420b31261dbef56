//! What the back ends that are written with intrinsics have in common.

use super::MAX_LANES;

/// The set bits of each number below 16.
#[cfg(not(target_arch = "aarch64"))]
pub const NIBBLE_BITS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
/// Sixteen times as many, less the number itself. Adding a five-bit byte to its entry therefore counts all five bits.
#[cfg(target_arch = "x86_64")]
pub const NIBBLE_SIXTEENS: [u8; 16] = [0, 15, 14, 29, 12, 27, 26, 41, 8, 23, 22, 37, 20, 35, 34, 49];

/// Panics unless `lanes` rows of `row` values each lie inside a buffer of `length`.
#[inline(always)]
pub fn check_rows(starts: &[u32; MAX_LANES], lanes: usize, row: usize, length: usize) {
    let last = length.checked_sub(row).expect("the buffer holds a row");
    // One by one, since a vector load would wait for the stores that have just made them.
    for &start in &starts[..lanes] {
        assert!(start as usize <= last);
    }
}

/// Implements the operators and the two-operand methods of a vector type, one intrinsic each.
macro_rules! binary_ops {
    (operators for $vector:ident: $($operator:ident $name:ident = $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;
            binary_ops!($name = $intrinsic);
        }
    )*};
    ($($name:ident = $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: a vector exists only after its instruction set was detected.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}
pub(super) use binary_ops;

/// Transposes the 8 x 8 values in each 128-bit part of eight registers, given the two 16-bit interleaves.
macro_rules! transpose {
    (step $rows:expr, $low:ident, $high:ident) => {{
        let [a, b, c, d, e, f, g, h] = $rows;
        [$low(a, e), $high(a, e), $low(b, f), $high(b, f), $low(c, g), $high(c, g), $low(d, h), $high(d, h)]
    }};
    // Not a loop, which the compiler would not unroll for WebAssembly.
    ($rows:expr, $low:ident, $high:ident) => {
        transpose!(step transpose!(step transpose!(step $rows, $low, $high), $low, $high), $low, $high)
    };
}
pub(super) use transpose;

/// Implements `Isa::pick` and `Isa::turn`, whose sizes do not depend on the lanes.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_shuffles {
    () => {
        #[inline(always)]
        fn pick(self, table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
            let mut picked = [0; 16];
            // SAFETY: AVX2 was detected, and each array is 16 bytes.
            unsafe {
                let (table, indices) =
                    (_mm_loadu_si128(table.as_ptr().cast()), _mm_loadu_si128(indices.as_ptr().cast()));
                _mm_storeu_si128(picked.as_mut_ptr().cast(), _mm_shuffle_epi8(table, indices));
            }
            picked
        }

        #[inline(always)]
        fn turn(self, mut square: [u16; 16], rows: usize, columns: usize) -> [u16; 16] {
            const BY_ONE: i32 = 0b11_00_10_01;
            const BY_TWO: i32 = 0b11_01_00_10;
            // SAFETY: AVX2 was detected, and the square is 32 bytes.
            unsafe {
                let values = _mm256_loadu_si256(square.as_ptr().cast());
                let values = match rows {
                    0 => values,
                    1 => _mm256_permute4x64_epi64::<BY_ONE>(values),
                    _ => _mm256_permute4x64_epi64::<BY_TWO>(values),
                };
                let values = match columns {
                    0 => values,
                    1 => _mm256_shufflehi_epi16::<BY_ONE>(_mm256_shufflelo_epi16::<BY_ONE>(values)),
                    _ => _mm256_shufflehi_epi16::<BY_TWO>(_mm256_shufflelo_epi16::<BY_TWO>(values)),
                };
                _mm256_storeu_si256(square.as_mut_ptr().cast(), values);
            }
            square
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use x86_shuffles;
