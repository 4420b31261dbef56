//! Writes f-puzzles links.

use super::{DIRECTIONS, FLAGS, INDEXERS, lines, marks, negatives};
use crate::notation::link::FPUZZLES;
use crate::rules::{Kind, MAX_SIDE, Rule, diagonal_from, regions, windows};
use crate::values::{Error, Puzzle, Shape, refuse};
use serde_json::{Map, Value, json};

/// A link that opens the puzzle in f-puzzles. A rule that its format cannot state is refused by name.
pub fn fpuzzles_link(puzzle: &Puzzle) -> Result<String, Error> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    if side > MAX_SIDE {
        refuse!("f-puzzles has sides up to {MAX_SIDE}, not {side}");
    }
    let mut writer = Writer { shape, side, keys: Map::new() };
    writer.keys.extend([("size".into(), side.into()), ("grid".into(), grid(puzzle)?)]);
    for rule in shape.rules() {
        if writer.rule(rule).is_none() {
            refuse!("f-puzzles cannot state {}", rule.describe(shape));
        }
    }
    Ok(format!("{FPUZZLES}{}", lz_str::compress_to_base64(&Value::Object(writer.keys).to_string())))
}

fn grid(puzzle: &Puzzle) -> Result<Value, Error> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let (regions, boxes, mut cells) = (regions(shape), Shape::with_side(side).ok(), Vec::new());
    for index in 0..shape.cell_count() {
        let (mut cell, given, stated) = (json!({}), puzzle.cells()[index], puzzle.candidates(index));
        let mut allowed = if given == 0 { stated } else { shape.all_digits() };
        for rule in shape.rules().iter().filter(|rule| rule.cells == [index as u8]) {
            if let (Kind::Allowed(digits), None) = (&rule.kind, key_in(&marks(side), &rule.kind)) {
                allowed &= u64::from(*digits);
            }
        }
        let region = regions.iter().position(|region| region.contains(&(index as u8)));
        if allowed == 0 {
            refuse!("f-puzzles cannot state that {} has no digit", shape.cell(index));
        } else if allowed != shape.all_digits() {
            cell["givenPencilMarks"] = (1..=side).filter(|digit| allowed >> (digit - 1) & 1 == 1).collect();
        }
        if given != 0 {
            (cell["value"], cell["given"]) = (given.into(), true.into());
        }
        if region != Some(boxes.as_ref().map_or(index / side, |boxes| boxes.region_of(index))) {
            cell["region"] = region.into();
        }
        cells.push(cell);
    }
    Ok(cells.chunks(side).collect())
}

