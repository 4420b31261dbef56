//! The first stages of grading, for as many 9x9 puzzles at once as there are lanes.
//!
//! The techniques here lead to the same grid in any order, so each is applied everywhere at once.

use super::geometry::{COLUMN, Classic, Geometry, REGION, ROW};
use super::technique::Technique::{Claiming, HiddenPair, NakedPair, Pointing};
use super::{board::Board, grading::grade_among, scale::Grade};
use crate::simd::{Isa, Lanes, Task};
use crate::values::Grid;

/// Singles are far cheaper than the other techniques, and get so many sweeps for each of theirs.
const SWEEPS_OF_SINGLES: usize = 3;

/// Grades puzzles that have one solution. Those that need more than intersections and pairs go on alone.
pub(super) struct Sieve<'a> {
    pub grids: &'a [Grid],
    pub grades: &'a mut Vec<Grade>,
}

impl Task for Sieve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        for grids in self.grids.chunks(I::LANES) {
            let (mut block, mut solved) = (Block::new(isa, grids), [0; 3]);
            for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
                solved[grade as usize] = block.exhaust(grade);
            }
            for lane in 0..grids.len() {
                let stage = solved.iter().position(|lanes| lanes >> lane & 1 == 1);
                self.grades.push(stage.map_or_else(|| block.grade_alone(lane), |stage| Grade::ALL[stage]));
            }
        }
    }
}

/// A vector for each cell, with a lane for each puzzle and a bit for each digit.
struct Block<I: Isa> {
    isa: I,
    candidates: [I::Vector; 81],
    filled: [I::Vector; 81],
}

impl<I: Isa> Block<I> {
    #[inline(always)]
    fn new(isa: I, grids: &[Grid]) -> Self {
        let mut block = Self { isa, candidates: [isa.splat(0o777); 81], filled: [isa.splat(0); 81] };
        for (lane, grid) in grids.iter().enumerate() {
            for (filled, &given) in block.filled.iter_mut().zip(grid) {
                filled.set(lane, 1 << given >> 1);
            }
        }
        block
    }

    #[inline(never)]
    fn grade_alone(&self, lane: usize) -> Grade {
        let cells = self.filled.each_ref().map(|filled| (u16::BITS - filled.get(lane).leading_zeros()) as u8);
        let marks = self.candidates.each_ref().map(|digits| digits.get(lane).into());
        let mut board = Board::new(Classic, &cells, Some(&marks));
        for exhausted in [Pointing, Claiming, NakedPair, HiddenPair] {
            board.look(exhausted, |_, _| None::<()>);
        }
        grade_among(board, Grade::Hard..=Grade::Hard, true)
    }

    /// Goes on until no lane changes, and returns the lanes that are full.
    #[inline(always)]
    fn exhaust(&mut self, grade: Grade) -> u32 {
        let mut left = self.clear_filled();
        for sweep in 0.. {
            let is_thorough = grade == Grade::Easy || sweep % SWEEPS_OF_SINGLES == SWEEPS_OF_SINGLES - 1;
            self.singles(grade);
            if is_thorough && grade > Grade::Easy {
                self.intersections(grade);
                self.pairs(grade);
            }
            let before = std::mem::replace(&mut left, self.clear_filled());
            if is_thorough && left.equals(before).mask().count_ones() as usize == I::LANES {
                break;
            }
        }
        left.equals(self.isa.splat(0)).mask()
    }

    /// Removes what filled cells rule out. Returns the sum of all candidates, which falls with any progress.
    #[inline(always)]
    fn clear_filled(&mut self) -> I::Vector {
        let none = self.isa.splat(0);
        let (mut used, mut sum) = ([none; 27], none);
        for (unit, used) in used.iter_mut().enumerate() {
            for position in 0..9 {
                *used = *used | self.filled[Classic.cell(unit, position)];
            }
        }
        for (cell, (digits, filled)) in self.candidates.iter_mut().zip(&self.filled).enumerate() {
            let [(row, _), (column, _), (region, _)] = Classic.seats(cell);
            *digits = digits.without(used[row] | used[column] | used[region]) & filled.equals(none);
            sum = sum + *digits;
        }
        sum
    }

    #[inline(always)]
    fn unit(&self, unit: usize) -> [I::Vector; 9] {
        let mut cells = [self.isa.splat(0); 9];
        for (position, digits) in cells.iter_mut().enumerate() {
            *digits = self.candidates[Classic.cell(unit, position)];
        }
        cells
    }

    /// The digits that at least one of the cells has, then at least two, and so on.
    #[inline(always)]
    fn tally<const MOST: usize>(&self, cells: &[I::Vector]) -> [I::Vector; MOST] {
        let mut at_least = [self.isa.splat(0); MOST];
        for &digits in cells {
            for count in (1..MOST).rev() {
                at_least[count] = at_least[count] | at_least[count - 1] & digits;
            }
            at_least[0] = at_least[0] | digits;
        }
        at_least
    }

    /// All but the lowest digit.
    #[inline(always)]
    fn rest(&self, digits: I::Vector) -> I::Vector {
        digits & (digits - self.isa.splat(1))
    }

    #[inline(always)]
    fn if_single(&self, digits: I::Vector) -> I::Vector {
        digits & self.rest(digits).equals(self.isa.splat(0))
    }

