//! One search of one grid by a technique that is made of runs: Nishio, multiple, dynamic or nested chains.
//!
//! Tracing the order and the sizes of nested chains is dear, and most runs conclude nothing. So runs are first made
//! roughly, which gives at least the nodes of the true run, and only those that might matter are made exactly.

use super::frame::{Frame, Mask, Places};
use super::leads::{Branches, Fork, Lead, Leads, least_size};
use super::links::{Links, Pass};
use super::patterns::{Ranked, Watch};
use super::run::{Find, Run, Tip, Tracer};
use super::set::Set;
use super::web::{Literal, Marks, Web};
use crate::logic::technique::Technique::{self, *};
use crate::values::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Care {
    /// A search may give only what it removes, and may overstate that.
    Rough,
    Exact,
}

/// Lends an inquiry what it needs, and makes the searches inside its runs, which may be inquiries in turn.
pub trait Host<'a, G: Frame, const W: usize> {
    fn web(&self) -> &'a Web<G, W>;
    fn links(&mut self) -> &mut Links<W>;
    fn borrow_bench(&mut self) -> Bench<G, W>;
    fn give_back(&mut self, bench: Bench<G, W>);

    /// Gives a run that is at rest in `grid` the finds of the first helper that has any. Returns whether that is just
    /// what the scale does.
    fn help(
        &mut self,
        rung: Technique,
        care: Care,
        tracer: &mut Tracer<G>,
        run: &mut Run<W>,
        grid: Set<W>,
    ) -> Result<bool, Error>;

    /// Makes these runs on several threads, if there are any to spare.
    fn trace_together(
        &mut self,
        rung: Technique,
        marks: &Marks<G, W>,
        assumptions: &[Literal],
        care: Care,
    ) -> Result<Option<Vec<Traced<W>>>, Error>;
}

/// A run that another thread made.
pub struct Traced<const W: usize> {
    assumption: Literal,
    run: Run<W>,
    is_exact: bool,
}

/// What an inquiry works in, kept for the next.
#[derive(Debug)]
pub struct Bench<G: Frame, const W: usize> {
    /// By the slot of the assumption.
    runs: Vec<Run<W>>,
    /// By sign: the assumptions whose runs are exact.
    exact: [Set<W>; 2],
    tracer: Tracer<G>,
    patterns: Ranked<W>,
    leads: Leads,
    queue: Vec<Tip>,
}

impl<G: Frame, const W: usize> Bench<G, W> {
    pub fn new(frame: &G) -> Self {
        let (runs, exact, patterns, leads, queue) = Default::default();
        Self { runs, exact, tracer: Tracer::new(frame), patterns, leads, queue }
    }
}

pub struct Inquiry<'a, 'b, G: Frame, const W: usize> {
    host: &'a mut dyn Host<'b, G, W>,
    bench: Bench<G, W>,
    web: &'b Web<G, W>,
    rung: Technique,
    marks: &'a Marks<G, W>,
    /// Those of `marks`, less the links that the rung does without.
    places: Places<G>,
}

impl<G: Frame, const W: usize> Drop for Inquiry<'_, '_, G, W> {
    fn drop(&mut self) {
        self.host.give_back(std::mem::replace(&mut self.bench, Bench::new(&self.web.frame)));
    }
}

impl<'a, 'b, G: Frame, const W: usize> Inquiry<'a, 'b, G, W> {
    pub fn new(host: &'a mut dyn Host<'b, G, W>, rung: Technique, marks: &'a Marks<G, W>) -> Self {
        let (web, mut bench, mut places) = (host.web(), host.borrow_bench(), marks.places.clone());
        bench.runs.resize_with(bench.runs.len().max(2 * web.candidates.len()), Run::default);
        bench.exact = [Set::EMPTY; 2];
        match rung {
            Nishio => places[..web.frame.cell_count()].fill(G::Mask::INERT),
            // A static chain is a dynamic one in which only groups of two force anything.
            MultipleChain => places.iter_mut().for_each(|places| {
                *places |= if places.rest().rest() == G::Mask::NONE { G::Mask::NONE } else { G::Mask::INERT };
            }),
            _ => {}
        }
        Self { host, bench, web, rung, marks, places }
    }

