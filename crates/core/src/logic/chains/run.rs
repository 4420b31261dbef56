//! A run: all that follows from one assumption, in the order of the scale, and what each node rests on.
//!
//! Only events are listed: a candidate going on, or a find. Each switches several candidates off.

use super::frame::{Frame, Mask, Places, Table};
use super::set::Set;
use super::web::{Literal, Marks, Web};
use crate::logic::technique::Technique;

/// A node of a run, with the event that made it.
#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub literal: Literal,
    pub event: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Assumed {
        candidate: u16,
    },
    /// The candidate is on, as `trigger` was the last other one in the group.
    Forced {
        candidate: u16,
        group: u16,
        trigger: u16,
    },
    /// An index into the run's finds.
    Found(u16),
}

/// What a pattern or a nested chain gives to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Find<const W: usize> {
    pub removes: Set<W>,
    /// It relies on those of these candidates that are gone.
    pub support: Set<W>,
    /// What it adds to the size of a deduction: 0 for a pattern.
    pub size: u32,
    /// Tells chains apart, since one that serves in two branches counts once. For a pattern, names its groups.
    pub identity: u64,
    /// The pattern, or the rung whose search gave the chain.
    pub source: Technique,
}

/// An event's ancestors, itself included if it is a node. They are all of one run, so a candidate has one sign.
#[derive(Clone, Copy, Debug)]
pub struct Lineage<const W: usize> {
    pub nodes: Set<W>,
    pub count: u32,
    /// The total size of the nested chains behind them.
    pub nested: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Run<const W: usize> {
    pub on: Set<W>,
    pub off: Set<W>,
    pub events: Vec<Event>,
    /// By candidate; stale for those that are neither on nor off.
    event_of: Vec<u16>,
    /// Each with the grid in which it was found.
    pub finds: Vec<(Find<W>, Set<W>)>,
    /// The candidates that nested chains switched off.
    by_chains: Set<W>,
    /// The two nodes that ended the run, on and then off.
    pub clash: Option<[Tip; 2]>,
    /// By event, once the run has been measured.
    pub lineages: Vec<Lineage<W>>,
}

impl<const W: usize> Run<W> {
    #[inline(always)]
    pub fn tip(&self, candidate: usize, on: bool) -> Tip {
        Tip { literal: Literal { candidate, on }, event: self.event_of[candidate].into() }
    }

    /// The off nodes that a find relies on.
    #[inline(always)]
    pub fn relied_on(&self, support: Set<W>, grid: Set<W>) -> Set<W> {
        (support & self.off) - grid
    }

    /// Calls `visit` with each parent of a node, the nearest first. `marks` is where the run began.
    #[inline(always)]
    pub fn for_parents<G: Frame>(&self, web: &Web<G, W>, marks: &Marks<G, W>, tip: Tip, mut visit: impl FnMut(Tip)) {
        match self.events[tip.event] {
            Event::Assumed { candidate } if usize::from(candidate) == tip.literal.candidate => {}
            Event::Forced { group, trigger, .. } if tip.literal.on => {
                let (group, trigger) = (usize::from(group), usize::from(trigger));
                visit(self.tip(trigger, false));
                for other in web.members(group, marks.places[group]) {
                    if other != trigger && other != tip.literal.candidate {
                        visit(self.tip(other, false));
                    }
                }
            }
            Event::Assumed { candidate } | Event::Forced { candidate, .. } => visit(self.tip(candidate.into(), true)),
            Event::Found(index) => {
                let (find, grid) = &self.finds[usize::from(index)];
                self.relied_on(find.support, *grid).into_iter().for_each(|other| visit(self.tip(other, false)));
            }
        }
    }

    /// Gives back spare room. A search keeps every run, and one with nested chains can have hundreds of finds.
    pub fn trim(&mut self) {
        const ALWAYS_KEPT: usize = 32;
        self.finds.shrink_to(ALWAYS_KEPT);
        self.lineages.shrink_to(ALWAYS_KEPT);
    }

