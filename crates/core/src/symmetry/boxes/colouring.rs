//! Tells the rows, columns and digits of a grid apart by what they meet, in a way that no transform changes.
//!
//! Hashes only decide how finely they are told apart, so a collision could cost time but not exactness. They do decide
//! which form is canonical, and so a seed's `split`: they must not change.

use super::layout::{Layout, Lines};
use crate::logic::members;

/// The rows, columns and digits of the largest side, and at most 20 bands and stacks. They are numbered in that order.
const MOST_PARTS: usize = 128;

type Keys = [u64; MOST_PARTS];

/// A colour for each part: the number of parts that come before those of its colour.
#[derive(Clone)]
pub struct Colouring {
    pub colours: [u8; MOST_PARTS],
    distinct: usize,
    /// A hash of all that told the parts apart.
    pub trace: u64,
}

pub struct Parts<'a> {
    pub layout: &'a Layout<'a>,
    count: usize,
    /// The row, column and digit of each clue.
    clues: Vec<[u8; 3]>,
    /// The band or stack of each line.
    groups: Vec<u8>,
    /// The rows and columns that have a clue.
    lines: Vec<usize>,
}

impl<'a> Parts<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        let Layout { side, cells, rows, columns } = *layout;
        let clue = |cell: usize| [cell / side, side + cell % side, 2 * side + usize::from(cells[cell]) - 1];
        let clues = (0..cells.len()).filter(|&cell| cells[cell] != 0).map(|cell| clue(cell).map(|part| part as u8));
        let first_stack = 3 * side + side / rows.per_group;
        let bands = (0..side).map(|row| 3 * side + row / rows.per_group);
        let groups = bands.chain((0..side).map(|column| first_stack + column / columns.per_group));
        let filled = |lines: Lines| members(!lines.blank & ((1 << side) - 1));
        Self {
            layout,
            count: first_stack + side / columns.per_group,
            clues: clues.collect(),
            groups: groups.map(|group| group as u8).collect(),
            lines: filled(rows).chain(filled(columns).map(|column| side + column)).collect(),
        }
    }

    /// The colours before any line is singled out.
    pub fn first_colouring(&self) -> Colouring {
        let (side, first_stack) = (self.layout.side, usize::from(self.groups[self.layout.side]));
        let mut keys: Keys =
            std::array::from_fn(|part| 2 * ((part / side).min(3) + usize::from(part >= first_stack)) as u64);
        self.lines.iter().for_each(|&line| keys[line] += 1);
        let mut colouring = Colouring { colours: [0; MOST_PARTS], distinct: 1, trace: 0 };
        colouring.divide(&keys[..self.count]);
        self.refine(&mut colouring);
        if self.largest_tie(&colouring) != 0 {
            colouring.divide(&self.overlaps()[..self.count]);
            self.refine(&mut colouring);
        }
        colouring
    }

    /// The colours once one line has a colour of its own.
    pub fn single_out(&self, before: &Colouring, line: usize) -> Colouring {
        let (mut colouring, colour) = (before.clone(), before.colours[line]);
        colouring.colours[..self.count].iter_mut().for_each(|other| *other += u8::from(*other == colour));
        colouring.colours[line] = colour;
        colouring.distinct += 1;
        self.refine(&mut colouring);
        colouring
    }

    /// The largest set of lines with clues that share a colour, or none.
    pub fn largest_tie(&self, colouring: &Colouring) -> u128 {
        let mut alike = [0u128; MOST_PARTS];
        self.lines.iter().for_each(|&line| alike[usize::from(colouring.colours[line])] |= 1 << line);
        let ties = alike[..2 * self.layout.side].iter().copied().filter(|lines| lines & lines.wrapping_sub(1) != 0);
        ties.max_by_key(|lines| lines.count_ones()).unwrap_or(0)
    }

    /// Tells parts apart by the colours of those that they meet, until that tells nothing new.
    fn refine(&self, colouring: &mut Colouring) {
        loop {
            let paints: Keys = colouring.colours.map(|colour| mix(u64::from(colour) + 1));
            let mut keys = [0u64; MOST_PARTS];
            let mut meet = |parts: &[u8]| {
                let parts = || parts.iter().map(|&part| usize::from(part) % MOST_PARTS);
                let meeting = mix(parts().fold(0, |paint, part| paint ^ paints[part]));
                parts().for_each(|part| keys[part] = keys[part].wrapping_add(meeting));
            };
            self.clues.iter().for_each(|clue| meet(clue));
            self.groups.iter().enumerate().for_each(|(line, &group)| meet(&[line as u8, group]));
            if !colouring.divide(&keys[..self.count]) {
                return;
            }
        }
    }

    /// In a full grid every line meets the same. What differs is how many digits its boxes' shares of it have in common
    /// with those of other lines.
    fn overlaps(&self) -> Keys {
        let Layout { side, rows, columns, .. } = *self.layout;
        let mut shares = vec![Vec::new(); 2 * side];
        shares[..side].fill(vec![0u64; side / columns.per_group]);
        shares[side..].fill(vec![0; side / rows.per_group]);
        for clue in &self.clues {
            let [row, column, digit] = clue.map(usize::from);
            shares[row][(column - side) / columns.per_group] |= 1 << (digit - 2 * side);
            shares[column][row / rows.per_group] |= 1 << (digit - 2 * side);
        }
        let mut keys = [0u64; MOST_PARTS];
        for &line in &self.lines {
            for &other in self.lines.iter().filter(|&&other| other / side == line / side) {
                let is_near = u64::from(self.groups[line] == self.groups[other]);
                keys[line] = keys[line].wrapping_add(mix(overlap(&shares[line], &shares[other]) ^ is_near));
            }
        }
        keys
    }
}

/// A hash of the sizes of all overlaps, which is the same in any order of the shares.
fn overlap(shares: &[u64], others: &[u64]) -> u64 {
    let of_share = |(index, share): (usize, &u64)| {
        let cubes: u64 = others.iter().map(|other| u64::from((share & other).count_ones()).pow(3)).sum();
        mix(cubes << 8 | u64::from((share & others[index]).count_ones()))
    };
    shares.iter().enumerate().map(of_share).fold(0, u64::wrapping_add)
}

impl Colouring {
    /// Divides each colour by the keys of its parts. Returns whether there are more colours for it.
    fn divide(&mut self, keys: &[u64]) -> bool {
        // One word sorts quickest: the colour, the low bits of the key, then the part.
        let mut sorted = [0u64; MOST_PARTS];
        for (part, key) in keys.iter().enumerate() {
            sorted[part] = u64::from(self.colours[part]) << 56 | key << 16 >> 8 | part as u64;
        }
        sorted[..keys.len()].sort_unstable();
        let (before, mut colour) = (std::mem::take(&mut self.distinct), 0);
        for alike in sorted[..keys.len()].chunk_by(|one, other| one >> 8 == other >> 8) {
            alike.iter().for_each(|entry| self.colours[usize::from(*entry as u8)] = colour);
            colour += alike.len() as u8;
            self.distinct += 1;
            self.trace = mix(self.trace ^ alike[0] >> 8);
        }
        self.distinct > before
    }
}

#[inline]
fn mix(bits: u64) -> u64 {
    let product = u128::from(bits ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