    /// The first deduction in the order of the scale, or with `all` the first for each conclusion, in order.
    pub fn leads(&mut self, all: bool) -> Result<Vec<Lead>, Error> {
        self.bench.leads.reset(self.web.candidates.len(), all);
        if self.rung == MultipleChain {
            self.static_leads()?;
        } else {
            self.dynamic_leads()?;
        }
        Ok(self.bench.leads.in_order())
    }

    /// What the deductions give to an enclosing run, in order.
    pub fn finds(&mut self) -> Result<Vec<(Lead, Find<W>)>, Error> {
        let (leads, web, mut removed) = (self.leads(true)?, self.web, Set::EMPTY);
        let mut finds: Vec<(Lead, Find<W>)> = Vec::with_capacity(leads.len());
        let Bench { runs, queue, .. } = &mut self.bench;
        for lead in leads {
            let removes = web.removed_by(lead.conclusion) & self.marks.alive;
            // A level 2 chain may be discarded for having no parent, and then a later one serves.
            let is_repeat = match self.rung {
                NestedChain2 => finds.iter().any(|(_, find)| find.removes == removes),
                _ => (removes - removed).is_empty(),
            };
            if !is_repeat {
                removed |= removes;
                finds.push((
                    lead,
                    web.fast(
                        #[inline(always)]
                        || lead.find(web, self.marks, runs, queue, self.rung),
                    ),
                ));
            }
        }
        Ok(finds)
    }

    fn static_leads(&mut self) -> Result<(), Error> {
        let mut fruitful = Vec::new();
        self.host.links().survey(self.web, self.marks, Pass::Mixed);
        self.host.links().multiple(self.web, self.marks, |group, common| fruitful.push((group, common)));
        for (group, common) in fruitful {
            // As on the scale, a group is passed over if its first cell has only two candidates.
            let first = &self.web.candidates[self.web.first(group, self.marks.places[group])];
            if self.marks.places[first.cell()].count() > 2 {
                let branches = Branches::of_group(self.web, self.marks, group);
                self.conclude(Fork::of_group(self.web, self.marks, group), &branches, [common, self.marks.alive])?;
            }
        }
        Ok(())
    }

    fn dynamic_leads(&mut self) -> Result<(), Error> {
        let (web, marks) = (self.web, self.marks);
        let clashing = self.trace_each(marks.alive, true, Care::Rough)?;
        let worth_denying = web.fast(
            #[inline(always)]
            || self.worth_denying(clashing),
        );
        self.trace_each(clashing - self.bench.exact[1], true, Care::Exact)?;
        for candidate in clashing {
            self.contradict(Literal { candidate, on: true })?;
        }
        let undeniable = self.trace_each(worth_denying, false, Care::Rough)?;
        self.trace_each(undeniable - self.bench.exact[0], false, Care::Exact)?;
        for candidate in worth_denying {
            let denial = Literal { candidate, on: false };
            if undeniable.contains(candidate) {
                self.contradict(denial)?;
            }
            if self.has_doubles(candidate) {
                let branches = Branches::of_two(denial.opposite(), denial);
                self.conclude(Fork::Double(candidate), &branches, self.common(branches.slots()))?;
            }
        }
        if self.rung == Nishio {
            return Ok(());
        }
        for group in (0..web.frame.group_count()).filter(|&group| marks.places[group] != G::Mask::NONE) {
            let slots = web.members(group, marks.places[group]).map(|candidate| Literal { candidate, on: true }.slot());
            let common = self.common(slots);
            if !(common[0] | common[1]).is_empty() {
                self.conclude(Fork::of_group(web, marks, group), &Branches::of_group(web, marks, group), common)?;
            }
        }
        Ok(())
    }

