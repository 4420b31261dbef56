//! Static cycles and forcing chains: single paths along which weak and strong links alternate.

use super::length::{Identity, bonus};
use super::links::{Links, Pass};
use super::run::Find;
use super::set::Set;
use super::web::{CELL, Literal, Marks, Places, Web};
use crate::engines::logic::technique::Technique;

/// A node of a path, and the group through which the one before leads to it.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub literal: Literal,
    pub group: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Cycle,
    FromOn,
    FromOff,
}

/// The least is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// In twentieths.
    rating: u8,
    size: u32,
    pass: Pass,
    start: usize,
    shape: Shape,
}

impl Rank {
    fn new(pass: Pass, shape: Shape, start: usize, size: u32) -> Self {
        let mut rank = Self { rating: 0, size, pass, start, shape };
        let tenths = rank.technique().lowest_score().tenths() + bonus(size);
        // The scale compares sums of doubles, and these fall just short of the rating that they print as.
        let falls_short = rank.technique() == Technique::XChain && matches!(tenths, 67 | 69 | 72 | 74 | 77);
        rank.rating = 2 * tenths - u8::from(falls_short);
        rank
    }

    fn technique(self) -> Technique {
        match (self.pass, self.shape) {
            (Pass::X, Shape::Cycle) => Technique::XCycle,
            (Pass::X, _) => Technique::XChain,
            (Pass::Y, _) => Technique::YCycle,
            (Pass::Mixed, Shape::Cycle) => Technique::MixedCycle,
            (Pass::Mixed, _) => Technique::ForcingChain,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Path<const W: usize> {
    rank: Rank,
    pub removes: Set<W>,
    /// From the last node back to the assumption. A cycle has that at both ends.
    pub hops: Vec<Hop>,
}

impl<const W: usize> Path<W> {
    pub fn technique(&self) -> Technique {
        self.rank.technique()
    }

    pub fn size(&self) -> u32 {
        self.rank.size
    }

    pub fn is_cycle(&self) -> bool {
        self.rank.shape == Shape::Cycle
    }

    pub fn find(&self, web: &Web<W>) -> Find<W> {
        let (mut support, mut identity) = (Set::EMPTY, Identity::default());
        for hop in &self.hops {
            identity.add(hop.literal);
            // On the scale a cycle relies on its weak links too.
            if let Some(group) = hop.group.filter(|_| hop.literal.on || self.is_cycle()) {
                support |= web.sets[group];
            }
        }
        Find { removes: self.removes, support, size: self.size(), identity: identity.0, source: Technique::XCycle }
    }
}

/// The first path in the order of the scale, or with `all` the first for each candidate that any removes, in order.
pub fn search<const W: usize>(web: &Web<W>, marks: &Marks<W>, links: &mut Links<W>, all: bool) -> Vec<Path<W>> {
    let mut search = Search {
        web,
        marks,
        pass: Pass::X,
        places: marks.places,
        tree: Vec::new(),
        best: vec![None; if all { web.candidates.len() } else { 1 }],
        paths: Vec::new(),
    };
    for pass in [Pass::X, Pass::Y, Pass::Mixed] {
        if all || search.is_wanted(Rank::new(pass, Shape::Cycle, 0, 4), marks.alive) {
            links.survey(web, marks, pass);
            search.run_pass(pass, links);
        }
    }
    let (mut paths, mut removed) = (search.paths, Set::EMPTY);
    paths.sort_by_key(|path| path.rank);
    paths.retain(|path| {
        let is_first = !(path.removes - removed).is_empty();
        removed |= path.removes;
        is_first
    });
    paths
}

/// An on node of a breadth-first search.
#[derive(Clone, Copy)]
struct Twig {
    candidate: usize,
    /// The off node that forces it, and the group that they share. The assumption has none.
    via: Option<(usize, usize)>,
    /// The twig that switches that off, unless it was assumed.
    parent: Option<usize>,
    /// The nodes from the assumption to this one.
    size: u32,
}

struct Search<'a, const W: usize> {
    web: &'a Web<W>,
    marks: &'a Marks<W>,
    pass: Pass,
    /// Those of the candidates that have a strong link: no path passes any other.
    places: Places,
    tree: Vec<Twig>,
    /// By candidate removed, or one for all.
    best: Vec<Option<Rank>>,
    paths: Vec<Path<W>>,
}

impl<const W: usize> Search<'_, W> {
    fn run_pass(&mut self, pass: Pass, links: &Links<W>) {
        if links.victims.is_empty() {
            return;
        }
        (self.pass, self.places) = (pass, self.web.marks(links.linked).places);
        if pass == Pass::X {
            self.places[..81].fill(0);
        }
        if pass != Pass::Y {
            links.victims.into_iter().for_each(|victim| self.reversal(Literal { candidate: victim, on: true }));
            for candidate in links.linked {
                if self.forced_by(candidate).any(|(other, _)| links.after_off[candidate].contains(other)) {
                    self.reversal(Literal { candidate, on: false });
                }
            }
        }
        for start in links.linked {
            // What a cycle removes goes whether its start is on or off.
            let rivals = pass.rivals(self.web)[start];
            let after_on = (rivals & links.linked).into_iter().fold(rivals, |off, rival| off | links.after_off[rival]);
            let at_stake = after_on & links.after_off[start];
            if !at_stake.is_empty() {
                self.cycles(start, at_stake);
            }
        }
    }

    /// What goes on if a candidate goes off, each with the group that forces it.
    fn forced_by(&self, off: usize) -> impl Iterator<Item = (usize, usize)> + use<'_, W> {
        let candidate = &self.web.candidates[off];
        self.pass.strong_kinds().filter_map(move |kind| {
            let group = candidate.group(kind);
            let others = self.marks.places[group] ^ candidate.bits[kind];
            others.is_power_of_two().then(|| (self.web.first(group, others), group))
        })
    }

