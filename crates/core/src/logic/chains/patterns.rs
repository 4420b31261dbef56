//! The patterns that a run of level 1 and up tries when it is at rest: intersections, hidden pairs, naked pairs and
//! X-Wings. All the finds of the first kind that has any are taken.
//!
//! The grid that a run begins with has none, so only groups that the run has changed are looked at.

use super::frame::{Frame, GroupSet, Mask, Places};
use super::run::Find;
use super::set::Set;
use super::web::{BOX, CELL, COLUMN, ROW, Web};
use crate::logic::bits::members;
use crate::logic::technique::Technique;

/// The two groups that make a pattern, and the one whose unit it is in or removes from.
pub fn groups_of<const W: usize>(find: &Find<W>) -> [usize; 3] {
    [0, 16, 32].map(|shift| usize::from((find.identity >> shift) as u16))
}

/// Follows one run.
pub struct Watch<G: Frame> {
    seen: Places<G>,
    /// By kind of pattern: the groups that have changed, to few places, since it was last sought.
    pending: [G::Groups; 4],
}

/// Finds, each with its place in the order of the scale.
pub type Ranked<const W: usize> = Vec<([u64; 3], Find<W>)>;

impl<G: Frame> Watch<G> {
    pub fn new(places: &Places<G>) -> Self {
        Self { seen: places.clone(), pending: Default::default() }
    }

