//! The sets of digits that distinct cells can hold between them.

use super::board::{each, least, size};
use crate::rules::MAX_SIDE;
use std::sync::OnceLock;
use wide::{bytemuck::cast, i16x8};

/// One more than the highest sum of distinct digits.
const SUMS: usize = MAX_SIDE * (MAX_SIDE + 1) / 2 + 1;

/// Every set of digits, in order of size and then of sum.
pub struct DigitSets {
    sets: Vec<u16>,
    starts: Vec<u32>,
}

impl DigitSets {
    pub fn of(side: usize) -> &'static Self {
        static BY_SIDE: [OnceLock<DigitSets>; MAX_SIDE + 1] = [const { OnceLock::new() }; MAX_SIDE + 1];
        BY_SIDE[side].get_or_init(|| {
            let key = |set: u16| size(set) * SUMS + each(set).map(least).sum::<i32>() as usize;
            let mut keyed = Vec::from_iter((0..=((1u32 << side) - 1) as u16).map(|set| (key(set), set)));
            keyed.sort_unstable();
            let start = |key: usize| keyed.partition_point(|entry| entry.0 < key) as u32;
            Self {
                sets: keyed.iter().map(|entry| entry.1).collect(),
                starts: (0..=(side + 1) * SUMS).map(start).collect(),
            }
        })
    }

    /// The sets of so many digits whose sum is in a range.
    #[inline(always)]
    pub fn with(&self, digits: usize, low: i32, high: i32) -> &[u16] {
        let start = |sum: i32| self.starts[digits * SUMS + sum.clamp(0, SUMS as i32) as usize] as usize;
        self.sets.get(start(low)..start(high + 1)).unwrap_or_default()
    }
}

/// What is left to cells that must hold exactly one of some sets.
pub struct Fit {
    pub candidates: [u16; MAX_SIDE],
    /// The digits of every set that fits.
    pub required: u16,
}

/// Tries the sets that have all of `needed`, eight at a time, with one round of singles inside each.
#[inline]
pub fn fit(cells: &[u16], sets: &[u16], needed: u16) -> Option<Fit> {
    let (none, one) = (i16x8::splat(0), i16x8::splat(1));
    let (needed, mut missed, mut any) = (i16x8::splat(needed as i16), none, none);
    let mut kept = [none; MAX_SIDE];
    let if_single = |set: i16x8| set & (set & (set - one)).simd_eq(none);
    for part in sets.chunks(8) {
        // A short part repeats its last set.
        let set: i16x8 = cast(std::array::from_fn::<u16, 8, _>(|lane| part[lane.min(part.len() - 1)]));
        let (mut once, mut twice, mut placed, mut clashes, mut empty) = (none, none, none, none, none);
        for &cell in cells {
            let digits = i16x8::splat(cell as i16) & set;
            let single = if_single(digits);
            (twice, once) = (twice | once & digits, once | digits);
            (clashes, placed) = (clashes | placed & single, placed | single);
            empty |= digits.simd_eq(none);
        }
        let fits = (once ^ set | clashes | empty | needed & !set).simd_eq(none);
        if fits.to_bitmask() == 0 {
            continue;
        }
        (any, missed) = (any | fits, missed | !set & fits);
        for (&cell, kept) in cells.iter().zip(&mut kept) {
            let digits = i16x8::splat(cell as i16) & set & fits;
            let forced = digits & !twice | if_single(digits);
            *kept |= if_single(forced) | digits & !placed & forced.simd_eq(none);
        }
    }
    if any.to_bitmask() == 0 {
        return None;
    }
    let mut fit = Fit { candidates: [0; MAX_SIDE], required: !union(missed) };
    fit.candidates.iter_mut().zip(&kept[..cells.len()]).for_each(|(to, &from)| *to = union(from));
    Some(fit)
}

#[inline(always)]
fn union(sets: i16x8) -> u16 {
    let [low, high]: [u64; 2] = cast(sets);
    let half = (low | high) >> 32 | low | high;
    (half >> 16 | half) as u16
}
