//! SVG, PNG and PDF.

use crate::errors::{bad_argument, parsed, raised};
use crate::input::{Input, Manner};
use crate::watch::Faults;
use lanedoku::Puzzle;
use lanedoku::input::{ReadOptions, parse_puzzle};
use lanedoku::picture::{self, Book, BookOptions, Look, RenderOptions};
use pyo3::prelude::*;

fn drawn<Picture>(
    puzzle: &str,
    solution: Option<&str>,
    draw: fn(&Puzzle, Option<&[u8]>) -> Picture,
) -> PyResult<Picture> {
    let mut alike = ReadOptions::default();
    let puzzle = parse_puzzle(puzzle, &alike).map_err(raised)?;
    alike.symbols = Some(*puzzle.symbols());
    let solution = solution.map(|text| parse_puzzle(text, &alike)).transpose().map_err(raised)?;
    if let Some(other) = solution.as_ref().filter(|it| it.cells().len() != puzzle.cells().len()) {
        return Err(bad_argument(format!(
            "the givens have {} cells, not {}",
            puzzle.cells().len(),
            other.cells().len()
        )));
    }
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

/// The keywords that say how puzzles look.
#[derive(FromPyObject)]
pub struct Ink(bool, Option<String>);

impl Ink {
    fn look(self) -> PyResult<Look> {
        Ok(Look { black: self.0, symbols: self.1.map(parsed).transpose()? })
    }
}

/// A picture for each row that is valid.
#[pyfunction]
pub fn render(
    py: Python<'_>,
    input: Input<'_>,
    format: &str,
    solved: bool,
    ink: Ink,
    max_guesses: Option<u64>,
) -> PyResult<Vec<Option<Vec<u8>>>> {
    let (format, options) = (parsed(format)?, RenderOptions { solved, look: ink.look()?, max_guesses });
    let mut pictures = vec![None; input.len()];
    input.job(py, Manner::SLOW.with(Faults::Warned), |pipeline, reader| {
        picture::render_each(pipeline, [Ok(reader)], &options, format, |number, picture| {
            pictures[number as usize - 1] = Some(picture);
            Ok(())
        })
    })?;
    Ok(pictures)
}

/// The keywords of Python's `book`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    title: Option<String>,
    title_page: Option<String>,
    sections: bool,
    ink: Ink,
    per_page: Option<usize>,
    solutions: bool,
    paper: String,
    max_guesses: Option<u64>,
}

#[pyfunction]
pub fn book(py: Python<'_>, input: Input<'_>, wishes: Wishes) -> PyResult<Vec<u8>> {
    let Wishes { title, title_page, sections, ink, per_page, solutions, paper, max_guesses } = wishes;
    let (title, look, paper) = (title.unwrap_or(BookOptions::default().title), ink.look()?, parsed(paper)?);
    let options = BookOptions { title, title_page, sections, look, per_page, solutions, paper, max_guesses };
    input.job(py, Manner::HUNT, |pipeline, mut reader| {
        let mut book = Book::new(options)?;
        book.add(pipeline, &mut reader)?;
        book.pdf(pipeline)
    })
}
