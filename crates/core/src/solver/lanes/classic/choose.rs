//! Where to guess. Each cell gets a key, a score above the cell's number, and the lowest key wins.

use super::block::Block;
use super::boxes::{boxes, columns, in_two_or_more, nine, offset, rows, three, union};
use crate::simd::{Isa, Lanes};
use crate::solver::lanes::rules::Choice;

/// The bits of a key that hold the cell.
pub const CELL: u16 = 0x7f;
/// In a key: the cell has a digit that is locked into a triad.
const LOCKED: u16 = 0x80;
/// A key has the number of candidates from this bit on.
const SCALE: u32 = 8;
/// In a key: the cell has no digit with just two places in its box that share no line.
const UNPAIRED: u16 = 0x1000;
/// In a box's key: it has no open cell, or shares a band or a stack with a guess of this round.
pub const CLOSED: u16 = 0x8000;
/// A node with more fixed cells than these takes only one guess a round, since a second would mostly be forced.
const MOST_FIXED_FOR_BOLD: u16 = 50;

/// The key of a cell by its number of candidates alone. Two score 0, and a fixed cell wraps to the top.
#[inline(always)]
fn key<I: Isa>(isa: I, count: I::Vector, cell: usize) -> I::Vector {
    count + isa.splat((cell as u16).wrapping_sub(2 << SCALE))
}

/// The guess in a box that most shortens a proof: one whose two branches both place a digit that tells other boxes
/// something. Returns its key, which holds one of `labels`, and the digits to try first.
///
/// Best is a digit with just two places that share no line. Next count few candidates, no digit locked into a triad,
/// and many open digits in the box.
#[inline(always)]
pub fn best_to_prove<I: Isa>(isa: I, x: &[I::Vector; 9], labels: [u16; 9]) -> (I::Vector, I::Vector) {
    let (across, down) = (rows(x), columns(x));
    let unlocked = in_two_or_more(across) & in_two_or_more(down);
    let twice_in_a_row = union(three!(r => in_two_or_more(three!(c => x[3 * r + c]))));
    let apart = unlocked.without(twice_in_a_row | across[0] & across[1] & across[2]);
    let mut best = isa.splat(CLOSED);
    nine!(i => {
        let locked = isa.splat(LOCKED).where_any(x[i].without(unlocked));
        let paired = isa.splat(UNPAIRED).where_any(x[i] & apart);
        // A fixed cell must stay at the top, so the penalty comes off by a toggle.
        best = best.min((key(isa, x[i].count_nine(SCALE), labels[i].into()) | isa.splat(UNPAIRED) | locked) ^ paired);
    });
    let open = (in_two_or_more(across) | in_two_or_more(down)).count_nine(LOCKED.ilog2());
    (best + isa.splat(9 * LOCKED) - open, apart)
}

/// Each lane's [`best_to_prove`] of all boxes.
#[inline(always)]
pub fn to_prove<I: Isa>(isa: I, block: &Block<I::Vector>, choice: &mut Choice) {
    let (mut best, mut digits) = (isa.splat(u16::MAX), isa.splat(0));
    for place in boxes() {
        let (in_box, preferred) = best_to_prove(isa, &place.read(&block.cells), nine!(i => offset(i) as u16));
        let in_box = in_box + isa.splat(place.first_cell() as u16);
        best = best.min(in_box);
        let wins = best.equals(in_box);
        digits = digits.without(wins) | preferred & wins;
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
    keys: [V; 9],
    /// The lanes that take more than one guess.
    pub bold: V,
}

impl<V: Lanes> Dive<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        Self { keys: [none; 9], bold: none }
    }

    /// Ranks the boxes. Those with few candidates in a cell and few open cells come first.
    #[inline(always)]
    pub fn plan<I: Isa<Vector = V>>(&mut self, isa: I, block: &Block<V>) {
        let mut everywhere = isa.splat(0);
        for place in boxes() {
            let (x, mut narrowest) = (place.read(&block.cells), isa.splat(CLOSED));
            let counts = nine!(i => x[i].count_nine(SCALE));
            let mut fixed = isa.splat(0);
            nine!(i => {
                narrowest = narrowest.min(key(isa, counts[i], offset(i)));
                fixed = fixed + counts[i].min(isa.splat(2 << SCALE));
            });
            let open = fixed - isa.splat(9 << SCALE);
            self.keys[place.number as usize] = narrowest + open + isa.splat(place.first_cell() as u16);
            everywhere = everywhere + open;
        }
        self.bold = everywhere.exceeds(isa.splat((80 - MOST_FIXED_FOR_BOLD) << SCALE));
    }

    /// Chooses in the best box that is left, and returns the lanes that have one.
    #[inline(always)]
    pub fn take<I: Isa<Vector = V>>(&mut self, isa: I, choice: &mut Choice) -> V {
        let mut best = isa.splat(u16::MAX);
        nine!(number => best = best.min(self.keys[number]));
        let boxes = nine!(number => self.keys[number].equals(best));
        let bands = three!(band => isa.splat(CLOSED) & union(three!(stack => boxes[3 * band + stack])));
        let stacks = three!(stack => isa.splat(CLOSED) & union(three!(band => boxes[3 * band + stack])));
        self.keys = nine!(number => self.keys[number] | bands[number / 3] | stacks[number % 3]);
        (best & isa.splat(CELL)).store(&mut choice.cells);
        // As a signed number, a closed key is negative.
        best.exceeds(isa.splat(u16::MAX))
    }
}
