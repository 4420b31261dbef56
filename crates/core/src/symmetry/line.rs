//! Nine small numbers in one word, four bits each. The first is highest, so words compare as rows of text do.

pub(super) type Line = u64;

/// A 1 at each position. Sets of positions are subsets of this.
pub(super) const ONES: Line = 0x1_1111_1111;
/// Each position holds its own number.
pub(super) const IN_ORDER: Line = 0x0_1234_5678;

/// A row or column of the given grid. Each digit is stored times four, ready to pick four bits out of a word, and the
/// padding lets any four bits be an index.
pub(super) type Cells = [u8; 16];

#[inline(always)]
pub(super) fn shift_of(position: u64) -> u64 {
    32 - 4 * position
}

#[inline(always)]
pub(super) fn at(line: Line, position: u64) -> u64 {
    line >> shift_of(position) & 15
}

/// What `table`, with four bits for each digit and the blank's lowest, holds for the cells in the order of `columns`.
#[inline(always)]
pub(super) fn translate(table: u64, cells: &Cells, columns: Line) -> Line {
    (0..9).fold(0, |text, position| text << 4 | table.wrapping_shr(cells[at(columns, position) as usize].into()) & 15)
}

#[inline(always)]
pub(super) fn unpack(line: Line) -> [u8; 9] {
    std::array::from_fn(|position| at(line, position as u64) as u8)
}

/// The positions that do not hold 0.
#[inline(always)]
pub(super) fn filled(line: Line) -> Line {
    let pairs = line | line >> 2;
    (pairs | pairs >> 1) & ONES
}
