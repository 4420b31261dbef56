//! Proofs that a clue is needed, found without a search.
//!
//! Swapping two digits, or two lines of a band, along a closed chain of cells turns one solution into another. If a
//! clue is the only one on such a chain, the puzzle has a second solution without it.

use crate::values::Shape;

const SIDE: usize = Shape::MAX_SIDE;

/// Where the digits of one solved puzzle lie. Each table has a row for each digit.
pub struct Chains {
    column_in_row: [[u8; SIDE]; SIDE + 1],
    region_in_row: [[u8; SIDE]; SIDE + 1],
    row_in_column: [[u8; SIDE]; SIDE + 1],
    row_in_region: [[u8; SIDE]; SIDE + 1],
    /// A bit for each row in which the digit is a clue.
    clue_rows: [u64; SIDE + 1],
    shape: Shape,
    regions: Vec<u8>,
}

impl Default for Chains {
    fn default() -> Self {
        Self::new()
    }
}

impl Chains {
    pub fn new() -> Self {
        let table = [[0; SIDE]; SIDE + 1];
        Self {
            column_in_row: table,
            region_in_row: table,
            row_in_column: table,
            row_in_region: table,
            clue_rows: [0; SIDE + 1],
            shape: Shape::CLASSIC,
            regions: Vec::new(),
        }
    }

    /// Calls `doubt` with the index of each clue that `is_in_doubt`, and that no chain shows to be needed.
    pub fn unproved(
        &mut self,
        shape: &Shape,
        givens: &[u8],
        solution: &[u8],
        is_in_doubt: impl Fn(usize) -> bool,
        mut doubt: impl FnMut(usize),
    ) {
        self.load(shape, givens, solution);
        let side = shape.side();
        for (row, cells) in givens.chunks_exact(side).enumerate() {
            for (column, &digit) in cells.iter().enumerate().filter(|(_, digit)| **digit != 0) {
                let digit = usize::from(digit);
                if is_in_doubt(row * side + column)
                    // A swap may break a further rule, and then proves nothing.
                    && (shape.is_variant() || !self.alone_on_line_chain(givens, solution, row, column)
                    && !(1..=side).any(|other| other != digit && self.alone_on_digit_chain(row, digit, other)))
                {
                    doubt(row * side + column);
                }
            }
        }
    }

    fn load(&mut self, shape: &Shape, givens: &[u8], solution: &[u8]) {
        if self.shape != *shape || self.regions.is_empty() {
            self.shape = shape.clone();
            self.regions = (0..shape.cell_count()).map(|cell| shape.region_of(cell) as u8).collect();
        }
        self.clue_rows.fill(0);
        let side = shape.side();
        for row in 0..side {
            for column in 0..side {
                let cell = row * side + column;
                let (digit, region) = (usize::from(solution[cell]), self.regions[cell]);
                self.column_in_row[digit][row] = column as u8;
                self.region_in_row[digit][row] = region;
                self.row_in_column[digit][column] = row as u8;
                self.row_in_region[digit][usize::from(region)] = row as u8;
                self.clue_rows[digit] |= u64::from(givens[cell] != 0) << row;
            }
        }
    }

    /// Swapping the digits in one row forces the same swap in the rows whose column or region it disturbs.
    fn alone_on_digit_chain(&self, start: usize, digit: usize, other: usize) -> bool {
        let blocked = self.clue_rows[digit] & !(1 << start) | self.clue_rows[other];
        let (mut reached, mut done) = (1u64 << start, 0);
        while reached != done && reached & blocked == 0 {
            let row = (reached & !done).trailing_zeros() as usize;
            done |= 1 << row;
            reached |= 1 << self.row_in_column[other][usize::from(self.column_in_row[digit][row])];
            reached |= 1 << self.row_in_region[other][usize::from(self.region_in_row[digit][row])];
        }
        reached & blocked == 0
    }

    fn alone_on_line_chain(&self, givens: &[u8], solution: &[u8], row: usize, column: usize) -> bool {
        let Some((height, width)) = self.shape.box_size() else { return false };
        let side = height * width;
        // The clue is at `start` along `line`; `place_of` finds a digit in that line.
        let alone = |line: usize, size: usize, start: usize, steps: [usize; 2], place_of: &[[u8; SIDE]]| {
            let first = line - line % size;
            (first..first + size).filter(|&partner| partner != line).any(|partner| {
                let mut place = start;
                loop {
                    let facing = partner * steps[0] + place * steps[1];
                    place = place_of[usize::from(solution[facing])][line].into();
                    if givens[facing] != 0 || givens[line * steps[0] + place * steps[1]] != 0 {
                        return givens[facing] == 0 && place == start;
                    }
                }
            })
        };
        alone(row, height, column, [side, 1], &self.column_in_row)
            || alone(column, width, row, [1, side], &self.row_in_column)
    }
}