    /// Works out the lineages, unless that has been done.
    #[inline(always)]
    pub fn measure<G: Frame>(&mut self, web: &Web<G, W>, marks: &Marks<G, W>) {
        self.lineages.reserve_exact(self.events.len() - self.lineages.len());
        for event in self.lineages.len()..self.events.len() {
            let mut nodes = Set::EMPTY;
            match self.events[event] {
                Event::Assumed { candidate } if self.off.contains(candidate.into()) => {}
                Event::Assumed { candidate } => nodes = web.alone[usize::from(candidate)],
                Event::Forced { candidate, group, .. } => {
                    let (candidate, group) = (usize::from(candidate), usize::from(group));
                    nodes = web.sets[group] & marks.alive;
                    for parent in web
                        .members(group, marks.places[group] ^ web.candidates[candidate].bits[web.frame.kind_of(group)])
                    {
                        nodes |= self.lineages[usize::from(self.event_of[parent])].nodes;
                    }
                }
                Event::Found(index) => {
                    let (find, grid) = &self.finds[usize::from(index)];
                    nodes = self.relied_on(find.support, *grid);
                    for parent in nodes {
                        nodes |= self.lineages[usize::from(self.event_of[parent])].nodes;
                    }
                }
            }
            let mut nested = 0;
            if !self.finds.is_empty() {
                self.for_chains(event, nodes, |find| nested += find.size);
            }
            self.lineages.push(Lineage { nodes, count: nodes.len(), nested });
        }
    }

    /// Calls `visit` once with each find behind an event that has these ancestors. It may leave out patterns.
    #[inline(always)]
    pub fn for_chains(&self, event: usize, ancestors: Set<W>, mut visit: impl FnMut(&Find<W>)) {
        if let Event::Found(index) = self.events[event] {
            visit(&self.finds[usize::from(index)].0);
        }
        let mut counted = Set::<W>::EMPTY;
        for candidate in ancestors & self.by_chains {
            if let Event::Found(index) = self.events[usize::from(self.event_of[candidate])]
                && !counted.contains(index.into())
            {
                counted.insert(index.into());
                visit(&self.finds[usize::from(index)].0);
            }
        }
    }
}

/// A group that an off node has left with one candidate.
#[derive(Clone, Copy, Debug)]
struct Trigger<M> {
    /// Four times the off candidate, plus the kind of group.
    source: u16,
    left: M,
}

/// Makes runs.
///
/// The scale queues off nodes, and deletes each when its turn comes. That is the order in which they were recorded, so
/// they are deleted here at once, and only the groups that they leave with one candidate wait in a queue.
#[derive(Debug)]
pub struct Tracer<G: Frame> {
    pub places: Places<G>,
    /// A group may go to one candidate and then to none, and a slot is written before it is known to be needed.
    triggers: G::Queue<Trigger<G::Mask>>,
    queued: usize,
    fired: usize,
    /// The events whose rivals are off.
    swept: usize,
}

impl<G: Frame> Tracer<G> {
    pub fn new(frame: &G) -> Self {
        let length = (2 * frame.group_count() + 1).next_power_of_two();
        let triggers = Table::filled(Trigger { source: 0, left: G::Mask::NONE }, length);
        Self { places: frame.no_places(), triggers, queued: 0, fired: 0, swept: 0 }
    }

    /// Begins a run. A group that is [`Mask::INERT`] in `places` never forces a candidate.
    #[inline(always)]
    pub fn assume<const W: usize>(&mut self, web: &Web<G, W>, places: &Places<G>, run: &mut Run<W>, literal: Literal) {
        self.places.copy_from_slice(places);
        (self.queued, self.fired, self.swept) = (0, 0, 0);
        (run.on, run.off, run.by_chains, run.clash) = (Set::EMPTY, Set::EMPTY, Set::EMPTY, None);
        run.events.clear();
        run.finds.clear();
        run.lineages.clear();
        run.event_of.resize(Set::<W>::CAPACITY, 0);
        if literal.on {
            self.switch_on(web, run, literal.candidate);
        } else {
            run.off = web.alone[literal.candidate];
            self.switch_off(web, &mut run.event_of, [literal.candidate].into_iter(), 0);
            self.swept = 1;
        }
        run.events.push(Event::Assumed { candidate: literal.candidate as u16 });
    }

