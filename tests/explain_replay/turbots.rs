//! Checks the skyscraper, the kite, the turbot fish and their grouped forms, and that each has its right name.

use crate::grid::{self, Cells, Grid};
use crate::reasons::{Candidates, Reader, Seen, fill, is_line};
use lanedoku::logic::explain;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const NAMES: [&str; 5] = ["skyscraper", "two-string kite", "turbot fish", "empty rectangle", "grouped turbot fish"];

impl Reader<'_> {
    /// Returns the candidates that it rules out, outside its two units.
    pub fn ruled_out_by_turbot(&self, technique: &str, reason: &str) -> Candidates {
        let [bases, link, ends, digit] = fill("_; they cannot both have it in _, so _ is _", reason);
        let [first, named, in_first, second, in_second] = fill("_ has its _ in _, and _ in _", bases);
        assert_eq!(named, digit);
        let (grid, digit, ends) = (self.grid, self.digit(digit), self.cells(ends));
        let places = [(first, in_first), (second, in_second)].map(|(unit, cells)| {
            assert!(grid.lacks(self.unit(unit), digit) && grid.places(self.unit(unit), digit) == self.cells(cells));
            self.cells(cells)
        });
        let near = places.each_ref().map(|places| places - &ends);
        assert!(near[0].is_disjoint(&near[1]) && near.iter().all(|near| near.is_subset(self.unit(link))));
        assert_eq!(technique, name([first, second], link, &places));
        let seeing_all = ends.iter().map(|&end| grid.peers(end)).reduce(|left, right| &left & &right).unwrap();
        let outside = &(&seeing_all - self.unit(first)) - self.unit(second);
        grid.places(&outside, digit).into_iter().map(|cell| (cell, digit)).collect()
    }
}

fn name(bases: [&str; 2], link: &str, places: &[Cells; 2]) -> &'static str {
    let plain_lines = (0..2).filter(|&index| is_line(bases[index]) && places[index].len() == 2).count();
    let rows = bases.iter().filter(|base| base.starts_with("row")).count();
    match plain_lines {
        2 if rows == 1 => "two-string kite",
        2 if is_line(link) => "skyscraper",
        _ if places.iter().all(|places| places.len() == 2) => "turbot fish",
        1 if !bases.into_iter().all(is_line) => "empty rectangle",
        _ => "grouped turbot fish",
    }
}

#[test]
fn a_spoilt_turbot_is_caught() {
    let puzzle = crate::classic(".3.....6.....42..56.2.5...17...8..4.......7.2.....5.....6.....85...17...1.3....7.");
    let (units, seen, steps) = (grid::units(&puzzle), Seen::default(), Vec::from_iter(explain(&puzzle)));
    let mut grid = Grid::new(&puzzle, &units);
    let first = steps.iter().position(|step| NAMES.contains(&step.technique().unwrap())).unwrap();
    steps[..first].iter().for_each(|step| grid.take(step));
    let (reader, step) = (Reader { puzzle: &puzzle, grid: &grid, seen: &seen }, &steps[first]);
    let passes = |reason: &str| {
        catch_unwind(AssertUnwindSafe(|| reader.ruled_out_by_turbot(step.technique().unwrap(), reason))).is_ok()
    };
    assert!(passes(step.reason()));
    let [start, link, _, digit] = fill("_ have it in _, so _ is _", step.reason());
    assert!(!passes(&step.reason().replace(&format!("in {link},"), "in box 9,")));
    assert!(!passes(&format!("{start} have it in {link}, so r9c9 is {digit}")));
}
