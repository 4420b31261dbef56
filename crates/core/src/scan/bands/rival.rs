//! Looks for a second solution that differs from the grid in few cells, which makes a small unavoidable set.
//!
//! The lanes would find some solution sooner, but a set is worth the more the smaller it is.

use super::band::BAND;
use crate::hunt::bits_of;

/// Cells, band by band.
pub type Cells = [u32; 3];

/// The boards to look at for a nearer solution, once there is one.
const PATIENCE: u32 = 24;
const ROW: u32 = 0o777;
/// Multiplies a row's cells into its columns.
const COLUMNS: u32 = 0o001_001_001;

/// What one digit's places in a band imply.
struct Tables {
    /// The boxes that a row's cells touch.
    boxes: [u8; 512],
    /// By the boxes that each row touches, the cells that belong to some way of giving each row its own box.
    matched: [u32; 512],
    /// Of some columns, those that are alone in their boxes.
    lone: [u16; 512],
}

static TABLES: Tables = {
    let mut tables = Tables { boxes: [0; 512], matched: [0; 512], lone: [0; 512] };
    let mut index = 0usize;
    while index < 512 {
        let mut first = 0;
        while first < 3 {
            let part = index & 7 << (3 * first);
            tables.boxes[index] |= ((part != 0) as u8) << first;
            tables.lone[index] |= if part.is_power_of_two() { part as u16 } else { 0 };
            let mut turn = 1;
            while turn < 3 {
                let (second, third) = (3 + (first + turn) % 3, 6 + (first + 2 * turn) % 3);
                if index >> first & index >> second & index >> third & 1 == 1 {
                    tables.matched[index] |= 7 << (3 * first) | 7 << (3 * second) | 7 << (3 * third);
                }
                turn += 1;
            }
            first += 1;
        }
        index += 1;
    }
    tables
};

#[derive(Clone, Copy)]
struct Board {
    /// By band, the places of each digit.
    places: [[u32; 9]; 3],
    open: Cells,
    /// Bit `9 * band + digit` is set if those places have changed.
    changed: u32,
}

impl Board {
    #[inline(always)]
    fn keep(&mut self, band: usize, digit: usize, kept: u32) {
        let places = &mut self.places[band][digit];
        self.changed |= u32::from(*places & !kept != 0) << (9 * band + digit);
        *places &= kept;
    }

    /// The rest of its row loses the digit, and all else follows from that.
    #[inline(always)]
    fn place(&mut self, band: usize, digit: usize, cell: usize) {
        self.places[band][digit] &= !(ROW << (cell / 9 * 9)) | 1 << cell;
        self.changed |= 1 << (9 * band + digit);
    }

    /// Applies locked candidates and hidden singles. False is a contradiction.
    #[inline(always)]
    fn follow_digits(&mut self) -> bool {
        while self.changed != 0 {
            let index = self.changed.trailing_zeros() as usize;
            let (band, digit) = (index / 9, index % 9);
            let mut places = self.places[band][digit];
            let boxes = |row: u32| usize::from(TABLES.boxes[(places >> (9 * row) & ROW) as usize]) << (3 * row);
            places &= TABLES.matched[(boxes(0) | boxes(1) | boxes(2)) % 512];
            if places == 0 {
                return false;
            }
            let taken = u32::from(TABLES.lone[((places | places >> 9 | places >> 18) & ROW) as usize]) * COLUMNS;
            self.keep((band + 1) % 3, digit, !taken);
            self.keep((band + 2) % 3, digit, !taken);
            // No row is empty, so one subtraction takes the first place from each.
            let later = places & (places - COLUMNS);
            let alone = |row: u32| if later & row == 0 { places & row } else { 0 };
            let filled = (alone(ROW) | alone(ROW << 9) | alone(ROW << 18)) & self.open[band];
            if filled != 0 {
                self.open[band] ^= filled;
                for other in 0..9 {
                    self.keep(band, other, !filled);
                }
            }
            self.places[band][digit] = places;
            self.changed &= !(1 << index);
        }
        true
    }

