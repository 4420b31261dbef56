//! Proofs that a clue is needed, found without a search.
//!
//! Swapping two digits, or two lines of a band, along a closed chain of cells turns one solution into another. If a
//! clue is the only one on such a chain, the puzzle has a second solution without it.

use super::feed::bits_of;
use crate::simd::{Engine, Isa, Task};
use crate::values::Shape;
use wide::{bytemuck::cast, u8x16};

/// The bytes of one vector.
const PART: usize = 16;
/// Stands for no clue, both among numbers and among their complements.
const NONE: u8 = u8::MAX;

/// A byte for each place of a line, in so many vectors.
type Row<const N: usize> = [[u8; PART]; N];

pub struct Chains {
    engine: Engine,
    shape: Shape,
    regions: Vec<u8>,
}

impl Default for Chains {
    fn default() -> Self {
        Self { engine: Engine::best(), shape: Shape::CLASSIC, regions: Vec::new() }
    }
}

impl Chains {
    /// Calls `doubt` with the index of each clue that `is_in_doubt`, and that no chain shows to be needed.
    pub fn unproved(
        &mut self,
        shape: &Shape,
        givens: &[u8],
        solution: &[u8],
        is_in_doubt: impl Fn(usize) -> bool,
        mut doubt: impl FnMut(usize),
    ) {
        if self.shape != *shape || self.regions.is_empty() {
            self.shape = shape.clone();
            self.regions = (0..shape.cell_count()).map(|cell| shape.region_of(cell) as u8).collect();
        }
        let (side, mut doubts) = (shape.side(), [0; Shape::MAX_SIDE]);
        for (row, (doubts, cells)) in doubts.iter_mut().zip(givens.chunks_exact(side)).enumerate() {
            let mark =
                |(column, &digit): (usize, &u8)| u64::from(digit != 0 && is_in_doubt(row * side + column)) << column;
            *doubts = cells.iter().enumerate().map(mark).sum();
        }
        // A swap may break a further rule, and then proves nothing.
        if !shape.is_variant() {
            self.engine.enter(Proof { chains: self, givens, solution, doubts: &mut doubts });
        }
        (0..side).for_each(|row| bits_of(doubts[row]).for_each(|column| doubt(row * side + column)));
    }
}

struct Proof<'a> {
    chains: &'a Chains,
    givens: &'a [u8],
    solution: &'a [u8],
    /// For each row, the columns of the clues that are still in doubt.
    doubts: &'a mut [u64; Shape::MAX_SIDE],
}

impl Task for Proof<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        const WIDEST: usize = Shape::MAX_SIDE.div_ceil(PART);
        match self.chains.shape.side() {
            9 => self.prove::<I, 1, 9>(isa, 9),
            side @ ..=PART => self.prove::<I, 1, PART>(isa, side),
            side => self.prove::<I, WIDEST, { Shape::MAX_SIDE }>(isa, side),
        }
    }
}

/// A line or a digit: what it holds at each place, and the place of each such value.
#[derive(Clone, Copy)]
struct Order<const N: usize> {
    values: Row<N>,
    places: Row<N>,
}

impl<const N: usize> Order<N> {
    #[inline(always)]
    fn set(&mut self, place: usize, value: usize) {
        self.values.as_flattened_mut()[place % (N * PART)] = value as u8;
        self.places.as_flattened_mut()[value % (N * PART)] = place as u8;
    }

    /// For each place, the one where `other` has the same value.
    #[inline(always)]
    fn towards(&self, isa: impl Isa, other: &Self) -> Row<N> {
        pick(isa, &other.places, &self.values)
    }
}

