//! The fillings of the two other bands, for one opening of the lead: nearly all the time of a big count.
//!
//! Each way to complete the first two stacks picks a row of each band's table. Rows are laid side by side in lanes, so
//! that each way to complete the third stack is one dot product over all of them.

use super::deal::{COMPLETIONS, DEALS, Selection};
use super::lead::Weights;
use super::stack::Stack;
use super::table::{ROW_MULTIPLE, Table};
use std::array::from_fn;
use wide::{i16x8, i32x4};

/// The rows that are loaded together. They have the same first deal, and so the same columns.
const ROWS: usize = ROW_MULTIPLE;
/// The vectors of a cache line.
const VECTORS: usize = 4;
/// Whole rows are transposed if one in so many of their columns is wanted.
const WORTH_TRANSPOSING: usize = 8;
/// The most fillings that a band has with given columns.
const MOST_FILLINGS: usize = 1728;
const _: () = assert!(COMPLETIONS * VECTORS * 2 * MOST_FILLINGS * MOST_FILLINGS <= i32::MAX as usize, "sums must fit");

/// The entries for one third deal, in a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([i16x8; VECTORS]);

/// One band's share of the dot products.
#[derive(Default)]
struct Factor {
    /// The third deals that occur.
    thirds: Selection,
    /// Their columns in the table, under the current first deal.
    columns: Vec<u16>,
    lines: Vec<Line>,
    transposed: Vec<[i16x8; ROWS]>,
}

impl Factor {
    fn look_under(&mut self, table: &Table, first: usize) {
        let columns = table.columns(first);
        self.columns.clear();
        self.columns.extend(self.thirds.chosen.iter().map(|&third| columns[usize::from(third)]));
    }

    /// Lays out the waiting rows as one vector of each line. The lanes that are left over get zeros.
    fn load(&mut self, vector: usize, waiting: &[&[i16]]) {
        let width = waiting[0].len();
        let rows: [&[i16]; ROWS] = from_fn(|lane| &waiting.get(lane).copied().unwrap_or(&[0; DEALS])[..width]);
        let lines = self.lines.iter_mut().zip(&self.columns);
        if self.columns.len() * WORTH_TRANSPOSING < width {
            for (line, &column) in lines {
                line.0[vector] = from_fn::<_, ROWS, _>(|lane| rows[lane][usize::from(column)]).into();
            }
            return;
        }
        let squares = rows.map(|row| row.as_chunks::<ROWS>().0);
        self.transposed.resize(width / ROWS, Default::default());
        for (index, square) in self.transposed.iter_mut().enumerate() {
            *square = i16x8::transpose(from_fn(|lane| squares[lane][index].into()));
        }
        lines.for_each(|(line, &column)| line.0[vector] = self.transposed.as_flattened()[usize::from(column)]);
    }
}

/// One thread's room to work in.
#[derive(Default)]
pub struct Products {
    factors: [Factor; 2],
    /// The lines to multiply, grouped by the lead's third deal.
    pairs: Vec<[u16; 2]>,
    /// For each group, its size and its sum so far.
    groups: Vec<(usize, u64)>,
}

impl Products {
    /// The solutions behind these weights. `opening` has the numbers of the lead's first two deals.
    pub fn sum(&mut self, tables: [&Table; 2], stacks: [&Stack; 3], opening: [usize; 2], weights: &Weights) -> u128 {
        self.list_pairs(stacks[2], weights);
        let (mut vector, mut rows) = (0, [const { Vec::new() }; 2]);
        for firsts in stacks[0].completions(opening[0]).iter().map(|pair| pair.map(usize::from)) {
            for band in 0..2 {
                self.factors[band].look_under(tables[band], firsts[band]);
                rows[band].clear();
            }
            for seconds in stacks[1].completions(opening[1]) {
                if let Some(upper) = tables[0].row(firsts[0], seconds[0].into())
                    && let Some(lower) = tables[1].row(firsts[1], seconds[1].into())
                {
                    rows[0].push(upper);
                    rows[1].push(lower);
                }
            }
            for (upper, lower) in rows[0].chunks(ROWS).zip(rows[1].chunks(ROWS)) {
                self.factors[0].load(vector, upper);
                self.factors[1].load(vector, lower);
                vector = (vector + 1) % VECTORS;
                if vector == 0 {
                    self.multiply();
                }
            }
        }
        if vector > 0 {
            self.factors[0].lines.iter_mut().for_each(|line| line.0[vector..].fill(i16x8::ZERO));
            self.multiply();
        }
        weights.iter().zip(&self.groups).map(|((_, weight), &(_, sum))| u128::from(weight) * u128::from(sum)).sum()
    }

    fn list_pairs(&mut self, third_stack: &Stack, weights: &Weights) {
        let [upper, lower] = &mut self.factors;
        upper.thirds.clear();
        lower.thirds.clear();
        self.pairs.clear();
        self.groups.clear();
        for (third, _) in weights.iter() {
            let completions = third_stack.completions(third);
            let places = |&[b, c]: &[u16; 2]| [upper.thirds.place(b.into()), lower.thirds.place(c.into())];
            self.pairs.extend(completions.iter().map(places));
            self.groups.push((completions.len(), 0));
        }
        for factor in &mut self.factors {
            factor.lines.resize(factor.thirds.chosen.len(), Line::default());
        }
    }

    fn multiply(&mut self) {
        let ([upper, lower], mut pairs) = (self.factors.each_ref().map(|factor| &factor.lines[..]), &self.pairs[..]);
        for (size, total) in &mut self.groups {
            let mut sums = i32x4::ZERO;
            for &[b, c] in pairs.split_off(..*size).expect("the sizes add up") {
                for (&b, &c) in upper[usize::from(b)].0.iter().zip(&lower[usize::from(c)].0) {
                    sums += b.dot(c);
                }
            }
            *total += sums.to_array().map(|sum| u64::from(sum as u32)).iter().sum::<u64>();
        }
    }
}
