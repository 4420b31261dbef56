//! An explanation as a web page that steps through the grid.

use super::vector::{CELL, anchor, svg};
use lanedoku_core::logic::{Explanation, Score, Step};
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
        let head = include_str!("stepper.html")
            .replace("{style}", include_str!("stepper.css"))
            .replace("{shape}", &puzzle.shape().to_string())
            .replace("{grid}", &svg(puzzle, None));
        write!(out, r#"{head}<script type="application/json" id="data">["#)?;
        write_json(&setting_json(puzzle), &mut out)?;
        Ok(Self { out, side: puzzle.shape().side() })
    }

    pub fn add(&mut self, step: &Step) -> io::Result<()> {
        self.out.write_all(b",\n")?;
        write_json(&step_json(step, self.side), &mut self.out)
    }

    pub fn finish(mut self) -> io::Result<()> {
        const START: &str = r#"const [puzzle, ...steps] = JSON.parse(document.getElementById("data").textContent);
new Stepper(document.querySelector("main"), puzzle).add(steps);"#;
        let script = include_str!("stepper.js");
        write!(self.out, "]</script>\n<script type=\"module\">\n{script}{START}\n</script>\n</body>\n</html>\n")?;
        self.out.flush()
    }
}

/// What `stepper.js` needs to know of a puzzle to draw steps on its [picture](svg).
pub fn setting_json(puzzle: &Puzzle) -> Value {
    let shape = puzzle.shape();
    let (digits, cells) = (1..=shape.side() as u8, 0..shape.cell_count());
    let allowed = |cell| Vec::from_iter(digits.clone().filter(|digit| puzzle.candidates(cell) >> (digit - 1) & 1 == 1));
    json!({
        "symbols": Vec::from_iter(digits.clone().map(|digit| puzzle.symbols().name(digit))),
        "units": shape.units(),
        "givens": puzzle.cells(),
        "allowed": Vec::from_iter(cells.map(allowed)),
        "cellSize": CELL,
        "digitAnchor": anchor(puzzle, None),
        "candidateAnchors": Vec::from_iter(digits.clone().map(|digit| anchor(puzzle, Some(digit)))),
    })
}

/// A step as `stepper.js` takes it.
pub fn step_json(step: &Step, side: usize) -> Value {
    let indexed = |(cell, digit): (Cell, u8)| (cell.row * side + cell.column, digit);
    let lines = step.lines().into_iter().map(|line| {
        let (at, holds) = line.link.map(|link| (indexed(link.candidate()), link.holds())).unzip();
        json!({"text": line.text, "level": line.level, "at": at, "holds": holds, "parents": line.parents})
    });
    json!({
        "kind": step.kind().name(),
        "text": step.to_string(),
        "technique": step.technique(),
        "rating": step.score().map(Score::value),
        "depth": step.depth(),
        "placed": step.placement().map(indexed),
        "removed": Vec::from_iter(step.eliminations().iter().copied().map(indexed)),
        "cells": step.cells,
        "units": step.units,
        "lines": Vec::from_iter(lines),
    })
}

/// Without a `<`, no text can end the script element.
fn write_json(value: &Value, out: &mut impl Write) -> io::Result<()> {
    out.write_all(value.to_string().replace('<', "\\u003c").as_bytes())
}