    /// Applies naked singles too. Gives the cells with two candidates, or `None` on a contradiction.
    #[inline(always)]
    fn settle(&mut self) -> Option<Cells> {
        let mut pairs = [0; 3];
        while self.follow_digits() {
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let (mut one, mut two, mut three) = (0, 0, 0);
                for places in self.places[band] {
                    (one, two, three) = (one | places, two | one & places, three | two & places);
                }
                if one != BAND {
                    return None;
                }
                *pairs = two & !three;
                for cell in bits_of((self.open[band] & !two).into()) {
                    self.place(band, self.digit_of(band, cell)?, cell);
                }
            }
            if self.changed == 0 {
                return Some(pairs);
            }
        }
        None
    }

    /// A cell's lowest candidate.
    #[inline(always)]
    fn digit_of(&self, band: usize, cell: usize) -> Option<usize> {
        let digits = (0..9).fold(0, |digits, digit| digits | (self.places[band][digit] >> cell & 1) << digit);
        (digits != 0).then_some(digits.trailing_zeros() as usize)
    }
}

pub struct Rivals {
    /// By band, each cell's digit, from 0.
    digits: [[u8; 27]; 3],
    truth: [[u32; 9]; 3],
    boards: Vec<Board>,
}

impl Rivals {
    pub fn new(bands: [&[u8]; 3]) -> Self {
        let digits = bands.map(|band| std::array::from_fn(|cell| band[cell] - 1));
        let mut truth = [[0; 9]; 3];
        (0..81).for_each(|at| truth[at / 27][usize::from(digits[at / 27][at % 27])] |= 1 << (at % 27));
        Self { digits, truth, boards: Vec::new() }
    }

    /// The cells in which another solution of `clues` differs, if there is one that changes all of `changed` in the
    /// third band.
    #[inline(always)]
    pub fn find(&mut self, clues: Cells, changed: u32) -> Option<Cells> {
        let (mut best, mut least, mut patience) = (None, u32::MAX, PATIENCE);
        self.boards.clear();
        self.boards.push(self.start(clues, changed));
        while let Some(mut board) = self.boards.pop().filter(|_| best.is_none() || patience > 0) {
            patience -= u32::from(best.is_some());
            let Some(pairs) = board.settle() else { continue };
            let lost = self.lost(&board);
            // The third band has the most clues, so its cells are the likeliest to be hit.
            let weight = lost[0].count_ones() + lost[1].count_ones() + 3 * lost[2].count_ones();
            if weight >= least {
                continue;
            }
            let sound = [pairs[0] & !lost[0], pairs[1] & !lost[1], pairs[2] & !lost[2]];
            let Some((band, cell)) = last_of(sound).or(last_of(pairs)).or(last_of(board.open)) else {
                if weight > 0 {
                    (best, least) = (Some(lost), weight);
                }
                continue;
            };
            let digit = match lost[band] >> cell & 1 {
                0 => usize::from(self.digits[band][cell]),
                _ => board.digit_of(band, cell).expect("a settled board has no empty cell"),
            };
            let mut without = board;
            without.keep(band, digit, !(1 << cell));
            board.place(band, digit, cell);
            self.boards.extend([without, board]);
        }
        best
    }

    #[inline(always)]
    fn start(&self, clues: Cells, changed: u32) -> Board {
        let mut board = Board { places: self.truth, open: clues.map(|clues| BAND ^ clues), changed: BAND };
        for (band, barred) in [0, 0, changed].into_iter().enumerate() {
            for places in &mut board.places[band] {
                let given = *places & clues[band];
                let unless_given = |row: u32| if given & row == 0 { row } else { 0 };
                let rows = unless_given(ROW) | unless_given(ROW << 9) | unless_given(ROW << 18);
                *places = (given | rows & !clues[band]) & !(*places & barred);
            }
        }
        board
    }

    /// The cells that can no longer have the grid's digit.
    #[inline(always)]
    fn lost(&self, board: &Board) -> Cells {
        let mut lost = [0; 3];
        for (band, lost) in lost.iter_mut().enumerate() {
            *lost = (0..9).fold(0, |lost, digit| lost | self.truth[band][digit] & !board.places[band][digit]);
        }
        lost
    }
}

/// A band and a cell of it, in the last band that has one.
#[inline(always)]
fn last_of(cells: Cells) -> Option<(usize, usize)> {
    (0..3).rfind(|&band| cells[band] != 0).map(|band| (band, cells[band].trailing_zeros() as usize))
}
