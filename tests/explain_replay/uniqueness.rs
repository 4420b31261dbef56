//! Checks unique rectangles, loops and graves: that the pattern would be deadly, and each way out of it.

use crate::grid::{Cells, Grid};
use crate::reasons::{Candidates, Reader, fill, try_fill};

impl Reader<'_> {
    pub fn check_deadly_pattern(&self, technique: &str, reason: &str, lost: &Candidates) {
        let [pattern, rest] = fill("a puzzle with one solution cannot come down to _, so _", reason);
        let (ways_out, sequel) = rest.split_once("; ").unwrap_or((rest, ""));
        let mut extras = Candidates::new();
        for way in ways_out.split(", or ") {
            let [cell, digits] = fill("_ is _", way);
            extras.extend(self.digits(digits).into_iter().map(|digit| (self.cell(cell), digit)));
        }
        let mut without = self.grid.clone();
        assert!(extras.iter().all(|(cell, digit)| without.candidates[*cell].remove(digit)));
        self.check_two_ways(technique, pattern, &without);

        let holders: Cells = extras.iter().map(|&(cell, _)| cell).collect();
        for &(cell, digit) in &extras {
            let mut case = self.grid.clone();
            case.place(cell, digit);
            let escape = self.follow(sequel, &mut case, (cell, digit), &holders);
            assert!(
                lost.iter()
                    .all(|(cell, digit)| case.digits[*cell] != *digit && !case.candidates[*cell].contains(digit))
            );
            self.note(format!("{} by {escape}", if technique.ends_with("grave") { "grave" } else { "loop" }));
        }
    }

    /// Giving each cell of the pattern its other value would turn a solution into a second one.
    fn check_two_ways(&self, technique: &str, pattern: &str, grid: &Grid) {
        let cells: Cells = if technique == "bivalue universal grave" {
            assert_eq!(pattern, "two values in every open cell and two places for every missing digit");
            (0..grid.digits.len()).filter(|&cell| grid.digits[cell] == 0).collect()
        } else {
            let [digits, cells] = fill("only _ in _, where they could be swapped", pattern);
            assert!(self.cells(cells).iter().all(|&cell| grid.candidates[cell] == self.digits(digits)));
            assert_eq!(self.cells(cells).len() == 4, technique == "unique rectangle");
            self.cells(cells)
        };
        assert!(cells.iter().all(|&cell| grid.candidates[cell].len() == 2));
        for (name, unit) in grid.units {
            assert!(
                (1..=grid.side as u8).all(|digit| [0, 2].contains(&grid.places(&(unit & &cells), digit).len())),
                "{name}"
            );
        }
    }

    /// Checks and applies what the reason says follows, in the case where `cell` holds the extra `digit`.
    fn follow(&self, sequel: &str, case: &mut Grid, (cell, digit): (usize, u8), holders: &Cells) -> &'static str {
        let others = holders - &Cells::from([cell]);
        if let Some([cells, digits, unit]) = try_fill("with _, that takes _ from the rest of _", sequel) {
            let (cells, mut digits, unit) = (self.cells(cells), self.digits(digits), self.unit(unit));
            assert!(
                unit.contains(&cell) && cells.is_subset(unit) && digits.remove(&digit) && digits.len() == cells.len()
            );
            assert!(cells.iter().all(|&member| case.digits[member] == 0 && case.candidates[member].is_subset(&digits)));
            (unit - &cells).into_iter().for_each(|loser| case.candidates[loser].retain(|lost| !digits.contains(lost)));
            "a naked set"
        } else if let Some([digits, unit, cells]) =
            try_fill("then _ fit in _ only at the other of the two and at _", sequel)
        {
            let (cells, digits, unit) = (&self.cells(cells) | &others, self.digits(digits), self.unit(unit));
            assert!(others.len() == 1 && cells.len() == digits.len());
            assert!(digits.iter().all(|&digit| case.lacks(unit, digit) && case.places(unit, digit).is_subset(&cells)));
            cells.into_iter().for_each(|member| case.candidates[member].retain(|kept| digits.contains(kept)));
            "a hidden set"
        } else if let Some([locked, unit]) = try_fill("the other of the two is _, which fits nowhere else in _", sequel)
        {
            let (locked, unit) = (self.digit(locked), self.unit(unit));
            assert!(others.len() == 1 && case.lacks(unit, locked) && case.places(unit, locked) == others);
            case.place(*others.first().unwrap(), locked);
            "a locked digit"
        } else {
            assert_eq!(sequel, if others.is_empty() { "" } else { "a cell that sees all of those cannot be" });
            if others.is_empty() { "one cell" } else { "one digit" }
        }
    }
}
