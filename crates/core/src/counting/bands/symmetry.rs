//! The relabellings and the swaps of columns that leave some bands as they are.

use super::boxes::Block;
use super::deal::{ALL_DIGITS, Deal, ORDERS, members};
use crate::counting::digits::{interchangeable, permutations};

/// The new name of each digit.
#[derive(Clone, Copy)]
pub struct Relabelling([u8; 9]);

impl Relabelling {
    #[inline]
    pub fn apply(self, deal: Deal) -> Deal {
        let in_each_set = Deal::of([1; 3]).0;
        Deal((0..9).map(|digit| (deal.0 >> digit & in_each_set) << self.0[digit]).sum())
    }
}

/// Disjoint sets of two or more interchangeable digits.
#[derive(Clone, Default)]
pub struct Classes(Vec<u64>);

impl Classes {
    pub fn of(bands: &[&[Block; 3]]) -> Self {
        let blocks = bands.iter().flat_map(|band| band.iter());
        let cells = blocks.flat_map(|block| block.candidates.as_flattened()).map(|&set| u64::from(set));
        Self(interchangeable(cells, ALL_DIGITS.into()))
    }

    /// The number of relabellings.
    pub fn order(&self) -> f64 {
        permutations(&self.0)
    }

    /// The classes of the digits that stay interchangeable once `deal` is made.
    pub fn within(&self, deal: Deal) -> Self {
        Self(self.split_by(deal).filter(|part| part.count_ones() > 1).collect())
    }

    fn split_by(&self, deal: Deal) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(move |class| deal.sets().map(|set| class & u64::from(set)))
    }

    /// How many deals the relabellings make of this one.
    pub fn variants(&self, deal: Deal) -> u32 {
        (self.order() / self.within(deal).order()) as u32
    }

    /// The relabelling that gives each class's lowest digits to the earliest sets of `first`, and among those to the
    /// earliest sets of `second`. Pairs of deals that are relabellings of each other have the same image.
    pub fn sorting(&self, first: Deal, second: Deal) -> Relabelling {
        let mut names = std::array::from_fn(|digit| digit as u8);
        for &class in &self.0 {
            let mut free = members(class as u16);
            for outer in first.sets() {
                for inner in second.sets() {
                    for (digit, name) in members(class as u16 & outer & inner).zip(&mut free) {
                        names[digit] = name as u8;
                    }
                }
            }
        }
        Relabelling(names)
    }

    /// The one deal that stands for all relabellings of this one.
    pub fn sorted(&self, deal: Deal) -> Deal {
        if self.0.is_empty() { deal } else { self.sorting(deal, deal).apply(deal) }
    }
}

/// What can be done to a puzzle without changing some of its bands.
pub struct Symmetry {
    pub digits: Classes,
    /// For each stack, the orders that its columns may take.
    pub columns: [Vec<[usize; 3]>; 3],
}

impl Symmetry {
    pub fn of(bands: &[&[Block; 3]]) -> Self {
        let columns = [0, 1, 2].map(|stack| {
            let keeps = |order: [usize; 3], cells: [[u16; 3]; 3]| order.map(|column| cells[column]) == cells;
            ORDERS.into_iter().filter(|&order| bands.iter().all(|band| keeps(order, band[stack].candidates))).collect()
        });
        Self { digits: Classes::of(bands), columns }
    }
}
