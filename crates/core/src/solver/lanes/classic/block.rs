//! One 9x9 node for each lane, and the sweep that visits its boxes in turn.

use super::boxes::{BoxNumber, Place, boxes, nine, union, unrolled};
use super::deduce::{Faults, Summary, allowed, naked_singles, visit};
use crate::simd::{Isa, Lanes, NINE_BITS};
use crate::solver::lanes::rules::{Effort, Verdict};

/// A lane has stalled when more boxes than this fixed no new digit. Waiting for the last box to fall quiet costs more
/// sweeps than it saves guesses.
const QUIET_BOXES: u16 = 7;

pub struct Block<V> {
    /// Row by row, padded to whole groups of eight.
    pub cells: [[V; 8]; 11],
    boxes: [Summary<V>; 9],
}

impl<V: Lanes> Block<V> {
    /// With the padding.
    pub const CELLS: usize = 8 * 11;

    #[inline(always)]
    pub fn new(none: V) -> Self {
        Self { cells: [[none; 8]; 11], boxes: [Summary { across: [none; 3], down: [none; 3], open: none }; 9] }
    }

    /// Sums up the boxes of a new block, as far as the first sweep needs them: it begins with the other three.
    #[inline(always)]
    pub fn summarise<I: Isa<Vector = V>>(&mut self, isa: I) {
        unrolled!(number in [1, 2, 3, 5, 6, 7] => {
            self.boxes[number] = Summary::of(&Place::of(number).read(&self.cells), isa.splat(0));
        });
    }

    /// Also clears naked singles, so that the first sweep sees in every box what has just been given.
    #[inline(always)]
    pub fn settle_and_summarise<I: Isa<Vector = V>>(&mut self, isa: I) {
        for place in boxes() {
            let mut x = place.read(&self.cells);
            naked_singles(isa, &mut x);
            place.write(&mut self.cells, &x);
            self.boxes[place.number as usize] = Summary::of(&x, isa.splat(0));
        }
    }

    /// The sweep before it, in the same round, tells it which boxes have fallen quiet.
    #[inline(always)]
    pub fn sweep<I: Isa<Vector = V>>(&mut self, isa: I, live: u32, effort: Effort) -> Verdict {
        // Each effort gets a loop of its own, with no branch inside.
        let (faults, quiet_boxes) = match effort {
            Effort::Usual => self.visit_all(isa, Effort::Usual),
            Effort::Thorough => self.visit_all(isa, Effort::Thorough),
            Effort::Utmost => self.visit_all(isa, Effort::Utmost),
        };
        let (mut possible_everywhere, mut open_anywhere) = (isa.splat(NINE_BITS), isa.splat(0));
        nine!(number => {
            possible_everywhere = possible_everywhere & union(self.boxes[number].across);
            open_anywhere = open_anywhere | self.boxes[number].open;
        });
        let alive = live & faults.alive(isa, possible_everywhere);
        // Each box is full, and the last box of each band and stack was held to the final triads of the other two.
        let solved = alive & open_anywhere.equals(isa.splat(0)).mask();
        let stalled = alive & !solved & quiet_boxes.exceeds(isa.splat(QUIET_BOXES)).mask();
        Verdict { dead: live & !alive, solved, stalled }
    }

    /// A usual sweep whose findings are dropped, so that the compiler leaves them out.
    #[inline(always)]
    pub fn sweep_unjudged<I: Isa<Vector = V>>(&mut self, isa: I) {
        self.visit_all(isa, Effort::Usual);
    }

    /// By reference, since a copy would hide from the compiler that the number is below nine.
    #[inline(always)]
    fn summary(&self, number: &BoxNumber) -> &Summary<V> {
        &self.boxes[*number as usize]
    }

    /// Also counts the boxes that fixed no new digit.
    #[inline(always)]
    fn visit_all<I: Isa<Vector = V>>(&mut self, isa: I, effort: Effort) -> (Faults<V>, V) {
        let (mut faults, mut quiet_boxes) = (Faults::none(isa), isa.splat(0));
        for place in boxes() {
            let in_row = allowed(&self.summary(&place.beside[0]).across, &self.summary(&place.beside[1]).across);
            let in_column = allowed(&self.summary(&place.stacked[0]).down, &self.summary(&place.stacked[1]).down);
            let mut x = place.read(&self.cells);
            let summary = visit(isa, &mut x, [in_row, in_column], effort, &mut faults);
            place.write(&mut self.cells, &x);
            // A true comparison is -1.
            quiet_boxes = quiet_boxes - summary.open.equals(self.boxes[place.number as usize].open);
            self.boxes[place.number as usize] = summary;
        }
        (faults, quiet_boxes)
    }
}
