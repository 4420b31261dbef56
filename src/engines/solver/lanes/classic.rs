//! Deduction and branching for the 9x9 with 3x3 boxes.
//!
//! A triad is the three cells that a box shares with a row or a column. Rows and columns act on a box only through
//! the triads of the other boxes in its band and its stack, so a sweep works box by box, in registers.

use super::search::{self, Request};
use super::{Effort, Rules, Verdict, if_single};
use crate::machinery::simd::{Isa, Lanes, MAX_LANES, NINE_BITS, Task};
use crate::values::{Grid, Outcome};

/// `three!(i => expression)`: an array, unrolled, with no closure to lose the target features.
macro_rules! three {
    ($i:ident => $body:expr) => { unrolled!($i in [0, 1, 2] => $body) };
}
macro_rules! nine {
    ($i:ident => $body:expr) => { unrolled!($i in [0, 1, 2, 3, 4, 5, 6, 7, 8] => $body) };
}
macro_rules! unrolled {
    ($i:ident in [$($n:literal),*] => $body:expr) => { [$({ let $i: usize = $n; $body }),*] };
}

/// The candidates of a cell by its value in a [`Grid`]. A value above 9 has none.
const CANDIDATES: [u16; 16] = [NINE_BITS, 0x1, 0x2, 0x4, 0x8, 0x10, 0x100, 0x200, 0x400, 0x800, 0, 0, 0, 0, 0, 0];
/// One digit, as [`Lanes::count_nine`] counts it.
const DIGIT: u16 = 16;

/// Where a box lies.
struct BoxPlace {
    number: usize,
    first_cell: usize,
    /// The other boxes of its band.
    beside: [usize; 2],
    /// The other boxes of its stack.
    stacked: [usize; 2],
}

const fn place(number: usize) -> BoxPlace {
    let (band, stack) = (number / 3, number % 3);
    BoxPlace {
        number,
        first_cell: 27 * band + 3 * stack,
        beside: [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3],
        stacked: [(number + 3) % 9, (number + 6) % 9],
    }
}

/// By diagonals: consecutive boxes share no line, so their work overlaps in the pipeline.
static BOXES: [BoxPlace; 9] = unrolled!(number in [0, 4, 8, 1, 5, 6, 2, 3, 7] => place(number));

/// Hidden from the optimiser, because unrolled loops over boxes overflow the CPU's cache of decoded instructions.
#[inline(always)]
fn boxes() -> &'static [BoxPlace; 9] {
    std::hint::black_box(&BOXES)
}

/// The distance from a box's first cell to its cell `i`.
const fn offset(i: usize) -> usize {
    i / 3 * 9 + i % 3
}

/// The puzzles of one batch.
#[derive(Clone, Copy)]
pub enum Starts<'a> {
    Grids(&'a [Grid]),
    /// 81 sets for each puzzle, with bit `d - 1` for digit `d`.
    Candidates(&'a [u16]),
}

/// The search of a batch of 9x9 puzzles. Its output says whether it was stopped.
pub struct Classic<'a, 'v> {
    pub starts: Starts<'a>,
    pub request: Request<'a, 'v>,
    pub outcomes: &'a mut [Outcome],
}

impl Task for Classic<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> bool {
        let none = isa.splat(0);
        let mut block = Block {
            starts: self.starts,
            cells: [[none; 8]; 11],
            row_triads: [[none; 3]; 9],
            column_triads: [[none; 3]; 9],
            placed: [none; 9],
        };
        search::run(isa, &mut block, self.request, self.outcomes)
    }
}

struct Block<'a, V> {
    starts: Starts<'a>,
    cells: [[V; 8]; 11],
    /// For each box, the candidates of its three triads in each direction.
    row_triads: [[V; 3]; 9],
    column_triads: [[V; 3]; 9],
    /// For each box, the digits that were fixed at its last visit.
    placed: [V; 9],
}

/// What a sweep has seen so far.
struct Tally<V> {
    smallest_cell: V,
    most_forced: V,
    crowded: V,
    possible_everywhere: V,
    placed_everywhere: V,
    quiet_boxes: V,
}

#[inline(always)]
fn union<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
fn in_two_or_more<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

#[inline(always)]
fn rows<V: Lanes>(cells: &[V; 9]) -> [V; 3] {
    three!(r => union(three!(c => cells[3 * r + c])))
}

#[inline(always)]
fn columns<V: Lanes>(cells: &[V; 9]) -> [V; 3] {
    three!(c => union(three!(r => cells[3 * r + c])))
}

