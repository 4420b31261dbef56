//! Pairs the clue sets of the first two bands, and keeps the pairs that hit the unavoidable sets within those bands.
//!
//! The sets of one band, the *inner*, are bits of vectors. A *row* says which of them hit one unavoidable set. So for a
//! set of the *outer* band, 512 pairs are tested by intersecting the rows of what it misses.

use super::band::BAND;
use super::known::Front;
use super::rival::Cells;
use super::swaps::Swaps;
use super::third::{Finish, Third};
use super::wide::{Held, WIDTH, Wide};
use crate::hunt::bits_of;
use crate::simd::{Isa, Task};

/// The most rows. The last stands for no set, and passes everything.
const ROWS: usize = 1024;
/// The rows that are intersected for one outer set. More rule out little else.
const PICKS: usize = 64;

/// One bit for each row.
type RowSet = [u64; ROWS / 64];

pub struct Pairs {
    /// How far the outer and the inner band are shifted in a front.
    shifts: (u32, u32),
    /// Each row's cells in the inner band.
    cells: Vec<u32>,
    /// For each outer set, the rows that rule out the most.
    picks: Vec<[u16; PICKS]>,
    rows: Box<[Wide; ROWS]>,
    /// The number of an outer set, and the inner sets that pass with it.
    passed: Vec<(u32, Wide)>,
    /// The same in 64 bits at a time, after the number of the first inner set.
    words: Vec<(u32, u32, u64)>,
    fronts: Vec<Front>,
}

impl Pairs {
    pub fn new() -> Self {
        let rows = vec![Wide::ALL; ROWS].try_into().unwrap_or_else(|_| unreachable!("it has that length"));
        Self {
            shifts: (0, 27),
            cells: Vec::new(),
            picks: Vec::new(),
            rows,
            passed: Vec::new(),
            words: Vec::new(),
            fronts: Vec::new(),
        }
    }
}

/// Chooses the rows, and picks some for each outer set.
pub struct Prepare<'a> {
    pub pairs: &'a mut Pairs,
    /// The unavoidable sets within the two bands.
    pub fronts: &'a [u64],
    pub outer: &'a [u32],
    pub outer_is_first: bool,
}

impl Task for Prepare<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let Self { pairs, fronts, outer, outer_is_first } = self;
        pairs.shifts = if outer_is_first { (0, 27) } else { (27, 0) };
        let split = |front: &u64| ((front >> pairs.shifts.1) as u32 & BAND, (front >> pairs.shifts.0) as u32 & BAND);
        let mut sets = Vec::from_iter(fronts.iter().take(ROWS - 1).map(split));
        sets.sort_unstable_by_key(|&(inner, outer)| (inner.count_ones(), outer.count_ones(), inner));
        pairs.cells.clear();
        pairs.cells.extend(sets.iter().map(|set| set.0));
        let mut lacking: [RowSet; 27] = [[0; _]; _];
        let mut holding: [RowSet; 27] = [[0; _]; _];
        for (row, &(inner, outer)) in sets.iter().enumerate() {
            bits_of((BAND ^ outer).into()).for_each(|cell| lacking[cell][row / 64] |= 1 << (row % 64));
            bits_of(inner.into()).for_each(|cell| holding[cell][row / 64] |= 1 << (row % 64));
        }
        // Clues that hit a row's cells hit those of every row that has them all.
        let mut implied = Vec::with_capacity(sets.len());
        for &cells in &pairs.cells {
            implied.push(common(&holding, cells));
        }
        pairs.picks.clear();
        for &clues in outer {
            let (mut missed, mut picks) = (common(&lacking, clues), [ROWS as u16 - 1; PICKS]);
            let mut room = picks.iter_mut();
            for word in 0..sets.len().div_ceil(64) {
                while missed[word] != 0
                    && let Some(pick) = room.next()
                {
                    let row = 64 * word + missed[word].trailing_zeros() as usize;
                    *pick = row as u16;
                    missed.iter_mut().zip(&implied[row]).for_each(|(missed, implied)| *missed &= !implied);
                }
            }
            pairs.picks.push(picks);
        }
    }
}

#[inline(always)]
fn common(by_cell: &[RowSet; 27], cells: u32) -> RowSet {
    let mut rows = [u64::MAX; _];
    for cell in bits_of(cells.into()) {
        rows.iter_mut().zip(&by_cell[cell]).for_each(|(rows, other)| *rows &= other);
    }
    rows
}

/// Pairs the prepared outer sets with one run of inner sets, and finishes the pairs that pass.
pub struct Cross<'a> {
    pub pairs: &'a mut Pairs,
    pub third: &'a mut Third,
    pub outer: &'a [u32],
    pub inner: &'a [u32],
    /// The inner sets that hold each cell.
    pub holders: &'a [Wide; 27],
    /// The clues of the third band.
    pub more: u32,
    pub found: &'a mut Vec<Cells>,
}

impl Task for Cross<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { pairs, third, outer, inner, holders, more, found } = self;
        for (row, &cells) in pairs.rows.iter_mut().zip(&pairs.cells) {
            let mut hitting = Held::of(isa, &Wide::NONE);
            for cell in bits_of(cells.into()) {
                hitting = hitting.or(&holders[cell]);
            }
            *row = hitting.wide();
        }
        let mut present = Wide::ALL;
        if inner.len() < WIDTH {
            present = Wide::NONE;
            (0..inner.len()).for_each(|member| present.insert(member));
        }
        let words = pairs.intersect(isa, &present);
        pairs.list_fronts(words, outer, inner);
        third.known.sift(isa, &mut pairs.fronts, more);
        for &front in &pairs.fronts {
            isa.enter(Finish { third, front, more, found });
        }
    }
}

/// No branch in these asks whether anything is left, as none could be predicted.
impl Pairs {
    /// Returns the number of words that it has filled.
    #[inline(always)]
    fn intersect<I: Isa>(&mut self, isa: I, present: &Wide) -> usize {
        self.passed.resize(self.picks.len(), (0, Wide::NONE));
        let (mut passed, all, rows) = (0, &mut self.passed[..], &*self.rows);
        for (number, picks) in self.picks.iter().enumerate() {
            let mut left = Held::of(isa, present);
            for &row in picks {
                left = left.and(&rows[usize::from(row) % ROWS]);
            }
            all[passed] = (number as u32, left.wide());
            passed += usize::from(left.words() != 0);
        }
        self.words.resize(self.words.len().max(passed * WIDTH / 64), (0, 0, 0));
        let (mut count, words) = (0, &mut self.words[..]);
        for (number, left) in &all[..passed] {
            for part in 0..WIDTH / 64 {
                words[count] = (*number, 64 * part as u32, left.part(part));
                count += usize::from(left.part(part) != 0);
            }
        }
        count
    }

    #[inline(always)]
    fn list_fronts(&mut self, count: usize, outer: &[u32], inner: &[u32]) {
        self.fronts.clear();
        let (mut words, shifts) = (&mut self.words[..count], self.shifts);
        while !words.is_empty() {
            self.fronts.extend(words.iter().map(|&(number, start, bits)| {
                let (outer, inner) = (outer[number as usize], inner[(start + bits.trailing_zeros()) as usize]);
                Front { clues: u64::from(outer) << shifts.0 | u64::from(inner) << shifts.1, swaps: Swaps(0) }
            }));
            let mut kept = 0;
            for index in 0..words.len() {
                let (number, start, bits) = words[index];
                words[kept] = (number, start, bits & (bits - 1));
                kept += usize::from(bits & (bits - 1) != 0);
            }
            words = &mut words[..kept];
        }
    }
}
