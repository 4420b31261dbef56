//! The unavoidable sets met so far, laid out to find those that the clues of the first two bands miss.

use super::band::BAND;
use super::rival::Cells;
use super::swaps::Swaps;
use super::wide::{Held, WIDTH, WORDS, Wide};
use crate::hunt::bits_of;
use crate::simd::Isa;

/// The sets that each word of a tier stands for.
const DEPTH: usize = 16 * LAYERS;
const LAYERS: usize = 2;
/// The words after those of the 27 swaps are for sets with no cell in the third band.
const SPARE_WORDS: usize = WORDS - 27;

/// For each cell of the first two bands, the sets that lack it. With room for 64, no index needs a check.
type Tier = [[Wide; LAYERS]; 64];

/// The clues of the first two bands.
#[derive(Clone, Copy)]
pub struct Front {
    pub clues: u64,
    /// Those that are known to be left open.
    pub swaps: Swaps,
}

/// A set's cells in the first two bands, and in the third.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Set {
    front: u64,
    back: u32,
}

#[derive(Default)]
pub struct Known {
    all: Vec<Set>,
    /// How many there were when they were last sorted.
    sorted: usize,
    /// The sets that lie within the first two bands.
    pub fronts: Vec<u64>,
    /// How many sets each swap has.
    swaps: [usize; 27],
    /// The swaps and the fronts. Earlier tiers have smaller sets, and decide most cases.
    tiers: Vec<Tier>,
    /// What the remaining sets have in the third band, and for each run of them, those that lack each other cell.
    backs: Vec<u32>,
    lacking: Vec<[Wide; 54]>,
}

impl Known {
    pub fn add(&mut self, cells: Cells) {
        let set = Set { front: u64::from(cells[0]) | u64::from(cells[1]) << 27, back: cells[2] };
        self.all.push(set);
        self.lay_out(set);
    }

    /// Brings small sets forward, if enough are new to be worth it.
    pub fn sort(&mut self) {
        if self.all.len() > self.sorted + self.sorted / 8 {
            let mut all = std::mem::take(&mut self.all);
            all.sort_by_cached_key(|&set| (set.back.count_ones(), set.front.count_ones(), set));
            *self = Self::default();
            all.iter().for_each(|&set| self.lay_out(set));
            (self.sorted, self.all) = (all.len(), all);
        }
    }

    fn lay_out(&mut self, Set { front, back }: Set) {
        let lacked = bits_of(!front & ((1 << 54) - 1));
        let (word, place) = if back == 0 {
            self.fronts.push(front);
            (27 + (self.fronts.len() - 1) % SPARE_WORDS, (self.fronts.len() - 1) / SPARE_WORDS)
        } else if let Some(swap) = Swaps::named(back) {
            self.swaps[swap] += 1;
            (swap, self.swaps[swap] - 1)
        } else {
            let number = self.backs.len();
            self.backs.push(back);
            self.lacking.resize(number / WIDTH + 1, [Wide::NONE; 54]);
            return lacked.for_each(|cell| self.lacking[number / WIDTH][cell].insert(number % WIDTH));
        };
        if place / DEPTH == self.tiers.len() {
            self.tiers.push([[Wide::NONE; LAYERS]; 64]);
        }
        lacked.for_each(|cell| self.tiers[place / DEPTH][cell][place % DEPTH / 16].insert(16 * word + place % 16));
    }

    /// Finds the swaps that each front leaves open, and drops those for which `more` clues are plainly too few.
    #[inline(always)]
    pub fn sift<I: Isa>(&self, isa: I, fronts: &mut Vec<Front>, more: u32) {
        for tier in &self.tiers {
            // No branch asks whether a front stays, as none could be predicted.
            let (mut kept, all) = (0, &mut fronts[..]);
            for index in 0..all.len() {
                let Front { clues, swaps: Swaps(mut open) } = all[index];
                let mut missed = [Held::of(isa, &Wide::ALL); LAYERS];
                for cell in bits_of(clues) {
                    for (missed, lacking) in missed.iter_mut().zip(&tier[cell]) {
                        *missed = missed.and(lacking);
                    }
                }
                for missed in missed {
                    open |= missed.words();
                }
                all[kept] = Front { clues, swaps: Swaps(open) };
                kept += usize::from((open <= BAND) & (Swaps(open).need() <= more));
            }
            fronts.truncate(kept);
        }
    }

    /// Adds what the sets of one run that the clues miss have in the third band. False if there is no such run.
    #[inline(always)]
    pub fn add_missed<I: Isa>(&self, isa: I, run: usize, clues: u64, backs: &mut Vec<u32>) -> bool {
        let Some(lacking) = self.lacking.get(run) else { return false };
        let mut missed = Held::of(isa, &Wide::ALL);
        for cell in bits_of(clues) {
            missed = missed.and(&lacking[cell]);
        }
        let missed = missed.wide();
        for part in 0..WIDTH / 64 {
            for number in bits_of(missed.part(part)) {
                backs.push(self.backs[WIDTH * run + 64 * part + number]);
            }
        }
        true
    }
}
