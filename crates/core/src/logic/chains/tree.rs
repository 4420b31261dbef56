//! The breadth-first search behind static cycles and forcing chains, in the order of the scale.

use super::frame::{Frame, Mask};
use super::links::{Links, Pass};
use super::set::Set;
use super::web::{CELL, Literal, Marks, Web};
use crate::logic::bits::{at_most, members};
use std::ops::Range;

/// A node of a path, and the group through which the one before leads to it.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub literal: Literal,
    pub group: Option<usize>,
}

/// A weak link and then a strong one: a candidate goes off, so that another goes on.
#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    off: u16,
    on: u16,
}

/// An on node. Off nodes need no entry, since all that one forces is met when it first is.
#[derive(Clone, Copy, Debug, Default)]
struct Twig {
    edge: Edge,
    parent: u16,
}

/// The parent of a twig that the assumption forces, or that is the assumption.
const ROOT: u16 = u16::MAX;

/// The twigs at one distance from the assumption.
pub struct Layer {
    pub twigs: Range<usize>,
    /// The nodes on the path to each, both ends included.
    pub size: u32,
}

/// What a cycle needs to know of its nodes.
#[derive(Clone, Copy, Default)]
pub struct Nodes<const W: usize> {
    pub off: Set<W>,
    /// The candidates that see an off node with their own digit, and those that see an on node.
    seeing: [Set<W>; 2],
    own_cells: Set<W>,
}

impl<const W: usize> Nodes<W> {
    #[inline(always)]
    pub fn add<G: Frame>(&mut self, web: &Web<G, W>, Literal { candidate, on }: Literal) {
        if !on {
            self.off |= web.alone[candidate];
        }
        self.seeing[usize::from(on)] |= web.peers[candidate];
        self.own_cells |= web.sets[web.candidates[candidate].group(CELL)];
    }

    /// What a cycle of them rules out.
    #[inline(always)]
    pub fn ruled_out(&self) -> Set<W> {
        (self.seeing[0] & self.seeing[1]) - self.own_cells
    }
}

pub struct Tree<'a, G: Frame, const W: usize> {
    web: &'a Web<G, W>,
    marks: &'a Marks<G, W>,
    pub pass: Pass,
    /// By candidate, in order. `firsts` has where each candidate's begin, and then where the last one's end.
    edges: Vec<Edge>,
    firsts: Vec<u32>,
    twigs: Vec<Twig>,
    /// By candidate: the number of the latest search that had it on.
    met: Vec<u16>,
    search: u16,
}

impl<'a, G: Frame, const W: usize> Tree<'a, G, W> {
    /// `links` must be a survey of this pass.
    #[inline(always)]
    pub fn new(web: &'a Web<G, W>, marks: &'a Marks<G, W>, pass: Pass, links: &Links<W>) -> Self {
        let count = web.candidates.len();
        let (edges, firsts) = (Vec::with_capacity(4 * count), Vec::with_capacity(count + 1));
        let (twigs, met) = (vec![Twig::default(); count + 1], vec![0; count]);
        let mut tree = Self { web, marks, pass, edges, firsts, twigs, met, search: 0 };
        // No path goes on from a candidate that has no strong link.
        let mut places = web.frame.no_places();
        // By linked candidate: what goes on if it goes off, and how many those are.
        let mut forced = vec![([0; 4], 0); count];
        for index in links.linked {
            let (candidate, (ons, number)) = (&web.candidates[index], &mut forced[index]);
            (usize::from(pass == Pass::X)..4).for_each(|kind| places[candidate.group(kind)] |= candidate.bits[kind]);
            for (on, _) in forced_by(web, marks, pass, index) {
                // A second group with the same two candidates would lead nowhere new.
                let is_new = !ons[..*number].contains(&(on as u16));
                ons[*number % 4] = on as u16;
                *number += usize::from(is_new);
            }
        }
        for from in links.linked | links.victims {
            tree.firsts.resize(from + 1, tree.edges.len() as u32);
            for off in web.rivals_in_order(from, &places) {
                let (mut edges, mut found) = ([Edge::default(); 4], 0);
                let (ons, number) = &forced[off];
                for (place, &on) in ons.iter().enumerate() {
                    edges[found % 4] = Edge { off: off as u16, on };
                    found += usize::from((place < *number) & (usize::from(on) != from));
                }
                tree.edges.extend_from_slice(&edges);
                tree.edges.truncate(tree.edges.len() - 4 + found);
            }
        }
        tree.firsts.resize(count + 1, tree.edges.len() as u32);
        tree
    }

