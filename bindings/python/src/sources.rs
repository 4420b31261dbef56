//! `generate`, `read`, `cells`, `convert` and `read_table`, where puzzles come from.

use crate::columns::{Array, Gathered, Texts, as_arrow, misfit};
use crate::errors::{parsed, raised};
use crate::input::{Input, Manner, Stated};
use crate::rows::{of_cells, of_text};
use crate::watch::{self, Faults};
use lanedoku::generate::{GenerateOptions, Pattern, Recipe, generate_into};
use lanedoku::input::{Content, ReadOptions, Reader};
use lanedoku::output::{Format, Sink};
use lanedoku::{Batch, Error, ErrorKind, Shape, jobs, notation};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::num::NonZeroUsize;

/// The keywords of Python's `generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    stated: Stated,
    rules: String,
    seed: u64,
    symmetry: Option<String>,
    pattern: Option<String>,
    clues: Option<(usize, usize)>,
    rating: Option<String>,
    grades: Vec<String>,
    minimal: Option<bool>,
    max_attempts: Option<u64>,
    threads: Option<NonZeroUsize>,
}

impl Wishes {
    fn recipe(&self) -> PyResult<Recipe> {
        let pattern: Option<Pattern> = self.pattern.as_ref().map(parsed).transpose()?;
        let by_pattern = || Shape::with_side(pattern.as_ref().map_or(9, Pattern::side)).map_err(raised);
        let recipe = Recipe::new(self.stated.options()?.shape.map_or_else(by_pattern, Ok)?).with_seed(self.seed);
        let recipe = recipe.with_rules(&self.rules).map_err(raised)?;
        let recipe = pattern.into_iter().fold(recipe, Recipe::with_pattern);
        let recipe = self.symmetry.as_ref().map(parsed).transpose()?.into_iter().fold(recipe, Recipe::with_symmetry);
        let recipe = self.rating.as_ref().map(parsed).transpose()?.into_iter().fold(recipe, Recipe::with_rating);
        let recipe = self.clues.into_iter().fold(recipe, |recipe, (least, most)| recipe.with_clues(least..=most));
        let recipe = self.minimal.into_iter().fold(recipe, Recipe::with_minimal);
        Ok(self.max_attempts.into_iter().fold(recipe, Recipe::with_max_attempts))
    }
}

/// A line for each puzzle, or an Arrow file.
#[pyfunction]
pub fn generate(py: Python<'_>, count: u64, wishes: Wishes, as_table: bool) -> PyResult<Array<'_, u8>> {
    let (recipe, mut bytes) = (wishes.recipe()?, Vec::new());
    let options = GenerateOptions { count, grades: wishes.grades.iter().map(parsed).collect::<PyResult<_>>()? };
    watch::on_threads(py, wishes.threads, Faults::Raised, |pipeline| {
        let mut sink = Sink::new(if as_table { Format::Arrow } else { Format::Line }, &mut bytes);
        generate_into(pipeline, &recipe, &options, &mut sink, |_, _| {}).and_then(|()| sink.finish())
    })?;
    Ok(bytes.into_pyarray(py))
}

/// A line for each row, which is `invalid` where the row cannot be written so.
#[pyfunction]
pub fn convert<'py>(py: Python<'py>, input: Input<'py>, format: &str, blank: u8) -> PyResult<Array<'py, u8>> {
    let (format, mut lines) = (parsed(format)?, Vec::new());
    input.job(py, Manner::QUICK.with(Faults::Warned), |pipeline, reader| {
        let mut sink = Sink::new(format, &mut lines);
        jobs::convert(pipeline, [Ok(reader)], Some(blank), &mut sink).and_then(|_| sink.finish())
    })?;
    Ok(lines.into_pyarray(py))
}

/// The number of cells of the first puzzle.
#[pyfunction]
pub fn width(py: Python<'_>, input: Input<'_>) -> PyResult<usize> {
    input.job(py, Manner::QUICK, |_, mut reader| first_width(&mut reader))
}

fn first_width(reader: &mut Reader) -> Result<usize, Error> {
    Ok(reader.peek()?.iter().find_map(|record| record.to_puzzle().ok()).map_or(81, |puzzle| puzzle.cells().len()))
}

/// Each record's puzzle and line. A puzzle is refused unless the other functions, given the same keywords, would read
/// the result as that puzzle. They find an invalid record's row invalid.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    input: Input<'py>,
    as_cells: bool,
    is_strict: bool,
) -> PyResult<(Gathered, Array<'py, i64>)> {
    let ReadOptions { shape, symbols, rules, .. } = input.options()?.unwrap_or_default();
    let (stated, has_maps) = (ReadOptions { shape, symbols, rules, ..ReadOptions::default() }, input.has_maps());
    let (mut texts, mut cells, mut lines) = (Texts::default(), Vec::new(), Vec::new());
    let manner = Manner::QUICK.with(if is_strict { Faults::Raised } else { Faults::Shown });
    let width = input.job(py, manner, |pipeline, mut reader| {
        let (width, name) = (as_cells.then(|| first_width(&mut reader)).transpose()?, reader.name().to_owned());
        let work = |(): &mut (), batch: &Batch| {
            let lines = Vec::from_iter(batch.iter().map(|record| record.line() as i64));
            Ok::<_, Error>(match width {
                Some(width) => (Texts::default(), cells_of(batch, width, (!has_maps).then_some(&stated))?, lines),
                None => (lines_of(batch, &stated)?, Vec::new(), lines),
            })
        };
        pipeline.run(
            &mut reader,
            || (),
            work,
            |part| {
                let part = part.map_err(|error| error.in_file(&name))?;
                texts.append(part.0);
                cells.extend(part.1);
                lines.extend(part.2);
                Ok::<_, Error>(())
            },
        )?;
        Ok(width)
    })?;
    Ok((width.map_or(Gathered::Grids(texts), |width| Gathered::Cells(width, cells, false)), lines.into_pyarray(py)))
}

