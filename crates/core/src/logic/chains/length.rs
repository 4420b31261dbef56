//! What the size of a deduction adds to its rating, and what tells nested deductions apart.

use super::web::Literal;

/// In tenths: one for each of 4, 6, 8, 12, 16, 24 and so on that the size, less two, exceeds.
#[inline(always)]
pub fn bonus(size: u32) -> u8 {
    // Those are the numbers from 4 up that have no bits set below their top two.
    let reached = size.saturating_sub(3).max(3);
    let shift = reached.ilog2() - 1;
    (2 * shift + (reached >> shift) - 3) as u8
}

/// A hash of the nodes of a deduction's branches, in order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Identity(pub u64);

impl Identity {
    #[inline(always)]
    pub fn add(&mut self, literal: Literal) {
        self.mix(literal.slot() as u64 + 2);
    }

    #[inline(always)]
    pub fn end_branch(&mut self) {
        self.mix(1);
    }

    #[inline(always)]
    fn mix(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_bonus_rises_just_after_each_limit() {
        for (tenths, limit) in (0..).zip([6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770]) {
            assert_eq!([limit, limit + 1].map(super::bonus), [tenths, tenths + 1]);
        }
    }
}