    /// Fills a cell with any of its candidates that are `sure`.
    #[inline(always)]
    fn fill(&mut self, cell: usize, sure: I::Vector) {
        self.filled[cell] = self.filled[cell] | self.candidates[cell] & sure;
    }

    #[inline(always)]
    fn remove(&mut self, cell: usize, digits: I::Vector) {
        self.candidates[cell] = self.candidates[cell].without(digits);
    }

    #[inline(always)]
    fn singles(&mut self, grade: Grade) {
        for unit in 0..27 {
            let [missing, several] = self.tally(&self.unit(unit));
            // In a line, only the last cell is easy.
            let is_too_hard = grade == Grade::Easy && unit < 9 * REGION;
            let sure = if is_too_hard { self.if_single(missing) } else { missing.without(several) };
            for position in 0..9 {
                self.fill(Classic.cell(unit, position), sure);
            }
        }
        if grade > Grade::Easy {
            for cell in 0..81 {
                self.fill(cell, self.if_single(self.candidates[cell]));
            }
        }
    }

    /// Direct pointing, or for the hard grade all pointing and claiming.
    #[inline(always)]
    fn intersections(&mut self, grade: Grade) {
        for first in Classic.units(ROW).chain(Classic.units(COLUMN)).step_by(3) {
            let lines = [self.unit(first), self.unit(first + 1), self.unit(first + 2)];
            let mut triads = [[self.isa.splat(0); 3]; 3];
            for (triads, line) in triads.iter_mut().zip(&lines) {
                for (triad, cells) in triads.iter_mut().zip(line.as_chunks::<3>().0) {
                    [*triad] = self.tally(cells);
                }
            }
            for (line, [next, last]) in OTHERS.into_iter().enumerate() {
                for (region, [one, other]) in OTHERS.into_iter().enumerate() {
                    let pointed = triads[line][one].without(triads[next][one] | triads[last][one])
                        | triads[line][other].without(triads[next][other] | triads[last][other]);
                    let claimed = triads[line][region].without(triads[line][one] | triads[line][other]);
                    let [_, twice_in_next] = self.tally(&lines[next][3 * region..][..3]);
                    let [_, twice_in_last] = self.tally(&lines[last][3 * region..][..3]);
                    let several = twice_in_next | twice_in_last | triads[next][region] & triads[last][region];
                    for position in 3 * region..3 * region + 3 {
                        for beside in [next, last] {
                            let cell = Classic.cell(first + beside, position);
                            match grade {
                                Grade::Medium => self.fill(cell, pointed.without(several)),
                                _ => self.remove(cell, claimed),
                            }
                        }
                        if grade == Grade::Hard {
                            self.remove(Classic.cell(first + line, position), pointed);
                        }
                    }
                }
            }
        }
    }

    /// Direct hidden pairs, or for the hard grade all hidden and naked pairs.
    #[inline(always)]
    fn pairs(&mut self, grade: Grade) {
        let none = self.isa.splat(0);
        for unit in 0..27 {
            let cells = self.unit(unit);
            let [_, two, three, four] = self.tally(&cells);
            let (twice, thrice) = (two.without(three), three.without(four));
            // What pairs say of the rest of the unit, and for each cell the part of that which comes from its own pair.
            let (mut found, mut own) = (none, [none; 9]);
            for second in 1..9 {
                for first in 0..second {
                    let (both, just_one) = (cells[first] & cells[second], cells[first] ^ cells[second]);
                    let is_hidden = self.rest(both & twice);
                    let digits = if grade == Grade::Medium {
                        (just_one & twice | both & thrice).where_any(is_hidden)
                    } else {
                        self.remove(Classic.cell(unit, first), (three | just_one).where_any(is_hidden));
                        self.remove(Classic.cell(unit, second), (three | just_one).where_any(is_hidden));
                        both & (just_one | self.rest(self.rest(both))).equals(none)
                    };
                    (found, own[first], own[second]) = (found | digits, own[first] | digits, own[second] | digits);
                }
            }
            for (position, &own) in own.iter().enumerate() {
                match grade {
                    Grade::Medium => self.fill(Classic.cell(unit, position), found.without(own)),
                    _ => self.remove(Classic.cell(unit, position), found.without(own)),
                }
            }
        }
    }
}

/// For each of three lines or boxes, the other two.
const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::{grading::grade, samples};
    use crate::simd::{Backend, Engine};

    #[test]
    fn every_back_end_grades_as_the_ladder_does() {
        let mut grids = samples::puzzles(1500);
        // Minimal puzzles are seldom easy.
        for (extra, grid) in (0..20).cycle().zip(&mut grids[..500]) {
            let solution = crate::Solver::new().solve_grid(grid, crate::Limits::FIRST).cells;
            (0..extra).for_each(|turn| grid[turn * 31 % 81] = solution[turn * 31 % 81]);
        }
        let expected =
            Vec::from_iter(grids.iter().map(|grid| grade(Board::new(Classic, grid, None), Grade::Hard, true)));
        assert!(Grade::ALL.iter().all(|grade| expected.iter().filter(|&other| other == grade).count() > 50));
        for engine in Backend::ALL.into_iter().filter_map(|backend| Engine::new(backend).ok()) {
            let mut grades = Vec::new();
            engine.enter(Sieve { grids: &grids, grades: &mut grades });
            assert_eq!(grades, expected);
        }
    }
}