#[inline(always)]
fn in_two_cells<V: Lanes>(cells: &[V; 9]) -> V {
    union(three!(r => in_two_or_more(three!(c => cells[3 * r + c])))) | in_two_or_more(rows(cells))
}

/// A digit may use a line of a box only if the two other boxes can cover the two other lines. This gives the singles
/// of rows and columns, and all locked candidates.
#[inline(always)]
fn allowed<V: Lanes>(triads: &[[V; 3]; 9], [first, second]: [usize; 2]) -> [V; 3] {
    let (p, q) = (&triads[first], &triads[second]);
    three!(line => p[(line + 1) % 3] & q[(line + 2) % 3] | p[(line + 2) % 3] & q[(line + 1) % 3])
}

/// A triad holds exactly three digits. Three possible ones leave its siblings, and three forced ones fill it. Four
/// forced ones are a contradiction, without which some sparse grids take millions of guesses.
#[inline(always)]
fn exactly_three<I: Isa>(isa: I, triads: [I::Vector; 3], most_forced: &mut I::Vector) -> [I::Vector; 3] {
    let full = three!(t => triads[t].without(triads[t].count_nine().exceeds(isa.splat(3 * DIGIT))));
    let triads = three!(t => triads[t].without(full[(t + 1) % 3] | full[(t + 2) % 3]));
    let unforced = in_two_or_more(triads);
    three!(t => {
        let forced = triads[t].without(unforced).count_nine();
        *most_forced = most_forced.max(forced);
        triads[t].without(unforced & forced.exceeds(isa.splat(2 * DIGIT)))
    })
}

impl<V: Lanes> Block<'_, V> {
    #[inline(always)]
    fn deduce_everywhere<I: Isa<Vector = V>>(&mut self, isa: I, effort: Effort, tally: &mut Tally<V>) {
        for place in boxes() {
            self.deduce(isa, place, effort, tally);
        }
    }

    #[inline(always)]
    fn deduce<I: Isa<Vector = V>>(&mut self, isa: I, place: &BoxPlace, effort: Effort, tally: &mut Tally<V>) {
        let cells = &mut self.cells.as_flattened_mut()[place.first_cell..][..=offset(8)];
        let (in_row, in_column) =
            (allowed(&self.row_triads, place.beside), allowed(&self.column_triads, place.stacked));
        let mut x = nine!(i => cells[offset(i)] & in_row[i / 3] & in_column[i % 3]);

        // Hidden singles: a cell that has a digit found nowhere else in the box drops the digits that are.
        if effort != Effort::Light {
            let repeated = in_two_cells(&x);
            if effort == Effort::Thorough {
                // Two of them in one cell are a contradiction that no other rule sees.
                nine!(i => {
                    let hidden = x[i].without(repeated);
                    tally.crowded = tally.crowded | hidden & (hidden - isa.splat(1));
                });
            }
            x = nine!(i => x[i].without(repeated.where_any(x[i].without(repeated))));
        }

        // Naked singles: a cell's last digit leaves the other cells.
        let singles = nine!(i => if_single(isa, x[i]));
        let placed = union(rows(&singles));
        let mut x = nine!(i => x[i].without(placed) | singles[i]);

        let (mut across, mut down) = (rows(&x), columns(&x));
        if effort == Effort::Thorough {
            // One digit as the last of two cells would otherwise show only when the box runs out of room.
            tally.crowded = tally.crowded | in_two_cells(&singles);
            across = exactly_three(isa, across, &mut tally.most_forced);
            down = exactly_three(isa, down, &mut tally.most_forced);
            x = nine!(i => x[i] & across[i / 3] & down[i % 3]);
        }
        nine!(i => {
            cells[offset(i)] = x[i];
            tally.smallest_cell = tally.smallest_cell.min(x[i]);
        });
        tally.possible_everywhere = tally.possible_everywhere & union(across);
        tally.placed_everywhere = tally.placed_everywhere & placed;
        // A true comparison is -1.
        tally.quiet_boxes = tally.quiet_boxes - placed.equals(self.placed[place.number]);
        self.placed[place.number] = placed;
        (self.row_triads[place.number], self.column_triads[place.number]) = (across, down);
    }
}

/// Offsets of vectors that together cover the first 80 cells. The last cell is moved alone.
#[inline(always)]
fn vector_offsets<I: Isa>() -> impl Iterator<Item = usize> {
    (0..80usize.div_ceil(I::LANES)).map(|vector| (vector * I::LANES).min(80 - I::LANES))
}

