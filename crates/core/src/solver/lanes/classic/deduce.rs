//! What one visit deduces in one box. Rows and columns act on it only through the triads of the other boxes in its band
//! and its stack.

use super::boxes::{columns, in_two_cells, in_two_or_more, nine, rows, three, union};
use crate::simd::{Isa, Lanes, NINE_BITS};
use crate::solver::lanes::rules::{Effort, if_single};

/// Counts of digits are shifted by this much, the least that [`Lanes::count_nine`] can.
const SCALE: u32 = 4;

/// A box as a visit left it.
#[derive(Clone, Copy)]
pub struct Summary<V> {
    /// The candidates of its three triads in each direction.
    pub across: [V; 3],
    pub down: [V; 3],
    /// The digits that had several places.
    pub open: V,
}

impl<V: Lanes> Summary<V> {
    #[inline(always)]
    pub fn of(cells: &[V; 9], open: V) -> Self {
        Self { across: rows(cells), down: columns(cells), open }
    }
}

/// The contradictions that visits have seen in cells and triads.
pub struct Faults<V> {
    smallest_cell: V,
    most_forced: V,
    crowded: V,
}

impl<V: Lanes> Faults<V> {
    #[inline(always)]
    pub fn none<I: Isa<Vector = V>>(isa: I) -> Self {
        Self { smallest_cell: isa.splat(NINE_BITS), most_forced: isa.splat(0), crowded: isa.splat(0) }
    }

    /// The lanes without a fault, and in which every digit is `possible`.
    #[inline(always)]
    pub fn alive<I: Isa<Vector = V>>(&self, isa: I, possible: V) -> u32 {
        let (none, all) = (isa.splat(0), isa.splat(NINE_BITS));
        let broken = self.smallest_cell.equals(none) | self.most_forced.exceeds(isa.splat(3 << SCALE));
        (possible.equals(all) & self.crowded.equals(none)).without(broken).mask()
    }
}

/// A digit may use a line of a box only if the two other boxes can cover the two other lines. This gives the singles
/// of rows and columns, and all locked candidates.
#[inline(always)]
pub fn allowed<V: Lanes>(p: &[V; 3], q: &[V; 3]) -> [V; 3] {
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

/// A cell's last digit leaves the other cells of its box. Returns those last digits.
#[inline(always)]
pub fn naked_singles<I: Isa>(isa: I, x: &mut [I::Vector; 9]) -> I::Vector {
    let singles = nine!(i => if_single(isa, x[i]));
    let placed = union(rows(&singles));
    *x = nine!(i => x[i].without(placed) | singles[i]);
    placed
}

/// Narrows the cells of a box, given the digits that are [`allowed`] in its rows and in its columns.
#[inline(always)]
pub fn visit<I: Isa>(
    isa: I,
    x: &mut [I::Vector; 9],
    [in_row, in_column]: [[I::Vector; 3]; 2],
    effort: Effort,
    faults: &mut Faults<I::Vector>,
) -> Summary<I::Vector> {
    *x = nine!(i => x[i] & in_row[i / 3] & in_column[i % 3]);
    let placed = naked_singles(isa, x);
    let open = in_two_cells(x);
    if effort == Effort::Utmost {
        // One digit as the last of two cells, or two hidden singles in one, show only when the box runs out of room.
        faults.crowded = faults.crowded | open & placed;
        nine!(i => {
            let hidden = x[i].without(open);
            faults.crowded = faults.crowded | hidden & (hidden - isa.splat(1));
        });
    }
    // A cell that has a digit found nowhere else in the box drops the digits that are.
    *x = nine!(i => x[i].narrowed(open));

    let mut summary = Summary::of(x, open);
    if effort >= Effort::Thorough {
        summary.across = exactly_three(isa, summary.across, &mut faults.most_forced);
        summary.down = exactly_three(isa, summary.down, &mut faults.most_forced);
        *x = nine!(i => x[i] & summary.across[i / 3] & summary.down[i % 3]);
    }
    nine!(i => faults.smallest_cell = faults.smallest_cell.min(x[i]));
    summary
}
