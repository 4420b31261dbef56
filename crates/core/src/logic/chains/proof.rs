//! Spells a chain deduction out as a [`Finding`], nested deductions included. Ratings need none of this.

use super::frame::Frame;
use super::inquiry::{Host, Inquiry};
use super::leads::{Fork, Lead};
use super::length::bonus;
use super::nesting::Nest;
use super::paths::{self, Path};
use super::patterns::groups_of;
use super::run::{Event, Find, Run, Tip};
use super::set::Set;
use super::web::{CELL, COLUMN, Literal, Marks, ROW, Web};
use crate::logic::finding::{Cause, Deduction, Detail, Finding, Form, Node, Placement, Proof};
use crate::logic::technique::Technique;
use crate::values::Error;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

/// A deduction, and the candidates of all the groups that it relies on, at any depth.
type Supported<const W: usize> = (Deduction, Set<W>);

/// What a path does, without the reason.
pub fn path_effect<G: Frame, const W: usize>(web: &Web<G, W>, path: &Path<W>) -> Deduction {
    let finding = if path.is_cycle() { removing(web, path.removes) } else { settling(web, path.hops[0].literal) };
    Deduction::new(path.technique(), bonus(path.size()), finding)
}

/// What a lead does, without the reason.
pub fn lead_effect<G: Frame, const W: usize>(web: &Web<G, W>, rung: Technique, lead: &Lead) -> Deduction {
    Deduction::new(rung, bonus(lead.size), settling(web, lead.conclusion))
}

fn settling<G: Frame, const W: usize>(web: &Web<G, W>, conclusion: Literal) -> Finding {
    let candidate = &web.candidates[conclusion.candidate];
    let placement = Some(Placement { cell: candidate.cell(), digit: candidate.digit(), unit: None });
    if conclusion.on { Finding { placement, ..Finding::default() } } else { removing(web, web.removed_by(conclusion)) }
}

fn removing<G: Frame, const W: usize>(web: &Web<G, W>, removes: Set<W>) -> Finding {
    let mut by_cell = BTreeMap::new();
    for candidate in removes.into_iter().map(|index| &web.candidates[index]) {
        *by_cell.entry(candidate.cell()).or_default() |= 1 << candidate.digit();
    }
    Finding { removals: by_cell.into_iter().collect(), ..Finding::default() }
}

fn node<G: Frame, const W: usize>(web: &Web<G, W>, literal: Literal, cause: Cause, parents: Vec<usize>) -> Node {
    let candidate = &web.candidates[literal.candidate];
    Node { cell: candidate.cell(), digit: candidate.digit(), on: literal.on, cause, parents }
}

fn cause_of(frame: &impl Frame, group: usize) -> Cause {
    if frame.kind_of(group) == CELL { Cause::Cell } else { Cause::Unit(frame.unit_of_group(group)) }
}

fn with_proof(mut deduction: Deduction, form: Form, branches: Vec<Vec<Node>>) -> Deduction {
    deduction.finding.detail = Some(Box::new(Detail::Chains(Proof { form, branches })));
    deduction
}

pub fn of_path<G: Frame, const W: usize>(web: &Web<G, W>, path: &Path<W>) -> Supported<W> {
    let nodes = path.hops.iter().rev().enumerate().map(|(index, hop)| {
        node(
            web,
            hop.literal,
            hop.group.map_or(Cause::Assumed, |group| cause_of(&web.frame, group)),
            Vec::from_iter(index.checked_sub(1)),
        )
    });
    let form = if path.is_cycle() { Form::Cycle } else { Form::Reversal };
    (with_proof(path_effect(web, path), form, vec![nodes.collect()]), path.find(web).support)
}

pub fn of_lead<G: Frame, const W: usize>(
    nest: &mut Nest<G, W>,
    rung: Technique,
    marks: &Marks<G, W>,
    lead: &Lead,
) -> Result<Supported<W>, Error> {
    let web = nest.web;
    let mut speller = Speller {
        marks,
        support: lead.fork.group(web).map_or(Set::EMPTY, |group| web.sets[group]),
        nested: Vec::new(),
    };
    let mut branches = Vec::new();
    for (index, slot) in lead.branches(web, marks).slots().enumerate() {
        let run = Inquiry::new(nest, rung, marks).exact_run(Literal::in_slot(slot))?;
        branches.push(speller.branch(nest, &run, lead.tip(index, &run))?);
    }
    let form = match (lead.fork, lead.fork.group(web)) {
        (Fork::Cell(cell), _) => Form::Cell(cell),
        (_, Some(group)) => Form::Unit(web.frame.unit_of_group(group)),
        (Fork::Double(_), _) => Form::Double,
        _ => Form::Contradiction,
    };
    Ok((with_proof(lead_effect(web, rung, lead), form, branches), speller.support))
}

struct Speller<'a, G: Frame, const W: usize> {
    marks: &'a Marks<G, W>,
    support: Set<W>,
    nested: Vec<Spelt<W>>,
}

