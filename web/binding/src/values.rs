//! Puzzles, options and errors as JSON. `package/types.ts` has the same shapes.

use lanedoku_core::rules::{Rule, RuleList};
use lanedoku_core::{Error, ErrorKind, Puzzle, Remedy, Shape, Symbols, solver};
use lanedoku_records::batches;
use lanedoku_records::input::{ReadOptions, parse_puzzle};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Text(String),
    Grid(Grid),
}

#[derive(Deserialize)]
pub struct Grid {
    cells: Vec<u8>,
    r#box: Option<(usize, usize)>,
    regions: Option<String>,
    symbols: Option<String>,
    pencilmarks: Option<Vec<u64>>,
    #[serde(default)]
    rules: Vec<String>,
    constraints: Option<Vec<Rule>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Reading {
    layout: Option<String>,
    column: Option<String>,
    r#box: Option<(usize, usize)>,
    regions: Option<String>,
    regions_column: Option<String>,
    symbols: Option<String>,
    rules: Vec<String>,
    mixed: bool,
}

impl Input {
    pub fn puzzle(self) -> Result<Puzzle, Error> {
        self.read(&Reading::default())
    }

    pub fn read(self, reading: &Reading) -> Result<Puzzle, Error> {
        match self {
            Self::Text(text) => parse_puzzle(&text, &reading.options()?),
            Self::Grid(grid) => grid.puzzle(),
        }
    }
}

impl Grid {
    fn puzzle(self) -> Result<Puzzle, Error> {
        let side = self.cells.len().isqrt();
        let shape = shape(self.r#box, self.regions.as_deref())?.map_or_else(|| Shape::with_side(side), Ok)?;
        let listed: RuleList = self.rules.join(",").parse()?;
        let shape = match self.constraints {
            Some(own) if !own.is_empty() || !listed.is_empty() || shape.box_size().is_none() => {
                shape.with_rules(own)?
            }
            _ => shape,
        };
        let shape = shape.under(listed)?;
        let puzzle = match self.pencilmarks {
            Some(marks) => Puzzle::from_pencilmarks(shape, marks)?,
            None => Puzzle::new(shape, self.cells)?,
        };
        match self.symbols.as_deref() {
            None => Ok(puzzle),
            Some(alphabet) => puzzle.with_symbols(symbols(alphabet)?),
        }
    }
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions, Error> {
        Ok(ReadOptions {
            layout: self.layout.as_deref().map(str::parse).transpose()?,
            column: self.column.as_deref().map(str::parse).transpose()?,
            shape: shape(self.r#box, self.regions.as_deref())?,
            regions_column: self.regions_column.as_deref().map(str::parse).transpose()?,
            symbols: self.symbols.as_deref().filter(|it| !it.is_empty()).map(Symbols::from_alphabet).transpose()?,
            rules: self.rules.join(",").parse()?,
            mixed: self.mixed,
            ..ReadOptions::default()
        })
    }
}

fn symbols(alphabet: &str) -> Result<Symbols, Error> {
    if alphabet.is_empty() { Ok(Symbols::INTEGERS) } else { Symbols::from_alphabet(alphabet) }
}

pub fn shape(boxes: Option<(usize, usize)>, regions: Option<&str>) -> Result<Option<Shape>, Error> {
    match (boxes, regions) {
        (Some(_), Some(_)) => Err(Error::bad_argument("give boxes or regions, not both")),
        (Some((rows, columns)), None) => Shape::with_boxes(rows, columns).map(Some),
        (None, Some(map)) => Shape::with_regions(String::from_iter(map.split_whitespace()).as_bytes()).map(Some),
        (None, None) => Ok(None),
    }
}

pub fn puzzle(puzzle: &Puzzle) -> Value {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let listed = RuleList::among(shape.rules());
    let own = shape.rules().iter().filter(|rule| listed.rules().all(|named| named != **rule));
    let described = |rule: &Rule| json!({"name": rule.kind.name(), "text": rule.describe(shape), "meaning": rule.kind.meaning(), "cells": rule.cells});
    json!({
        "text": puzzle.to_string(),
        "side": shape.side(),
        "cells": puzzle.cells(),
        "box": shape.without_rules().box_size(),
        "regions": shape.region_map(),
        "symbols": String::from_utf8_lossy(symbols.alphabet().unwrap_or_default()),
        "pencilmarks": puzzle.pencilmarks(),
        "rules": Vec::from_iter(listed.to_string().split_terminator(',')),
        "constraints": shape.has_own_rules().then(|| Vec::from_iter(own.clone())),
        "described": Vec::from_iter(own.map(described)),
        "names": Vec::from_iter((1..=shape.side() as u8).map(|digit| symbols.name(digit))),
        "regionOf": Vec::from_iter((0..shape.cell_count()).map(|cell| shape.region_of(cell))),
        "clues": puzzle.clues(),
        "clash": solver::find_clash(shape, symbols, puzzle.cells()).map(|clash| clash.to_string()),
        "clashes": solver::clashing_cells(puzzle),
    })
}

/// A count beyond 2^53 becomes text, since a number of JavaScript would round it.
pub fn value(value: &batches::Value<'_>) -> Value {
    match *value {
        batches::Value::Null => Value::Null,
        batches::Value::Boolean(flag) => flag.into(),
        batches::Value::Integer(number) if number.abs() < 1 << 53 => (number as i64).into(),
        batches::Value::Number(number) => number.into(),
        _ => value.to_string().into(),
    }
}

pub fn fault(error: &Error) -> Value {
    // The library's way out of a missing feature is another build, which is no use to someone with a web page.
    let lacking = error.reason().strip_prefix("this build cannot ").and_then(|rest| rest.split_once("; "));
    let (kind, reason) = match lacking {
        Some((task, _)) => ("needsCommand", format!("only the command `lanedoku` can {task}")),
        None => (kind(error.kind()), error.reason().to_owned()),
    };
    let remedy = |it: &Remedy| json!({"setting": it.setting(), "value": it.value(), "advice": it.advice("{}")});
    let remedies = Vec::from_iter(error.remedies().iter().map(remedy));
    json!({"kind": kind, "reason": reason, "line": error.line(), "remedies": remedies})
}

fn kind(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::BadArgument | ErrorKind::UnknownName => "badArgument",
        ErrorKind::Unsupported => "unsupported",
        ErrorKind::Limit => "limit",
        ErrorKind::Stopped => "timeLimit",
        ErrorKind::BadInput | ErrorKind::Io(_) => "badInput",
    }
}
