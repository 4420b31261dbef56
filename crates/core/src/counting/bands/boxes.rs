//! What one box allows by itself.

use super::deal::{DEALS, Deal, Deals, ORDERS, members, triples};
use crate::values::Puzzle;
use std::array::from_fn;

/// The ways to fill an empty box, once its columns have their digits.
pub const MOST_FILLINGS: f64 = 216.0;

/// One box's candidates, and the ways to fill it for each deal to its columns.
pub struct Block {
    /// By column and row.
    pub candidates: [[u16; 3]; 3],
    /// For each column and set of digits, a bit for each of [`ORDERS`] in which they fit down that column.
    orders: [[u8; 512]; 3],
    /// For each deal, its number of fillings.
    pub fillings: Vec<u8>,
    /// The number of deals that have any.
    pub fitting: usize,
}

/// A puzzle's boxes, by band and stack.
pub type Blocks = [[Block; 3]; 3];

/// The boxes of a 9x9, or of its transpose.
///
/// A band's candidates reflect its own givens and no others, which keeps it as symmetric as it can be. So a digit that
/// pencilmarks deny a cell only because another band has it in that column is put back: the deals keep it out.
pub fn blocks(puzzle: &Puzzle, transposed: bool) -> Blocks {
    let index = |row: usize, column: usize| if transposed { 9 * column + row } else { 9 * row + column };
    let given = |row, column| (1_u16 << puzzle.cells()[index(row, column)]) >> 1;
    let candidates = |row: usize, column: usize| {
        if given(row, column) != 0 {
            return given(row, column);
        }
        let (mut in_column, mut in_band) = (0, 0);
        for other in 0..9 {
            in_column |= given(other, column);
            in_band |= given(row, other) | given(row / 3 * 3 + other / 3, column / 3 * 3 + other % 3);
        }
        (puzzle.candidates(index(row, column)) as u16 | in_column) & !in_band
    };
    let block = |band: usize, stack: usize| from_fn(|x| from_fn(|y| candidates(3 * band + y, 3 * stack + x)));
    from_fn(|band| from_fn(|stack| Block::new(block(band, stack))))
}

impl Block {
    fn new(candidates: [[u16; 3]; 3]) -> Self {
        let mut orders = [[0_u8; 512]; 3];
        for set in triples() {
            for (bit, order) in ORDERS.into_iter().enumerate() {
                let down = placed(set, order);
                for (column, cells) in candidates.into_iter().enumerate() {
                    orders[column][usize::from(set)] |= u8::from(down & !Deal::of(cells).0 == 0) << bit;
                }
            }
        }
        let ways = orders.map(|column| column.map(|orders| orders.count_ones() as u8));
        let fillings = Vec::from_iter(
            Deals::get()
                .all
                .iter()
                .map(|deal| deal.sets().iter().zip(&ways).map(|(&set, ways)| ways[usize::from(set)]).product::<u8>()),
        );
        let fitting = fillings.iter().filter(|&&fillings| fillings > 0).count();
        Self { candidates, orders, fillings, fitting }
    }

    pub fn fits(&self, deal: usize) -> bool {
        self.fillings[deal] > 0
    }

    /// The mean number of fillings of the deals that fit.
    pub fn mean_fillings(&self) -> f64 {
        self.fillings.iter().map(|&fillings| u32::from(fillings)).sum::<u32>() as f64 / self.fitting.max(1) as f64
    }

    /// Shows `visit` the deal to the rows that each filling makes, given the deal to the columns. Both are numbers.
    pub fn for_each_filling(&self, deal: usize, mut visit: impl FnMut(usize)) {
        let deals = Deals::get();
        let sets = deals.all[deal].sets();
        let downs = sets.map(|set| ORDERS.map(|order| placed(set, order)));
        let fitting = |column: usize| {
            members(self.orders[column][usize::from(sets[column])].into()).map(move |order| downs[column][order])
        };
        for first in fitting(0) {
            for second in fitting(1) {
                fitting(2).for_each(|third| visit(deals.number(Deal(first | second | third))));
            }
        }
    }

    /// For each deal to the rows, the places in `columns` of the deals to the columns that can make it.
    pub fn makers(&self, columns: &[u16]) -> Vec<Vec<u16>> {
        let mut makers = vec![Vec::new(); DEALS];
        for (place, &deal) in columns.iter().enumerate() {
            self.for_each_filling(deal.into(), |rows| makers[rows].push(place as u16));
        }
        makers
    }
}

/// Three digits written down a column, as their share of a deal to the rows.
fn placed(set: u16, rows: [usize; 3]) -> u32 {
    members(set).zip(rows).map(|(digit, row)| 1 << (9 * row + digit)).sum()
}
