//! Which candidate to place next: one that took part in many recent conflicts, and whose groups are nearly decided.

use super::literal::Literal;
use super::trail::Trail;
use crate::values::Shape;

/// What is left of an activity after each conflict.
const DECAY: f32 = 0.993;
/// Activities are scaled down by this once the increment passes it.
const LARGEST_INCREMENT: f32 = 1e15;
/// How many of the most active open variables are weighed for each decision.
const SHORTLIST: usize = 64;
/// The most conflicts between two sorts.
const LONGEST_UNSORTED: u64 = 64;

pub struct Branching {
    activity: Vec<f32>,
    /// What taking part in a conflict adds. It grows, so that older conflicts count for less.
    increment: f32,
    /// The variables by falling activity, as of the last sort. Activities drift slowly, so this can replace a heap.
    order: Vec<u16>,
    conflicts: u64,
    next_sort: u64,
}

impl Branching {
    pub fn new(trail: &Trail) -> Self {
        let variables = 0..trail.formula.variable_count();
        // Small enough for the first conflict to outweigh.
        let activity = variables.map(|variable| tightness(variable, trail) / 100.0).collect();
        Self { activity, increment: 1.0, order: Vec::new(), conflicts: 0, next_sort: 0 }
    }

    /// Notes that a variable took part in the current conflict.
    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
    }

    pub fn end_conflict(&mut self) {
        self.conflicts += 1;
        self.increment /= DECAY;
        if self.increment > LARGEST_INCREMENT {
            // The floor keeps clear of subnormal numbers, which are slow.
            self.activity.iter_mut().for_each(|activity| *activity = activity.max(1.0) / LARGEST_INCREMENT);
            self.increment /= LARGEST_INCREMENT;
        }
    }

    /// Some variable must be open.
    pub fn choose(&mut self, trail: &Trail) -> usize {
        if self.conflicts >= self.next_sort {
            self.next_sort = self.conflicts + (1 + self.conflicts / 4).min(LONGEST_UNSORTED);
            self.sort();
        }
        let (mut shortlist, mut length) = ([0; SHORTLIST], 0);
        for &variable in &self.order {
            let Some(slot) = shortlist.get_mut(length) else { break };
            *slot = usize::from(variable);
            length += usize::from(trail.value(Literal::placed(*slot)) == 0);
        }
        let score = |&variable: &usize| (self.activity[variable] * tightness(variable, trail)).to_bits();
        shortlist[..length].iter().copied().max_by_key(score).expect("a variable is open")
    }

    fn sort(&mut self) {
        // Positive floats sort as their bits do. The upper half is precise enough, and leaves room for the variable.
        let key = |(activity, variable): (&f32, u32)| !activity.to_bits() & 0xffff_0000 | variable;
        let mut keys = Vec::from_iter(self.activity.iter().zip(0..).map(key));
        keys.sort_unstable();
        self.order.clear();
        self.order.extend(keys.into_iter().map(|key| key as u16));
    }
}

const RECIPROCALS: [f32; Shape::MAX_SIDE + 1] = {
    let (mut table, mut count) = ([0.0; _], 1);
    while count < table.len() {
        table[count] = 1.0 / count as f32;
        count += 1;
    }
    table
};

/// The chance of an open variable in each of its groups, added up. Where that is high, both outcomes teach much.
#[inline]
fn tightness(variable: usize, trail: &Trail) -> f32 {
    trail.formula.groups[variable].iter().map(|&group| RECIPROCALS[trail.open_in(group.into()).unwrap_or(0)]).sum()
}
