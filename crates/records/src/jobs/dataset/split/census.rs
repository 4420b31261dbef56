//! The sizes of a split's classes while there are few, and what to say when the parts are far from their portions.

use super::fit::deal;
use super::portion::Portions;
use super::{SplitBy, SplitOptions};
use foldhash::HashMap;
use lanedoku_core::words::{counted, grouped};
use lanedoku_core::{Error, Remedy};

/// No more classes than this are remembered, so that memory stays flat.
const MOST_CLASSES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Census {
    sizes: HashMap<u64, u64>,
    has_overflowed: bool,
    has_puzzle_classes: bool,
}

impl Census {
    pub fn add(&mut self, draw: u64, is_solution: bool) {
        self.has_puzzle_classes |= !is_solution;
        if self.sizes.len() < MOST_CLASSES {
            *self.sizes.entry(draw).or_default() += 1;
        } else {
            self.has_overflowed |= self.sizes.get_mut(&draw).map(|size| *size += 1).is_none();
        }
    }

    pub fn may_have(&self, draw: u64, is_solution: bool) -> bool {
        self.sizes.contains_key(&draw) || self.has_overflowed && (is_solution || self.has_puzzle_classes)
    }

    /// Says which part is far from its portion, why, and what would come nearer.
    pub fn imbalance(&self, sizes: &[u64], portions: &Portions, options: &SplitOptions) -> Option<Error> {
        let records: u64 = sizes.iter().sum();
        let (wanted, tolerance) = (portions.amounts(records as f64), if portions.has_counts() { 0.05 } else { 0.25 });
        let is_far = |sizes: &[u64], part: usize| {
            (sizes[part] as f64 - wanted[part]).abs() >= (tolerance * wanted[part]).max(1.0)
        };
        let part = (0..sizes.len()).filter(|&part| is_far(sizes, part)).min_by_key(|&part| sizes[part])?;
        let outcome = format!(
            "the part {:?} has {}, not about {}",
            options.parts[part].0,
            counted(sizes[part], "record"),
            grouped(wanted[part].round() as u64)
        );
        let mut warning = Error::bad_argument(format!("{outcome}, since {}", self.cause(records, options.by)));
        let last_served = portions.last_served(&wanted);
        let by_counts = self.sizes_by_counts(&wanted, last_served);
        let counts_would_do = self.has_overflowed || (0..sizes.len()).all(|part| !is_far(&by_counts, part));
        if counts_would_do && !portions.has_counts() && wanted.iter().all(|&amount| amount >= 1.5) {
            let size = |part: usize| if part == last_served { "rest".into() } else { wanted[part].round().to_string() };
            let parts =
                Vec::from_iter(options.parts.iter().enumerate().map(|(at, it)| format!("{}={}", it.0, size(at))));
            warning = warning
                .with_remedy(Remedy::new("give {} to deal the classes by size", "part").with_value(parts.join(",")));
        }
        let weaker = match options.by {
            SplitBy::Solution => Some(("give {} to keep only equivalent puzzles together", "class")),
            SplitBy::Class => Some(("give {} to keep only identical puzzles together", "puzzle")),
            SplitBy::Puzzle => None,
        };
        let weaker =
            weaker.filter(|_| self.largest() > 1).map(|(wording, by)| Remedy::new(wording, "by").with_value(by));
        Some(weaker.into_iter().fold(warning, Error::with_remedy))
    }

    fn largest(&self) -> u64 {
        self.sizes.values().copied().max().unwrap_or(0)
    }

    fn cause(&self, records: u64, by: SplitBy) -> String {
        let kind = match by {
            SplitBy::Solution => "equivalent solutions",
            SplitBy::Class => "equivalent puzzles",
            SplitBy::Puzzle => "identical puzzles",
        };
        let (groups, largest) = (counted(self.sizes.len() as u64, "group"), grouped(self.largest()));
        match self.has_overflowed {
            _ if self.largest() <= 1 => "each record's part is drawn by chance".into(),
            true => format!("records with {kind} must stay together, and one such group has {largest} or more"),
            false => format!(
                "records with {kind} must stay together, and the {} make only {groups}, the largest of {largest}",
                counted(records, "record")
            ),
        }
    }

    /// The sizes that the parts would have if they were given as counts.
    fn sizes_by_counts(&self, wanted: &[f64], last_served: usize) -> Vec<u64> {
        let (classes, mut sizes) = (in_order(&self.sizes), vec![0; wanted.len()]);
        let parts = deal(&Vec::from_iter(classes.iter().map(|class| class.1)), wanted, last_served);
        parts.into_iter().zip(classes).for_each(|(part, (_, size))| sizes[part] += size);
        sizes
    }
}

fn in_order(sizes: &HashMap<u64, u64>) -> Vec<(u64, u64)> {
    let mut classes = Vec::from_iter(sizes.iter().map(|(&draw, &size)| (draw, size)));
    classes.sort_unstable();
    classes
}
