//! Deductions from runs: how large each is, and which come first.

use super::frame::Frame;
use super::length::Identity;
use super::run::{Event, Find, Run, Tip};
use super::set::Set;
use super::web::{CELL, Literal, Marks, Web};
use crate::logic::technique::Technique;
use crate::values::Shape;

/// Where the branches of a deduction start. Among deductions of one size, the scale prefers them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fork {
    /// A candidate on, and the same one off.
    Double(usize),
    /// Each candidate of the cell.
    Cell(usize),
    /// Each candidate of a house's group, which is named by its first candidate and its kind.
    House(usize, usize),
    /// One run, which clashes.
    Contradiction(usize),
}

impl Fork {
    #[inline(always)]
    pub fn of_group<G: Frame, const W: usize>(web: &Web<G, W>, marks: &Marks<G, W>, group: usize) -> Self {
        if web.frame.kind_of(group) == CELL {
            Self::Cell(group)
        } else {
            Self::House(web.first(group, marks.places[group]), web.frame.kind_of(group))
        }
    }

    #[inline(always)]
    pub fn group<G: Frame, const W: usize>(self, web: &Web<G, W>) -> Option<usize> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::House(first, kind) => Some(web.candidates[first].group(kind)),
            _ => None,
        }
    }
}

/// A deduction, without its nodes. The least is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead {
    pub size: u32,
    pub fork: Fork,
    /// Its turn among the deductions of its fork.
    turn: u32,
    pub conclusion: Literal,
}

/// The assumptions of a deduction's branches, as the slots of their runs.
#[derive(Clone, Copy)]
pub struct Branches {
    slots: [u16; Shape::MAX_SIDE],
    count: usize,
}

impl Branches {
    const NONE: Self = Self { slots: [0; _], count: 0 };

    #[inline(always)]
    pub fn of_group<G: Frame, const W: usize>(web: &Web<G, W>, marks: &Marks<G, W>, group: usize) -> Self {
        let mut branches = Self::NONE;
        for candidate in web.members(group, marks.places[group]) {
            branches.slots[branches.count] = Literal { candidate, on: true }.slot() as u16;
            branches.count += 1;
        }
        branches
    }

    #[inline(always)]
    pub fn of_two(first: Literal, second: Literal) -> Self {
        let mut branches = Self { count: 2, ..Self::NONE };
        (branches.slots[0], branches.slots[1]) = (first.slot() as u16, second.slot() as u16);
        branches
    }

    #[inline(always)]
    pub fn slots(&self) -> impl Iterator<Item = usize> + Clone {
        self.slots[..self.count].iter().map(|&slot| slot.into())
    }
}

impl Lead {
    #[inline(always)]
    pub fn branches<G: Frame, const W: usize>(&self, web: &Web<G, W>, marks: &Marks<G, W>) -> Branches {
        match (self.fork, self.fork.group(web)) {
            (_, Some(group)) => Branches::of_group(web, marks, group),
            (Fork::Double(candidate), _) => {
                Branches::of_two(Literal { candidate, on: true }, Literal { candidate, on: false })
            }
            _ => Branches::of_two(self.conclusion.opposite(), self.conclusion.opposite()),
        }
    }

    /// The last node of the branch with this index, whose run is `run`.
    #[inline(always)]
    pub fn tip<const W: usize>(&self, index: usize, run: &Run<W>) -> Tip {
        match (self.fork, run.clash) {
            (Fork::Contradiction(_), Some(tips)) => tips[index],
            _ => run.tip(self.conclusion.candidate, self.conclusion.on),
        }
    }

    /// What it gives to an enclosing run. `queue` is scratch space.
    #[inline(always)]
    pub fn find<G: Frame, const W: usize>(
        &self,
        web: &Web<G, W>,
        marks: &Marks<G, W>,
        runs: &[Run<W>],
        queue: &mut Vec<Tip>,
        source: Technique,
    ) -> Find<W> {
        let mut support = self.fork.group(web).map_or(Set::EMPTY, |group| web.sets[group]);
        let mut identity = Identity::default();
        for (index, slot) in self.branches(web, marks).slots().enumerate() {
            let (run, mut met, mut next) = (&runs[slot], Set::<W>::EMPTY, 0);
            queue.clear();
            queue.push(self.tip(index, run));
            while let Some(&tip) = queue.get(next) {
                next += 1;
                identity.add(tip.literal);
                if let (true, Event::Forced { group, .. }) = (tip.literal.on, run.events[tip.event]) {
                    support |= web.sets[usize::from(group)];
                }
                run.for_parents(web, marks, tip, |parent| {
                    if !met.contains(parent.literal.candidate) {
                        met.insert(parent.literal.candidate);
                        queue.push(parent);
                    }
                });
            }
            identity.end_branch();
        }
        let removes = web.removed_by(self.conclusion) & marks.alive;
        Find { removes, support, size: self.size, identity: identity.0, source }
    }
}

