//! Deduction. Rows and columns act on a box only through the triads of the other boxes in its band and its stack, so a
//! sweep works box by box, in registers.

use super::block::{Block, Summary};
use super::boxes::{Place, boxes, columns, in_two_cells, in_two_or_more, nine, rows, three, union, unrolled};
use crate::engines::solver::lanes::rules::{Effort, Verdict, if_single};
use crate::machinery::simd::{Isa, Lanes, NINE_BITS};

/// Counts of digits are shifted by this much, the least that [`Lanes::count_nine`] can.
const SCALE: u32 = 4;
/// A lane has stalled when more boxes than this fixed no new digit. Waiting for the last box to fall quiet costs more
/// sweeps than it saves guesses.
const QUIET_BOXES: u16 = 7;

/// What a sweep has seen so far.
struct Tally<V> {
    smallest_cell: V,
    most_forced: V,
    crowded: V,
    quiet_boxes: V,
}

/// A digit may use a line of a box only if the two other boxes can cover the two other lines. This gives the singles
/// of rows and columns, and all locked candidates.
#[inline(always)]
fn allowed<V: Lanes>(p: &[V; 3], q: &[V; 3]) -> [V; 3] {
    three!(line => p[(line + 1) % 3] & q[(line + 2) % 3] | p[(line + 2) % 3] & q[(line + 1) % 3])
}

/// A triad holds exactly three digits. Three possible ones leave its siblings, and three forced ones fill it. Four
/// forced ones are a contradiction, without which some sparse grids take millions of guesses.
#[inline(always)]
fn exactly_three<I: Isa>(isa: I, triads: [I::Vector; 3], most_forced: &mut I::Vector) -> [I::Vector; 3] {
    let full = three!(t => triads[t].without(triads[t].count_nine(SCALE).exceeds(isa.splat(3 << SCALE))));
    let triads = three!(t => triads[t].without(full[(t + 1) % 3] | full[(t + 2) % 3]));
    let unforced = in_two_or_more(triads);
    three!(t => {
        let forced = triads[t].without(unforced).count_nine(SCALE);
        *most_forced = most_forced.max(forced);
        triads[t].without(unforced & forced.exceeds(isa.splat(2 << SCALE)))
    })
}

/// A cell's last digit leaves the other cells of its box. Returns those last digits, cell by cell.
#[inline(always)]
fn naked_singles<I: Isa>(isa: I, x: &mut [I::Vector; 9]) -> [I::Vector; 9] {
    let singles = nine!(i => if_single(isa, x[i]));
    let placed = union(rows(&singles));
    *x = nine!(i => x[i].without(placed) | singles[i]);
    singles
}

impl<V: Lanes> Block<V> {
    /// Sums up the boxes of a new block, as far as the first sweep needs them: it begins with the other three.
    #[inline(always)]
    pub fn summarise<I: Isa<Vector = V>>(&mut self, isa: I) {
        nine!(number => self.boxes[number].placed = isa.splat(0));
        unrolled!(number in [1, 2, 3, 5, 6, 7] => {
            let x = Place::of(number).read(&self.cells);
            (self.boxes[number].across, self.boxes[number].down) = (rows(&x), columns(&x));
        });
    }

    /// Also clears naked singles, so that the first sweep sees in every box what has just been given or guessed.
    #[inline(always)]
    pub fn settle_and_summarise<I: Isa<Vector = V>>(&mut self, isa: I) {
        for place in boxes() {
            let mut x = place.read(&self.cells);
            let placed = union(rows(&naked_singles(isa, &mut x)));
            place.write(&mut self.cells, &x);
            self.boxes[place.number as usize] = Summary { across: rows(&x), down: columns(&x), placed };
        }
    }

