//! A uniform sample of a stream of rows, in their order.

use crate::output::Part;
use lanedoku_core::random::Random;

/// Each row draws a random rank, and those of the lowest ranks are the sample.
pub(super) struct Sample {
    size: usize,
    random: Random,
    /// Rows that may yet be in the sample, with their ranks.
    held: Vec<(Part, Vec<u64>)>,
    held_rows: usize,
    /// No row of a higher rank can be.
    highest_rank: u64,
}

impl Sample {
    pub fn new(size: u64, seed: u64) -> Self {
        let size = size.try_into().unwrap_or(usize::MAX);
        Self { size, random: Random::new(seed, 0), held: Vec::new(), held_rows: 0, highest_rank: u64::MAX }
    }

    pub fn offer(&mut self, part: Part) {
        let ranks = (0..part.len()).map(|_| self.random.next()).collect();
        self.hold(part, ranks);
        if self.held_rows / 2 > self.size {
            self.trim();
        }
    }

    pub fn finish(mut self) -> impl Iterator<Item = Part> {
        self.trim();
        self.held.into_iter().map(|(part, _)| part)
    }

    fn hold(&mut self, mut part: Part, ranks: Vec<u64>) {
        let low = ranks.into_iter().enumerate().filter(|&(_, rank)| rank <= self.highest_rank && self.size > 0);
        let (rows, ranks): (Vec<usize>, Vec<u64>) = low.unzip();
        if !rows.is_empty() {
            part.keep(&rows);
            self.held_rows += rows.len();
            self.held.push((part, ranks));
        }
    }

    /// The generator never repeats a number, so exactly `size` ranks are at most the cut.
    fn trim(&mut self) {
        if self.held_rows > self.size {
            let mut ranks = Vec::from_iter(self.held.iter().flat_map(|(_, ranks)| ranks).copied());
            (self.highest_rank, self.held_rows) = (*ranks.select_nth_unstable(self.size - 1).1, 0);
            std::mem::take(&mut self.held).into_iter().for_each(|(part, ranks)| self.hold(part, ranks));
        }
    }
}
