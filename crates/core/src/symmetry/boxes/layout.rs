//! A grid as rows in bands and columns in stacks.

use std::ops::Range;

pub struct Layout<'a> {
    pub side: usize,
    pub cells: &'a [u8],
    pub rows: Lines,
    pub columns: Lines,
}

/// The rows or the columns. A group is a band or a stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    pub count: usize,
    pub per_group: usize,
    /// A bit for each line without a clue. No order of these changes the grid, so searches try only one.
    pub blank: u64,
}

impl<'a> Layout<'a> {
    pub fn new(height: usize, width: usize, cells: &'a [u8]) -> Self {
        let side = height * width;
        let lines = |per_group| Lines { count: side, per_group, blank: (1 << side) - 1 };
        let (mut rows, mut columns) = (lines(height), lines(width));
        for (row, digits) in cells.chunks_exact(side).enumerate() {
            for (column, &digit) in digits.iter().enumerate() {
                rows.blank &= !(u64::from(digit != 0) << row);
                columns.blank &= !(u64::from(digit != 0) << column);
            }
        }
        Self { side, cells, rows, columns }
    }

    /// How many arrangements `count` stands for, if each is one of all the orders of the blank lines.
    pub fn with_blank_orders(&self, count: u64) -> Option<u64> {
        let factors = self.rows.interchangeable().chain(self.columns.interchangeable()).flat_map(|size| 1..=size);
        factors.into_iter().try_fold(count, u64::checked_mul)
    }
}

impl Lines {
    pub fn is_blank(&self, line: usize) -> bool {
        self.blank >> line & 1 == 1
    }

    pub fn groups(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = self.per_group;
        (0..self.count).step_by(size).map(move |first| first..first + size)
    }

    /// The sizes of the sets whose members can change places freely: each group's blank lines, and the blank groups.
    fn interchangeable(&self) -> impl Iterator<Item = u64> {
        let blanks = || self.groups().map(|group| (self.blank & set_of(group)).count_ones() as u64);
        blanks().chain([blanks().filter(|&count| count == self.per_group as u64).count() as u64])
    }

    /// The lines that may come after those in `used`. Blank lines and groups come only in their own order.
    pub fn next_options(&self, used: u64) -> u64 {
        let (mut options, mut has_blank_group) = (0, false);
        for group in self.groups().map(set_of) {
            let (left, blank) = (group & !used, group & !used & self.blank);
            let own = left & !blank | blank & blank.wrapping_neg();
            if left != 0 && left != group {
                return own;
            } else if blank != group || !std::mem::replace(&mut has_blank_group, true) {
                options |= own;
            }
        }
        options
    }
}

fn set_of(lines: Range<usize>) -> u64 {
    (1 << lines.end) - (1 << lines.start)
}
