//! Random equivalents of 9x9 grids in arrays, fast enough for a data loader.

use super::line::{IN_ORDER, ONES, unpack};
use super::loose::permute_ties;
use crate::values::Grid;
use crate::values::random::Random;
use std::sync::LazyLock;

/// The 1,296 orders of rows or columns that keep boxes whole.
static ORDERS: LazyLock<Vec<[u8; 9]>> = LazyLock::new(|| {
    let mut orders = vec![IN_ORDER];
    permute_ties(&mut orders, ONES, ONES);
    // A seed's results must not depend on how they were listed.
    orders.sort_unstable();
    orders.into_iter().map(unpack).collect()
});

/// A uniformly random transform of 9x9 grids, which is quicker to draw and to apply than a
/// [`Transform`](super::Transform).
///
/// ```
/// use lanedoku::symmetry::{Canonizer, Shuffle};
///
/// let grid = std::array::from_fn(|cell| if cell % 7 == 0 { 1 + cell as u8 % 9 } else { 0 });
/// let shuffled = Shuffle::new(1, 0).apply(&grid);
/// assert_ne!(shuffled, grid);
/// assert_eq!(Canonizer::new().canon(&shuffled).grid(), Canonizer::new().canon(&grid).grid());
/// ```
#[derive(Clone, Debug)]
pub struct Shuffle {
    /// Where each row and each column of the result comes from, as offsets that add up to a cell.
    rows: [u8; 9],
    columns: [u8; 9],
    digits: [u8; 16],
}

impl Shuffle {
    /// Transform number `index` of the sequence that `seed` fixes.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        // There are about 2^40 transforms, so one draw holds every choice, as the digits of a fraction.
        let mut fraction = Random::new(seed, index).next();
        let mut choose = |choices: usize| {
            let scaled = u128::from(fraction) * choices as u128;
            fraction = scaled as u64;
            (scaled >> 64) as usize
        };
        let orders = &**ORDERS;
        let (rows, columns) = (orders[choose(orders.len())], orders[choose(orders.len())]);
        let (row_step, column_step) = [(9, 1), (1, 9)][choose(2)];
        let mut digits = std::array::from_fn(|digit| digit as u8);
        (2..=9).rev().for_each(|last| digits.swap(last, 1 + choose(last)));
        Self { rows: rows.map(|row| row * row_step), columns: columns.map(|column| column * column_step), digits }
    }

    /// The equivalent grid. A cell above 9 stays above 9.
    #[inline]
    pub fn apply(&self, grid: &Grid) -> Grid {
        // With room for any index, the loops check no bounds, and each cell takes two loads and a store.
        let (mut padded, mut digits) = ([0; 256], [u8::MAX; 256]);
        padded[..81].copy_from_slice(grid);
        digits[..16].copy_from_slice(&self.digits);
        let (mut shuffled, columns) = ([0; 81], self.columns.map(|column| usize::from(column % 128)));
        for (line, row) in shuffled.as_chunks_mut::<9>().0.iter_mut().zip(self.rows) {
            for (cell, column) in line.iter_mut().zip(columns) {
                *cell = digits[usize::from(padded[usize::from(row % 128) + column])];
            }
        }
        shuffled
    }
}
