//! A row of the result in one vector, and the sorting of its [loose](super::loose) columns.
//!
//! The first position is the highest, and each stack fills four bytes, so that stacks and rows compare as numbers.

use super::line::{Cells, Line};
use crate::simd::Isa;
use wide::{bytemuck::cast, i32x4, u8x16, u16x8, u32x4};

pub(super) type Row = u8x16;

/// The byte of each position.
pub(super) const BYTES: Cells = [11, 10, 9, 7, 6, 5, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0];
/// The position of each byte, or for padding one that is always blank.
pub(super) const POSITIONS: Cells = [15, 8, 7, 6, 15, 5, 4, 3, 15, 2, 1, 0, 15, 15, 15, 15];
const OWN: Cells = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const HIGH: Row = Row::splat(0xf0);

#[inline(always)]
pub(super) fn pick(isa: impl Isa, table: Row, indices: Row) -> Row {
    cast(isa.pick(cast(table), cast(indices)))
}

/// The high halves of the bytes, as a number that orders as they do.
#[inline(always)]
pub(super) fn rank(row: Row) -> u64 {
    let pairs: u16x8 = cast(row & HIGH);
    let pairs = cast((pairs >> 4 | pairs >> 8) & u16x8::splat(0xff));
    u64::from_le_bytes(cast::<_, [[u8; 8]; 2]>(u8x16::narrow_i16x8(pairs, pairs))[0])
}

/// Position by position.
#[inline(always)]
pub(super) fn in_order(isa: impl Isa, row: Row) -> Cells {
    isa.pick(cast(row), BYTES)
}

