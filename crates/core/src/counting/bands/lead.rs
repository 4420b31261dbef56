//! The lead band's deals, merged wherever the other bands cannot tell them apart.

use super::deal::{Deal, Deals, Selection};
use super::symmetry::{Classes, Relabelling};
use super::table::Table;
use crate::values::{Error, Stop};

/// The lead band, with its stacks in the order of the sum.
pub struct Lead<'a> {
    pub deals: [&'a [u16]; 3],
    pub table: &'a Table,
    /// The digits that no band tells apart.
    pub free: &'a Classes,
    /// The digits and the orders of columns that make no difference to the other bands.
    pub digits: &'a Classes,
    pub columns: [&'a [[usize; 3]]; 3],
}

/// Deals to the lead's first two boxes.
pub struct Opening {
    /// What they become in the standard form. Openings that agree in it are counted together.
    pub standard: [Deal; 2],
    relabelling: Relabelling,
    places: [u16; 2],
    /// The openings that differ from this one only in the free digits, itself included.
    variants: u32,
}

/// The number of the lead's fillings that stand behind each deal to its third box.
#[derive(Default)]
pub struct Weights {
    deals: Selection,
    weights: Vec<u64>,
}

impl Weights {
    fn add(&mut self, deal: usize, weight: u64) {
        let place = usize::from(self.deals.place(deal));
        self.weights.resize(self.deals.chosen.len(), 0);
        self.weights[place] += weight;
    }

    fn clear(&mut self) {
        self.deals.clear();
        self.weights.clear();
    }

    /// Each deal's number, with its weight.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> {
        self.deals.chosen.iter().map(|&deal| usize::from(deal)).zip(self.weights.iter().copied())
    }
}

impl Lead<'_> {
    /// One of each relabelling of the free digits, sorted by their standard forms.
    pub fn openings(&self, stop: &Stop) -> Result<Vec<Opening>, Error> {
        let listed = |stack: usize| self.deals[stack].iter().map(|&deal| Deals::get().all[usize::from(deal)]).zip(0..);
        let mut openings = Vec::new();
        for (first, first_place) in listed(0).filter(|&(deal, _)| self.free.sorted(deal) == deal) {
            stop.check()?;
            let (first_variants, still_free) = (self.free.variants(first), self.free.within(first));
            for (second, second_place) in listed(1).filter(|&(deal, _)| still_free.sorted(deal) == deal) {
                if self.table.row(usize::from(first_place), usize::from(second_place)).is_some() {
                    let (standard, relabelling) = self.standardise(first, second);
                    let variants = first_variants * still_free.variants(second);
                    openings.push(Opening { standard, relabelling, places: [first_place, second_place], variants });
                }
            }
        }
        openings.sort_unstable_by_key(|opening| opening.standard);
        Ok(openings)
    }

    fn standardise(&self, first: Deal, second: Deal) -> ([Deal; 2], Relabelling) {
        let reorderings =
            |stack: usize, deal: Deal| self.columns[stack].iter().map(move |&order| deal.reordered(order));
        let pairs = reorderings(0, first).flat_map(|first| reorderings(1, second).map(move |second| [first, second]));
        let images = pairs.map(|pair| {
            let relabelling = self.digits.sorting(pair[0], pair[1]);
            (pair.map(|deal| relabelling.apply(deal)), relabelling)
        });
        images.min_by_key(|&(image, _)| image).expect("columns may always stay as they are")
    }

    /// Fills `merged` for openings that have one standard form. `unmerged` is room to work in.
    pub fn weigh(&self, openings: &[Opening], unmerged: &mut Weights, merged: &mut Weights) {
        let deals = Deals::get();
        unmerged.clear();
        for opening in openings {
            let [first, second] = opening.places.map(usize::from);
            let row = self.table.row(first, second).expect("an opening has fillings");
            for (&third, &column) in self.deals[2].iter().zip(self.table.columns(first)) {
                let fillings = row[usize::from(column)] as u64;
                if fillings > 0 {
                    let image = opening.relabelling.apply(deals.all[usize::from(third)]);
                    unmerged.add(deals.number(image), fillings * u64::from(opening.variants));
                }
            }
        }
        let [first, second] = openings[0].standard;
        let digits = self.digits.within(first).within(second);
        merged.clear();
        for (third, weight) in unmerged.iter() {
            let images = self.columns[2].iter().map(|&order| digits.sorted(deals.all[third].reordered(order)));
            merged.add(deals.number(images.min().expect("columns may always stay as they are")), weight);
        }
    }
}
