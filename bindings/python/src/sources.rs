//! `generate`, `read` and `read_table`, where puzzles come from.

use crate::columns::Grids;
use crate::errors::{bad_argument, raised};
use crate::input::shape_of;
use crate::texts::{Array, Texts};
use crate::watch;
use lanedoku::generate::{Pattern, Recipe};
use lanedoku::input::{Content, ReadOptions, Reader};
use lanedoku::output::{Format, Sink};
use lanedoku::{Batch, Error, ErrorKind, Pipeline, Puzzle, Shape, Symbols};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::{num::NonZeroUsize, path::PathBuf};

/// The keywords of Python's `generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    boxes: (usize, usize),
    regions: Option<String>,
    seed: u64,
    symmetry: Option<String>,
    pattern: Option<String>,
    clues: Option<(usize, usize)>,
    rating: Option<String>,
    grade: Option<String>,
    minimal: Option<bool>,
    max_attempts: Option<u64>,
}

impl Wishes {
    fn shape(&self) -> Result<Shape, Error> {
        let pattern = self.pattern.as_deref().and_then(|pattern| pattern.parse::<Pattern>().ok());
        match pattern.filter(|_| self.boxes == (3, 3) && self.regions.is_none()) {
            Some(pattern) => Ok(Shape::with_side(pattern.side())?),
            None => {
                Ok(shape_of(Some(self.boxes), self.regions.as_deref().map(str::as_bytes))?.unwrap_or(Shape::CLASSIC))
            }
        }
    }

    fn recipe(self, shape: Shape) -> PyResult<Recipe> {
        let mut recipe = Recipe::new(shape).with_seed(self.seed);
        if let Some(name) = self.symmetry {
            recipe = recipe.with_symmetry(name.parse().map_err(bad_argument)?);
        }
        if let Some(pattern) = self.pattern {
            recipe = recipe.with_pattern(pattern.parse::<Pattern>().map_err(bad_argument)?);
        }
        if let Some((least, most)) = self.clues {
            recipe = recipe.with_clues(least..=most);
        }
        if let Some(range) = self.rating {
            recipe = recipe.with_rating(range.parse().map_err(bad_argument)?);
        }
        if let Some(grade) = self.grade {
            recipe = recipe.with_grade(grade.parse().map_err(bad_argument)?);
        }
        let recipe = self.minimal.into_iter().fold(recipe, Recipe::with_minimal);
        Ok(self.max_attempts.into_iter().fold(recipe, Recipe::with_max_attempts))
    }
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: u64,
    as_array: bool,
    wishes: Wishes,
    threads: Option<NonZeroUsize>,
) -> PyResult<Grids> {
    let shape = wishes.shape().map_err(raised)?;
    let mut puzzles = Grids::new(as_array.then(|| shape.side().pow(2)), 0);
    let recipe = wishes.recipe(shape)?;
    watch::on_threads(py, threads, |pipeline| {
        let made = lanedoku::generate::generate(pipeline, &recipe, count, || false, |made| puzzles.push_puzzle(&made));
        made.map_err(|error| Error::clone(&error))
    })?;
    Ok(puzzles)
}

/// A file, and the keywords that say how to read it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct File {
    path: PathBuf,
    column: Option<String>,
    shard: Option<String>,
    layout: Option<String>,
    boxes: Option<(usize, usize)>,
    regions: Option<String>,
    regions_column: Option<String>,
    symbols: Option<String>,
    mixed: bool,
    no_comments: bool,
    offset: u8,
}

impl File {
    fn options(&self) -> Result<ReadOptions, Error> {
        let mut options = ReadOptions::default();
        options.column = self.column.as_deref().map(str::parse).transpose()?;
        options.shard = self.shard.as_deref().map(str::parse).transpose()?;
        options.layout = self.layout.as_deref().map(str::parse).transpose()?;
        options.shape = shape_of(self.boxes, self.regions.as_deref().map(str::as_bytes))?;
        options.regions_column = self.regions_column.as_deref().map(str::parse).transpose()?;
        options.symbols = self.symbols.as_deref().map(Symbols::from_alphabet).transpose()?;
        (options.mixed, options.no_comments, options.offset) = (self.mixed, self.no_comments, self.offset);
        // A mapped file that shrinks would kill the interpreter.
        options.no_mmap = true;
        Ok(options)
    }

