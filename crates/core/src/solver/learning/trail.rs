//! The current assignment, in the order in which it was made, and the singles that follow from it.

use super::formula::Formula;
use super::literal::{Literal, Reason};

/// A group's variables that are not struck out: their number in the low byte, and their sum above it. So one
/// subtraction strikes one out, and the last one left can be read off.
#[derive(Clone, Copy)]
struct Tally(u32);

impl Tally {
    /// Set in the number once the group has its variable, so that it never looks like a single again.
    const MET: u32 = 128;

    fn of(variable: usize) -> u32 {
        (variable as u32) << 8 | 1
    }

    fn open(self) -> u8 {
        self.0 as u8
    }

    fn last(self) -> usize {
        (self.0 >> 8) as usize
    }
}

/// When and why a variable was assigned.
#[derive(Clone, Copy)]
pub struct Origin {
    pub reason: Reason,
    /// Its place in the trail.
    pub position: u16,
    /// The number of decisions then in force.
    pub level: u16,
}

pub struct Trail {
    pub formula: Formula,
    /// For each variable and each of its two literals: 1 if it holds, -1 if it is false, else 0.
    values: Vec<[i8; 2]>,
    origins: Vec<Origin>,
    /// The first `length` hold. One slot is spare, for writing without a branch.
    literals: Vec<Literal>,
    length: usize,
    /// Where each decision stands in `literals`.
    decisions: Vec<usize>,
    tallies: Vec<Tally>,
    /// The tallies as they were before each decision. Copying them back is far quicker than undoing each change.
    saved_tallies: Vec<Tally>,
    /// The groups that have come down to one variable. Those in `singles_done..singles_end` are waiting.
    singles: Vec<u16>,
    singles_done: usize,
    singles_end: usize,
}

impl Trail {
    pub fn new(formula: Formula) -> Self {
        let (variables, groups) = (formula.variable_count(), formula.met.len());
        let sum = |group| formula.members(group).iter().map(|&member| Tally::of(member.into())).sum();
        let tally = |group| Tally(if formula.met[group] { Tally::MET } else { sum(group) });
        let tallies = Vec::from_iter((0..groups).map(tally));
        let mut singles = Vec::from_iter((0..groups as u16).filter(|&group| tallies[usize::from(group)].open() <= 1));
        let singles_end = singles.len();
        singles.resize(groups + 4, 0);
        Self {
            formula,
            values: vec![[0; 2]; variables],
            origins: vec![Origin { reason: Reason::None, position: 0, level: 0 }; variables],
            literals: vec![Literal(0); variables + 1],
            length: 0,
            decisions: Vec::new(),
            tallies,
            saved_tallies: Vec::new(),
            singles,
            singles_done: 0,
            singles_end,
        }
    }

    /// The number of decisions in force.
    #[inline]
    pub fn level(&self) -> u16 {
        self.decisions.len() as u16
    }

    /// Positive if the literal holds, negative if it is false, and 0 if it is open.
    #[inline]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values.as_flattened()[literal.index()]
    }

    /// Meaningful only for a literal that is not open.
    #[inline]
    pub fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    #[inline]
    pub fn literals(&self) -> &[Literal] {
        &self.literals[..self.length]
    }

    /// The position of each decision.
    #[inline]
    pub fn decisions(&self) -> &[usize] {
        &self.decisions
    }

    /// How many variables a group has left, if it is not met.
    #[inline]
    pub fn open_in(&self, group: usize) -> Option<usize> {
        Some(self.tallies[group].open().into()).filter(|&open| open < Tally::MET as usize)
    }

    pub fn is_complete(&self) -> bool {
        self.length == self.values.len()
    }

    /// Places an open variable on a new level. No single may be waiting.
    pub fn decide(&mut self, variable: usize) {
        self.decisions.push(self.length);
        self.saved_tallies.extend_from_slice(&self.tallies);
        self.place(variable, Reason::None);
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        if literal.is_placed() {
            return self.place(literal.variable(), reason);
        }
        self.literals[self.length] = literal;
        self.strike_up_to(self.length + 1, reason);
    }

    /// The open rivals are struck out at once. So they follow it in the trail, and no group is ever met twice.
    #[inline(always)]
    fn place(&mut self, variable: usize, reason: Reason) {
        self.origins[variable] = Origin { reason, position: self.length as u16, level: self.level() };
        let (values, literals, tallies) = (&mut self.values[..], &mut self.literals[..], &mut self.tallies[..]);
        values[variable] = [1, -1];
        literals[self.length] = Literal::placed(variable);
        self.length += 1;
        for group in self.formula.groups[variable] {
            tallies[usize::from(group)].0 |= Tally::MET;
        }
        // Here and below, a branch would be as good as random.
        let mut end = self.length;
        for &rival in self.formula.rivals(variable) {
            literals[end] = Literal::struck(rival.into());
            end += usize::from(values[usize::from(rival)][0] == 0);
        }
        self.strike_up_to(end, Reason::Rival(variable as u32));
    }

    /// Takes the strikes that are written in `literals[length..end]` into the trail.
    #[inline(always)]
    fn strike_up_to(&mut self, end: usize, reason: Reason) {
        let (level, mut singles_end, variables) = (self.level(), self.singles_end, self.values.len());
        let (values, origins) = (&mut self.values[..], &mut self.origins[..variables]);
        let (groups, tallies, singles) =
            (&self.formula.groups[..variables], &mut self.tallies[..], &mut self.singles[..]);
        for (literal, position) in self.literals[self.length..end].iter().zip(self.length as u16..) {
            let variable = literal.variable();
            values[variable] = [-1, 1];
            origins[variable] = Origin { reason, position, level };
            let (slots, mut filled) = (&mut singles[singles_end..singles_end + 4], 0);
            for &group in &groups[variable] {
                let tally = &mut tallies[usize::from(group)];
                tally.0 -= Tally::of(variable);
                slots[filled] = group;
                filled += usize::from(tally.open() == 1);
            }
            singles_end += filled;
        }
        (self.length, self.singles_end) = (end, singles_end);
    }

    /// Places naked and hidden singles until there are none. Fails with a group that has nothing left.
    #[inline]
    pub fn place_singles(&mut self) -> Result<(), Reason> {
        while self.singles_done < self.singles_end {
            let group = self.singles[self.singles_done];
            self.singles_done += 1;
            let (tally, reason) = (self.tallies[usize::from(group)], Reason::LastOf(group.into()));
            match tally.open() {
                0 => return Err(reason),
                1 => self.place(tally.last(), reason),
                _ => {}
            }
        }
        Ok(())
    }

    /// Undoes all above a level.
    pub fn backtrack(&mut self, level: u16) {
        let Some(&kept) = self.decisions.get(usize::from(level)) else { return };
        let values = &mut self.values[..];
        self.literals[kept..self.length].iter().for_each(|literal| values[literal.variable()] = [0; 2]);
        let groups = self.tallies.len();
        self.tallies.copy_from_slice(&self.saved_tallies[usize::from(level) * groups..][..groups]);
        self.saved_tallies.truncate(usize::from(level) * groups);
        self.decisions.truncate(level.into());
        (self.length, self.singles_done, self.singles_end) = (kept, 0, 0);
    }

    /// Each cell's candidates, as they stand.
    pub fn sets(&self) -> Vec<u64> {
        let mut sets = Vec::from_iter(self.formula.fixed.iter().map(|&digit| (1 << digit) >> 1));
        for (candidate, [placed, _]) in self.formula.candidates.iter().zip(&self.values) {
            sets[usize::from(candidate.cell)] |= u64::from(*placed >= 0) << candidate.digit;
        }
        sets
    }
}
