//! Chooses how to lay a puzzle out for counting by bands, and carries that out.

use super::boxes::{Blocks, blocks};
use super::cost;
use super::deal::{Deals, ORDERS};
use super::layout::Layout;
use super::lead::{Lead, Weights};
use super::product::Products;
use super::table::Table;
use crate::counting::effort::Effort;
use crate::counting::progress::Forecast;
use crate::values::{Error, Puzzle};
use std::rc::Rc;

/// Merging makes tables of some tens of milliseconds, so a count of fewer seconds is better without.
const WORTH_MERGING: f64 = 0.03;

/// One way to count a puzzle by bands.
pub struct Plan {
    layout: Rc<Layout>,
    /// The stacks, in the order of the sum.
    order: [usize; 3],
    seconds: f64,
}

impl Plan {
    /// The quickest plan, if this is a 9x9 with boxes and its tables fit into memory.
    pub fn best(puzzle: &Puzzle) -> Option<Self> {
        let views = Self::views(puzzle)?;
        let quicker = |a: &Self, b: &Self| a.seconds.total_cmp(&b.seconds);
        let plain = Self::list(&views, false).min_by(quicker);
        if plain.as_ref().is_some_and(|plan| plan.seconds < WORTH_MERGING) {
            return plain;
        }
        plain.into_iter().chain(Self::list(&views, true)).min_by(quicker)
    }

    #[cfg(test)]
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let views = Self::views(puzzle).expect("a 9x9");
        Self::list(&views, false).chain(Self::list(&views, true)).collect()
    }

    fn views(puzzle: &Puzzle) -> Option<[Rc<Blocks>; 2]> {
        puzzle.shape().is_classic().then(|| [false, true].map(|transposed| Rc::new(blocks(puzzle, transposed))))
    }

    fn list(views: &[Rc<Blocks>; 2], merges: bool) -> impl Iterator<Item = Self> {
        let layouts = views.iter().flat_map(move |blocks| (0..3).map(move |lead| Layout::new(blocks, lead, merges)));
        layouts.map(Rc::new).flat_map(|layout| {
            ORDERS.into_iter().filter_map(move |order| {
                Some(Self { seconds: cost::seconds(&layout, order)?, layout: Rc::clone(&layout), order })
            })
        })
    }

    /// Roughly what it takes on one thread.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(in crate::counting) fn count(&self, effort: Effort<'_>) -> Result<u128, Error> {
        let (layout, order) = (&*self.layout, self.order);
        let table = |band| Table::new(layout.band(band, order), effort.stop);
        let (lead_table, upper, lower) = (table(0)?, table(1)?, table(2)?);
        let stacks = order.map(|stack| &layout.stacks[stack]);
        let lead = Lead {
            deals: layout.band(0, order).deals,
            table: &lead_table,
            free: &layout.free,
            digits: &layout.symmetry.digits,
            columns: order.map(|stack| &layout.symmetry.columns[stack][..]),
        };
        let openings = lead.openings(effort.stop)?;
        let jobs = Vec::from_iter(openings.chunk_by(|a, b| a.standard == b.standard));
        let room = |_| <(Weights, Weights, Products)>::default();
        effort.sum(jobs, Forecast::Even, room, |(unmerged, weights, products), openings| {
            lead.weigh(openings, unmerged, weights);
            let opening = openings[0].standard.map(|deal| Deals::get().number(deal));
            Some(products.sum([&upper, &lower], stacks, opening, weights))
        })
    }
}
