//! Where the boxes of the 9x9 lie, and unions over the cells of one.
//!
//! A triad is the three cells that a box shares with a row or a column.

use crate::simd::Lanes;

/// `three!(i => expression)`: an array, unrolled, with no closure to lose the target features.
macro_rules! three {
    ($i:ident => $body:expr) => { $crate::solver::lanes::classic::boxes::unrolled!($i in [0, 1, 2] => $body) };
}
macro_rules! nine {
    ($i:ident => $body:expr) => {
        $crate::solver::lanes::classic::boxes::unrolled!($i in [0, 1, 2, 3, 4, 5, 6, 7, 8] => $body)
    };
}
macro_rules! unrolled {
    ($i:ident in [$($n:literal),*] => $body:expr) => { [$({ let $i: usize = $n; $body }),*] };
}
pub(super) use {nine, three, unrolled};

/// A number below nine, which indexes an array of nine with no bounds check.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum BoxNumber { B0, B1, B2, B3, B4, B5, B6, B7, B8 }

/// Where a box lies.
pub struct Place {
    pub number: BoxNumber,
    first_cell: u8,
    /// The other boxes of its band.
    pub beside: [BoxNumber; 2],
    /// The other boxes of its stack.
    pub stacked: [BoxNumber; 2],
}

impl Place {
    #[inline(always)]
    pub const fn of(number: usize) -> Self {
        use BoxNumber::*;
        const ALL: [BoxNumber; 9] = [B0, B1, B2, B3, B4, B5, B6, B7, B8];
        let (band, stack) = (number / 3, number % 3);
        Self {
            number: ALL[number],
            first_cell: (27 * band + 3 * stack) as u8,
            beside: [ALL[3 * band + (stack + 1) % 3], ALL[3 * band + (stack + 2) % 3]],
            stacked: [ALL[(number + 3) % 9], ALL[(number + 6) % 9]],
        }
    }

    #[inline(always)]
    pub fn first_cell(&self) -> usize {
        // It is at most 60. The remainder shows the compiler that the whole box lies inside the block.
        usize::from(self.first_cell % 64)
    }

    /// The candidates of the box's cells, row by row.
    #[inline(always)]
    pub fn read<V: Lanes>(&self, cells: &[[V; 8]; 11]) -> [V; 9] {
        nine!(i => cells.as_flattened()[self.first_cell() + offset(i)])
    }

    #[inline(always)]
    pub fn write<V: Lanes>(&self, cells: &mut [[V; 8]; 11], x: &[V; 9]) {
        nine!(i => cells.as_flattened_mut()[self.first_cell() + offset(i)] = x[i]);
    }
}

/// By diagonals: consecutive boxes share no line, so their work overlaps in the pipeline.
static BOXES: [Place; 9] = unrolled!(number in [0, 4, 8, 1, 5, 6, 2, 3, 7] => Place::of(number));

/// Hidden from the optimiser, because unrolled loops over boxes overflow the CPU's cache of decoded instructions.
#[inline(always)]
pub fn boxes() -> &'static [Place; 9] {
    std::hint::black_box(&BOXES)
}

/// The distance from a box's first cell to its cell `i`.
pub const fn offset(i: usize) -> usize {
    i / 3 * 9 + i % 3
}

#[inline(always)]
pub fn union<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub fn in_two_or_more<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a.majority(b, c)
}

#[inline(always)]
pub fn rows<V: Lanes>(cells: &[V; 9]) -> [V; 3] {
    three!(r => union(three!(c => cells[3 * r + c])))
}

#[inline(always)]
pub fn columns<V: Lanes>(cells: &[V; 9]) -> [V; 3] {
    three!(c => union(three!(r => cells[3 * r + c])))
}

/// Two cells of a box differ in their row or in their column.
#[inline(always)]
pub fn in_two_cells<V: Lanes>(cells: &[V; 9]) -> V {
    in_two_or_more(rows(cells)) | in_two_or_more(columns(cells))
}
