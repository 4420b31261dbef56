//! An explanation as a web page that steps through the grid.

use super::vector::{CELL, anchor, svg};
use lanedoku_core::logic::{Explanation, Step};
use lanedoku_core::{Cell, Puzzle};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Writes an explanation, none of whose steps have been taken, as one HTML page that needs no other file.
///
/// The page steps forward and back through the grid, with candidates, highlights, and arrows for chains. It is written as
/// the steps are worked out, so give it a buffered writer.
///
/// ```
/// use lanedoku::{Puzzle, Shape, logic, picture};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let mut page = Vec::new();
/// picture::write_html(logic::explain(&puzzle), &mut page)?;
/// assert!(page.starts_with(b"<!DOCTYPE html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_html(explanation: Explanation, out: impl Write) -> io::Result<()> {
    let mut stepper = Stepper::begin(explanation.puzzle(), out)?;
    for step in explanation {
        stepper.add(&step)?;
    }
    stepper.finish()
}

/// A page that has been begun. Its data is one JSON array: the puzzle, and then what each step changes.
pub struct Stepper<W> {
    out: W,
    side: usize,
}

impl<W: Write> Stepper<W> {
    pub fn begin(puzzle: &Puzzle, mut out: W) -> io::Result<Self> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let digits = 1..=side as u8;
        let allowed = |cell| digits.clone().filter(move |digit| puzzle.candidates(cell) >> (digit - 1) & 1 == 1);
        let head = include_str!("stepper.html").replace("{shape}", &shape.to_string());
        write!(out, r#"{}<script type="application/json" id="data">["#, head.replace("{grid}", &svg(puzzle, None)))?;
        let setting = json!({
            "symbols": Vec::from_iter(digits.clone().map(|digit| puzzle.symbols().name(digit))),
            "units": shape.units(),
            "givens": puzzle.cells(),
            "allowed": Vec::from_iter((0..shape.cell_count()).map(|cell| Vec::from_iter(allowed(cell)))),
            "cellSize": CELL,
            "digitAnchor": anchor(puzzle, None),
            "candidateAnchors": Vec::from_iter(digits.clone().map(|digit| anchor(puzzle, Some(digit)))),
        });
        write_json(&setting, &mut out)?;
        Ok(Self { out, side })
    }

    pub fn add(&mut self, step: &Step) -> io::Result<()> {
        let indexed = |(cell, digit): (Cell, u8)| (cell.row * self.side + cell.column, digit);
        let lines = step.lines().into_iter().map(|line| {
            let (at, holds) = line.link.map(|link| (indexed(link.candidate()), link.holds())).unzip();
            json!({"text": line.text, "level": line.level, "at": at, "holds": holds, "parents": line.parents})
        });
        let step = json!({
            "kind": step.kind().name(),
            "text": step.to_string(),
            "depth": step.depth(),
            "placed": step.placement().map(indexed),
            "removed": Vec::from_iter(step.eliminations().iter().copied().map(indexed)),
            "cells": step.cells,
            "units": step.units,
            "lines": Vec::from_iter(lines),
        });
        self.out.write_all(b",\n")?;
        write_json(&step, &mut self.out)
    }

    pub fn finish(mut self) -> io::Result<()> {
        let scripts = concat!(include_str!("stepper_chains.js"), include_str!("stepper.js"));
        write!(self.out, "]</script>\n<script>\n\"use strict\";\n{scripts}</script>\n</body>\n</html>\n")?;
        self.out.flush()
    }
}

/// Without a `<`, no text can end the script element.
fn write_json(value: &Value, out: &mut impl Write) -> io::Result<()> {
    out.write_all(value.to_string().replace('<', "\\u003c").as_bytes())
}
