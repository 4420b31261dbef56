//! Nine small numbers in one word, four bits each. The first is highest, so words compare as rows of text do.

pub(super) type Line = u64;

/// A 1 at each position. Sets of positions are subsets of this.
pub(super) const ONES: Line = 0x1_1111_1111;
/// Each position holds its own number.
pub(super) const IN_ORDER: Line = 0x0_1234_5678;

/// A row or column of the given grid. The padding is blank, and lets any four bits be an index.
pub(super) type Cells = [u8; 16];

#[inline(always)]
pub(super) fn shift_of(position: u64) -> u64 {
    32 - 4 * position
}

#[inline(always)]
pub(super) fn at(line: Line, position: u64) -> u64 {
    line >> shift_of(position) & 15
}

#[inline(always)]
pub(super) fn unpack(line: Line) -> [u8; 9] {
    let halves = line >> 4 & 0xffff | (line >> 4 & 0xffff_0000) << 16;
    let quarters = (halves | halves << 8) & 0x00ff_00ff_00ff_00ff;
    let [a, b, c, d, e, f, g, h] = ((quarters | quarters << 4) & 0x0f0f_0f0f_0f0f_0f0f).to_be_bytes();
    [a, b, c, d, e, f, g, h, line as u8 & 15]
}