impl Proof<'_> {
    #[inline(always)]
    fn prove<I: Isa, const N: usize, const SIDE: usize>(self, isa: I, side: usize) {
        let Self { chains, givens, solution, doubts } = self;
        let empty = [Order { values: [[0; PART]; N], places: [[0; PART]; N] }; SIDE];
        let (mut rows, mut columns, mut in_columns, mut in_regions) = (empty, empty, empty, empty);
        // Twice the place of each clue. A digit's places are rows.
        let [mut row_clues, mut column_clues, mut digit_clues] = [[[[NONE; PART]; N]; SIDE]; 3];
        for row in 0..side {
            for column in 0..side {
                let cell = row * side + column;
                let (digit, blank) = (usize::from(solution[cell]) - 1, if givens[cell] == 0 { NONE } else { 0 });
                rows[row].set(column, digit);
                columns[column].set(row, digit);
                in_columns[digit].set(row, column);
                in_regions[digit].set(row, chains.regions[cell].into());
                row_clues[row].as_flattened_mut()[column] = (2 * column as u8) | blank;
                column_clues[column].as_flattened_mut()[row] = (2 * row as u8) | blank;
                digit_clues[digit].as_flattened_mut()[row] = (2 * row as u8) | blank;
            }
        }
        let (mut in_rows, mut proved_in_columns, mut proved_digits) = ([0; SIDE], [0; SIDE], [0; SIDE]);
        if let Some((height, width)) = chains.shape.box_size() {
            swap_lines(isa, &rows[..side], &row_clues, height, &mut in_rows);
            swap_lines(isa, &columns[..side], &column_clues, width, &mut proved_in_columns);
        }
        for one in 0..side {
            for other in 0..one {
                // Swapping the digits in one row forces the same in the rows whose column or region it disturbs.
                let steps = [
                    in_columns[one].towards(isa, &in_columns[other]),
                    in_regions[one].towards(isa, &in_regions[other]),
                ];
                let alone = lone_clues(isa, steps, [&digit_clues[one], &digit_clues[other]]);
                proved_digits[one] |= alone;
                proved_digits[other] |= alone;
            }
        }
        for row in 0..side {
            doubts[row] &= !in_rows[row];
            for column in 0..side {
                let digit = usize::from(solution[row * side + column]) - 1;
                doubts[row] &= !(((proved_in_columns[column] | proved_digits[digit]) >> row & 1) << column);
            }
        }
    }
}

/// Notes for each line the places where a chain with another line of its group has just one clue.
#[inline(always)]
fn swap_lines<const N: usize>(isa: impl Isa, lines: &[Order<N>], clues: &[Row<N>], group: usize, proved: &mut [u64]) {
    for first in (0..lines.len()).step_by(group) {
        for one in first..first + group {
            for other in first..one {
                let step = lines[one].towards(isa, &lines[other]);
                let alone = lone_clues(isa, [step, pick(isa, &step, &step)], [&clues[one], &clues[other]]);
                proved[one] |= alone;
                proved[other] |= alone;
            }
        }
    }
}

/// The places whose chain, which goes on by either of `steps`, has exactly one clue. Each place learns the least and
/// the greatest clue of its chain, the greatest as the least complement.
#[inline(always)]
fn lone_clues<const N: usize>(isa: impl Isa, steps: [Row<N>; 2], [one, other]: [&Row<N>; 2]) -> u64 {
    let (mut least, mut greatest, none) = (*one, *one, u8x16::splat(NONE));
    for part in 0..N {
        let (one, other) = (u8x16::from_array(one[part]), u8x16::from_array(other[part]) | u8x16::splat(1));
        least[part] = cast(one.min(other));
        greatest[part] = cast((one ^ none | one.simd_eq(none)).min(other ^ none | other.simd_eq(none)));
    }
    loop {
        for _ in 0..3 {
            (least, greatest) = (spread(isa, least, &steps), spread(isa, greatest, &steps));
        }
        let before = (least, greatest);
        (least, greatest) = (spread(isa, least, &steps), spread(isa, greatest, &steps));
        if before == (least, greatest) {
            break;
        }
    }
    let mut alone = 0;
    for part in 0..N {
        let is_alone = u8x16::from_array(least[part]).simd_eq(u8x16::from_array(greatest[part]) ^ none);
        alone |= u64::from(is_alone.to_bitmask()) << (PART * part);
    }
    alone
}

#[inline(always)]
fn spread<const N: usize>(isa: impl Isa, mut row: Row<N>, steps: &[Row<N>; 2]) -> Row<N> {
    for step in steps {
        let next = pick(isa, &row, step);
        for part in 0..N {
            row[part] = cast(u8x16::from_array(row[part]).min(u8x16::from_array(next[part])));
        }
    }
    row
}

#[inline(always)]
fn pick<const N: usize>(isa: impl Isa, table: &Row<N>, indices: &Row<N>) -> Row<N> {
    match N {
        1 => [isa.pick(table[0], indices[0]); N],
        _ => indices.map(|part| part.map(|index| table.as_flattened()[usize::from(index)])),
    }
}
