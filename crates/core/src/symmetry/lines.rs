//! A 9x9 grid as eighteen lines, and what the search for its form needs to know of each.

use super::line::Cells;
use crate::simd::Isa;
use crate::values::Grid;
use wide::{bytemuck::cast, u8x16};

/// The bytes of a vector that hold a cell.
const NINE: u32 = 0o777;
/// The score of a box by its blanks. A line's sum is higher the later its clues can come in a first row.
const EMPTINESS: [u8; 16] = [1, 4, 16, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// A bit for each digit but the last.
const DIGIT_BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// Sets of lines have a bit for each.
pub(super) struct Lines {
    /// The rows, then the columns.
    pub lines: [Cells; 18],
    /// Those whose clues can come latest in a first row.
    pub emptiest: u32,
    /// Whether a line has a digit twice. Unseen digits then cannot be compared until they have labels.
    pub repeats: bool,
    pub is_full: bool,
    /// The lines that equal the line one place, and two places, before them in their band. Equal lines are only tried
    /// in order.
    pub twins: [u32; 2],
}

impl Lines {
    #[inline(always)]
    pub fn of(isa: impl Isa, grid: &Grid) -> Self {
        let (none, mut rows) = (u8x16::splat(0), [u8x16::splat(0); 9]);
        for (row, cells) in rows.iter_mut().zip(grid.as_chunks::<9>().0) {
            *row = cast([u64::from_le_bytes(*cells.first_chunk().expect("8 of 9")), cells[8].into()]);
        }
        let (columns, mut lines) = (transposed(&rows), [[0; 16]; 18]);
        let (mut scores, mut repeated) = ([none; 2], none);
        // Each byte of the columns' vectors belongs to one row, and the other way round.
        for (half, across) in [columns, rows].into_iter().enumerate() {
            let (mut seen, mut nines) = (none, none);
            for (index, triple) in across.as_chunks::<3>().0.iter().enumerate() {
                let mut blanks = none;
                for (place, &cells) in triple.iter().enumerate() {
                    let bits = u8x16::from_array(isa.pick(DIGIT_BITS, cast(cells)));
                    (repeated, seen) = (repeated | seen & bits, seen | bits);
                    // A true comparison is -1.
                    (nines, blanks) = (nines - cells.simd_eq(u8x16::splat(9)), blanks - cells.simd_eq(none));
                    lines[9 - 9 * half + 3 * index + place] = cast(cells);
                }
                scores[half] += u8x16::from_array(isa.pick(EMPTINESS, cast(blanks)));
            }
            repeated |= nines & u8x16::splat(!1);
        }
        let most = scores[0].max(scores[1]).to_array()[..9].iter().fold(0, |most, &score| score.max(most));
        let emptiest = scores.map(|scores| scores.simd_eq(u8x16::splat(most)).to_bitmask() & NINE);
        let (repeats, is_full) = (repeated.simd_eq(none).to_bitmask() != 0xffff, most == 3 * EMPTINESS[0]);
        let mut twins = [0; 2];
        // Equal lines are blank, or else they clash.
        for top in (0..if repeats || most == 3 * EMPTINESS[3] { 18 } else { 0 }).step_by(3) {
            let equal = |one: usize, other: usize| u32::from(lines[top + one] == lines[top + other]) << (top + other);
            twins[0] |= equal(0, 1) | equal(1, 2);
            twins[1] |= equal(0, 2);
        }
        Self { lines, emptiest: emptiest[0] | emptiest[1] << 9, repeats, is_full, twins }
    }
}

/// Four perfect shuffles transpose 16 x 16 bytes. The compiler drops what the unused rows and columns would cost.
#[inline(always)]
fn transposed(rows: &[u8x16; 9]) -> [u8x16; 9] {
    let mut square = [u8x16::splat(0); 16];
    square[..9].copy_from_slice(rows);
    for _ in 0..4 {
        let old = square;
        for index in 0..8 {
            square[2 * index] = u8x16::interleave_low(old[index], old[index + 8]);
            square[2 * index + 1] = u8x16::interleave_high(old[index], old[index + 8]);
        }
    }
    *square.first_chunk().expect("9 of 16")
}
