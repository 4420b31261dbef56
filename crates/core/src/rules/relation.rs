//! Which digits two cells may hold together.

use super::rule::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Less,
    AtMost,
    /// They differ by at least this much.
    Apart(u16),
    /// Whether they differ by exactly this much.
    Difference(u16, bool),
    Ratio(u16, bool),
    Sum(u16, bool),
    /// Whether both are low, both in the middle or both high.
    SameThird(bool),
    SameRemainder(u16, bool),
    /// The first cell holds the first digit exactly if the second holds the second.
    Together(u8, u8),
    Table([u16; MAX_SIDE]),
}

impl Relation {
    /// For each digit of the first cell, the digits that it allows in the second.
    pub fn table(self, side: usize) -> [u16; MAX_SIDE] {
        let (mut table, side) = ([0; MAX_SIDE], side as u32);
        for (a, row) in (1..=side).zip(&mut table) {
            *row = (1..=side).fold(0, |row, b| row | u16::from(self.holds(a, b, side)) << (b - 1));
        }
        table
    }

    fn holds(self, a: u32, b: u32, side: u32) -> bool {
        let outer = (side + 1) / 3;
        let third = |digit: u32| u8::from(digit > outer) + u8::from(digit > side - outer);
        match self {
            Self::Equal => a == b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Apart(least) => a.abs_diff(b) >= u32::from(least),
            Self::Difference(difference, is) => (a.abs_diff(b) == u32::from(difference)) == is,
            Self::Ratio(ratio, is) => (a * u32::from(ratio) == b || b * u32::from(ratio) == a) == is,
            Self::Sum(sum, is) => (a + b == u32::from(sum)) == is,
            Self::SameThird(is) => (third(a) == third(b)) == is,
            Self::SameRemainder(modulus, is) => a.abs_diff(b).is_multiple_of(modulus.into()) == is,
            Self::Together(first, second) => (a == u32::from(first)) == (b == u32::from(second)),
            Self::Table(table) => table[a as usize - 1] >> (b - 1) & 1 == 1,
        }
    }
}