    /// Adds the twigs that an off node forces. `seen` holds the candidates met so far, off and on.
    fn sprout(&mut self, off: usize, parent: Option<usize>, size: u32, seen: &mut [Set<W>; 2]) {
        seen[0].insert(off);
        let mut tree = std::mem::take(&mut self.tree);
        for (candidate, group) in self.forced_by(off) {
            if !seen[1].contains(candidate) {
                seen[1].insert(candidate);
                tree.push(Twig { candidate, via: Some((off, group)), parent, size: size + 1 });
            }
        }
        self.tree = tree;
    }

    /// Searches breadth-first from an assumption, for as long as `visit` returns true for each twig.
    fn grow(&mut self, start: Literal, mut visit: impl FnMut(&mut Self, usize) -> bool) {
        let mut seen = [Set::EMPTY; 2];
        self.tree.clear();
        if start.on {
            seen[1].insert(start.candidate);
            self.tree.push(Twig { candidate: start.candidate, via: None, parent: None, size: 1 });
        } else {
            self.sprout(start.candidate, None, 1, &mut seen);
        }
        let mut next = 0;
        while next < self.tree.len() && visit(self, next) {
            let Twig { candidate, size, .. } = self.tree[next];
            for off in self.web.rivals_in_order(candidate, &self.places) {
                if !seen[0].contains(off) {
                    self.sprout(off, Some(next), size + 1, &mut seen);
                }
            }
            next += 1;
        }
    }

    fn reversal(&mut self, start: Literal) {
        let shape = if start.on { Shape::FromOn } else { Shape::FromOff };
        let removes = self.web.removed_by(start.opposite()) & self.marks.alive;
        let (rivals, mut rank) = (self.pass.rivals(self.web), Rank::new(self.pass, shape, start.candidate, 0));
        self.grow(start, |search, index| {
            let twig = search.tree[index];
            let size = twig.size + u32::from(start.on);
            if size != rank.size {
                rank = Rank::new(search.pass, shape, start.candidate, size);
                if !search.is_wanted(rank, removes) {
                    return false;
                }
            }
            let ends = if start.on {
                rivals[twig.candidate].contains(start.candidate)
            } else {
                twig.candidate == start.candidate
            };
            if ends {
                let mut hops = Vec::from_iter(start.on.then(|| search.weak_hop(twig.candidate, start.candidate)));
                search.trace_back(index, &mut hops);
                search.keep(Path { rank, removes, hops });
            }
            !ends
        });
    }

