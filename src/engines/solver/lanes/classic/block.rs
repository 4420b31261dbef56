//! One 9x9 node for each lane.

use crate::machinery::simd::Lanes;

pub struct Block<V> {
    /// Row by row, padded to whole groups of eight.
    pub cells: [[V; 8]; 11],
    pub boxes: [Summary<V>; 9],
}

/// A box as it was left at its last visit.
#[derive(Clone, Copy)]
pub struct Summary<V> {
    /// The candidates of its three triads in each direction.
    pub across: [V; 3],
    pub down: [V; 3],
    /// The digits that were fixed.
    pub placed: V,
}

impl<V: Lanes> Block<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        Self { cells: [[none; 8]; 11], boxes: [Summary { across: [none; 3], down: [none; 3], placed: none }; 9] }
    }
}