    /// Makes the run of each candidate with one sign, and returns those that clash.
    fn trace_each(&mut self, candidates: Set<W>, on: bool, care: Care) -> Result<Set<W>, Error> {
        let assumptions = || candidates.into_iter().map(|candidate| Literal { candidate, on });
        let together = match self.rung >= NestedChain2 {
            true => self.host.trace_together(self.rung, self.marks, &Vec::from_iter(assumptions()), care)?,
            false => None,
        };
        if together.is_none() {
            assumptions().try_for_each(|assumption| self.trace(assumption, care).map(drop))?;
        }
        for Traced { assumption, run, is_exact } in together.into_iter().flatten() {
            self.bench.runs[assumption.slot()] = run;
            if is_exact {
                self.bench.exact[usize::from(on)].insert(assumption.candidate);
            }
        }
        let mut clashing = Set::EMPTY;
        assumptions()
            .filter(|it| self.bench.runs[it.slot()].clash.is_some())
            .for_each(|it| clashing.insert(it.candidate));
        Ok(clashing)
    }

    /// A run for an inquiry on another thread.
    pub fn traced(&mut self, assumption: Literal, care: Care) -> Result<Traced<W>, Error> {
        self.trace(assumption, care)?;
        let run = std::mem::take(&mut self.bench.runs[assumption.slot()]);
        Ok(Traced { assumption, run, is_exact: self.is_exact(assumption.slot()) })
    }

    #[inline(always)]
    fn has_doubles(&self, candidate: usize) -> bool {
        self.rung != Nishio && self.marks.places[self.web.candidates[candidate].cell()].count() > 2
    }

    /// The candidates whose being off might conclude something. All that follows from that also follows from any rival
    /// being on, so the rivals' rough runs, where they do not clash, rule out most.
    #[inline(always)]
    fn worth_denying(&self, clashing: Set<W>) -> Set<W> {
        // Level 5 discards some finds, so that more assumptions can give fewer nodes.
        if self.rung == NestedChain5 {
            return self.marks.alive;
        }
        let (mut worth, runs) = (Set::EMPTY, &self.bench.runs);
        for candidate in self.marks.alive {
            let witnesses = (self.rivals()[candidate] & self.marks.alive) - clashing;
            let own = &runs[Literal { candidate, on: true }.slot()];
            let mut common = if self.has_doubles(candidate) { [own.off, own.on] } else { [Set::EMPTY; 2] };
            for witness in witnesses {
                if (common[0] | common[1]).is_empty() {
                    break;
                }
                let run = &runs[Literal { candidate: witness, on: true }.slot()];
                common = [common[0] & run.off, common[1] & run.on];
            }
            if witnesses.is_empty() || !(common[0] | common[1]).is_empty() {
                worth.insert(candidate);
            }
        }
        worth
    }