/// The low halves of the first nine bytes.
#[inline(always)]
pub(super) fn packed(isa: impl Isa, cells: Cells) -> Line {
    let reversed = isa.pick(cells, [8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    rank(cast(cast::<_, u16x8>(reversed) << 4)) & 0xf_ffff_ffff
}

/// A column order, as a row.
#[inline(always)]
pub(super) fn unpacked(isa: impl Isa, columns: Line) -> Row {
    let pairs: u8x16 = cast([(columns | u64::MAX << 36).to_le_bytes(), [0; 8]]);
    let reversed = u8x16::interleave_low(pairs, cast(cast::<_, u16x8>(pairs) >> 4)) & !HIGH;
    pick(isa, reversed, cast([15u8, 0, 1, 2, 15, 3, 4, 5, 15, 6, 7, 8, 15, 15, 15, 15]))
}

#[inline(always)]
fn stack_ranks(keys: Row) -> i32x4 {
    cast(cast::<_, u32x4>(keys & HIGH) >> 1)
}

/// One step of a sort: it orders some pairs of neighbours.
struct Step {
    /// What each byte is compared with.
    others: Cells,
    /// The position that must be loose for that.
    later: Cells,
}

/// The first two columns of each stack, then the last two.
const COLUMN_STEPS: [Step; 2] = [
    Step {
        others: [0, 1, 3, 2, 4, 5, 7, 6, 8, 9, 11, 10, 12, 13, 14, 15],
        later: [2, 2, 2, 2, 6, 6, 6, 6, 10, 10, 10, 10, 0, 0, 0, 0],
    },
    Step {
        others: [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 13, 14, 15],
        later: [1, 1, 1, 1, 5, 5, 5, 5, 9, 9, 9, 9, 0, 0, 0, 0],
    },
];
/// The first two stacks, then the last two.
const STACK_STEPS: [Step; 2] = [
    Step { others: [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15], later: [5; 16] },
    Step { others: [4, 5, 6, 7, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15], later: [1; 16] },
];

impl Step {
    /// What each byte is compared with, which is itself unless it is loose.
    #[inline(always)]
    fn partners(&self, isa: impl Isa, loose: Row) -> Row {
        cast::<_, Row>(OWN) ^ (cast::<_, Row>(OWN) ^ cast::<_, Row>(self.others)) & pick(isa, loose, cast(self.later))
    }

    /// The earlier of each pair takes the `lesser` value.
    #[inline(always)]
    fn settle(&self, lesser: Row, greater: Row) -> Row {
        let is_earlier = cast::<_, Row>(self.others).min(cast(OWN)).simd_eq(cast::<_, Row>(self.others));
        lesser & is_earlier | greater & !is_earlier
    }
}

/// Whether the order of the stacks is still open. `loose` is all ones at the loose positions.
#[inline(always)]
pub(super) fn has_loose_stacks(loose: Row) -> bool {
    loose.to_bitmask() >> BYTES[5] & 1 == 1
}

/// Sorts loose columns, and with `STACKS` loose stacks too.
pub(super) struct Sorter<I, const STACKS: bool> {
    isa: I,
    columns: [Row; 2],
    stacks: [Row; 2],
}

impl<I: Isa, const STACKS: bool> Sorter<I, STACKS> {
    #[inline(always)]
    pub fn new(isa: I, loose: Row) -> Self {
        let columns = [COLUMN_STEPS[0].partners(isa, loose), COLUMN_STEPS[1].partners(isa, loose)];
        Self { isa, columns, stacks: [STACK_STEPS[0].partners(isa, loose), STACK_STEPS[1].partners(isa, loose)] }
    }

    /// The smallest reading of `text`, whose labels are in the high halves of its bytes. The low halves then hold the
    /// complement of where each byte came from, which also keeps equal ones in order.
    #[inline(always)]
    pub fn sort(&self, text: Row) -> Row {
        let mut keys = text | !cast::<_, Row>(OWN) & !HIGH;
        for step in [0, 1, 0] {
            let others = pick(self.isa, keys, self.columns[step]);
            keys = COLUMN_STEPS[step].settle(keys.min(others), keys.max(others));
        }
        if !STACKS {
            return keys;
        }
        for step in [0, 1, 0] {
            let others = pick(self.isa, keys, self.stacks[step]);
            let exceeds: Row = cast(stack_ranks(keys).simd_gt(stack_ranks(others)));
            let swaps = pick(self.isa, exceeds, cast::<_, Row>(STACK_STEPS[step].others).max(cast(OWN)));
            keys = others & swaps | keys & !swaps;
        }
        keys
    }

    /// Moves `columns` as the sort that gave `keys` did.
    #[inline(always)]
    pub fn follow(&self, keys: Row, columns: Row) -> Row {
        pick(self.isa, columns, !keys & !HIGH)
    }

    /// The neighbouring columns, and stacks, that `keys` settles but reads alike, as
    /// [`permute_ties`](super::loose::permute_ties) takes them. Their orders may label digits differently.
    #[inline(always)]
    pub fn ties(&self, keys: Row) -> Option<[Line; 2]> {
        let (text, own, none) = (keys & HIGH, cast::<_, Row>(OWN), Row::splat(0));
        // The earlier of two neighbours is the higher byte.
        let (column_before, stack_before) = (self.columns[0].max(self.columns[1]), self.stacks[0].max(self.stacks[1]));
        let is_settled = !text.simd_eq(none);
        let columns = pick(self.isa, text, column_before).simd_eq(text) & !column_before.simd_eq(own) & is_settled;
        let alike = cast::<_, u32x4>(pick(self.isa, text, stack_before)).simd_eq(cast::<_, u32x4>(text));
        let stacks = if STACKS { cast::<_, Row>(alike) & !stack_before.simd_eq(own) & is_settled } else { none };
        if (columns | stacks).to_bitmask() == 0 {
            return None;
        }
        Some([positions(self.isa, columns), positions(self.isa, stacks)])
    }
}

/// The set of the positions that are all ones.
#[inline(always)]
pub(super) fn positions(isa: impl Isa, row: Row) -> Line {
    packed(isa, in_order(isa, row & Row::splat(1)))
}

/// What stays loose beneath a row that was sorted into `keys`.
#[inline(always)]
pub(super) fn loose_beneath(loose: Row, keys: Row) -> Row {
    loose & (keys & HIGH).simd_eq(Row::splat(0))
}