    #[inline(always)]
    pub fn sweep<I: Isa<Vector = V>>(&mut self, isa: I, live: u32, effort: Effort) -> Verdict {
        let (none, all) = (isa.splat(0), isa.splat(NINE_BITS));
        // Each effort gets a loop of its own, with no branch inside.
        let tally = match effort {
            Effort::Usual => self.deduce_everywhere(isa, Effort::Usual),
            Effort::Thorough => self.deduce_everywhere(isa, Effort::Thorough),
            Effort::Utmost => self.deduce_everywhere(isa, Effort::Utmost),
        };
        let (mut possible_everywhere, mut placed_everywhere) = (all, all);
        for summary in &self.boxes {
            possible_everywhere = possible_everywhere & union(summary.across);
            placed_everywhere = placed_everywhere & summary.placed;
        }
        let broken = tally.smallest_cell.equals(none) | tally.most_forced.exceeds(isa.splat(3 << SCALE));
        let alive = live & (possible_everywhere.equals(all) & tally.crowded.equals(none)).without(broken).mask();
        // Each box is full, and the last box of each band and stack was held to the final triads of the other two.
        let solved = alive & placed_everywhere.equals(all).mask();
        let stalled = alive & !solved & tally.quiet_boxes.exceeds(isa.splat(QUIET_BOXES)).mask();
        Verdict { dead: live & !alive, solved, stalled }
    }

    /// A usual sweep whose tally is dropped, so that the compiler leaves it out.
    #[inline(always)]
    pub fn sweep_unjudged<I: Isa<Vector = V>>(&mut self, isa: I) {
        self.deduce_everywhere(isa, Effort::Usual);
    }

    #[inline(always)]
    fn deduce_everywhere<I: Isa<Vector = V>>(&mut self, isa: I, effort: Effort) -> Tally<V> {
        let (none, all) = (isa.splat(0), isa.splat(NINE_BITS));
        let mut tally = Tally { smallest_cell: all, most_forced: none, crowded: none, quiet_boxes: none };
        for place in boxes() {
            self.deduce(isa, place, effort, &mut tally);
        }
        tally
    }

    #[inline(always)]
    fn deduce<I: Isa<Vector = V>>(&mut self, isa: I, place: &Place, effort: Effort, tally: &mut Tally<V>) {
        let ([left, right], [above, below]) = (place.beside, place.stacked);
        let in_row = allowed(&self.boxes[left as usize].across, &self.boxes[right as usize].across);
        let in_column = allowed(&self.boxes[above as usize].down, &self.boxes[below as usize].down);
        let x = place.read(&self.cells);
        let x = nine!(i => x[i] & in_row[i / 3] & in_column[i % 3]);

        let repeated = in_two_cells(&x);
        if effort == Effort::Utmost {
            // Two hidden singles in one cell are a contradiction that no other rule sees.
            nine!(i => {
                let hidden = x[i].without(repeated);
                tally.crowded = tally.crowded | hidden & (hidden - isa.splat(1));
            });
        }
        // A cell that has a digit found nowhere else in the box drops the digits that are.
        let mut x = nine!(i => x[i].without(repeated.where_any(x[i].without(repeated))));

        let singles = naked_singles(isa, &mut x);
        let placed = union(rows(&singles));
        if effort == Effort::Utmost {
            // One digit as the last of two cells would otherwise show only when the box runs out of room.
            tally.crowded = tally.crowded | in_two_cells(&singles);
        }
        let (mut across, mut down) = (rows(&x), columns(&x));
        if effort >= Effort::Thorough {
            across = exactly_three(isa, across, &mut tally.most_forced);
            down = exactly_three(isa, down, &mut tally.most_forced);
            x = nine!(i => x[i] & across[i / 3] & down[i % 3]);
        }
        place.write(&mut self.cells, &x);
        nine!(i => tally.smallest_cell = tally.smallest_cell.min(x[i]));
        let summary = &mut self.boxes[place.number as usize];
        // A true comparison is -1.
        tally.quiet_boxes = tally.quiet_boxes - placed.equals(summary.placed);
        *summary = Summary { across, down, placed };
    }
}
