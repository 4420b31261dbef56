//! Which candidates of a 9x9 are in no solution, in one, or in more: the heart of the search for neighbours.
//!
//! A probe confines one cell to its undecided digits. If it fails, they are all decided. If it finds a solution,
//! that is a witness for every cell, and a [walk](super::walk) from it finds more witnesses without a search.

use super::feed::Feed;
use super::tally::{ALL_DIGITS, Marks, Tally};
use super::walk::Walks;
use crate::solver::Solver;
use crate::values::{Error, Grid, Limits, Outcome};
use std::array::from_fn;

/// A round aims at this many probes. More would fill the lanes better, but learn less from each other.
const ROUND: usize = 128;
/// Probes go round the cells in steps of this many, so that those of one round lie apart.
const CELL_STEP: usize = 7;
/// The lanes try low digits first. Each probe rotates the digits this much further, so that witnesses differ.
const DIGIT_STEP: u8 = 4;

/// One puzzle under survey.
pub(super) struct Site {
    allowed: Marks,
    /// The candidates whose count is still wanted.
    open: Marks,
    /// The candidates for which one solution is as good as two.
    met_before: Marks,
    /// Exact for each wanted candidate, as far as it matters once the earlier tally is added.
    pub tally: Tally,
    /// The cell of the last probe.
    cursor: Option<usize>,
    rotation: u8,
}

impl Site {
    /// `before` is a tally of other solutions, to which this one's will be added.
    pub fn new(mut allowed: Marks, wanted: &Marks, before: &Tally) -> Self {
        let holds = clear_peers(&mut allowed);
        let open = if holds { from_fn(|cell| allowed[cell] & wanted[cell] & !before.twice[cell]) } else { [0; 81] };
        Self { allowed, open, met_before: before.once, tally: Tally::NONE, cursor: None, rotation: 0 }
    }

    fn is_open(&self) -> bool {
        self.open.iter().fold(0, |any, digits| any | digits) != 0
    }

    /// Up to `most` probes of different cells, each as a cell and the digits that it may hold.
    fn choose_probes(&mut self, most: usize, mut probe: impl FnMut(&Self, usize, u16)) {
        let Some(mut cell) = self.cursor else {
            // The first confines nothing, since many puzzles have one solution or none.
            self.cursor = Some(0);
            return probe(self, 0, self.allowed[0]);
        };
        let mut chosen = 0;
        for _ in 0..81 {
            cell = if cell < 81 - CELL_STEP { cell + CELL_STEP } else { cell + CELL_STEP - 81 };
            let (open, unmet) = (self.open[cell], self.open[cell] & !self.tally.once[cell]);
            if open != 0 {
                self.rotation = (self.rotation + DIGIT_STEP) % 9;
                // A digit with a witness goes alone, or the probe might only find that witness again.
                probe(self, cell, if unmet != 0 { unmet } else { open & open.wrapping_neg() });
                chosen += 1;
                if chosen == most {
                    break;
                }
            }
        }
        self.cursor = Some(cell);
    }

    /// Learns from a probe, and returns its solution.
    fn note(&mut self, probe: &Probe, outcome: Outcome<&[u8]>) -> Option<Grid> {
        let Probe { cell, digits, rotation, .. } = *probe;
        let unrotate = |digit: u8| if digit > rotation { digit - rotation } else { digit + 9 - rotation };
        let solution = outcome.first_solution().and_then(|cells| cells.first_chunk::<81>());
        let solution: Option<Grid> = solution.map(|cells| from_fn(|cell| unrotate(cells[cell])));
        let used = solution.as_ref().map_or(0, |solution| 1 << (solution[cell] - 1));
        if outcome.count >= 2 {
            self.tally.twice[cell] |= if digits == used { used } else { 0 };
        } else if self.allowed[cell] & !digits == 0 {
            // The probe saw the whole puzzle.
            self.open = [0; 81];
        } else {
            self.allowed[cell] &= !digits | used;
            self.open[cell] &= !digits;
        }
        solution
    }

    /// Walks may meet the same solution, so two that each met a candidate once do not make it twice.
    fn note_walk(&mut self, once: &Marks, twice: &Marks) {
        for cell in 0..81 {
            self.tally.once[cell] |= once[cell];
            self.tally.twice[cell] |= twice[cell];
            self.open[cell] &= !(self.tally.twice[cell] | once[cell] & self.met_before[cell]);
        }
    }
}

/// Takes each given's digit from its peers. Returns false if that shows a contradiction.
fn clear_peers(allowed: &mut Marks) -> bool {
    let is_fixed = |set: u16| set & set.wrapping_sub(1) == 0;
    let (mut rows, mut columns, mut boxes, mut holds) = ([0; 9], [0; 9], [[0; 3]; 3], true);
    for (row, sets) in allowed.as_chunks::<9>().0.iter().enumerate() {
        for (column, &set) in sets.iter().enumerate() {
            let digit = if is_fixed(set) { set } else { 0 };
            for unit in [&mut rows[row], &mut columns[column], &mut boxes[row / 3][column / 3]] {
                holds &= (*unit & digit == 0) & (set != 0);
                *unit |= digit;
            }
        }
    }
    for (row, sets) in allowed.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        for (column, set) in sets.iter_mut().enumerate() {
            let taken = rows[row] | columns[column] | boxes[row / 3][column / 3];
            *set &= if is_fixed(*set) { ALL_DIGITS } else { !taken };
        }
    }
    holds
}

struct Probe {
    site: usize,
    cell: usize,
    digits: u16,
    rotation: u8,
}

/// Surveys many sites side by side. It reuses its memory.
#[derive(Default)]
pub(super) struct Surveyor {
    feed: Feed,
    probes: Vec<Probe>,
    walks: Walks,
    /// The site of each walk.
    walkers: Vec<usize>,
}

impl Surveyor {
    /// Completes each site's tally.
    pub fn survey(&mut self, solver: &mut Solver, sites: &mut [Site]) -> Result<(), Error> {
        let mut open = Vec::from_iter(0..sites.len());
        loop {
            open.retain(|&site| sites[site].is_open());
            if open.is_empty() {
                return Ok(());
            }
            self.probes.clear();
            for &number in &open {
                sites[number].choose_probes(ROUND.div_ceil(open.len()), |site, cell, digits| {
                    let rotation = site.rotation;
                    let rotate = |set: u16| (set << rotation | set >> (9 - rotation)) & ALL_DIGITS;
                    self.feed
                        .push_classic(site.allowed.iter().map(|&set| rotate(set)))
                        .set(cell, rotate(digits).into());
                    self.probes.push(Probe { site: number, cell, digits, rotation });
                });
            }
            let decided = self.feed.decide(solver, Limits::UNIQUE, |number, outcome| {
                let probe = &self.probes[number];
                if let Some(solution) = sites[probe.site].note(probe, outcome) {
                    self.walks.push(&solution, &sites[probe.site].allowed);
                    self.walkers.push(probe.site);
                }
            });
            for (site, (once, twice)) in self.walkers.drain(..).zip(self.walks.finish(solver.backend())) {
                sites[site].note_walk(once, twice);
            }
            decided?;
        }
    }
}
