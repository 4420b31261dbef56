//! Reads a step's line as a user would, and checks that what it says is true of the grid and justifies the step.

use crate::chains::{Proved, has_chains};
use crate::grid::{Cells, Digits, Grid};
use lanedoku::{Puzzle, logic::Step};
use std::{cell::RefCell, collections::BTreeSet};

/// What stands in each `_` of the template.
#[track_caller]
pub fn fill<'a, const N: usize>(template: &str, text: &'a str) -> [&'a str; N] {
    try_fill(template, text).unwrap_or_else(|| panic!("{text:?} does not read {template:?}"))
}

pub fn try_fill<'a, const N: usize>(template: &str, text: &'a str) -> Option<[&'a str; N]> {
    let mut fixed = template.split('_');
    let mut rest = text.strip_prefix(fixed.next()?)?;
    let mut blanks = Vec::new();
    for part in fixed {
        let (blank, after) = if part.is_empty() { (rest, "") } else { rest.split_once(part)? };
        blanks.push(blank);
        rest = after;
    }
    blanks.try_into().ok().filter(|_| rest.is_empty())
}

pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(", ").flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" or "))
}

pub type Candidates = BTreeSet<(usize, u8)>;
/// The kinds of reason that have been checked.
pub type Seen = RefCell<BTreeSet<String>>;

pub struct Reader<'a> {
    pub puzzle: &'a Puzzle,
    pub grid: &'a Grid<'a>,
    pub seen: &'a Seen,
}

