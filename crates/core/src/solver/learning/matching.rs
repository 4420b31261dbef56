//! Counting arguments, which resolution is exponentially bad at.
//!
//! A unit pairs its digits with its cells, and a digit pairs rows with columns, and lines with regions. Each such
//! pairing must be a perfect matching.

use super::formula::bits;
use super::literal::{Literal, Reason};
use super::trail::Trail;
use crate::values::Shape;

type Sets = [u64; Shape::MAX_SIDE];

/// Groups whose placed variables must all differ in one coordinate.
#[derive(Clone, Copy)]
struct Pairing {
    first_group: usize,
    stride: usize,
    coordinate: usize,
}

impl Pairing {
    fn all(side: usize) -> impl Iterator<Item = Self> {
        let (row, column, region, in_region) = (0, 1, 2, 3);
        let of_units = (0..3 * side).map(move |unit| (unit * side, 1, [column, row, in_region][unit / side]));
        let of_digits = (0..side)
            .flat_map(move |digit| [(digit, side, column), (digit, side, region), (side * side + digit, side, region)]);
        of_units.chain(of_digits).map(|(first_group, stride, coordinate)| Self { first_group, stride, coordinate })
    }

    fn group(self, index: usize) -> usize {
        self.first_group + index * self.stride
    }

    /// The number of open variables.
    fn size(self, trail: &Trail) -> usize {
        (0..trail.formula.side).filter_map(|index| trail.open_in(self.group(index))).sum()
    }

    /// The variables of one group, each with its coordinate as a set.
    fn members(self, index: usize, trail: &Trail) -> impl Iterator<Item = (usize, u64)> {
        let formula = &trail.formula;
        let with_place = move |v: usize| (v, 1 << formula.candidates[v].coordinates[self.coordinate]);
        formula.members(self.group(index)).iter().map(move |&variable| with_place(variable.into()))
    }
}

/// A perfect matching of a pairing's unmet groups to places.
struct Matching {
    groups: u64,
    /// For each group, the places still open to it.
    places: Sets,
    taken: u64,
    /// For each taken place, its group.
    holder: [usize; Shape::MAX_SIDE],
}

impl Matching {
    /// Fails with a clause that is false: some groups have too few places between them, so one must go elsewhere.
    fn find(pairing: Pairing, trail: &Trail) -> Result<Self, Vec<Literal>> {
        let mut matching = Self { groups: 0, places: [0; _], taken: 0, holder: [0; _] };
        for index in (0..trail.formula.side).filter(|&index| trail.open_in(pairing.group(index)).is_some()) {
            matching.groups |= 1 << index;
            for (variable, place) in pairing.members(index, trail) {
                matching.places[index] |= place * u64::from(trail.value(Literal::placed(variable)) == 0);
            }
            let mut crowded = 0;
            if !matching.augment(index, &mut crowded) {
                let groups = bits(crowded).map(|place| matching.holder[place]).chain([index]);
                let ways_out = groups.flat_map(|index| pairing.members(index, trail));
                let ways_out = ways_out.filter(|(_, place)| place & crowded == 0);
                return Err(ways_out.map(|(variable, _)| Literal::placed(variable)).collect());
            }
        }
        Ok(matching)
    }

    /// Gives a group a place, moving others if need be.
    fn augment(&mut self, group: usize, tried: &mut u64) -> bool {
        let mut found = bits(self.places[group] & !self.taken).next();
        while found.is_none() {
            let Some(place) = bits(self.places[group] & !*tried).next() else { return false };
            *tried |= 1 << place;
            found = self.augment(self.holder[place], tried).then_some(place);
        }
        if let Some(place) = found {
            self.holder[place] = group;
            self.taken |= 1 << place;
        }
        true
    }

    /// For each group, the places that it has in some perfect matching: those on a cycle of moves through its own.
    fn usable_places(&self) -> Sets {
        let mut reach: Sets = [0; _];
        for place in bits(self.taken) {
            reach[place] = self.places[self.holder[place]];
        }
        for via in bits(self.taken) {
            for place in bits(self.taken) {
                reach[place] |= reach[via] * (reach[place] >> via & 1);
            }
        }
        let mut usable: Sets = [0; _];
        for own in bits(self.taken) {
            let group = self.holder[own];
            usable[group] = bits(self.places[group]).map(|place| (reach[place] >> own & 1) << place).sum();
        }
        usable
    }

    /// Returns how many variables it struck out.
    fn strike_unusable(&self, pairing: Pairing, trail: &mut Trail) -> usize {
        let (usable, mut doomed) = (self.usable_places(), Vec::new());
        for index in bits(self.groups).filter(|&index| usable[index] != self.places[index]) {
            let unusable = pairing.members(index, trail).filter(|(_, place)| place & usable[index] == 0);
            doomed.extend(unusable.map(|(variable, _)| Literal::struck(variable)));
        }
        doomed.retain(|&literal| trail.value(literal) == 0);
        doomed.iter().for_each(|&literal| trail.assign(literal, Reason::None));
        doomed.len()
    }
}

/// A false clause, if some pairing has no perfect matching. The singles must all be placed.
pub fn find_shortage(trail: &Trail) -> Option<Vec<Literal>> {
    Pairing::all(trail.formula.side).find_map(|pairing| Matching::find(pairing, trail).err())
}

/// At the root, strikes out what is in no perfect matching: subsets, fish and locked candidates of every size.
/// Returns false on a contradiction.
pub fn prune(trail: &mut Trail) -> bool {
    // Each pairing, with its size when it was last pruned. Variables only ever close, so a change shows in the size.
    let mut pairings = Vec::from_iter(Pairing::all(trail.formula.side).map(|pairing| (pairing, 0)));
    let mut settled = false;
    while !std::mem::replace(&mut settled, true) {
        for (pairing, pruned_size) in &mut pairings {
            if trail.place_singles().is_err() {
                return false;
            }
            let size = pairing.size(trail);
            if size != *pruned_size {
                let Ok(matching) = Matching::find(*pairing, trail) else { return false };
                let struck = matching.strike_unusable(*pairing, trail);
                *pruned_size = size - struck;
                settled &= struck == 0;
            }
        }
    }
    true
}
