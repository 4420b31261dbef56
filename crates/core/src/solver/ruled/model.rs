//! A shape and its rules as tables for the search. It keeps its memory from one puzzle to the next.

use super::cells::Cells;
use super::links::{Link, Tables};
use super::sets::DigitSets;
use crate::rules::{Demand, MAX_SIDE, Relation, Rule, demands};
use crate::values::Shape;

/// A run of one of the model's lists.
#[derive(Clone, Copy, Default)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy)]
pub enum Test {
    House,
    /// The groups of its terms, and their total.
    Sum(Span, i32),
    Run,
    /// How often each digit is needed.
    Contains([u8; MAX_SIDE]),
    Between,
    Outside(u16),
    Sandwich(u16),
    XSum(u16),
    Skyscraper(u16),
}

#[derive(Clone, Copy)]
pub struct Constraint {
    pub test: Test,
    pub cells: Span,
}

/// Terms of a sum that differ from each other and have one weight.
#[derive(Clone, Copy)]
pub struct Group {
    pub cells: Span,
    pub weight: i32,
    /// The other cells of up to two houses that hold the group.
    pub rests: [Option<Span>; 2],
}

/// Constraints share the bits of a word, in turn. Those of the second tier wait until the first is quiet.
pub type Tiers = [u128; 2];

/// What depends only on the rows, columns and regions.
#[derive(Default)]
struct Plain {
    shape: Option<Shape>,
    peers: Vec<Cells>,
    watchers: Vec<Tiers>,
    houses: usize,
}

pub struct Model {
    pub side: usize,
    pub all: u16,
    /// For each cell, those that must differ from it.
    pub peers: Vec<Cells>,
    pub allowed: Vec<u16>,
    /// The groups of cells that hold every digit once: the rows, columns and regions first.
    pub houses: Vec<Cells>,
    pub(super) links: Vec<Vec<Link>>,
    pub(super) tables: Tables,
    pub(super) digit_sets: &'static DigitSets,
    pub(super) constraints: [Vec<Constraint>; 2],
    pub(super) watchers: Vec<Tiers>,
    pub(super) members: Vec<u8>,
    pub(super) groups: Vec<Group>,
    /// The sums that the rules state, as runs of `terms`.
    pub(super) sums: Vec<(Span, i32)>,
    pub(super) terms: Vec<(u8, i32)>,
    equal: Vec<[u8; 2]>,
    plain: Plain,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            side: 0,
            all: 0,
            peers: Vec::new(),
            allowed: Vec::new(),
            houses: Vec::new(),
            links: Vec::new(),
            tables: Tables::default(),
            digit_sets: DigitSets::of(0),
            constraints: Default::default(),
            watchers: Vec::new(),
            members: Vec::new(),
            groups: Vec::new(),
            sums: Vec::new(),
            terms: Vec::new(),
            equal: Vec::new(),
            plain: Plain::default(),
        }
    }
}

impl Model {
    pub fn of(shape: &Shape) -> Self {
        let mut model = Self::default();
        model.load(shape, shape.rules());
        model
    }

    /// How many of the houses are rows, columns or regions.
    pub fn plain_houses(&self) -> usize {
        self.plain.houses
    }

