//! SVG, PNG and PDF.

use crate::errors::{parsed, raised};
use crate::input::{Input, Manner};
use lanedoku::Puzzle;
use lanedoku::input::{ReadOptions, parse_puzzle};
use lanedoku::picture::{self, Book, BookOptions};
use pyo3::prelude::*;

fn drawn<Picture>(
    puzzle: &str,
    solution: Option<&str>,
    draw: fn(&Puzzle, Option<&[u8]>) -> Picture,
) -> PyResult<Picture> {
    let mut alike = ReadOptions::default();
    let puzzle = parse_puzzle(puzzle, &alike).map_err(raised)?;
    (alike.shape, alike.symbols) = (Some(puzzle.shape().clone()), Some(*puzzle.symbols()));
    let solution = solution.map(|text| parse_puzzle(text, &alike)).transpose().map_err(raised)?;
    Ok(draw(&puzzle, solution.as_ref().map(Puzzle::cells)))
}

#[pyfunction]
pub fn svg(puzzle: &str, solution: Option<&str>) -> PyResult<String> {
    drawn(puzzle, solution, picture::svg)
}

#[pyfunction]
pub fn png(puzzle: &str, solution: Option<&str>) -> PyResult<Vec<u8>> {
    drawn(puzzle, solution, picture::png)
}

#[pyfunction]
pub fn book(
    py: Python<'_>,
    input: Input<'_>,
    title: Option<String>,
    per_page: Option<usize>,
    solutions: bool,
    paper: &str,
) -> PyResult<Vec<u8>> {
    let mut options = BookOptions::default();
    (options.per_page, options.solutions, options.paper) = (per_page, solutions, parsed(paper)?);
    options.title = title.unwrap_or(options.title);
    input.job(py, Manner::HUNT, |pipeline, mut reader| {
        let mut book = Book::new(options)?;
        book.add(pipeline, &mut reader)?;
        book.pdf(pipeline)
    })
}
