//! A transform of which only the top rows are chosen.

use super::line::{Cells, IN_ORDER, Line, ONES};
use crate::simd::Isa;
use std::hint::select_unpredictable;

/// Stands for the label of a digit that no chosen row holds. It sorts after every real label, as that label will.
pub(super) const UNSEEN: u64 = 15;

/// The top rows of a transform, with the column order and labels that they force.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Partial {
    /// The source column at each position.
    pub columns: Line,
    /// Four bits for the label of each digit, with the blank's lowest.
    labels: u64,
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
        Self { columns: IN_ORDER, labels: 0xff_ffff_fff0, path: 0, unused, last_label: 0 }
    }

    /// The line chosen `steps` before the latest.
    #[inline(always)]
    pub fn chosen(&self, steps: usize) -> usize {
        (self.path >> (5 * steps) & 31) as usize
    }

    #[inline(always)]
    pub fn label(&self, digit: u64) -> u64 {
        self.labels >> (4 * digit) & 15
    }

    /// `line` as it would read next, in the present column order.
    #[inline(always)]
    pub fn read(&self, isa: impl Isa, line: &Cells) -> Line {
        isa.pick_nibbles(self.labels, line, self.columns)
    }

    /// Chooses line number `index` as the next row, in this column order.
    #[inline(always)]
    pub fn then(&self, index: usize, columns: Line) -> Self {
        Self { columns, path: self.path << 5 | index as u64, unused: self.unused & !(1 << index), ..*self }
    }

    /// Labels the unseen digits of `line`, which reads as `text`, from left to right. Returns how it then reads.
    #[inline(always)]
    pub fn learn(&mut self, line: &Cells, mut text: Line) -> Line {
        // Only UNSEEN has both of the high bits.
        let mut unseen = text >> 3 & text >> 2 & ONES;
        while unseen != 0 {
            let shift = unseen.ilog2();
            unseen ^= 1 << shift;
            let digit = u64::from(line[(self.columns >> shift & 15) as usize] / 4);
            // A clashing line may have had this digit already.
            let known = self.label(digit);
            self.last_label += u32::from(known == UNSEEN);
            let label = select_unpredictable(known == UNSEEN, self.last_label.into(), known);
            self.labels ^= (known ^ label) << (4 * digit);
            text ^= (UNSEEN ^ label) << shift;
        }
        text
    }
}