    /// The candidates that have a strong link with this one.
    #[inline(always)]
    pub fn partners(&self, candidate: usize) -> Set<W> {
        let forced = forced_by(self.web, self.marks, self.pass, candidate);
        forced.fold(Set::EMPTY, |partners, (on, _)| partners | self.web.alone[on])
    }

    /// Begins a search from a victim or a linked candidate.
    #[inline(always)]
    pub fn plant(&mut self, assumption: Literal) -> Layer {
        self.search += 1;
        let start = assumption.candidate as u16;
        if assumption.on {
            let end = self.sprout(0, Twig { edge: Edge { off: start, on: start }, parent: ROOT });
            return Layer { twigs: 0..end, size: 1 };
        }
        let mut end = 0;
        for (on, _) in forced_by(self.web, self.marks, self.pass, assumption.candidate) {
            end = self.sprout(end, Twig { edge: Edge { off: start, on: on as u16 }, parent: ROOT });
        }
        Layer { twigs: 0..end, size: 2 }
    }

    /// The layer after the latest.
    #[inline(always)]
    pub fn grow(&mut self, layer: Layer) -> Layer {
        let mut end = layer.twigs.end;
        for parent in layer.twigs.clone() {
            let from = self.candidate(parent);
            for edge in self.firsts[from]..self.firsts[from + 1] {
                end = self.sprout(end, Twig { edge: self.edges[edge as usize], parent: parent as u16 });
            }
        }
        Layer { twigs: layer.twigs.end..end, size: layer.size + 2 }
    }

    /// Adds a twig at `end` if its candidate is new, without a branch, and returns the new end.
    #[inline(always)]
    fn sprout(&mut self, end: usize, twig: Twig) -> usize {
        self.twigs[end] = twig;
        end + usize::from(std::mem::replace(&mut self.met[usize::from(twig.edge.on)], self.search) != self.search)
    }

    #[inline(always)]
    pub fn candidate(&self, twig: usize) -> usize {
        self.twigs[twig].edge.on.into()
    }

    /// A twig, then its ancestors.
    #[inline(always)]
    fn line(&self, twig: usize) -> impl Iterator<Item = &Twig> {
        std::iter::successors(self.twigs.get(twig), |twig| self.twigs.get(usize::from(twig.parent)))
    }

    /// The nodes from an assumption that is on to a twig.
    #[inline(always)]
    pub fn nodes(&self, twig: usize) -> Nodes<W> {
        let mut nodes = Nodes::default();
        for twig in self.line(twig) {
            nodes.add(self.web, Literal { candidate: twig.edge.on.into(), on: true });
            if twig.parent != ROOT {
                nodes.add(self.web, Literal { candidate: twig.edge.off.into(), on: false });
            }
        }
        nodes
    }

    /// From a twig to one of its rivals.
    #[inline(always)]
    pub fn weak_hop(&self, twig: usize, off: usize) -> Hop {
        let candidate = &self.web.candidates[self.candidate(twig)];
        let group = candidate.group(candidate.kind_shared_with(&self.web.candidates[off]));
        Hop { literal: Literal { candidate: off, on: false }, group: Some(group) }
    }

    /// It has no group if the two are one candidate.
    #[inline(always)]
    pub fn strong_hop(&self, off: usize, on: usize) -> Hop {
        let link = forced_by(self.web, self.marks, self.pass, off).find(|&(forced, _)| forced == on);
        Hop { literal: Literal { candidate: on, on: true }, group: link.map(|(_, group)| group) }
    }

    /// Appends the nodes from a twig back to the assumption.
    pub fn trace_back(&self, twig: usize, hops: &mut Vec<Hop>) {
        for twig in self.line(twig) {
            let (off, on) = (twig.edge.off.into(), twig.edge.on.into());
            hops.push(self.strong_hop(off, on));
            if twig.parent != ROOT {
                hops.push(self.weak_hop(twig.parent.into(), off));
            } else if off != on {
                hops.push(Hop { literal: Literal { candidate: off, on: false }, group: None });
            }
        }
    }
}

/// What goes on if a candidate goes off, each with the group that forces it.
#[inline(always)]
fn forced_by<G: Frame, const W: usize>(
    web: &Web<G, W>,
    marks: &Marks<G, W>,
    pass: Pass,
    off: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let candidate = &web.candidates[off];
    let others = move |kind| marks.places[candidate.group(kind)] ^ candidate.bits[kind];
    let pairs = (0..4).fold(0, |pairs, kind| pairs | u64::from(at_most(others(kind).bits(), 1)) << kind);
    members(pairs & pass.strong_kinds())
        .map(move |kind| (web.first(candidate.group(kind % 4), others(kind % 4)), candidate.group(kind % 4)))
}