impl Reader<'_> {
    pub fn note(&self, kind: String) {
        self.seen.borrow_mut().insert(kind);
    }

    pub fn digit(&self, name: &str) -> u8 {
        (1..=self.grid.side as u8).find(|&digit| self.puzzle.symbols().spell(&[digit]) == name).expect(name)
    }

    pub fn cell(&self, name: &str) -> usize {
        let [row, column] = fill("r_c_", name).map(|number| number.parse::<usize>().unwrap() - 1);
        row * self.grid.side + column
    }

    pub fn unit(&self, name: &str) -> &Cells {
        &self.grid.units.iter().find(|unit| unit.0 == name).expect(name).1
    }

    pub fn digits(&self, list: &str) -> Digits {
        items(list).map(|name| self.digit(name)).collect()
    }

    pub fn cells(&self, list: &str) -> Cells {
        items(list).map(|name| self.cell(name)).collect()
    }

    /// The cells of `count` units that do not overlap.
    fn disjoint_units(&self, list: &str, count: usize) -> Cells {
        let cells: Cells = items(list).flat_map(|name| self.unit(name)).copied().collect();
        assert_eq!((items(list).count(), cells.len()), (count, count * self.grid.side));
        cells
    }

    /// The line begins with what the step does.
    pub fn check_effect(&self, step: &Step) {
        let line = step.to_string();
        let [effect, rest] = fill("_: _", &line);
        let effect = effect.trim_start_matches("guess ").trim_start_matches("backtrack and ");
        assert!(rest.starts_with(step.reason()));
        let placed = try_fill("_ = _", effect).map(|[cell, digit]| (self.cell(cell), self.digit(digit)));
        assert_eq!(placed, self.placement(step));
        let mut removed = Candidates::new();
        for part in effect.strip_prefix("remove ").into_iter().flat_map(|parts| parts.split("; ")) {
            let [digits, cells] = fill("_ from _", part);
            for digit in self.digits(digits) {
                removed.extend(self.cells(cells).into_iter().map(|cell| (cell, digit)));
            }
        }
        assert_eq!(removed, self.eliminations(step));
    }

    fn placement(&self, step: &Step) -> Option<(usize, u8)> {
        step.placement().map(|(cell, digit)| (self.grid.index(cell), digit))
    }

    fn eliminations(&self, step: &Step) -> Candidates {
        step.eliminations().iter().map(|&(cell, digit)| (self.grid.index(cell), digit)).collect()
    }

    pub fn check_deduction(&self, step: &Step, is_unique: bool) {
        let (technique, reason, lost, details) =
            (step.technique().unwrap(), step.reason(), self.eliminations(step), step.details());
        let lines = Vec::from_iter(details.iter().map(String::as_str));
        assert_eq!(lost.is_empty(), step.placement().is_some());
        assert_eq!(step.chain().is_some(), has_chains(technique));
        self.note(technique.into());
        if has_chains(technique) {
            let claimed = self.placement(step).map(|(cell, digit)| Proved::Placement(cell, digit));
            assert_eq!(self.check_chain(technique, reason, &lines), claimed.unwrap_or(Proved::Eliminations(lost)));
            self.check_chain_data(step, &lines);
        } else if technique.starts_with("aligned") {
            assert!(!lost.is_empty());
            self.check_exclusion(technique, reason, &lines, &lost);
        } else if technique.starts_with("unique") || technique.ends_with("grave") {
            assert!(is_unique && !lost.is_empty());
            self.check_deadly_pattern(technique, reason, &lost);
        } else if crate::turbots::NAMES.contains(&technique) {
            assert_eq!(self.ruled_out_by_turbot(technique, reason), lost);
        } else {
            self.check_pattern(step);
        }
    }

    fn check_pattern(&self, step: &Step) {
        let (grid, technique, reason) = (self.grid, step.technique().unwrap(), step.reason());
        let Some((cell, digit)) = self.placement(step) else {
            return assert_eq!(self.eliminations(step), self.ruled_out(technique, reason));
        };
        match technique {
            "last cell" => {
                let [unit] = fill("the last open cell in _", reason);
                assert!(self.unit(unit).iter().filter(|&&cell| grid.digits[cell] == 0).eq([&cell]));
                assert!(grid.lacks(self.unit(unit), digit));
            }
            "naked single" => {
                assert_eq!(reason, "the only value possible in this cell");
                assert_eq!(grid.candidates[cell], Digits::from([digit]));
            }
            "hidden single in a box" | "hidden single in a line" => {
                let unit = self.check_only_place(reason, (cell, digit), &Candidates::new());
                assert_eq!(is_line(unit), technique.ends_with("line"));
            }
            _ => {
                let ([technique], [pattern, single]) = (fill("direct _", technique), fill("_, so this is _", reason));
                self.check_only_place(single, (cell, digit), &self.ruled_out(technique, pattern));
            }
        }
    }

    fn check_only_place<'a>(&self, reason: &'a str, (cell, digit): (usize, u8), ruled_out: &Candidates) -> &'a str {
        let [unit, named] = fill("the only cell in _ that can take _", reason);
        assert_eq!(self.digit(named), digit);
        let places = self.grid.places(self.unit(unit), digit);
        assert!(places.into_iter().filter(|&place| !ruled_out.contains(&(place, digit))).eq([cell]));
        unit
    }

    /// Checks a pattern, and returns every candidate that it rules out.
    pub fn ruled_out(&self, technique: &str, reason: &str) -> Candidates {
        let grid = self.grid;
        let among = |cells: &Cells, is_lost: &dyn Fn(u8) -> bool| -> Candidates {
            let all = cells.iter().flat_map(|&cell| grid.candidates[cell].iter().map(move |&digit| (cell, digit)));
            all.filter(|&(_, digit)| is_lost(digit)).collect()
        };
        let size = match technique {
            "pointing" | "claiming" => 1,
            "naked pair" | "hidden pair" | "X-Wing" | "XY-Wing" => 2,
            "naked triple" | "hidden triple" | "Swordfish" | "XYZ-Wing" => 3,
            "naked quad" | "hidden quad" | "Jellyfish" => 4,
            _ => panic!("nothing checks {technique}"),
        };
        match technique {
            "pointing" | "claiming" | "X-Wing" | "Swordfish" | "Jellyfish" => {
                let [digit, bases, covers] = fill("_ fits in _ only within _", reason);
                assert_eq!((is_line(bases), is_line(covers)), (technique != "pointing", technique != "claiming"));
                let digit = self.digit(digit);
                let (bases, covers) = (self.disjoint_units(bases, size), self.disjoint_units(covers, size));
                assert!(grid.lacks(&bases, digit) && grid.places(&bases, digit).is_subset(&covers));
                among(&(&covers - &bases), &|lost| lost == digit)
            }
            "naked pair" | "naked triple" | "naked quad" => {
                let [cells, digits, unit] = fill("_ can only hold _, so no other cell in _ can", reason);
                let (cells, digits, unit) = (self.cells(cells), self.digits(digits), self.unit(unit));
                assert!(cells.len() == size && digits.len() == size && cells.is_subset(unit));
                assert!(cells.iter().all(|&cell| grid.digits[cell] == 0 && grid.candidates[cell].is_subset(&digits)));
                among(&(unit - &cells), &|lost| digits.contains(&lost))
            }
            "hidden pair" | "hidden triple" | "hidden quad" => {
                let [digits, unit, cells] = fill("_ fit in _ only at _", reason);
                let (cells, digits, unit) = (self.cells(cells), self.digits(digits), self.unit(unit));
                assert!(cells.len() == size && digits.len() == size);
                assert!(
                    digits.iter().all(|&digit| grid.lacks(unit, digit) && grid.places(unit, digit).is_subset(&cells))
                );
                among(&cells, &|lost| !digits.contains(&lost))
            }
            _ => {
                let [pivot, options, holders, digit] = fill("whether _ is _, one of _ must be _", reason);
                let (pivot, holders, digit) = (self.cell(pivot), self.cells(holders), self.digit(digit));
                assert!(self.digits(options) == grid.candidates[pivot] && grid.candidates[pivot].len() == size);
                for &option in &grid.candidates[pivot] {
                    let mut after = grid.clone();
                    after.place(pivot, option);
                    let is_forced =
                        |&cell: &usize| after.digits[cell] == digit || after.candidates[cell] == [digit].into();
                    assert!(holders.iter().any(is_forced));
                }
                let seeing_all = holders.iter().map(|&cell| grid.peers(cell)).reduce(|left, right| &left & &right);
                among(&seeing_all.unwrap(), &|lost| lost == digit)
            }
        }
    }

    pub fn check_guess(&self, step: &Step) {
        let (grid, (cell, digit)) = (self.grid, self.placement(step).unwrap());
        let template = "no technique applies; the cell is _, and this leads to the most deductions (_)";
        let [options, claimed] = fill(template, step.reason());
        let claimed: usize = claimed.parse().unwrap();
        assert_eq!(self.digits(options), grid.candidates[cell]);
        assert!(grid.candidates.iter().all(|other| other.is_empty() || other.len() >= grid.candidates[cell].len()));
        for &option in &grid.candidates[cell] {
            let Some(count) = grid.singles_after(cell, option) else { continue };
            assert!(if option == digit { count == claimed } else { count <= claimed });
        }
    }

    pub fn check_contradiction(&self, reason: &str) {
        let grid = self.grid;
        if let Some([cell]) = try_fill("no value is possible in _", reason) {
            assert!(grid.digits[self.cell(cell)] == 0 && grid.candidates[self.cell(cell)].is_empty());
        } else if let Some([unit, digit]) = try_fill("no cell in _ can take _", reason) {
            let (unit, digit) = (self.unit(unit), self.digit(digit));
            assert!(grid.lacks(unit, digit) && grid.places(unit, digit).is_empty());
        } else {
            let [digit, cells, unit] = fill("digit _ is in both _ of _", reason);
            let cells = self.cells(cells);
            assert!(cells.len() == 2 && cells.is_subset(self.unit(unit)));
            assert!(cells.iter().all(|&cell| grid.digits[cell] == self.digit(digit)));
        }
    }
}

pub fn is_line(unit: &str) -> bool {
    unit.starts_with("row") || unit.starts_with("column")
}
