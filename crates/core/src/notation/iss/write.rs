//! Writes ISS text.

use super::pairs::{Table, key_of, pairs_of};
use super::{FLAGS, OF_CELLS, ON_EDGES, STRICT_KROPKI, little_killer};
use crate::rules::{Demand, Kind, MAX_SIDE, Relation, Rule, demands, regions};
use crate::values::{Error, Puzzle, Shape, refuse};
use std::fmt::{Display, Write};

/// A puzzle and all its rules as one line of ISS text. A side above 16 is refused.
pub fn iss_text(puzzle: &Puzzle) -> Result<String, Error> {
    if puzzle.shape().side() > MAX_SIDE {
        refuse!("ISS text has sides up to {MAX_SIDE}, not {}", puzzle.shape().side());
    }
    Ok(write_iss(puzzle))
}

pub(crate) fn write_iss(puzzle: &Puzzle) -> String {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let mut writer = Writer { shape, side, text: String::new() };
    if side != 9 {
        writer.item("Shape").word(format_args!("{side}x{side}"));
    }
    writer.layout();
    let stated = Vec::from_iter((0..shape.cell_count()).filter(|&cell| puzzle.candidates(cell) != shape.all_digits()));
    stated.iter().for_each(|&cell| writer.candidates(cell as u8, puzzle.candidates(cell) as u16));
    shape.rules().iter().for_each(|rule| writer.rule(rule));
    if writer.text.is_empty() { ".Shape~9x9".into() } else { writer.text }
}

struct Writer<'a> {
    shape: &'a Shape,
    side: usize,
    text: String,
}