/// Keeps the least deduction, or the least for each conclusion.
#[derive(Debug, Default)]
pub struct Leads {
    /// By the slot of the conclusion, masked by `slots`.
    best: Vec<Option<Lead>>,
    /// Their sizes again, where they are quick to compare with.
    sizes: Vec<u32>,
    slots: usize,
    chains: Vec<(u64, u32)>,
}

impl Leads {
    pub fn reset(&mut self, candidates: usize, all: bool) {
        let count = if all { 2 * candidates } else { 1 };
        self.slots = if all { !0 } else { 0 };
        self.best.clear();
        self.best.resize(count, None);
        self.sizes.clear();
        self.sizes.resize(count, u32::MAX);
    }

    pub fn in_order(&self) -> Vec<Lead> {
        let mut leads = Vec::from_iter(self.best.iter().flatten().copied());
        leads.sort_unstable();
        leads
    }

    /// No deduction with this conclusion is wanted if it is larger.
    #[inline(always)]
    pub fn limit(&self, conclusion: Literal) -> u32 {
        self.sizes[conclusion.slot() & self.slots]
    }

    #[inline(always)]
    fn offer(&mut self, lead: Lead) {
        let slot = lead.conclusion.slot() & self.slots;
        if self.best[slot].is_none_or(|best| lead < best) {
            (self.best[slot], self.sizes[slot]) = (Some(lead), lead.size);
        }
    }

    /// The run must be measured.
    #[inline(always)]
    pub fn offer_contradiction<const W: usize>(&mut self, assumption: Literal, run: &Run<W>) {
        let Some(tips) = run.clash else { return };
        let nodes: u32 = tips.iter().map(|tip| run.lineages[tip.event].count).sum();
        let size = nodes + 1 + self.nested_size(tips.iter().map(|tip| (run, tip.event)));
        let (fork, turn) = (Fork::Contradiction(assumption.candidate), u32::from(!assumption.on));
        self.offer(Lead { size, fork, turn, conclusion: assumption.opposite() });
    }

    /// Offers the nodes that all the branches share, off and on. Their runs must be measured.
    #[inline(always)]
    pub fn offer_common<G: Frame, const W: usize>(
        &mut self,
        web: &Web<G, W>,
        fork: Fork,
        branches: &Branches,
        runs: &[Run<W>],
        common: [Set<W>; 2],
    ) {
        for (on, common) in [(false, common[0]), (true, common[1])] {
            for candidate in common {
                let conclusion = Literal { candidate, on };
                let (nodes, most_nested) = least_size(branches.slots().map(|slot| &runs[slot]), conclusion);
                if nodes + most_nested > self.limit(conclusion) {
                    continue;
                }
                let events = branches.slots().map(|slot| (&runs[slot], runs[slot].tip(candidate, on).event));
                let size = nodes + if most_nested == 0 { 0 } else { self.nested_size(events) };
                let turn = turn(web, &runs[usize::from(branches.slots[0])], conclusion);
                self.offer(Lead { size, fork, turn, conclusion });
            }
        }
    }

    /// The total size of the distinct nested chains behind some events.
    #[inline(always)]
    fn nested_size<'a, const W: usize>(&mut self, events: impl Iterator<Item = (&'a Run<W>, usize)>) -> u32 {
        self.chains.clear();
        for (run, event) in events.filter(|(run, event)| run.lineages[*event].nested > 0) {
            run.for_chains(event, run.lineages[event].nodes, |find| {
                if !self.chains.contains(&(find.identity, find.size)) {
                    self.chains.push((find.identity, find.size));
                }
            });
        }
        self.chains.iter().map(|(_, size)| size).sum()
    }
}

/// The nodes of the branches that end in `conclusion`, and the most that the nested chains of one of them add.
#[inline(always)]
pub fn least_size<'a, const W: usize>(runs: impl Iterator<Item = &'a Run<W>>, conclusion: Literal) -> (u32, u32) {
    let (mut nodes, mut nested) = (0, 0);
    for run in runs {
        let lineage = &run.lineages[run.tip(conclusion.candidate, conclusion.on).event];
        nodes += lineage.count + u32::from(!conclusion.on);
        nested = nested.max(lineage.nested);
    }
    (nodes, nested)
}

/// On nodes come before off nodes, and each in the order in which the run recorded them.
#[inline(always)]
fn turn<G: Frame, const W: usize>(web: &Web<G, W>, run: &Run<W>, node: Literal) -> u32 {
    let event = run.tip(node.candidate, node.on).event;
    let kind = match run.events[event] {
        Event::Assumed { candidate } | Event::Forced { candidate, .. } => {
            web.candidates[usize::from(candidate)].kind_shared_with(&web.candidates[node.candidate])
        }
        Event::Found(_) => 0,
    };
    (usize::from(!node.on) << 31 | event << 16 | kind << 14 | node.candidate) as u32
}