    /// Replaces `finds` with those of the first kind of pattern that has any, in order.
    #[inline(always)]
    pub fn look<const W: usize>(&mut self, web: &Web<G, W>, places: &Places<G>, alive: Set<W>, finds: &mut Ranked<W>) {
        let [pairs, larger] = web.census(places, &self.seen);
        let (cells, cells_and_boxes) =
            (G::Groups::before(web.frame.cell_count()), G::Groups::before(2 * web.frame.cell_count()));
        self.seen.copy_from_slice(places);
        self.pending[0] |= (pairs | larger) - cells;
        self.pending[1] |= pairs - cells;
        self.pending[2] |= pairs & cells;
        self.pending[3] |= pairs - cells_and_boxes;
        finds.clear();
        let mut grid = Grid { web, places, alive, finds };
        for (pattern, pending) in self.pending.iter_mut().enumerate() {
            for group in std::mem::take(pending) {
                match pattern {
                    0 => grid.intersections(group),
                    _ if places[group].count() != 2 => {}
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

struct Grid<'a, G: Frame, const W: usize> {
    web: &'a Web<G, W>,
    places: &'a Places<G>,
    alive: Set<W>,
    finds: &'a mut Ranked<W>,
}

impl<G: Frame, const W: usize> Grid<'_, G, W> {
    /// `cover` loses whatever is not in `base`.
    #[inline(always)]
    fn add(&mut self, source: Technique, rank: [u64; 3], groups: [usize; 3], base: Set<W>, cover: Set<W>) {
        let removes = (cover & self.alive) - base;
        if !removes.is_empty() {
            let identity = (groups[0] | groups[1] << 16) as u64 | (groups[2] as u64) << 32;
            self.finds.push((rank, Find { removes, support: base - cover, size: 0, identity, source }));
        }
    }

    /// The scale scans boxes, then columns, then rows.
    #[inline(always)]
    fn house_rank(&self, group: usize) -> u64 {
        let frame = &self.web.frame;
        (frame.side() * [0, 0, 2, 1][frame.kind_of(group)] + frame.house_of(group)) as u64
    }

    #[inline(always)]
    fn intersections(&mut self, base: usize) {
        let (web, places) = (self.web, self.places[base]);
        let (pass, kind, source) = match web.frame.kind_of(base) {
            BOX if self.lies_within(base, COLUMN) => (0, COLUMN, Technique::Pointing),
            BOX if self.lies_within(base, ROW) => (1, ROW, Technique::Pointing),
            COLUMN if self.lies_within(base, BOX) => (2, BOX, Technique::Claiming),
            ROW if self.lies_within(base, BOX) => (3, BOX, Technique::Claiming),
            _ => return,
        };
        let cover = web.candidates[web.first(base, places)].group(kind);
        let rank = [pass, (base / web.frame.side()) as u64, cover as u64];
        self.add(source, rank, [base, cover, cover], web.sets[base], web.sets[cover]);
    }

    /// Whether the places of a house's group are all in one house of another kind.
    #[inline(always)]
    fn lies_within(&self, group: usize, kind: usize) -> bool {
        let (web, places) = (self.web, self.places[group]);
        if !G::IS_CLASSIC {
            let cover = web.candidates[web.first(group, places)].group(kind);
            return web.members(group, places).all(|candidate| web.candidates[candidate].group(kind) == cover);
        }
        // Three places one above the other in a box, or else side by side.
        let lowest = places.bits().trailing_zeros() % 16;
        places.bits() & !(if kind == COLUMN { 0o111 << (lowest % 3) } else { 0o7 << (lowest / 3 * 3) }) == 0
    }

    /// The union of the groups of one kind that hold the two candidates of `group`.
    #[inline(always)]
    fn crossing(&self, group: usize, kind: usize) -> Set<W> {
        let (web, places) = (self.web, self.places[group]);
        let [first, second] = [web.first(group, places), web.first(group, places.rest())];
        web.sets[web.candidates[first].group(kind)] | web.sets[web.candidates[second].group(kind)]
    }

    /// Of the groups, one for each digit or line, that lie `stride` apart, the others that have the places of `group`.
    #[inline(always)]
    fn twins(&self, group: usize, first: usize, stride: usize) -> u64 {
        let side = self.web.frame.side();
        let (all, mut alike) = (&self.places[first..first + (side - 1) * stride + 1], 0);
        for index in 0..side {
            alike |= u64::from(all[index * stride] == self.places[group]) << index;
        }
        alike & !(1 << ((group - first) / stride))
    }

    #[inline(always)]
    fn hidden_pair(&mut self, group: usize) {
        let (web, side) = (self.web, self.web.frame.side());
        let first = group / side * side;
        for digit in members(self.twins(group, first, 1)).filter(|_| web.open_cells[web.frame.unit_of_group(group)] > 4)
        {
            let (twin, rank) = (first + digit, [self.house_rank(group), 1 << digit | 1 << (group % side), 0]);
            let base = web.sets[group] | web.sets[twin];
            self.add(Technique::HiddenPair, rank, [group, twin, group], base, self.crossing(group, CELL));
        }
    }

    #[inline(always)]
    fn naked_pairs(&mut self, cell: usize) {
        let (web, digits) = (self.web, self.places[cell]);
        let [first, second] = [digits, digits.rest()].map(|digits| &web.candidates[web.first(cell, digits)]);
        for kind in [BOX, ROW, COLUMN] {
            let house = first.group(kind);
            let both = self.places[house] & self.places[second.group(kind)] & !first.bits[kind];
            for twin in web.members(house, both).map(|other| &web.candidates[other]) {
                if self.places[twin.cell()] == digits && web.open_cells[web.frame.unit_of_group(house)] >= 4 {
                    let rank = [self.house_rank(house), (first.bits[kind] | twin.bits[kind]).bits(), 0];
                    let base = web.sets[cell] | web.sets[twin.cell()];
                    self.add(Technique::NakedPair, rank, [cell, twin.cell(), house], base, self.crossing(cell, kind));
                }
            }
        }
    }

    #[inline(always)]
    fn x_wing(&mut self, group: usize) {
        let (web, frame) = (self.web, &self.web.frame);
        let (side, kind, digit) = (frame.side(), frame.kind_of(group), group % frame.side());
        let first = frame.cell_count() * kind + digit;
        for line in members(self.twins(group, first, side)).filter(|_| web.lacking_rows[digit] >= 4) {
            let (twin, rank) =
                (first + side * line, [(COLUMN - kind) as u64, 1 << line | 1 << frame.house_of(group), digit as u64]);
            let base = web.sets[group] | web.sets[twin];
            self.add(Technique::XWing, rank, [group, twin, group], base, self.crossing(group, ROW + COLUMN - kind));
        }
    }
}
