//! Random equivalents of 9x9 grids in arrays, fast enough for a data loader.

use super::line::{IN_ORDER, ONES, unpack};
use super::loose::permute_ties;
use crate::simd::{Engine, Isa, Task};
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
/// # use lanedoku_core as lanedoku;
/// use lanedoku::symmetry::{Canonizer, Shuffle};
///
/// let grid = std::array::from_fn(|cell| if cell % 7 == 0 { 1 + cell as u8 % 9 } else { 0 });
/// let shuffled = Shuffle::new(1, 0).apply(&grid);
/// assert_ne!(shuffled, grid);
/// assert_eq!(Canonizer::new().canon(&shuffled).grid(), Canonizer::new().canon(&grid).grid());
/// ```
#[derive(Clone, Debug)]
pub struct Shuffle {
    transposes: bool,
    /// Where each row and each column of the result comes from, after any transposing.
    rows: [u8; 9],
    columns: [u8; 16],
    digits: [u8; 16],
    engine: Engine,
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
        let transposes = choose(2) == 1;
        let mut digits = std::array::from_fn(|digit| digit as u8);
        (2..=9).rev().for_each(|last| digits.swap(last, 1 + choose(last)));
        let columns = std::array::from_fn(|column| columns.get(column).copied().unwrap_or(0));
        Self { transposes, rows, columns, digits, engine: Engine::best() }
    }

    /// The equivalent grid. A cell above 9 stays above 9.
    #[inline]
    pub fn apply(&self, grid: &Grid) -> Grid {
        self.engine.enter(Apply(self, grid))
    }
}

struct Apply<'a>(&'a Shuffle, &'a Grid);

impl Task for Apply<'_> {
    type Output = Grid;

    /// A row is moved as 16 bytes, of which the next row overwrites the last seven.
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Grid {
        let (Self(shuffle, grid), mut from, mut to) = (self, [0; 88], [0; 88]);
        from[..81].copy_from_slice(grid);
        if shuffle.transposes {
            from[..81].copy_from_slice(&std::array::from_fn::<_, 81, _>(|cell| grid[cell % 9 * 9 + cell / 9]));
        }
        for (row, source) in shuffle.rows.into_iter().enumerate() {
            let cells = isa.pick(*from[9 * usize::from(source)..].first_chunk().expect("7 to spare"), shuffle.columns);
            to[9 * row..][..16].copy_from_slice(&isa.pick(shuffle.digits, cells.map(|cell| cell.min(15))));
        }
        *to.first_chunk().expect("7 to spare")
    }
}