    fn cycles(&mut self, start: usize, at_stake: Set<W>) {
        let (web, mut closers) = (self.web, Set::EMPTY);
        self.forced_by(start).for_each(|(closer, _)| closers.insert(closer));
        let (mut rank, mut hops) = (Rank::new(self.pass, Shape::Cycle, start, 0), Vec::new());
        self.grow(Literal { candidate: start, on: true }, |search, index| {
            let twig = search.tree[index];
            if twig.size + 1 != rank.size {
                rank = Rank::new(search.pass, Shape::Cycle, start, twig.size + 1);
                if !search.is_wanted(rank, at_stake) {
                    return false;
                }
            }
            if index == 0 || !search.pass.rivals(web)[twig.candidate].meets(closers) {
                return true;
            }
            for closer in web.rivals_in_order(twig.candidate, &search.places).filter(|&rival| closers.contains(rival)) {
                let group = search.forced_by(closer).find(|&(forced, _)| forced == start).map(|(_, group)| group);
                let closing = search.weak_hop(twig.candidate, closer);
                hops.clear();
                hops.extend([Hop { literal: Literal { candidate: start, on: true }, group }, closing]);
                search.trace_back(index, &mut hops);
                if hops[2..].iter().all(|hop| hop.literal != closing.literal) {
                    let removes = search.removed_by_cycle(&hops);
                    if !removes.is_empty() && search.is_wanted(rank, removes) {
                        search.keep(Path { rank, removes, hops: hops.clone() });
                    }
                }
            }
            true
        });
    }

    fn removed_by_cycle(&self, hops: &[Hop]) -> Set<W> {
        let (mut seeing, mut own_cells) = ([Set::EMPTY; 2], Set::EMPTY);
        for &Hop { literal: Literal { candidate, on }, .. } in hops {
            seeing[usize::from(on)] |= self.web.peers[candidate];
            own_cells |= self.web.sets[self.web.candidates[candidate].group(CELL)];
        }
        (seeing[0] & seeing[1] & self.marks.alive) - own_cells
    }

    fn weak_hop(&self, on: usize, off: usize) -> Hop {
        let candidate = &self.web.candidates[on];
        let group = candidate.group(candidate.kind_shared_with(&self.web.candidates[off]));
        Hop { literal: Literal { candidate: off, on: false }, group: Some(group) }
    }

    /// Appends the nodes from a twig back to the assumption.
    fn trace_back(&self, last: usize, hops: &mut Vec<Hop>) {
        for twig in std::iter::successors(Some(&self.tree[last]), |twig| Some(&self.tree[twig.parent?])) {
            let literal = Literal { candidate: twig.candidate, on: true };
            hops.push(Hop { literal, group: twig.via.map(|(_, group)| group) });
            hops.extend(twig.via.map(|(off, _)| match twig.parent {
                Some(parent) => self.weak_hop(self.tree[parent].candidate, off),
                None => Hop { literal: Literal { candidate: off, on: false }, group: None },
            }));
        }
    }

    /// Whether a path of this rank would be the best so far for any of these candidates.
    fn is_wanted(&self, rank: Rank, removes: Set<W>) -> bool {
        let beats = |best: Option<Rank>| best.is_none_or(|best| rank < best);
        match self.best[..] {
            [best] => beats(best),
            _ => removes.into_iter().any(|candidate| beats(self.best[candidate])),
        }
    }

    fn keep(&mut self, path: Path<W>) {
        for candidate in path.removes {
            let slot = candidate.min(self.best.len() - 1);
            self.best[slot] = Some(self.best[slot].map_or(path.rank, |best| best.min(path.rank)));
        }
        self.paths.push(path);
    }
}