    /// Becomes the model of a shape under some of its rules.
    pub fn load<'r>(&mut self, shape: &Shape, rules: impl IntoIterator<Item = &'r Rule>) {
        self.reset(shape.without_rules());
        for rule in rules {
            demands(shape, rule, &mut |demand| self.add(demand));
        }
        self.share_peers();
        for (links, peers) in self.links.iter_mut().zip(&self.peers) {
            for link in links.iter_mut().filter(|link| peers.contains(link.other)) {
                link.table = self.tables.unequal(link.table);
            }
        }
        // Only now is it known which terms differ.
        let mut terms = Vec::new();
        for index in 0..self.sums.len() {
            let (span, total) = self.sums[index];
            terms.extend_from_slice(span.of(&self.terms));
            self.add_sum(0, &mut terms, total);
        }
    }

    fn reset(&mut self, plain: Shape) {
        let (side, cells) = (plain.side(), plain.cell_count());
        if self.plain.shape.as_ref() != Some(&plain) {
            (self.side, self.all, self.digit_sets) = (side, plain.all_digits() as u16, DigitSets::of(side));
            (self.peers, self.watchers) = (vec![Cells::NONE; cells], vec![[0; 2]; cells]);
            self.keep_houses(0);
            for unit in plain.units() {
                self.add_distinct(&Vec::from_iter(unit.into_iter().map(|cell| cell as u8)));
            }
            let (peers, watchers) = (self.peers.clone(), self.watchers.clone());
            self.plain = Plain { shape: Some(plain), peers, watchers, houses: self.houses.len() };
        }
        self.keep_houses(self.plain.houses);
        self.peers.copy_from_slice(&self.plain.peers);
        self.watchers.copy_from_slice(&self.plain.watchers);
        self.allowed.clear();
        self.allowed.resize(cells, self.all);
        self.links.resize(cells, Vec::new());
        self.links.iter_mut().for_each(Vec::clear);
        self.tables.prepare(side);
    }

    fn keep_houses(&mut self, count: usize) {
        self.houses.truncate(count);
        self.constraints[0].truncate(count);
        self.members.truncate(count * self.side);
        self.constraints[1].clear();
        self.groups.clear();
        self.sums.clear();
        self.terms.clear();
        self.equal.clear();
    }

    fn add(&mut self, demand: Demand<'_>) {
        match demand {
            Demand::Allowed(cell, digits) => self.allowed[usize::from(cell)] &= digits,
            Demand::Distinct(cells) => self.add_distinct(cells),
            Demand::Pair(a, b, relation) => self.add_pair(a, b, relation),
            Demand::Sum(terms, total) => {
                let start = self.terms.len();
                for &(cell, weight) in terms {
                    match self.terms[start..].iter_mut().find(|term| term.0 == cell) {
                        Some(term) => term.1 += weight,
                        None => self.terms.push((cell, weight)),
                    }
                }
                self.sums.push((Span::new(start, self.terms.len()), total));
            }
            Demand::Run(cells) => self.add_test(0, Test::Run, cells),
            Demand::Contains(cells, digits) => {
                let mut needs = [0u8; MAX_SIDE];
                digits
                    .iter()
                    .map(|&digit| usize::from(digit) - 1)
                    .for_each(|at| needs[at] = needs[at].saturating_add(1));
                self.add_test(0, Test::Contains(needs), cells);
            }
            Demand::Between(cells) => {
                for &inner in &cells[1..cells.len() - 1] {
                    [cells[0], cells[cells.len() - 1]].into_iter().for_each(|end| self.add_peers(inner, end));
                }
                self.add_test(0, Test::Between, cells);
            }
            Demand::Outside(cells, least) => self.add_test(0, Test::Outside(least), cells),
            Demand::Sandwich(cells, total) => self.add_test(1, Test::Sandwich(total), cells),
            Demand::XSum(cells, total) => self.add_test(1, Test::XSum(total), cells),
            Demand::Skyscraper(cells, seen) => self.add_test(1, Test::Skyscraper(seen), cells),
        }
    }

    fn add_distinct(&mut self, cells: &[u8]) {
        if let [a, b] = *cells {
            return self.add_peers(a, b);
        }
        let set = Cells::of(cells);
        for &cell in cells {
            let peers = &mut self.peers[usize::from(cell)];
            *peers = *peers | set;
            peers.remove(cell);
        }
        if cells.len() == self.side && !self.houses.contains(&set) {
            self.houses.push(set);
            self.add_test(0, Test::House, cells);
        }
    }

    #[inline]
    fn add_peers(&mut self, a: u8, b: u8) {
        if a == b {
            return self.allowed[usize::from(a)] = 0;
        }
        self.peers[usize::from(a)].insert(b);
        self.peers[usize::from(b)].insert(a);
    }

    fn add_pair(&mut self, a: u8, b: u8, relation: Relation) {
        let tables = self.tables.of(relation);
        if a == b {
            return self.allowed[usize::from(a)] &= self.tables.all[tables[0] as usize].doubles();
        } else if self.tables.all[tables[0] as usize].is_unequal {
            self.add_peers(a, b);
        } else if relation == Relation::Equal {
            self.equal.push([a, b]);
        }
        for (cell, other, table) in [(a, b, tables[0]), (b, a, tables[1])] {
            let links = &mut self.links[usize::from(cell)];
            match links.iter_mut().find(|link| link.other == other) {
                Some(link) => link.table = self.tables.both([link.table, table]),
                None => links.push(Link { other, table }),
            }
        }
    }

    /// What differs from a cell differs from its equals.
    fn share_peers(&mut self) {
        for index in 0..self.equal.len() {
            let [a, b] = self.equal[index];
            for (cell, twin) in [(a, b), (b, a)] {
                let new = self.peers[usize::from(twin)].without(self.peers[usize::from(cell)]);
                new.iter().for_each(|peer| self.add_peers(cell, peer));
            }
        }
    }

    fn add_test(&mut self, tier: usize, test: Test, cells: &[u8]) {
        let start = self.members.len();
        self.members.extend_from_slice(cells);
        self.watch(tier, Constraint { test, cells: Span::new(start, self.members.len()) });
    }

    pub(super) fn watch(&mut self, tier: usize, constraint: Constraint) {
        let bit = 1 << (self.constraints[tier].len() % 128);
        constraint.cells.of(&self.members).iter().for_each(|&cell| self.watchers[usize::from(cell)][tier] |= bit);
        self.constraints[tier].push(constraint);
    }

    /// Adds a sum of distinct cells, and leaves `terms` empty. Short ones become tables.
    pub(super) fn add_sum(&mut self, tier: usize, terms: &mut Vec<(u8, i32)>, total: i32) {
        terms.retain(|term| term.1 != 0);
        match terms[..] {
            [] if total != 0 => self.allowed[0] = 0,
            [] => {}
            [(a, 1), (b, 1)] if tier == 0 && (0..=32).contains(&total) && self.peers[usize::from(a)].contains(b) => {
                let [table, _] = self.tables.of(Relation::Sum(total as u16, true));
                let table = self.tables.unequal(table);
                self.links[usize::from(a)].push(Link { other: b, table });
                self.links[usize::from(b)].push(Link { other: a, table });
            }
            _ => self.add_groups(tier, terms, total),
        }
        terms.clear();
    }

    fn add_groups(&mut self, tier: usize, terms: &mut Vec<(u8, i32)>, total: i32) {
        let (first_group, first_member) = (self.groups.len(), self.members.len());
        while let Some(&(_, weight)) = terms.first() {
            let mut alike = Cells::NONE;
            terms.iter().for_each(|term| alike.insert_if(term.0, term.1 == weight));
            let (start, group) = (self.members.len(), self.large_clique(alike));
            self.members.extend(group.iter());
            terms.retain(|term| !group.contains(term.0));
            self.groups.push(Group { cells: Span::new(start, self.members.len()), weight, rests: [None; 2] });
        }
        let cells = Span::new(first_member, self.members.len());
        for index in first_group..self.groups.len() {
            self.groups[index].rests = self.rests_of(Cells::of(self.groups[index].cells.of(&self.members)));
        }
        self.watch(tier, Constraint { test: Test::Sum(Span::new(first_group, self.groups.len()), total), cells });
    }

    /// Some of the cells that all differ, and no more than there are digits.
    fn large_clique(&self, mut cells: Cells) -> Cells {
        let mut clique = Cells::NONE;
        let sees_all = |cell: u8| cells.without(self.peers[usize::from(cell)]) == Cells::of(&[cell]);
        if cells.iter().all(sees_all) && cells.len() <= self.side {
            return cells;
        }
        for _ in 0..self.side {
            let Some(best) = cells.iter().max_by_key(|&cell| (cells & self.peers[usize::from(cell)]).len()) else {
                break;
            };
            clique.insert(best);
            cells = cells & self.peers[usize::from(best)];
        }
        clique
    }

    fn rests_of(&mut self, group: Cells) -> [Option<Span>; 2] {
        let mut houses = self.houses.iter().filter(|&&house| group.len() > 1 && group.without(house).is_empty());
        [(); 2].map(|()| {
            let start = self.members.len();
            self.members.extend(houses.next()?.without(group).iter());
            Some(Span::new(start, self.members.len()))
        })
    }
}