    fn open(&self) -> Result<Reader, Error> {
        Ok(Reader::open(&self.path, &self.options()?)?)
    }
}

/// Each record's puzzle and line.
#[pyfunction]
pub fn read(py: Python<'_>, file: File) -> PyResult<(Texts, Array<'_, i64>)> {
    let (mut puzzles, mut lines) = (Texts::default(), Vec::new());
    watch::on_threads(py, None, |pipeline| {
        let (mut reader, options) = (file.open()?, file.options()?);
        let name = reader.name().to_owned();
        pipeline.run(
            &mut reader,
            || (),
            |(), batch| as_lines(batch, &options, &name),
            |part| {
                let (texts, places) = part?;
                puzzles.append(texts);
                lines.extend(places);
                Ok::<_, Error>(())
            },
        )
    })?;
    Ok((puzzles, lines.into_pyarray(py)))
}

fn as_lines(batch: &Batch, stated: &ReadOptions, name: &str) -> Result<(Texts, Vec<i64>), Error> {
    let mut puzzles = Texts::default();
    for record in batch.iter() {
        match record.content() {
            Content::Grid(grid) => puzzles.push_digits(grid),
            Content::Puzzle(puzzle) if survives_as_one_line(puzzle, stated) => puzzles.push(puzzle),
            Content::Puzzle(puzzle) => {
                let reason = format!("one line cannot hold the regions or symbols of this {} puzzle", puzzle.shape());
                let remedy = "state them with regions= or symbols=, or use read_table";
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    format!("{name}:{}: {reason}; {remedy}", record.line()),
                ));
            }
            Content::Invalid(_) => puzzles.push(""),
        }
    }
    Ok((puzzles, batch.iter().map(|record| record.line() as i64).collect()))
}

/// Whether the other functions, given the same keywords, would read the line as this puzzle.
fn survives_as_one_line(puzzle: &Puzzle, stated: &ReadOptions) -> bool {
    let mut options = ReadOptions::default();
    (options.shape, options.symbols) = (stated.shape.clone(), stated.symbols);
    lanedoku::input::parse_puzzle(&puzzle.to_string(), &options).as_ref() == Ok(puzzle)
}

/// The places of the puzzle and the solution among a table's columns.
type Places = (Vec<usize>, Vec<usize>);

fn places(batch: &Batch) -> Places {
    (batch.puzzle_fields().collect(), batch.solution_fields().into_iter().flatten().collect())
}

/// Every field as an Arrow file, where the grids are, and whether the fields came as text.
#[pyfunction]
pub fn read_table(py: Python<'_>, file: File) -> PyResult<(Array<'_, u8>, Places, bool)> {
    let (mut table, mut design) = (Vec::new(), ((Vec::new(), Vec::new()), true));
    watch::on_threads(py, NonZeroUsize::new(1), |pipeline: &Pipeline| {
        let (mut reader, mut sink) = (file.open()?, Sink::new(Format::Arrow, &mut table));
        let first = reader.peek()?;
        design = (places(&first), first.is_text());
        lanedoku::dataset::select(pipeline, [Ok(reader)], &Default::default(), &mut sink)?;
        sink.finish()
    })?;
    Ok((table.into_pyarray(py), design.0, design.1))
}

/// Where the command would find the puzzles and solutions in this CSV text.
#[pyfunction]
pub fn find_grids(table: String, column: Option<String>) -> PyResult<Places> {
    let mut options = ReadOptions::default();
    options.column = column.as_deref().map(str::parse).transpose().map_err(raised)?;
    (options.mixed, options.no_comments) = (true, true);
    let mut reader = Reader::from_stream("the table", std::io::Cursor::new(table), &options).map_err(raised)?;
    Ok(places(&*reader.peek().map_err(raised)?))
}
