//! Static cycles and forcing chains: single paths along which weak and strong links alternate.

use super::frame::Frame;
use super::length::{Identity, bonus};
use super::links::{Links, Pass};
use super::run::Find;
use super::set::Set;
use super::tree::{Hop, Tree};
use super::web::{Literal, Marks, Web};
use crate::logic::technique::Technique;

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
    #[inline(always)]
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

    pub fn find<G: Frame>(&self, web: &Web<G, W>) -> Find<W> {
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
pub fn search<G: Frame, const W: usize>(
    web: &Web<G, W>,
    marks: &Marks<G, W>,
    links: &mut Links<W>,
    all: bool,
) -> Vec<Path<W>> {
    let mut search =
        Search { web, marks, best: vec![None; if all { web.candidates.len() } else { 1 }], paths: Vec::new() };
    for pass in [Pass::X, Pass::Y, Pass::Mixed] {
        if !all && !search.is_wanted(Rank::new(pass, Shape::Cycle, 0, 4), marks.alive) {
            continue;
        }
        links.survey(web, marks, pass);
        if !links.victims.is_empty() {
            web.fast(
                #[inline(always)]
                || search.run_pass(&mut Tree::new(web, marks, pass, links), links),
            );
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

struct Search<'a, G: Frame, const W: usize> {
    web: &'a Web<G, W>,
    marks: &'a Marks<G, W>,
    /// By candidate removed, or one for all.
    best: Vec<Option<Rank>>,
    paths: Vec<Path<W>>,
}

impl<G: Frame, const W: usize> Search<'_, G, W> {
    #[inline(always)]
    fn run_pass(&mut self, tree: &mut Tree<G, W>, links: &Links<W>) {
        if tree.pass != Pass::Y {
            for candidate in links.victims {
                self.reversal(tree, Literal { candidate, on: true });
            }
            for candidate in links.linked {
                if tree.partners(candidate).meets(links.after_off[candidate]) {
                    self.reversal(tree, Literal { candidate, on: false });
                }
            }
        }
        for start in links.linked {
            // A cycle leaves its start for one rival, and comes back from another.
            let (rivals, closers) = (tree.pass.rivals(self.web)[start], tree.partners(start));
            let (mut after_on, mut closes) = (rivals, false);
            for rival in rivals & links.linked {
                after_on |= links.after_off[rival];
                closes |= links.after_off[rival].meets(closers - self.web.alone[rival]);
            }
            // What it removes goes whether its start is on or off.
            let at_stake = after_on & links.after_off[start];
            if closes && !at_stake.is_empty() {
                self.cycles(tree, start, at_stake);
            }
        }
    }

    #[inline(always)]
    fn reversal(&mut self, tree: &mut Tree<G, W>, start: Literal) {
        let shape = if start.on { Shape::FromOn } else { Shape::FromOff };
        let removes = self.web.removed_by(start.opposite()) & self.marks.alive;
        let ends = if start.on { tree.pass.rivals(self.web) } else { &self.web.alone }[start.candidate];
        let mut layer = tree.plant(start);
        let mut rank = Rank::new(tree.pass, shape, start.candidate, layer.size + u32::from(start.on));
        while !layer.twigs.is_empty() {
            if let Some(twig) = layer.twigs.clone().find(|&twig| ends.contains(tree.candidate(twig))) {
                let mut hops = Vec::from_iter(start.on.then(|| tree.weak_hop(twig, start.candidate)));
                tree.trace_back(twig, &mut hops);
                return self.keep(Path { rank, removes, hops });
            }
            // No first layer closes a chain, so each rank is checked before its layer is grown.
            rank = Rank::new(tree.pass, shape, start.candidate, rank.size + 2);
            if !self.is_wanted(rank, removes) {
                return;
            }
            layer = tree.grow(layer);
        }
    }

    #[inline(always)]
    fn cycles(&mut self, tree: &mut Tree<G, W>, start: usize, at_stake: Set<W>) {
        let (web, closers, start) = (self.web, tree.partners(start), Literal { candidate: start, on: true });
        let mut layer = tree.plant(start);
        while !layer.twigs.is_empty() {
            let rank = Rank::new(tree.pass, Shape::Cycle, start.candidate, layer.size + 3);
            if !self.is_wanted(rank, at_stake) {
                return;
            }
            layer = tree.grow(layer);
            for twig in layer.twigs.clone() {
                let closers = tree.pass.rivals(web)[tree.candidate(twig)] & closers;
                if closers.is_empty() {
                    continue;
                }
                let nodes = tree.nodes(twig);
                let closers = closers - nodes.off;
                if closers.is_empty() {
                    continue;
                }
                for closer in web.rivals_in_order(tree.candidate(twig), &self.marks.places) {
                    if !closers.contains(closer) {
                        continue;
                    }
                    let mut nodes = nodes;
                    nodes.add(web, Literal { candidate: closer, on: false });
                    let removes = nodes.ruled_out() & self.marks.alive;
                    if !removes.is_empty() && self.is_wanted(rank, removes) {
                        let mut hops = vec![tree.strong_hop(closer, start.candidate), tree.weak_hop(twig, closer)];
                        tree.trace_back(twig, &mut hops);
                        self.keep(Path { rank, removes, hops });
                    }
                }
            }
        }
    }

    /// Whether a path of this rank would be the best so far for any of these candidates.
    #[inline(always)]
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