fn key_in(table: &[(&'static str, Kind)], kind: &Kind) -> Option<&'static str> {
    table.iter().find(|entry| entry.1 == *kind).map(|entry| entry.0)
}

struct Writer<'a> {
    shape: &'a Shape,
    side: usize,
    keys: Map<String, Value>,
}

impl Writer<'_> {
    fn push(&mut self, key: &str, entry: Value) {
        let entries = self.keys.entry(key).or_insert_with(|| json!([])).as_array_mut().expect("it is a list");
        if key != "negative" || !entries.contains(&entry) {
            entries.push(entry);
        }
    }

    fn place(&self, cell: u8) -> (isize, isize) {
        (isize::from(cell) / self.side as isize, isize::from(cell) % self.side as isize)
    }

    fn name(&self, cell: u8) -> Value {
        name(self.place(cell))
    }

    fn names(&self, cells: &[u8]) -> Value {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }

    /// `None` if the format has no way to state it.
    fn rule(&mut self, rule: &Rule) -> Option<()> {
        let (kind, cells, names) = (&rule.kind, &rule.cells[..], self.names(&rule.cells));
        let valued = |value: u16| json!({"cells": names, "value": value.to_string()});
        let listed = (key_in(&marks(self.side), kind).map(|key| (key, json!({"cell": names[0]}))))
            .or_else(|| key_in(&lines(self.side), kind).map(|key| (key, json!({"lines": [names]}))))
            .or_else(|| key_in(&INDEXERS, kind).map(|key| (key, json!({"cells": names}))));
        let (key, entry) = match *kind {
            _ if kind.is_global() => return self.global(kind),
            _ if listed.is_some() => listed?,
            Kind::Region | Kind::Allowed(_) => return Some(()),
            Kind::Distinct => ("extraregion", json!({"cells": names})),
            Kind::Cage(0) => ("killercage", json!({"cells": names})),
            Kind::Cage(sum) => ("killercage", valued(sum)),
            Kind::Sum(sum) => ("sum", valued(sum)),
            Kind::Difference(1) => ("difference", json!({"cells": names})),
            Kind::Difference(difference) => ("difference", valued(difference)),
            Kind::Ratio(2) => ("ratio", json!({"cells": names})),
            Kind::Ratio(ratio) => ("ratio", valued(ratio)),
            Kind::Xv(_) => ("xv", json!({"cells": names, "value": kind.name()})),
            Kind::Greater => ("thermometer", json!({"lines": [[names[1], names[0]]]})),
            Kind::Quadruple(ref digits) => ("quadruple", json!({"cells": names, "values": digits})),
            Kind::Whisper(least) => ("whispers", json!({"lines": [names], "value": least.to_string()})),
            Kind::Clone => {
                let (first, second) = cells.split_at(cells.len() / 2);
                ("clone", json!({"cells": self.names(first), "cloneCells": self.names(second)}))
            }
            Kind::Arrow(bulb) => ("arrow", self.arrow(cells.split_at(bulb.into()))),
            Kind::LittleKiller(sum) => self.little_killer(cells, valued(sum)),
            Kind::Sandwich(clue) => ("sandwichsum", self.outside(cells, clue)),
            Kind::XSum(clue) => ("xsum", self.outside(cells, clue)),
            Kind::Skyscraper(clue) => ("skyscraper", self.outside(cells, clue)),
            _ => return None,
        };
        self.push(key, entry);
        Some(())
    }

    fn global(&mut self, kind: &Kind) -> Option<()> {
        let (rules, side) = (self.shape.rules(), self.side);
        let kinds = || rules.iter().map(|rule| &rule.kind);
        let flag = key_in(&FLAGS, kind);
        match kind {
            _ if flag.is_some() => _ = self.keys.insert(flag?.into(), true.into()),
            Kind::NoBoxes => {}
            Kind::Windoku => {
                windows(side).iter().for_each(|cells| self.push("extraregion", json!({"cells": self.names(cells)})))
            }
            Kind::Nonconsecutive => {
                // The flag spares the edges with dots, so each of those gets a line that forbids the same.
                let is_dot = |rule: &&Rule| matches!(rule.kind, Kind::Difference(_) | Kind::Ratio(_));
                for dot in rules.iter().filter(is_dot).filter(|dot| dot.is_on_an_edge(side)) {
                    self.push("nabner", json!({"lines": [self.names(&dot.cells)]}));
                }
                self.keys.insert("nonconsecutive".into(), true.into());
            }
            _ => {
                // An entry bans every value that the puzzle's marks use, so it serves only if all those are banned.
                let is_rule = |banned: &Kind| kinds().any(|kind| kind == banned);
                let serves = |banned: Vec<Kind>| banned.contains(kind) && banned.iter().all(is_rule);
                let mut entries = ["ratio", "xv", "difference", "sum"].into_iter();
                self.push("negative", entries.find(|entry| negatives(entry, kinds()).is_some_and(serves))?.into());
            }
        }
        Some(())
    }

    fn arrow(&self, (bulb, shaft): (&[u8], &[u8])) -> Value {
        let (row, column) = self.place(shaft[0]);
        let distance = |cell: &&u8| (self.place(**cell).0 - row).abs() + (self.place(**cell).1 - column).abs();
        let path = [&[*bulb.iter().min_by_key(distance).expect("a bulb has cells")], shaft].concat();
        json!({"lines": [self.names(&path)], "cells": self.names(bulb)})
    }

    fn little_killer(&self, cells: &[u8], mut entry: Value) -> (&'static str, Value) {
        let (row, column) = self.place(cells[0]);
        for (direction, step) in DIRECTIONS {
            let clue = (row - step.0, column - step.1);
            if diagonal_from(self.side, (row, column), step) == cells && diagonal_from(self.side, clue, step).is_empty()
            {
                (entry["cell"], entry["direction"]) = (name(clue), direction.into());
                return ("littlekillersum", entry);
            }
        }
        ("sum", entry)
    }

    fn outside(&self, cells: &[u8], clue: u16) -> Value {
        let (first, second) = (self.place(cells[0]), self.place(cells[1]));
        json!({"cell": name((2 * first.0 - second.0, 2 * first.1 - second.1)), "value": clue.to_string()})
    }
}

fn name((row, column): (isize, isize)) -> Value {
    format!("R{}C{}", row + 1, column + 1).into()
}