fn cells_of(batch: &Batch, width: usize, stated: Option<&ReadOptions>) -> Result<Vec<u8>, Error> {
    let mut cells = Vec::with_capacity(width * batch.len());
    for record in batch.iter() {
        match record.content() {
            Content::Invalid(_) => cells.resize(cells.len() + width, u8::MAX),
            Content::Grid(grid) if width == grid.len() => cells.extend_from_slice(grid),
            Content::Puzzle(puzzle)
                if (puzzle.cells().len(), puzzle.is_only_cells()) == (width, true)
                    && stated
                        .is_none_or(|it| of_cells(puzzle.cells(), it).is_ok_and(|it| it.shape() == puzzle.shape())) =>
            {
                cells.extend_from_slice(puzzle.cells());
            }
            _ => return Err(misfit().at_line(record.line())),
        }
    }
    Ok(cells)
}

fn lines_of(batch: &Batch, stated: &ReadOptions) -> Result<Texts, Error> {
    let mut lines = Texts::default();
    for record in batch.iter() {
        match record.content() {
            Content::Invalid(_) => lines.push(""),
            Content::Grid(grid) => {
                lines.push_with(|out| out.extend(grid.map(|it| if it == 0 { b'.' } else { b'0' + it })))
            }
            Content::Puzzle(it) if of_text(it.to_string().as_bytes(), stated).as_ref() == Ok(it) => lines.push(it),
            Content::Puzzle(it) if !it.rules().is_empty() => lines.push(notation::iss_text(it)?),
            Content::Puzzle(puzzle) => {
                let reason = format!("one line cannot hold all there is to this {} puzzle", puzzle.shape());
                let remedy = "state its regions= or symbols=, or use read_table";
                return Err(Error::new(ErrorKind::Unsupported, format!("{reason}; {remedy}")).at_line(record.line()));
            }
        }
    }
    Ok(lines)
}

/// The places of the puzzle and of the solution among a table's columns, and whether it came as text.
#[pyfunction]
pub fn roles(py: Python<'_>, input: Input<'_>) -> PyResult<Roles> {
    input.job(py, Manner::QUICK, |_, mut reader| roles_in(&mut reader))
}

type Roles = (Vec<usize>, Vec<usize>, bool);

fn roles_in(reader: &mut Reader) -> Result<Roles, Error> {
    let first = reader.peek()?;
    Ok((first.puzzle_fields().collect(), first.solution_fields().into_iter().flatten().collect(), first.is_text()))
}

/// Every field, as an Arrow file.
#[pyfunction]
pub fn read_table<'py>(py: Python<'py>, input: Input<'py>) -> PyResult<(Array<'py, u8>, Roles)> {
    let (file, roles) = input.job(py, Manner::SHARED, |pipeline, mut reader| {
        let roles = roles_in(&mut reader)?;
        as_arrow(|sink| jobs::convert(pipeline, [Ok(reader)], None, sink).map(|_| roles))
    })?;
    Ok((file.into_pyarray(py), roles))
}
