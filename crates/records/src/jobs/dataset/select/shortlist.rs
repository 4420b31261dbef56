//! The rows of the highest ranks in a stream, so many for each group.

use crate::jobs::dataset::order::Number;
use crate::output::Part;
use lanedoku_core::random::Random;
use std::cmp::Ordering;
use std::collections::HashMap;

/// What a worker knows of the standing of a part's rows.
pub(super) enum Standings {
    /// They are drawn at random from one group.
    Equal,
    /// They are drawn at random from each group.
    Groups(Vec<String>),
    Heights(Vec<Number>),
}

/// Of two rows of one height, the earlier ranks higher.
#[derive(Clone, Copy)]
struct Rank {
    group: usize,
    height: Number,
    arrival: u64,
}

impl Rank {
    fn highest_first(&self, other: &Self) -> Ordering {
        other.height.compare(self.height).then(self.arrival.cmp(&other.arrival))
    }
}

pub(super) struct Shortlist {
    size: usize,
    random: Random,
    arrivals: u64,
    groups: HashMap<String, usize>,
    /// Rows that may yet be among the highest.
    held: Vec<(Part, Vec<Rank>)>,
    held_rows: usize,
    /// How many rows the last trim left.
    trimmed_rows: usize,
    /// For each group that is full, the lowest rank that it still takes.
    cuts: HashMap<usize, Rank>,
}

impl Shortlist {
    pub fn new(size: u64, seed: u64) -> Self {
        let (size, random) = (size.try_into().unwrap_or(usize::MAX), Random::new(seed, 0));
        let (groups, held, cuts) = Default::default();
        Self { size, random, arrivals: 0, groups, held, held_rows: 0, trimmed_rows: 0, cuts }
    }

    pub fn offer(&mut self, part: Part, standings: Standings) {
        let ranks = (0..part.len()).map(|row| self.rank(&standings, row)).collect();
        self.hold(part, ranks);
        if self.held_rows / 2 > self.size.max(self.trimmed_rows) {
            self.trim();
        }
    }

    /// The rows in the order in which they came.
    pub fn into_sample(mut self) -> Vec<Part> {
        self.trim();
        self.held.into_iter().map(|(part, _)| part).collect()
    }

    /// The rows from the highest down.
    pub fn into_top(mut self) -> Vec<Part> {
        self.trim();
        let rows_of = |part: usize| self.held[part].1.iter().enumerate().map(move |(row, rank)| (part, row, rank));
        let mut rows = Vec::from_iter((0..self.held.len()).flat_map(rows_of));
        rows.sort_unstable_by(|one, other| one.2.highest_first(other.2));
        let runs = rows.chunk_by(|one, next| one.0 == next.0);
        runs.map(|run| self.held[run[0].0].0.picked(&Vec::from_iter(run.iter().map(|row| row.1)))).collect()
    }

    fn rank(&mut self, standings: &Standings, row: usize) -> Rank {
        let drawn = Number::Whole(-i128::from(self.random.next()));
        let (group, height) = match standings {
            Standings::Equal => (0, drawn),
            Standings::Heights(heights) => (0, heights[row]),
            Standings::Groups(names) => {
                let (known, next) = (self.groups.get(&names[row]).copied(), self.groups.len());
                (known.unwrap_or_else(|| *self.groups.entry(names[row].clone()).or_insert(next)), drawn)
            }
        };
        self.arrivals += 1;
        Rank { group, height, arrival: self.arrivals }
    }

    fn hold(&mut self, mut part: Part, ranks: Vec<Rank>) {
        let makes_cut = |rank: &Rank| self.cuts.get(&rank.group).is_none_or(|cut| rank.highest_first(cut).is_le());
        let high = ranks.into_iter().enumerate().filter(|(_, rank)| self.size > 0 && makes_cut(rank));
        let (rows, ranks): (Vec<usize>, Vec<Rank>) = high.unzip();
        if !rows.is_empty() {
            part.keep(&rows);
            self.held_rows += rows.len();
            self.held.push((part, ranks));
        }
    }

    fn trim(&mut self) {
        let mut ranks = Vec::from_iter(self.held.iter().flat_map(|(_, ranks)| ranks).copied());
        ranks.sort_unstable_by_key(|rank| rank.group);
        for group in ranks.chunk_by_mut(|one, other| one.group == other.group).filter(|group| group.len() > self.size) {
            let cut = *group.select_nth_unstable_by(self.size - 1, Rank::highest_first).1;
            self.cuts.insert(cut.group, cut);
        }
        self.held_rows = 0;
        std::mem::take(&mut self.held).into_iter().for_each(|(part, ranks)| self.hold(part, ranks));
        self.trimmed_rows = self.held_rows;
    }
}