    /// Switches off what a find removes. The run must be at rest, or have only taken other finds since.
    #[inline(always)]
    pub fn take<const W: usize>(&mut self, web: &Web<G, W>, run: &mut Run<W>, find: &Find<W>, grid: Set<W>) {
        let fresh = find.removes - run.off;
        if fresh.is_empty() {
            return;
        }
        run.off |= fresh;
        if find.size > 0 {
            run.by_chains |= fresh;
        }
        self.switch_off(web, &mut run.event_of, fresh.into_iter(), run.events.len());
        run.events.push(Event::Found(run.finds.len() as u16));
        run.finds.push((*find, grid));
        self.swept = run.events.len();
    }

    /// Goes on until nothing follows, or two nodes clash. `rivals` is, by candidate, what its going on switches off.
    #[inline(always)]
    pub fn propagate<const W: usize>(&mut self, web: &Web<G, W>, rivals: &[Set<W>], alive: Set<W>, run: &mut Run<W>) {
        loop {
            while let Some(&(Event::Assumed { candidate } | Event::Forced { candidate, .. })) =
                run.events.get(self.swept)
            {
                let (candidate, event) = (usize::from(candidate), self.swept);
                if rivals[candidate].meets(run.on) {
                    return self.sweep_to_clash(web, run, candidate);
                }
                run.off |= rivals[candidate] & alive;
                self.switch_off(web, &mut run.event_of, web.rivals_in_order(candidate, &self.places), event);
                self.swept += 1;
            }
            if self.fired == self.queued {
                return;
            }
            // All that one off node forces is recorded before any of it is followed.
            let trigger = self.triggers[self.fired].source / 4;
            while self.fired < self.queued && self.triggers[self.fired].source / 4 == trigger {
                let Trigger { source, left } = self.triggers[self.fired];
                self.fired += 1;
                let group = web.candidates[usize::from(trigger)].groups[usize::from(source % 4)];
                let candidate = web.first(group.into(), left);
                if run.on.contains(candidate) {
                    continue;
                }
                let event = Event::Forced { candidate: candidate as u16, group, trigger };
                if run.off.contains(candidate) {
                    let on = Tip { literal: Literal { candidate, on: true }, event: run.events.len() };
                    run.clash = Some([on, run.tip(candidate, false)]);
                    return run.events.push(event);
                }
                self.switch_on(web, run, candidate);
                run.events.push(event);
            }
        }
    }

    /// Records the rivals that go off before one is met that is on.
    #[inline(always)]
    fn sweep_to_clash<const W: usize>(&self, web: &Web<G, W>, run: &mut Run<W>, candidate: usize) {
        for rival in web.rivals_in_order(candidate, &self.places) {
            if run.on.contains(rival) {
                let off = Tip { literal: Literal { candidate: rival, on: false }, event: self.swept };
                run.clash = Some([run.tip(rival, true), off]);
                return;
            }
            run.off.insert(rival);
            run.event_of[rival] = self.swept as u16;
        }
    }

    /// The caller then adds the event.
    #[inline(always)]
    fn switch_on<const W: usize>(&mut self, web: &Web<G, W>, run: &mut Run<W>, candidate: usize) {
        run.on |= web.alone[candidate];
        run.event_of[candidate] = run.events.len() as u16;
        for group in web.candidates[candidate].groups {
            self.places[usize::from(group)] |= G::Mask::INERT;
        }
    }

    #[inline(always)]
    fn switch_off<const W: usize>(
        &mut self,
        web: &Web<G, W>,
        event_of: &mut [u16],
        candidates: impl Iterator<Item = usize>,
        event: usize,
    ) {
        let (mut queued, last) = (self.queued, self.triggers.len() - 1);
        for index in candidates {
            event_of[index] = event as u16;
            let candidate = &web.candidates[index];
            for kind in 0..4 {
                let left = self.places[candidate.group(kind)] & !candidate.bits[kind];
                self.places[candidate.group(kind)] = left;
                self.triggers[queued & last] = Trigger { source: (4 * index + kind) as u16, left };
                queued += usize::from(left.rest() == G::Mask::NONE);
            }
        }
        self.queued = queued;
    }

    /// What is still open in a run that is at rest.
    #[inline(always)]
    pub fn marks<const W: usize>(&self, alive: Set<W>) -> Marks<G, W> {
        let mut places = self.places.clone();
        places.iter_mut().for_each(|places| {
            *places = if *places & G::Mask::INERT == G::Mask::NONE { *places } else { G::Mask::NONE }
        });
        Marks { alive, places }
    }
}
