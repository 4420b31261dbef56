//! Rules in the lanes that tie a cell to some others outside its houses: anti-king, anti-knight and the like.

use super::general::MAX_CELLS;
use super::rules::if_single;
use crate::rules::{Kind, are_neighbours};
use crate::simd::{Isa, Lanes};
use crate::solver::ruled::{Cells, Model};
use crate::values::Shape;

/// For each cell, so many others.
#[derive(Default)]
struct Lists {
    counts: Vec<u8>,
    cells: Vec<u8>,
}

impl Lists {
    fn new(lists: impl Iterator<Item = Cells>) -> Self {
        let lists = Vec::from_iter(lists);
        let cells = Vec::from_iter(lists.iter().flat_map(|list| list.iter()));
        let counts = lists.iter().map(|list| list.len() as u8).filter(|_| !cells.is_empty()).collect();
        Self { counts, cells }
    }

    /// Takes from each cell what its others ban.
    #[inline(always)]
    fn apply<V: Lanes>(&self, bans: &[V; MAX_CELLS], block: &mut [V; MAX_CELLS], changed: &mut V, smallest: &mut V) {
        let mut rest = &self.cells[..];
        for (&count, set) in self.counts.iter().zip(block) {
            let (others, before);
            ((others, rest), before) = (rest.split_at(count.into()), *set);
            for &other in others {
                *set = set.without(bans[usize::from(other)]);
            }
            (*changed, *smallest) = (*changed | before ^ *set, smallest.min(*set));
        }
    }
}

#[derive(Default)]
pub struct Peers {
    unequal: Lists,
    nonconsecutive: Lists,
}

impl Peers {
    /// Whether houses and peers are all that a shape's rules come to.
    pub fn suffice_for(shape: &Shape) -> bool {
        shape.rules().iter().all(|rule| rule.kind.is_blind_to_digits() || rule.kind == Kind::Nonconsecutive)
    }

    /// What `houses` leave of a model.
    pub fn new(shape: &Shape, model: &Model, houses: &[Cells]) -> Self {
        let cells = || (0..shape.cell_count()).map(|cell| cell as u8);
        let beyond_houses = |cell: u8| {
            let own = houses.iter().filter(|house| house.contains(cell));
            own.fold(model.peers[usize::from(cell)], |peers, &house| peers.without(house))
        };
        let neighbours =
            |cell| Cells::of(&Vec::from_iter(cells().filter(|&other| are_neighbours(shape.side(), cell, other))));
        let is_nonconsecutive = shape.rules().iter().any(|rule| rule.kind == Kind::Nonconsecutive);
        Self {
            unequal: Lists::new(cells().map(beyond_houses)),
            nonconsecutive: Lists::new(cells().filter(|_| is_nonconsecutive).map(neighbours)),
        }
    }

    /// Notes in `changed` whether any cell lost a digit, and in `smallest` whether one was emptied.
    #[inline(always)]
    pub fn sweep<I: Isa>(
        &self,
        isa: I,
        block: &mut [I::Vector; MAX_CELLS],
        bans: &mut [I::Vector; MAX_CELLS],
        [changed, smallest]: [&mut I::Vector; 2],
    ) {
        for (ban, &set) in bans.iter_mut().zip(&block[..self.unequal.counts.len()]) {
            *ban = if_single(isa, set);
        }
        self.unequal.apply(bans, block, changed, smallest);
        for (ban, &set) in bans.iter_mut().zip(&block[..self.nonconsecutive.counts.len()]) {
            // A neighbour cannot hold a digit that is within 1 of every candidate.
            let none = isa.splat(0);
            let low = set & (none - set);
            let (next, rest) = (low.shift_left(1), set ^ low);
            *ban = low.shift_right(1) & rest.equals(none)
                | low & rest.without(next).equals(none)
                | next & rest.without(next | low.shift_left(2)).equals(none);
        }
        self.nonconsecutive.apply(bans, block, changed, smallest);
    }
}
