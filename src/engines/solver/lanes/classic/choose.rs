//! Where to guess. Each cell gets a key, a score above the cell's number, and the lowest key wins.

use super::block::{Block, Summary};
use super::boxes::{boxes, in_two_or_more, nine, offset, rows, three, union};
use crate::engines::solver::lanes::rules::Choice;
use crate::machinery::simd::{Isa, Lanes};

/// The bits of a key that hold the cell.
pub const CELL: u16 = 0x7f;
/// In a key: the cell has a digit that is locked into a triad.
const LOCKED: u16 = 0x80;
/// A key has the number of candidates from this bit on.
const SCALE: u32 = 8;
/// In a box's key: it has no open cell, or shares a band or a stack with a guess of this round.
const CLOSED: u16 = 0x8000;
/// A node with more fixed cells than these takes only one guess a round, since a second would mostly be forced.
const MOST_FIXED_FOR_BOLD: u16 = 50;

/// The key of a cell by its number of candidates alone. Two score 0, and a fixed cell wraps to the top.
#[inline(always)]
fn key<I: Isa>(isa: I, count: I::Vector, cell: usize) -> I::Vector {
    count + isa.splat((cell as u16).wrapping_sub(2 << SCALE))
}

/// The guess that most shortens a proof: one whose two branches both place a digit that tells other boxes something.
///
/// Best is a digit with just two places in a box that share no line. Next is the open cell with the fewest candidates,
/// and among those one with no digit locked into a triad.
#[inline(always)]
pub fn to_prove<I: Isa>(isa: I, block: &Block<I::Vector>, choice: &mut Choice) {
    let (mut best, mut digits) = (isa.splat(u16::MAX), isa.splat(0));
    for place in boxes() {
        let x = place.read(&block.cells);
        let Summary { across, down, placed } = block.boxes[place.number as usize];
        let unlocked = in_two_or_more(across) & in_two_or_more(down);
        let twice_in_a_row = union(three!(r => in_two_or_more(three!(c => x[3 * r + c]))));
        // A placed digit with two places is a contradiction, which no guess on that digit would get past.
        let apart = unlocked.without(placed | twice_in_a_row | across[0] & across[1] & across[2]);

        let (mut by_candidates, mut by_places) = (isa.splat(CLOSED), isa.splat(0));
        nine!(i => {
            let locked = isa.splat(LOCKED).where_any(x[i].without(unlocked));
            by_candidates = by_candidates.min(key(isa, x[i].count_nine(SCALE), offset(i)) | locked);
            // The first of two such places is never in the last row. Its key is inverted, so that 0 means none.
            if i < 6 {
                by_places = by_places.max(isa.splat(!(offset(i) as u16)).where_any(x[i] & apart));
            }
        });
        let in_box = (by_candidates + isa.splat(1 << SCALE)).min(by_places ^ isa.splat(u16::MAX));
        let in_box = in_box + isa.splat(place.first_cell() as u16);
        best = best.min(in_box);
        let wins = best.equals(in_box);
        digits = digits.without(wins) | apart & wins;
    }
    (best & isa.splat(CELL)).store(&mut choice.cells);
    digits.store(&mut choice.digits);
}

/// The open cell with the fewest candidates. Returns the lanes whose solutions come in twins.
///
/// Those are the lanes that have cells with two candidates, and each digit in an even number of them in each unit. If
/// all such cells of a solution take their other candidate, each unit still has each digit an odd number of times: once.
#[inline(always)]
pub fn to_count<I: Isa>(isa: I, block: &Block<I::Vector>, choice: &mut Choice) -> u32 {
    let none = isa.splat(0);
    let (mut best, mut odd, mut in_columns) = (isa.splat(u16::MAX), none, [none; 9]);
    for (band, cells) in block.cells.as_flattened()[..81].as_chunks::<27>().0.iter().enumerate() {
        let (mut best_in_band, mut in_boxes) = (isa.splat(CLOSED), [none; 3]);
        three!(r => {
            let triads = three!(t => parity(three!(i => {
                let (column, x) = (3 * t + i, cells[9 * r + 3 * t + i]);
                let count = x.count_nine(SCALE);
                best_in_band = best_in_band.min(key(isa, count, 9 * r + column));
                let pair = x & count.equals(isa.splat(2 << SCALE));
                in_columns[column] = in_columns[column] ^ pair;
                pair
            })));
            odd = odd | parity(triads);
            in_boxes = three!(t => in_boxes[t] ^ triads[t]);
        });
        odd = odd | union(in_boxes);
        best = best.min(best_in_band + isa.splat(27 * band as u16));
    }
    (best & isa.splat(CELL)).store(&mut choice.cells);
    (odd | union(rows(&in_columns)) | best.shift_right(SCALE)).equals(none).mask()
}

#[inline(always)]
fn parity<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a ^ b ^ c
}

/// The guesses of one round on the way to any solution. They share no band or stack, so they seldom affect each other.
pub struct Dive<V> {
    /// For each box, the key of its best cell.
    pub keys: [V; 9],
    /// The lanes that take more than one guess.
    pub bold: V,
}

/// One guess of a dive.
pub struct Pick<V> {
    pub cell: V,
    /// The lanes that have such a guess.
    pub found: V,
    /// For each box, the lanes in which it holds the cell.
    pub boxes: [V; 9],
}

impl<V: Lanes> Dive<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        Self { keys: [none; 9], bold: none }
    }

    /// Ranks the boxes. Those with few candidates in a cell and few open cells come first.
    #[inline(always)]
    pub fn plan<I: Isa<Vector = V>>(&mut self, isa: I, block: &Block<V>) {
        let mut fixed = isa.splat(0);
        for place in boxes() {
            let (x, mut narrowest) = (place.read(&block.cells), isa.splat(CLOSED));
            nine!(i => narrowest = narrowest.min(key(isa, x[i].count_nine(SCALE), offset(i))));
            let placed = block.boxes[place.number as usize].placed.count_nine(SCALE);
            let open = isa.splat(9 << SCALE) - placed;
            self.keys[place.number as usize] = narrowest + open + isa.splat(place.first_cell() as u16);
            fixed = fixed + placed;
        }
        self.bold = isa.splat((MOST_FIXED_FOR_BOLD + 1) << SCALE).exceeds(fixed);
    }

    /// Takes the best box that is left.
    #[inline(always)]
    pub fn take<I: Isa<Vector = V>>(&mut self, isa: I) -> Pick<V> {
        let mut best = isa.splat(u16::MAX);
        nine!(number => best = best.min(self.keys[number]));
        let boxes = nine!(number => self.keys[number].equals(best));
        let bands = three!(band => isa.splat(CLOSED) & union(three!(stack => boxes[3 * band + stack])));
        let stacks = three!(stack => isa.splat(CLOSED) & union(three!(band => boxes[3 * band + stack])));
        self.keys = nine!(number => self.keys[number] | bands[number / 3] | stacks[number % 3]);
        // As a signed number, a closed key is negative.
        Pick { cell: best & isa.splat(CELL), found: best.exceeds(isa.splat(u16::MAX)), boxes }
    }
}