impl Writer<'_> {
    fn item(&mut self, name: &str) -> &mut Self {
        self.text.extend([".", name]);
        self
    }

    fn word(&mut self, word: impl Display) -> &mut Self {
        write!(self.text, "~{word}").expect("a string takes any text");
        self
    }

    fn coordinate(place: usize) -> char {
        char::from_digit(place as u32 + 1, 17).expect("the side is 16 at most")
    }

    fn cells(&mut self, cells: &[u8]) -> &mut Self {
        for at in cells.iter().map(|&cell| self.shape.cell(cell.into())) {
            self.text.extend(['~', 'R', Self::coordinate(at.row), 'C', Self::coordinate(at.column)]);
        }
        self
    }

    fn has_usual_boxes(&self) -> bool {
        Shape::with_side(self.side).is_ok_and(|boxes| boxes == self.shape.without_rules())
    }

    fn layout(&mut self) {
        if self.has_usual_boxes() {
            return;
        }
        self.item("NoBoxes");
        let regions = regions(self.shape);
        let region_of = |cell: usize| regions.iter().position(|region| region.contains(&(cell as u8)));
        let labels = (0..self.shape.cell_count()).map(|cell| char::from_digit(region_of(cell)? as u32, 36));
        if let Some(layout) = Option::<String>::from_iter(labels).filter(|_| regions.len() == self.side) {
            self.item("Jigsaw").word(layout);
        }
    }

    /// Whether ISS would take the same regions as ours, which it does only if they cover the grid.
    fn has_layout(&self) -> bool {
        regions(self.shape).len() == self.side
    }

    fn candidates(&mut self, cell: u8, digits: u16) {
        // ISS has no empty set, so two givens that clash stand for one.
        if digits == 0 {
            return [1, 2].into_iter().for_each(|digit| self.candidates(cell, digit));
        }
        if !self.text.rsplit('.').next().is_some_and(|item| item.starts_with('~')) {
            self.item("");
        }
        self.cells(&[cell]);
        self.text.extend((1..=16).filter(|digit| digits >> (digit - 1) & 1 == 1).map(|digit| format!("_{digit}")));
    }

    fn rule(&mut self, rule: &Rule) {
        let (kind, cells) = (&rule.kind, &rule.cells[..]);
        let name_in = |table: &[(&'static str, Kind)]| table.iter().find(|entry| entry.1 == *kind).map(|entry| entry.0);
        let on_edge = name_in(&ON_EDGES).filter(|_| rule.is_on_an_edge(self.side));
        match *kind {
            Kind::NoBoxes => return,
            Kind::Region if self.has_layout() => return,
            Kind::Between if cells.len() < 3 => return,
            Kind::Entropic if self.side != 9 => return self.lowered(rule),
            Kind::Disjoint | Kind::RegionSum if !self.has_layout() => return self.lowered(rule),
            Kind::Windoku if !self.has_usual_boxes() => return self.lowered(rule),
            Kind::Allowed(digits) => return self.candidates(cells[0], digits),
            Kind::Rising => self.item("Diagonal").word(1),
            Kind::Falling => self.item("Diagonal").word(-1),
            Kind::Cage(sum) => self.item("Cage").word(sum),
            Kind::Sum(sum) => self.item("Sum").word(sum),
            Kind::Whisper(least) => self.item("Whisper").word(least),
            Kind::Modular(modulus) => self.item("Modular").word(modulus),
            Kind::Lockout(least) => self.item("Lockout").word(least),
            Kind::Arrow(bulb @ 2..) => self.item("PillArrow").word(bulb),
            Kind::ColumnIndex => self.item("Indexing").word('C'),
            Kind::RowIndex => self.item("Indexing").word('R'),
            Kind::Nabner => self.pair_item("PairX", &Relation::Apart(2).table(self.side), kind),
            Kind::SlowThermometer => self.pair_item("Pair", &Relation::AtMost.table(self.side), kind),
            _ => match on_edge.or(name_in(&FLAGS)).or(name_in(&OF_CELLS)) {
                Some(name) => self.item(name),
                None => return self.special(rule),
            },
        }
        .cells(cells);
    }

    fn special(&mut self, rule: &Rule) {
        let (cells, side) = (&rule.cells[..], self.side);
        let has = |kind: &Kind| self.shape.rules().iter().any(|rule| rule.kind == *kind);
        let is_plain_dot = |rule: &Rule| !matches!(rule.kind, Kind::Difference(0 | 2..) | Kind::Ratio(0 | 1 | 3..));
        let is_strict = STRICT_KROPKI.iter().all(has) && self.shape.rules().iter().all(is_plain_dot);
        match rule.kind {
            Kind::NoDifference(1) if is_strict => self.item("StrictKropki"),
            Kind::NoRatio(2) if is_strict => self,
            Kind::Quadruple(ref digits) if digits.is_empty() => self,
            Kind::Quadruple(ref digits) => {
                let (corner, words) = (*cells.iter().min().expect("it has cells"), digits.iter().map(u8::to_string));
                let is_in_square = |&cell: &u8| [0, 1, side, side + 1].contains(&usize::from(cell - corner));
                if cells.len() == 4 && cells.iter().all(is_in_square) && usize::from(corner) % side < side - 1 {
                    self.item("Quad").cells(&[corner]).word(Vec::from_iter(words).join("~"))
                } else {
                    self.item("ContainAtLeast").word(Vec::from_iter(words).join("_")).cells(cells)
                }
            }
            Kind::LittleKiller(sum) => {
                let is_whole = |whole: Vec<u8>| whole == cells || whole.iter().rev().eq(cells);
                let names_it = |end: &u8| little_killer(side, *end).is_some_and(is_whole);
                match [cells[0], cells[cells.len() - 1]].into_iter().find(names_it) {
                    Some(end) => self.item("LittleKiller").word(sum).cells(&[end]),
                    None => self.item("Sum").word(sum).cells(cells),
                }
            }
            Kind::Sandwich(sum) => self.item("Sandwich").word(sum).line(cells),
            Kind::XSum(clue) | Kind::Skyscraper(clue) => {
                self.item(if rule.kind == Kind::XSum(clue) { "XSum" } else { "Skyscraper" }).line(cells);
                if cells[0] < cells[1] { self.word(clue).word("") } else { self.word("").word(clue) }
            }
            _ => {
                self.lowered(rule);
                self
            }
        };
    }

    fn line(&mut self, cells: &[u8]) -> &mut Self {
        let at = self.shape.cell(cells[0].into());
        let (letter, place) = if cells[0].abs_diff(cells[1]) == 1 { ('R', at.row) } else { ('C', at.column) };
        self.word(format_args!("{letter}{}", Self::coordinate(place)))
    }

    fn pair_item(&mut self, name: &str, table: &Table, kind: &Kind) -> &mut Self {
        let key = key_of(table, self.side);
        self.item(name).word(key).word(format_args!("_{}", kind.name().replace(' ', "%20")))
    }

    /// Writes what a rule comes down to, where ISS has no item for it.
    fn lowered(&mut self, rule: &Rule) {
        let (shape, mut last) = (self.shape, None);
        let [less, equal] = [Relation::Less, Relation::Equal].map(|relation| relation.table(self.side));
        for (a, b, table) in pairs_of(shape, rule) {
            match last.replace(table) == Some(table) {
                _ if a == b && table == equal => continue,
                _ if table == less && crate::rules::are_neighbours(self.side, a, b) => {
                    self.item("GreaterThan").cells(&[b, a])
                }
                _ if table == less => self.item("Thermo").cells(&[a, b]),
                _ if table == equal => self.item("SameValues").word(2).cells(&[a, b]),
                true => self.word("").cells(&[a, b]),
                false => self.pair_item("Pair", &table, &rule.kind).cells(&[a, b]),
            };
        }
        demands(shape, rule, &mut |demand| match demand {
            Demand::Distinct(cells) => _ = self.item("AllDifferent").cells(cells),
            Demand::Sum(terms, total) => self.weighted_sum(terms, total),
            _ => {}
        });
    }

    /// A sum has its weights after its total, as in `0_=_1_-1`.
    fn weighted_sum(&mut self, terms: &[(u8, i32)], total: i32) {
        let weights = String::from_iter(terms.iter().map(|term| format!("_{}", term.1)));
        let weights =
            if total >= 0 && terms.iter().all(|term| term.1 == 1) { String::new() } else { format!("_={weights}") };
        self.item("Sum").word(format_args!("{total}{weights}")).cells(&Vec::from_iter(terms.iter().map(|term| term.0)));
    }
}