    #[inline(always)]
    fn rivals(&self) -> &'b [Set<W>] {
        if self.rung == Nishio { &self.web.peers } else { &self.web.rivals }
    }

    /// The off nodes and the on nodes that some runs share.
    #[inline(always)]
    fn common(&self, slots: impl Iterator<Item = usize>) -> [Set<W>; 2] {
        let runs = slots.map(|slot| &self.bench.runs[slot]);
        runs.fold([self.marks.alive; 2], |[off, on], run| [off & run.off, on & run.on])
    }

    fn contradict(&mut self, assumption: Literal) -> Result<(), Error> {
        self.make_exact(assumption)?;
        let Bench { runs, leads, .. } = &mut self.bench;
        let run = &mut runs[assumption.slot()];
        self.web.fast(
            #[inline(always)]
            || {
                run.measure(self.web, self.marks);
                leads.offer_contradiction(assumption, run);
            },
        );
        Ok(())
    }

    /// Offers the nodes that the branches share, which are among `common`.
    fn conclude(&mut self, fork: Fork, branches: &Branches, mut common: [Set<W>; 2]) -> Result<(), Error> {
        for slot in branches.slots() {
            if !self.is_exact(slot) {
                if self.rung != MultipleChain {
                    common = self.within_limit(branches, common);
                }
                if (common[0] | common[1]).is_empty() {
                    return Ok(());
                }
                self.make_exact(Literal::in_slot(slot))?;
            }
            common = [common[0] & self.bench.runs[slot].off, common[1] & self.bench.runs[slot].on];
        }
        let Bench { runs, leads, .. } = &mut self.bench;
        if !(common[0] | common[1]).is_empty() {
            self.web.fast(
                #[inline(always)]
                || {
                    for slot in branches.slots() {
                        runs[slot].measure(self.web, self.marks);
                    }
                    leads.offer_common(self.web, fork, branches, runs, common);
                },
            );
        }
        Ok(())
    }

    /// Drops the conclusions for which the branches that are exact are too large already.
    fn within_limit(&mut self, branches: &Branches, common: [Set<W>; 2]) -> [Set<W>; 2] {
        let known = Vec::from_iter(branches.slots().filter(|&slot| self.is_exact(slot)));
        known.iter().for_each(|&slot| self.bench.runs[slot].measure(self.web, self.marks));
        [false, true].map(|on| {
            let mut kept = Set::EMPTY;
            for conclusion in common[usize::from(on)].into_iter().map(|candidate| Literal { candidate, on }) {
                let (nodes, nested) = least_size(known.iter().map(|&slot| &self.bench.runs[slot]), conclusion);
                if nodes + nested < self.bench.leads.limit(conclusion) {
                    kept.insert(conclusion.candidate);
                }
            }
            kept
        })
    }

    #[inline(always)]
    fn is_exact(&self, slot: usize) -> bool {
        let assumption = Literal::in_slot(slot);
        self.bench.exact[usize::from(assumption.on)].contains(assumption.candidate)
    }

    pub fn exact_run(&mut self, assumption: Literal) -> Result<Run<W>, Error> {
        self.trace(assumption, Care::Exact).cloned()
    }

    fn make_exact(&mut self, assumption: Literal) -> Result<(), Error> {
        if !self.is_exact(assumption.slot()) {
            self.trace(assumption, Care::Exact)?;
        }
        Ok(())
    }

    fn trace(&mut self, assumption: Literal, care: Care) -> Result<&Run<W>, Error> {
        let (web, alive, rivals) = (self.web, self.marks.alive, self.rivals());
        let Bench { runs, exact, tracer, patterns, .. } = &mut self.bench;
        let (run, mut is_exact) = (&mut runs[assumption.slot()], true);
        web.fast(
            #[inline(always)]
            || {
                tracer.assume(web, &self.places, run, assumption);
                tracer.propagate(web, rivals, alive, run);
            },
        );
        if self.rung >= NestedChain1 {
            let mut watch = Watch::<G>::new(&self.places);
            while run.clash.is_none() {
                let (grid, events) = (alive - run.off - run.on, run.events.len());
                web.fast(
                    #[inline(always)]
                    || {
                        watch.look(web, &tracer.places, grid, patterns);
                        patterns.iter().for_each(|(_, find)| tracer.take(web, run, find, grid));
                    },
                );
                if run.events.len() == events {
                    is_exact &= self.host.help(self.rung, care, tracer, run, grid)?;
                }
                if run.events.len() == events {
                    break;
                }
                web.fast(
                    #[inline(always)]
                    || tracer.propagate(web, rivals, alive, run),
                );
            }
        }
        if self.rung >= NestedChain2 {
            run.trim();
        }
        if is_exact {
            exact[usize::from(assumption.on)].insert(assumption.candidate);
        }
        Ok(run)
    }
}
