//! The patterns that a run of level 1 and up tries when it is at rest: intersections, hidden pairs, naked pairs and
//! X-Wings. All the finds of the first kind that has any are taken.
//!
//! The grid that a run begins with has none, so only groups that the run has changed are looked at.

use super::run::Find;
use super::set::Set;
use super::web::{BOX, CELL, COLUMN, Groups, Places, ROW, Web, unit_of};
use crate::logic::bits::members;
use crate::logic::technique::Technique;

/// The two groups that make a pattern, and the one whose unit it is in or removes from.
pub fn groups_of<const W: usize>(find: &Find<W>) -> [usize; 3] {
    [0, 16, 32].map(|shift| usize::from((find.identity >> shift) as u16))
}

/// Follows one run.
pub struct Watch {
    seen: Places,
    /// By kind of pattern: the groups that have changed, to few places, since it was last sought.
    pending: [Groups; 4],
}

/// Finds, each with its place in the order of the scale.
pub type Ranked<const W: usize> = Vec<([usize; 3], Find<W>)>;

impl Watch {
    pub fn new(places: &Places) -> Self {
        Self { seen: *places, pending: [Groups::EMPTY; 4] }
    }

    /// Replaces `finds` with those of the first kind of pattern that has any, in order.
    #[inline(always)]
    pub fn look<const W: usize>(&mut self, web: &Web<W>, places: &Places, alive: Set<W>, finds: &mut Ranked<W>) {
        let [pairs, triples] = web.pairs_and_triples(places, &self.seen);
        self.seen = *places;
        self.pending[0] |= (pairs | triples) - CELLS;
        self.pending[1] |= pairs - CELLS;
        self.pending[2] |= pairs & CELLS;
        self.pending[3] |= pairs - CELLS_AND_BOXES;
        finds.clear();
        let mut grid = Grid { web, places, alive, finds };
        for (pattern, pending) in self.pending.iter_mut().enumerate() {
            for group in std::mem::take(pending) {
                match pattern {
                    0 => grid.intersections(group),
                    _ if places[group].count_ones() != 2 => {}
                    1 => grid.hidden_pair(group),
                    2 => grid.naked_pairs(group),
                    _ => grid.x_wing(group),
                }
            }
            if !grid.finds.is_empty() {
                return finds.sort_unstable_by_key(|&(rank, _)| rank);
            }
        }
    }
}

const CELLS: Groups = Set([!0, (1 << (81 - 64)) - 1, 0, 0, 0, 0]);
const CELLS_AND_BOXES: Groups = Set([!0, !0, (1 << (162 - 128)) - 1, 0, 0, 0]);

struct Grid<'a, const W: usize> {
    web: &'a Web<W>,
    places: &'a Places,
    alive: Set<W>,
    finds: &'a mut Ranked<W>,
}

/// The scale scans boxes, then columns, then rows.
#[inline(always)]
fn house_rank(group: usize) -> usize {
    9 * [0, 0, 2, 1][group / 81] + group % 81 / 9
}

impl<const W: usize> Grid<'_, W> {
    /// `cover` loses whatever is not in `base`.
    #[inline(always)]
    fn add(&mut self, source: Technique, rank: [usize; 3], groups: [usize; 3], base: Set<W>, cover: Set<W>) {
        let removes = (cover & self.alive) - base;
        if !removes.is_empty() {
            let identity = (groups[0] | groups[1] << 16) as u64 | (groups[2] as u64) << 32;
            self.finds.push((rank, Find { removes, support: base - cover, size: 0, identity, source }));
        }
    }

    #[inline(always)]
    fn intersections(&mut self, base: usize) {
        let (web, places) = (self.web, self.places[base]);
        // Three places side by side, or in a box also one above the other.
        let lowest = places.trailing_zeros() % 16;
        let (across, down) = (places & !(0o7 << (lowest / 3 * 3)) == 0, places & !(0o111 << (lowest % 3)) == 0);
        let (pass, kind, source) = match base / 81 {
            BOX if down => (0, COLUMN, Technique::Pointing),
            _ if !across => return,
            BOX => (1, ROW, Technique::Pointing),
            COLUMN => (2, BOX, Technique::Claiming),
            _ => (3, BOX, Technique::Claiming),
        };
        let cover = web.candidates[web.first(base, places)].group(kind);
        self.add(source, [pass, base / 9, cover], [base, cover, cover], web.sets[base], web.sets[cover]);
    }

    /// The union of the groups of one kind that hold the two candidates of `group`.
    #[inline(always)]
    fn crossing(&self, group: usize, kind: usize) -> Set<W> {
        let (web, places) = (self.web, self.places[group]);
        let [first, second] = [web.first(group, places), web.first(group, places & (places - 1))];
        web.sets[web.candidates[first].group(kind)] | web.sets[web.candidates[second].group(kind)]
    }

    /// Of nine groups that lie `stride` apart, the others that have the places of `group`.
    #[inline(always)]
    fn twins(&self, group: usize, first: usize, stride: usize) -> u64 {
        let (nine, mut alike) = (&self.places[first..first + 8 * stride + 1], 0);
        for index in 0..9 {
            alike |= u64::from(nine[index * stride] == self.places[group]) << index;
        }
        alike & !(1 << ((group - first) / stride))
    }

    #[inline(always)]
    fn hidden_pair(&mut self, group: usize) {
        let (web, first) = (self.web, group / 9 * 9);
        for digit in members(self.twins(group, first, 1)).filter(|_| web.open_cells[unit_of(group)] > 4) {
            let (twin, rank) = (first + digit, [house_rank(group), 1 << digit | 1 << (group % 9), 0]);
            let base = web.sets[group] | web.sets[twin];
            self.add(Technique::HiddenPair, rank, [group, twin, group], base, self.crossing(group, CELL));
        }
    }

    #[inline(always)]
    fn naked_pairs(&mut self, cell: usize) {
        let (web, digits) = (self.web, self.places[cell]);
        let [first, second] = [digits, digits & (digits - 1)].map(|digits| &web.candidates[web.first(cell, digits)]);
        for kind in [BOX, ROW, COLUMN] {
            let house = first.group(kind);
            let both = self.places[house] & self.places[second.group(kind)] & !first.bits[kind];
            for twin in web.members(house, both).map(|other| &web.candidates[other]) {
                if self.places[twin.cell()] == digits && web.open_cells[unit_of(house)] >= 4 {
                    let rank = [house_rank(house), (first.bits[kind] | twin.bits[kind]).into(), 0];
                    let base = web.sets[cell] | web.sets[twin.cell()];
                    self.add(Technique::NakedPair, rank, [cell, twin.cell(), house], base, self.crossing(cell, kind));
                }
            }
        }
    }

    #[inline(always)]
    fn x_wing(&mut self, group: usize) {
        let (web, kind, digit) = (self.web, group / 81, group % 9);
        let first = 81 * kind + digit;
        for line in members(self.twins(group, first, 9)).filter(|_| web.lacking_rows[digit] >= 4) {
            let (twin, rank) = (first + 9 * line, [COLUMN - kind, 1 << line | 1 << (group % 81 / 9), digit]);
            let base = web.sets[group] | web.sets[twin];
            self.add(Technique::XWing, rank, [group, twin, group], base, self.crossing(group, ROW + COLUMN - kind));
        }
    }
}