impl<I: Isa> Rules<I> for Block<'_, I::Vector> {
    type Cells = Grid;

    #[inline(always)]
    fn block(&mut self) -> &mut [[I::Vector; 8]] {
        &mut self.cells
    }

    #[inline(always)]
    fn reload(&mut self) {
        nine!(number => {
            let x = nine!(i => self.cells.as_flattened()[place(number).first_cell + offset(i)]);
            (self.row_triads[number], self.column_triads[number]) = (rows(&x), columns(&x));
        });
    }

    #[inline(always)]
    fn sweep(&mut self, isa: I, live: u32, effort: Effort) -> Verdict {
        let (none, all) = (isa.splat(0), isa.splat(NINE_BITS));
        let mut tally = Tally {
            smallest_cell: all,
            most_forced: none,
            crowded: none,
            possible_everywhere: all,
            placed_everywhere: all,
            quiet_boxes: none,
        };
        // Each effort gets a loop of its own, with no branch inside.
        match effort {
            Effort::Light => self.deduce_everywhere(isa, Effort::Light, &mut tally),
            Effort::Usual => self.deduce_everywhere(isa, Effort::Usual, &mut tally),
            Effort::Thorough => self.deduce_everywhere(isa, Effort::Thorough, &mut tally),
        }
        let broken = tally.smallest_cell.equals(none) | tally.most_forced.exceeds(isa.splat(3 * DIGIT));
        let alive = live & (tally.possible_everywhere.equals(all) & tally.crowded.equals(none)).without(broken).mask();
        // Each box is full, and the last box of each band and stack was held to the final triads of the other two.
        let solved = alive & tally.placed_everywhere.equals(all).mask();
        // Waiting for the last box to fall quiet costs more sweeps than it saves guesses.
        let stalled = alive & !solved & tally.quiet_boxes.exceeds(isa.splat(7)).mask();
        Verdict { dead: live & !alive, solved, stalled }
    }

    /// The open cell with the fewest candidates. Ties go to one with no digit locked into a triad, since placing
    /// such digits tells other boxes the most; then to the first.
    #[inline(always)]
    fn branch_cells(&self, isa: I) -> [u16; MAX_LANES] {
        let mut best = isa.splat(u16::MAX);
        for place in boxes() {
            let cells = &self.cells.as_flattened()[place.first_cell..][..=offset(8)];
            let unlocked =
                in_two_or_more(self.row_triads[place.number]) & in_two_or_more(self.column_triads[place.number]);
            // The key is a score above 7 bits of cell. Two unlocked candidates score 0; fixed cells wrap to the top.
            let mut best_in_box = isa.splat(u16::MAX);
            nine!(i => {
                let x = cells[offset(i)];
                let score = x.count_nine() + x.without(unlocked).equals(isa.splat(0));
                let key = score.shift_left(7) + isa.splat((offset(i) as u16).wrapping_sub((2 * DIGIT - 1) << 7));
                best_in_box = best_in_box.min(key);
            });
            best = best.min(best_in_box + isa.splat(place.first_cell as u16));
        }
        let mut cells = [0; MAX_LANES];
        (best & isa.splat(127)).store(&mut cells);
        cells
    }

    #[inline(always)]
    fn admit(&self, isa: I, index: usize, node: &mut [u16]) {
        match self.starts {
            Starts::Grids(grids) => {
                let grid = &grids[index];
                for at in vector_offsets::<I>() {
                    isa.load_bytes(&grid[at..]).min(isa.splat(15)).look_up(&CANDIDATES).store(&mut node[at..]);
                }
                node[80] = CANDIDATES[usize::from(grid[80].min(15))];
            }
            Starts::Candidates(sets) => {
                for (cell, set) in node.iter_mut().zip(&sets[81 * index..][..81]) {
                    *cell = set & 0x1f | set << 3 & 0xf00;
                }
            }
        }
    }

    /// A digit is one more than the number of digits below it.
    #[inline(always)]
    fn read(&self, isa: I, node: &[u16], grid: &mut Grid) {
        for at in vector_offsets::<I>() {
            let lower = (isa.load(&node[at..]) - isa.splat(1)) & isa.splat(NINE_BITS);
            (lower.count_nine().shift_right(4) + isa.splat(1)).store_bytes(&mut grid[at..]);
        }
        grid[80] = (node[80].wrapping_sub(1) & NINE_BITS).count_ones() as u8 + 1;
    }
}
