//! How many ways there are to fill one band, for each three deals to its columns.

use super::boxes::Block;
use super::deal::{DEALS, Deals, Selection};
use super::symmetry::Classes;
use crate::values::{Error, Stop};

/// Rows are padded with zeros to whole vectors.
pub const ROW_MULTIPLE: usize = 8;

/// A band's numbers of fillings, which are at most 1,728. Deals are named by their places in the stacks' lists.
///
/// The first deal is relabelled to a standard one, and the others with it. Each digit that the band's givens use
/// triples the standard deals, but also rules out two thirds of one box's deals. So the table stays near 1,680² entries.
pub struct Table {
    /// For each first deal, the first row of its standard deal.
    planes: Vec<usize>,
    /// For each first deal, the row within that plane of each second deal.
    rows: Vec<Vec<u16>>,
    /// For each first deal, the column of each third deal.
    columns: Vec<Vec<u16>>,
    width: usize,
    entries: Vec<i16>,
    /// Whether each row has any entry but 0.
    is_used: Vec<bool>,
}

/// A band with the deals that each of its boxes may get.
#[derive(Clone, Copy)]
pub struct Band<'a> {
    pub blocks: [&'a Block; 3],
    pub deals: [&'a [u16]; 3],
    pub digits: &'a Classes,
}

/// Upper bounds for a band's table.
pub struct Size {
    pub entries: usize,
    pub width: usize,
    /// Relabelling makes deals that the other bands rule out, so it does not always pay.
    relabels: bool,
}

impl Band<'_> {
    pub fn table_size(&self) -> Size {
        let (deals, mut standard) = (Deals::get(), Selection::default());
        for &deal in self.deals[0] {
            standard.place(deals.number(self.digits.sorted(deals.all[usize::from(deal)])));
        }
        let relabelled = standard.chosen.len() * self.blocks[1].fitting * self.blocks[2].fitting;
        let plain = self.deals.iter().map(|deals| deals.len()).product();
        let relabels = relabelled < plain;
        let width = if relabels { self.blocks[2].fitting } else { self.deals[2].len() };
        Size { entries: relabelled.min(plain), width, relabels }
    }
}

impl Table {
    pub fn new(band: Band<'_>, stop: &Stop) -> Result<Self, Error> {
        let (deals, none) = (Deals::get(), Classes::default());
        let digits = if band.table_size().relabels { band.digits } else { &none };
        let [mut firsts, mut seconds, mut thirds] = <[Selection; 3]>::default();
        let (mut planes, mut rows, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for &first in band.deals[0] {
            stop.check()?;
            let relabelling = digits.sorting(deals.all[usize::from(first)], deals.all[usize::from(first)]);
            let image = |deal: u16| deals.number(relabelling.apply(deals.all[usize::from(deal)]));
            planes.push(usize::from(firsts.place(image(first))));
            rows.push(band.deals[1].iter().map(|&deal| seconds.place(image(deal))).collect());
            columns.push(band.deals[2].iter().map(|&deal| thirds.place(image(deal))).collect());
        }
        let (height, width) = (seconds.chosen.len(), thirds.chosen.len().next_multiple_of(ROW_MULTIPLE));
        planes.iter_mut().for_each(|plane| *plane *= height);
        let (entries, is_used) =
            (vec![0; firsts.chosen.len() * height * width], vec![false; firsts.chosen.len() * height]);
        let mut table = Self { planes, rows, columns, width, entries, is_used };
        table.fill(band.blocks, [&firsts.chosen, &seconds.chosen, &thirds.chosen], stop)?;
        Ok(table)
    }

    /// A filling of the band is a filling of each box, whose deals to the rows complete each other.
    fn fill(&mut self, blocks: [&Block; 3], chosen: [&[u16]; 3], stop: &Stop) -> Result<(), Error> {
        let (height, width) = (chosen[1].len(), self.width);
        let [second_makers, third_makers] = [1, 2].map(|stack| blocks[stack].makers(chosen[stack]));
        // For each deal to the second box's rows: the fillings of the two other boxes, by the table's column.
        let (mut partial, mut reached) = (vec![0_i16; DEALS * width], Selection::default());
        for (plane, &first) in chosen[0].iter().enumerate() {
            blocks[0].for_each_filling(first.into(), |rows| {
                for [second, third] in Deals::get().completions[rows].map(|pair| pair.map(usize::from)) {
                    if !second_makers[second].is_empty() && !third_makers[third].is_empty() {
                        let sums = &mut partial[usize::from(reached.place(second)) * width..][..width];
                        third_makers[third].iter().for_each(|&column| sums[usize::from(column)] += 1);
                    }
                }
            });
            for (&second, sums) in reached.chosen.iter().zip(partial.chunks_mut(width.max(1))) {
                stop.check()?;
                for row in second_makers[usize::from(second)].iter().map(|&row| plane * height + usize::from(row)) {
                    self.is_used[row] = true;
                    // Nothing wraps, but a check for it would keep the loop from vectorising.
                    for (entry, &sum) in self.entries[row * width..][..width].iter_mut().zip(&*sums) {
                        *entry = entry.wrapping_add(sum);
                    }
                }
                sums.fill(0);
            }
            reached.clear();
        }
        Ok(())
    }

    /// The entries for two deals, unless all are 0. [`Table::columns`] says where each third deal is.
    #[inline]
    pub fn row(&self, first: usize, second: usize) -> Option<&[i16]> {
        let row = self.planes[first] + usize::from(self.rows[first][second]);
        self.is_used[row].then(|| &self.entries[row * self.width..][..self.width])
    }

    pub fn columns(&self, first: usize) -> &[u16] {
        &self.columns[first]
    }
}
