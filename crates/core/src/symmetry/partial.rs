//! A transform of which only the top rows are chosen.

use super::line::Cells;
use super::row::{POSITIONS, Row, in_order, pick};
use crate::simd::Isa;
use wide::bytemuck::cast;

/// Labels count in the high half of a byte.
pub(super) const LABEL: u8 = 16;
/// Stands for the label of a digit that no chosen row holds. It sorts after every real label, as that label will.
pub(super) const UNSEEN: u8 = 15 * LABEL;

/// The top rows of a transform, with the column order and labels that they force.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Partial {
    /// The source column at each position.
    pub columns: Row,
    /// The label of each digit. The blank's is 0.
    pub labels: Cells,
    /// Five bits for each chosen line, with the latest lowest. Lines 0 to 8 are rows, and 9 to 17 are columns.
    path: u64,
    /// A bit for each line that is yet to be chosen.
    pub unused: u32,
    last_label: u32,
}

impl Partial {
    /// Nothing is chosen, except whether to transpose.
    pub fn root(transposed: bool) -> Self {
        let unused = if transposed { 0o777_000 } else { 0o777 };
        let labels = std::array::from_fn(|digit| if digit == 0 { 0 } else { UNSEEN });
        Self { columns: cast(POSITIONS), labels, path: 0, unused, last_label: 0 }
    }

    /// The line chosen `steps` before the latest.
    #[inline(always)]
    pub fn chosen(&self, steps: usize) -> usize {
        (self.path >> (5 * steps) & 31) as usize
    }

    /// `line` as it would read next, in the present column order.
    #[inline(always)]
    pub fn read(&self, isa: impl Isa, line: &Cells) -> Row {
        pick(isa, cast(self.labels), pick(isa, cast(*line), self.columns))
    }

    /// Chooses line number `index` as the next row, in this column order.
    #[inline(always)]
    pub fn then(&self, index: usize, columns: Row) -> Self {
        Self { columns, path: self.path << 5 | index as u64, unused: self.unused & !(1 << index), ..*self }
    }

    /// Labels the unseen digits of `line`, from left to right.
    #[inline(always)]
    pub fn learn(&mut self, isa: impl Isa, line: &Cells) {
        let digits = in_order(isa, pick(isa, cast(*line), self.columns));
        let mut unseen = Row::from_array(isa.pick(self.labels, digits)).simd_eq(Row::splat(UNSEEN)).to_bitmask();
        while unseen != 0 {
            let label = &mut self.labels[usize::from(digits[unseen.trailing_zeros() as usize % 16] % 16)];
            // A clashing line may have had this digit already.
            if *label == UNSEEN {
                self.last_label += u32::from(LABEL);
                *label = self.last_label as u8;
            }
            unseen &= unseen - 1;
        }
    }
}
