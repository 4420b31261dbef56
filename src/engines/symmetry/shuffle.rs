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
    sources: [u8; 81],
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
        let (mut sources, columns) = ([0; 81], columns.map(|column| column * column_step));
        for (line, row) in sources.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
            *line = columns.map(|column| row * row_step + column);
        }
        Self { sources, digits }
    }

    /// The equivalent grid. A cell above 9 stays above 9.
    #[inline]
    pub fn apply(&self, grid: &Grid) -> Grid {
        // With room for any index, the loop checks no bounds.
        let mut padded = [0; 256];
        padded.iter_mut().zip(grid).for_each(|(slot, &cell)| *slot = cell.min(15));
        self.sources.map(|source| self.digits[usize::from(padded[usize::from(source)] & 15)])
    }
}
