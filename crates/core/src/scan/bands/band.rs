//! One band by itself: its unavoidable sets, and the sets of clues that hit them all.

use super::wide::{WIDTH, Wide};
use crate::hunt::bits_of;
use std::sync::OnceLock;

/// All the cells of a band.
pub const BAND: u32 = (1 << 27) - 1;

pub struct Band {
    /// The minimal ones, smallest first.
    pub unavoidable: Vec<u32>,
    /// The cells that may be clues.
    pub allowed: u32,
    by_size: [OnceLock<Vec<u32>>; 28],
    sliced: [OnceLock<Vec<[Wide; 27]>>; 28],
}

impl Band {
    pub fn new(digits: &[u8], allowed: u32) -> Self {
        let mut changes = Vec::new();
        rearrange(digits, 0, [0; 3], 0, &mut changes);
        changes.sort_unstable_by_key(|&cells| (cells.count_ones(), cells));
        let mut unavoidable: Vec<u32> = Vec::new();
        for cells in changes.into_iter().filter(|&cells| cells != 0) {
            if unavoidable.iter().all(|smaller| smaller & !cells != 0) {
                unavoidable.push(cells);
            }
        }
        Self { unavoidable, allowed, by_size: Default::default(), sliced: Default::default() }
    }

    /// Every set of so many clues that settles the band, once the other two are full. Neighbours have much in common.
    pub fn clue_sets(&self, size: usize) -> &[u32] {
        self.by_size[size].get_or_init(|| {
            let mut sets = Vec::new();
            hit(&self.unavoidable, 0, self.allowed, size, &mut sets);
            sets
        })
    }

    /// For each run of [`WIDTH`] of those sets, the ones that hold each cell.
    pub fn holders(&self, size: usize) -> &[[Wide; 27]] {
        self.sliced[size].get_or_init(|| self.clue_sets(size).chunks(WIDTH).map(holders_of).collect())
    }
}

fn holders_of(sets: &[u32]) -> [Wide; 27] {
    let mut holders = [Wide::NONE; 27];
    for (word, sets) in sets.chunks(16).enumerate() {
        // Two 16 x 16 squares of bits, side by side, are transposed by swapping ever smaller corners.
        let mut square = [0; 16];
        square[..sets.len()].copy_from_slice(sets);
        for (step, mask) in [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
            for pair in 0..8 {
                let row = pair / step * 2 * step + pair % step;
                let swapped = (square[row] >> step ^ square[row + step]) & mask;
                square[row] ^= swapped << step;
                square[row + step] ^= swapped;
            }
        }
        for (cell, holders) in holders.iter_mut().enumerate() {
            holders.0[word] = (square[cell % 16] >> (cell / 16 * 16)) as u16;
        }
    }
    holders
}

/// Lists the cells that change in each way to fill the band with the same digits in each column.
fn rearrange(digits: &[u8], column: usize, rows: [u64; 3], changed: u32, changes: &mut Vec<u32>) {
    if column == 9 {
        return changes.push(changed);
    }
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let bits = order.map(|from| 1 << digits[9 * from + column]);
        if (0..3).all(|row| rows[row] & bits[row] == 0) {
            let moved = (0..3).fold(0, |moved, row| moved | u32::from(order[row] != row) << (9 * row + column));
            rearrange(digits, column + 1, [0, 1, 2].map(|row| rows[row] | bits[row]), changed | moved, changes);
        }
    }
}

/// Lists each way to add `more` of the `free` cells to `chosen` so that all of `unhit` are hit.
fn hit(unhit: &[u32], chosen: u32, mut free: u32, more: usize, sets: &mut Vec<u32>) {
    match more {
        0 => sets.extend(unhit.is_empty().then_some(chosen)),
        1 => {
            let last = unhit.iter().fold(free, |last, set| last & set);
            sets.extend(bits_of(last.into()).map(|cell| chosen | 1 << cell));
        }
        _ => {
            // A band has at most 81 minimal unavoidable sets.
            let mut rest = [0; 128];
            for cell in bits_of(unhit.first().map_or(free, |set| set & free).into()) {
                let mut kept = 0;
                for &set in unhit {
                    rest[kept] = set;
                    kept += usize::from(set >> cell & 1 == 0);
                }
                free ^= 1 << cell;
                hit(&rest[..kept], chosen | 1 << cell, free, more - 1, sets);
            }
        }
    }
}
