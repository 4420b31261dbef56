//! Taking single clues from ordinary 9x9 grids while the solution stays unique.
//!
//! A clue can go if singles put it back at once, or else if no solution has another digit in its place. That is quicker
//! to find out than whether there are two solutions.

use super::draft::Draft;
use super::trials::Stopped;
use crate::solver::Solver;
use crate::values::{Limits, Shape, Status};

const ALL: u16 = 0o777;

/// As [`Draft::thin_while`] with uniqueness for its test, for drafts whose orbits are single cells.
pub(super) fn thin(drafts: &mut [&mut Draft], orbits: &[Vec<usize>], solver: &mut Solver) -> Result<(), Stopped> {
    let mut states = Vec::from_iter(drafts.iter().map(|draft| (0, Clues::of(draft))));
    let (mut busy, mut sets) = (Vec::from_iter(0..drafts.len()), Vec::new());
    while !busy.is_empty() {
        // Each draft goes on to its next clue that needs a search.
        busy.retain(|&index| {
            let (draft, (step, clues)) = (&mut *drafts[index], &mut states[index]);
            while let Some(&orbit) = draft.order.get(*step) {
                *step += 1;
                let cell = orbits[orbit][0];
                if draft.may_lose(&[cell]) {
                    draft.take(&[cell]);
                    clues.toggle(cell, draft.solution[cell]);
                    if !clues.is_single(cell, draft.solution[cell]) {
                        let start = sets.len();
                        sets.extend_from_slice(&clues.sets);
                        sets[start + cell] ^= 1 << (draft.solution[cell] - 1);
                        return true;
                    }
                }
            }
            false
        });
        let (mut tried, mut was_stopped) = (busy.iter(), false);
        solver.solve_candidates(&Shape::CLASSIC, &sets, Limits::FIRST, |outcome| {
            let index = *tried.next().expect("a draft for each outcome");
            was_stopped |= outcome.status() == Status::Undecided;
            if outcome.count() > 0 {
                let (draft, (step, clues)) = (&mut *drafts[index], &mut states[index]);
                let cell = orbits[draft.order[*step - 1]][0];
                draft.give(&[cell]);
                clues.toggle(cell, draft.solution[cell]);
            }
        });
        if was_stopped {
            return Err(Stopped);
        }
        sets.clear();
    }
    Ok(())
}

/// The clues of a draft, by cell and by unit.
struct Clues {
    /// As the solver takes them.
    sets: [u16; 81],
    /// The digits of each row, column and box.
    digits: [[u16; 9]; 3],
    /// For each digit, the rows that have it, and above those the columns.
    lines: [u32; 9],
    /// For each box.
    blanks: [u16; 9],
}

impl Clues {
    fn of(draft: &Draft) -> Self {
        let sets = std::array::from_fn(|cell| 1 << (draft.solution[cell] - 1));
        let mut clues = Self { sets, digits: [[ALL; 9]; 3], lines: [0o777_777; 9], blanks: [0; 9] };
        if draft.clues < 81 {
            (0..81).filter(|&cell| draft.grid[cell] == 0).for_each(|cell| clues.toggle(cell, draft.solution[cell]));
        }
        clues
    }

    /// Takes a clue away, or gives it back.
    #[inline]
    fn toggle(&mut self, cell: usize, digit: u8) {
        let ([row, column, region, place], digit) = (SEATS[cell].map(usize::from), usize::from(digit - 1));
        self.sets[cell] ^= ALL ^ 1 << digit;
        self.digits[0][row] ^= 1 << digit;
        self.digits[1][column] ^= 1 << digit;
        self.digits[2][region] ^= 1 << digit;
        self.lines[digit] ^= 1 << row | 1 << (9 + column);
        self.blanks[region] ^= 1 << place;
    }

    /// Whether the digit of a blank cell is a naked single, or a hidden single in its box.
    #[inline]
    fn is_single(&self, cell: usize, digit: u8) -> bool {
        const IN_ROWS: [u32; 8] = [0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];
        let ([row, column, region, place], digit) = (SEATS[cell].map(usize::from), usize::from(digit - 1));
        let seen = self.digits[0][row] | self.digits[1][column] | self.digits[2][region];
        let (rows, columns) = (self.lines[digit] >> (row / 3 * 3) & 7, self.lines[digit] >> (9 + column / 3 * 3) & 7);
        let places = u32::from(self.blanks[region]) & !IN_ROWS[rows as usize] & !(columns * 0o111);
        (seen | 1 << digit == ALL) | (places == 1 << place)
    }
}

/// Each cell's row, column and box, and its place in the box.
static SEATS: [[u8; 4]; 81] = {
    let (mut seats, mut cell) = ([[0; 4]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        seats[cell as usize] = [row, column, row / 3 * 3 + column / 3, row % 3 * 3 + column % 3];
        cell += 1;
    }
    seats
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Symmetry, filling::Filler};
    use crate::values::random::Random;

    #[test]
    fn the_clues_that_stay_are_those_that_counting_keeps() {
        let (orbits, filler, mut solver) =
            (Symmetry::None.orbits(9), Filler::new(&Shape::CLASSIC).unwrap(), Solver::new());
        let draft = |number: u64| {
            let (mut random, mut order) = (Random::new(1, number), Vec::from_iter(0..81));
            let solution = std::iter::repeat_with(|| filler.descend(&mut random)).flatten().next().unwrap();
            random.shuffle(&mut order);
            let floor = [0, 0, 30][number as usize % 3];
            let mut draft = Draft { random, grid: solution.clone(), solution, order, clues: 81, floor };
            (0..number as usize % 4).for_each(|cell| draft.take(&[10 * cell]));
            draft
        };
        let mut drafts = Vec::from_iter((0..100).map(draft));
        assert!(thin(&mut Vec::from_iter(&mut drafts), &orbits, &mut solver).is_ok());
        for (thinned, mut plain) in drafts.iter().zip((0..).map(draft)) {
            let grid = |draft: &Draft| draft.grid[..].try_into().unwrap();
            plain.thin_while(&orbits, |draft, _| solver.solve_grid(&grid(draft), Limits::UNIQUE).count() == 1);
            assert_eq!((&thinned.grid, thinned.clues), (&plain.grid, plain.clues));
        }
    }
}