/// A find that has been spelt out.
struct Spelt<const W: usize> {
    /// Its identity, and the grid in which it was found.
    key: (u64, Set<W>),
    deduction: Arc<Deduction>,
    support: Set<W>,
}

impl<G: Frame, const W: usize> Speller<'_, G, W> {
    fn branch(&mut self, nest: &mut Nest<G, W>, run: &Run<W>, last: Tip) -> Result<Vec<Node>, Error> {
        // The order in which the run recorded them, near enough: parents come first.
        let turn = |tip: &Tip| (tip.event, !tip.literal.on, tip.literal.candidate);
        let (mut met, mut waiting) = (BTreeMap::new(), vec![last]);
        while let Some(tip) = waiting.pop() {
            if let Entry::Vacant(entry) = met.entry(turn(&tip)) {
                let (cause, parents) = self.reason(nest, run, tip)?;
                waiting.extend(&parents);
                entry.insert((tip, cause, parents));
            }
        }
        let turns = Vec::from_iter(met.keys().copied());
        let index = |parent: &Tip| turns.partition_point(|&other| other < turn(parent));
        let nodes = met
            .into_values()
            .map(|(tip, cause, parents)| node(nest.web, tip.literal, cause, parents.iter().map(index).collect()));
        Ok(nodes.collect())
    }

    fn reason(&mut self, nest: &mut Nest<G, W>, run: &Run<W>, tip: Tip) -> Result<(Cause, Vec<Tip>), Error> {
        let (web, mut parents) = (nest.web, Vec::new());
        run.for_parents(web, self.marks, tip, |parent| parents.push(parent));
        let cause = match run.events[tip.event] {
            Event::Found(index) => {
                let (find, grid) = &run.finds[usize::from(index)];
                let (deduction, support) = self.spell(nest, find, *grid)?;
                self.support |= support;
                // The scale overlooks what the nested chains of a nested chain rely on, but a reader needs it.
                parents = run.relied_on(support, *grid).into_iter().map(|parent| run.tip(parent, false)).collect();
                Cause::Nested(deduction)
            }
            _ if parents.is_empty() => Cause::Assumed,
            Event::Forced { group, .. } if tip.literal.on => {
                self.support |= web.sets[usize::from(group)];
                cause_of(&web.frame, group.into())
            }
            _ => {
                let parent = &web.candidates[parents[0].literal.candidate];
                cause_of(&web.frame, parent.group(parent.kind_shared_with(&web.candidates[tip.literal.candidate])))
            }
        };
        Ok((cause, parents))
    }

    fn spell(
        &mut self,
        nest: &mut Nest<G, W>,
        find: &Find<W>,
        grid: Set<W>,
    ) -> Result<(Arc<Deduction>, Set<W>), Error> {
        let (web, key) = (nest.web, (find.identity, grid));
        if let Some(Spelt { deduction, support, .. }) = self.nested.iter().find(|known| known.key == key) {
            return Ok((Arc::clone(deduction), *support));
        }
        let marks = web.marks(grid);
        let (deduction, support) = if find.size == 0 {
            (of_pattern(web, find, grid), find.support)
        } else if find.source == Technique::XCycle {
            let paths = paths::search(web, &marks, nest.links(), true);
            of_path(web, paths.iter().find(|path| path.find(web) == *find).expect("the search gave it before"))
        } else {
            let finds = Inquiry::new(nest, find.source, &marks).finds()?;
            let (lead, _) = finds.iter().find(|(_, other)| other == find).expect("the search gave it before");
            of_lead(nest, find.source, &marks, lead)?
        };
        // Branches that reach different grids may still share a deduction.
        let known = self.nested.iter().map(|known| &known.deduction).find(|known| ***known == deduction);
        let deduction = known.cloned().unwrap_or_else(|| Arc::new(deduction));
        self.nested.push(Spelt { key, deduction: Arc::clone(&deduction), support });
        Ok((deduction, support))
    }
}

fn of_pattern<G: Frame, const W: usize>(web: &Web<G, W>, find: &Find<W>, grid: Set<W>) -> Deduction {
    let [first, second, house] = groups_of(find);
    let unit_of = |group| web.frame.unit_of_group(group);
    let is_intersection = matches!(find.source, Technique::Pointing | Technique::Claiming);
    let base = if is_intersection { web.sets[first] } else { web.sets[first] | web.sets[second] };
    let held = removing(web, (base - find.support) & grid).removals;
    let mut units = match find.source {
        Technique::HiddenPair | Technique::NakedPair => vec![unit_of(house)],
        _ => vec![unit_of(first), unit_of(second)],
    };
    if find.source == Technique::XWing {
        units.sort_unstable();
        // Rows are crossed by columns, and columns by rows.
        let crossing = ROW + COLUMN - web.frame.kind_of(first);
        units.extend((web.sets[first] & grid).into_iter().map(|index| unit_of(web.candidates[index].group(crossing))));
    }
    let (cells, digits) =
        (held.iter().map(|&(cell, _)| cell).collect(), held.iter().fold(0, |all, (_, digits)| all | digits));
    Deduction::new(find.source, 0, Finding { units, cells, digits, ..removing(web, find.removes) })
}
