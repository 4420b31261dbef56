//! One 9x9 node for each lane.

use crate::machinery::simd::{Lanes, MAX_LANES};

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

    /// Copies the node of one lane, without transposing the others.
    #[inline(always)]
    pub fn copy_lane(&self, lane: usize, node: &mut [u16]) {
        let mut lanes = [0; MAX_LANES];
        for (candidates, cell) in node[..81].iter_mut().zip(self.cells.as_flattened()) {
            cell.store(&mut lanes);
            *candidates = lanes[lane % MAX_LANES];
        }
    }
}
