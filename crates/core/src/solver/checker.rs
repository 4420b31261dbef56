//! Checks grids against the rules. It shares nothing with any solver.

use crate::values::{Puzzle, Shape, Symbols};

/// Why a grid does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

/// Checks that `solution` is full, keeps the puzzle's givens or pencilmarks, repeats no digit in any unit, and
/// breaks no further rule.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Puzzle, Shape, check};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])?;
/// let fault = check(&puzzle, &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]).unwrap_err();
/// assert_eq!(fault.to_string(), "r1c1 holds 1, which the puzzle does not allow there");
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn check(puzzle: &Puzzle, solution: &[u8]) -> Result<(), Fault> {
    let shape = puzzle.shape();
    if solution.len() != shape.cell_count() {
        return Err(Fault(format!("the grid has {} cells, not {}", solution.len(), shape.cell_count())));
    }
    for (index, &digit) in solution.iter().enumerate() {
        if digit == 0 || usize::from(digit) > shape.side() {
            return Err(Fault(format!("{} holds no digit", shape.cell(index))));
        }
        if puzzle.candidates(index) >> (digit - 1) & 1 == 0 {
            let (cell, name) = (shape.cell(index), puzzle.symbols().name(digit));
            return Err(Fault(format!("{cell} holds {name}, which the puzzle does not allow there")));
        }
    }
    find_clash(shape, puzzle.symbols(), solution).map_or(Ok(()), Err)
}

/// The first digit that two cells of one unit hold, or else the first rule that the digits break. Blanks are passed over.
pub fn find_clash(shape: &Shape, symbols: &Symbols, cells: &[u8]) -> Option<Fault> {
    let mut seen = [0u64; 3 * Shape::MAX_SIDE];
    for (index, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        for unit in shape.units_of(index) {
            if seen[unit] >> digit & 1 == 1 {
                let earlier =
                    (0..index).find(|&other| cells[other] == digit && shape.units_of(other).contains(&unit))?;
                let (name, place) = (symbols.name(digit), shape.unit_name(unit));
                let (first, second) = (shape.cell(earlier), shape.cell(index));
                return Some(Fault(format!("digit {name} is in both {first} and {second} of {place}")));
            }
            seen[unit] |= 1 << digit;
        }
    }
    crate::rules::find_breach(shape, cells).map(Fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(solution: &str) -> String {
        let empty = Puzzle::new(Shape::with_side(4).unwrap(), [0; 16]).unwrap();
        let cells: Vec<u8> = solution.bytes().map(|symbol| symbol - b'0').collect();
        check(&empty, &cells).map_or_else(|fault| fault.to_string(), |()| "none".into())
    }

    #[test]
    fn each_rule_is_checked() {
        assert_eq!(fault("1234341221434321"), "none");
        assert_eq!(fault("123434122143432"), "the grid has 15 cells, not 16");
        assert_eq!(fault("1234341221434320"), "r4c4 holds no digit");
        assert_eq!(fault("1234341221434325"), "r4c4 holds no digit");
        assert_eq!(fault("1134341221434321"), "digit 1 is in both r1c1 and r1c2 of row 1");
        assert_eq!(fault("1234341212434321"), "digit 1 is in both r1c1 and r3c1 of column 1");
        assert_eq!(fault("1234234134124123"), "digit 2 is in both r1c2 and r2c1 of box 1");
    }
}
