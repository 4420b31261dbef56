//! Results, gathered into flat buffers.

use crate::texts::Texts;
use lanedoku::input::{Content, Record};
use lanedoku::measures::{Column, Kind};
use lanedoku::{Error, ErrorKind, Puzzle, Status, Value};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::{IntoPyObjectExt, prelude::*};

/// A row's status as Python's `Status` numbers it.
pub fn code(status: Status) -> u8 {
    match status {
        Status::Unique => 0,
        Status::Multiple => 1,
        Status::Solved => 2,
        Status::Unsolvable => 3,
        Status::Invalid => 4,
        _ => 5,
    }
}

/// The status of a row that needs no solving.
pub const OK: u8 = 6;

/// Grids as texts, or as the rows of an array. A missing one is empty, or all zeros.
#[derive(Default)]
pub struct Grids {
    texts: Texts,
    width: Option<usize>,
    cells: Vec<u8>,
    misfits: bool,
}

impl Grids {
    /// With a `width`, they go into an array.
    pub fn new(width: Option<usize>, rows: usize) -> Self {
        Self { width, cells: Vec::with_capacity(width.unwrap_or(0) * rows), ..Self::default() }
    }

    /// A grid in the symbols of `record`, or else in digits.
    #[inline]
    pub fn push(&mut self, cells: Option<&[u8]>, record: Option<Record<'_>>) {
        match (self.width, cells, record.map(|record| record.content())) {
            (Some(width), Some(cells), _) if cells.len() == width => self.cells.extend_from_slice(cells),
            (Some(width), ..) => {
                self.misfits |= cells.is_some();
                self.cells.resize(self.cells.len() + width, 0);
            }
            (None, Some(cells), Some(Content::Puzzle(puzzle))) => self.texts.push(puzzle.symbols().spell(cells)),
            (None, Some(cells), _) => self.texts.push_digits(cells),
            (None, None, _) => self.texts.push(""),
        }
    }

    pub fn push_puzzle(&mut self, puzzle: &Puzzle) {
        self.misfits |= self.width.is_some() && puzzle.pencilmarks().is_some();
        if self.width.is_some() { self.push(Some(puzzle.cells()), None) } else { self.texts.push(puzzle) }
    }

    fn push_row(&mut self, column: &Column, row: usize) {
        if self.width.is_some() { self.push(column.cells(row), None) } else { self.texts.push(column.get(row)) }
    }

    pub fn append(&mut self, other: Grids) -> Result<(), Error> {
        self.texts.append(other.texts);
        self.cells.extend(other.cells);
        self.misfits |= other.misfits;
        self.check()
    }

    fn check(&self) -> Result<(), Error> {
        let reason = "a NumPy array holds only givens, in grids of one size; ask for a list or Arrow";
        if self.misfits { Err(Error::new(ErrorKind::Unsupported, reason)) } else { Ok(()) }
    }
}

impl<'py> IntoPyObject<'py> for Grids {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.check().map_err(crate::errors::raised)?;
        let Some(width) = self.width else { return self.texts.into_bound_py_any(py) };
        let rows = self.cells.len() / width;
        self.cells.into_pyarray(py).reshape([rows, width]).map(Bound::into_any)
    }
}

/// A measure's column. Python gets the name of a method of its `Container`, and that method's arguments.
pub struct Gathered {
    kind: Kind,
    grids: Grids,
    /// Booleans and integers.
    integers: Vec<i64>,
    numbers: Vec<f64>,
    missing: Vec<bool>,
}

impl Gathered {
    pub fn new(kind: Kind, width: Option<usize>) -> Self {
        let grids = Grids::new(width.filter(|_| kind == Kind::Grid), 0);
        Self { kind, grids, integers: Vec::new(), numbers: Vec::new(), missing: Vec::new() }
    }

    pub fn extend(&mut self, column: &Column) {
        for row in 0..column.len() {
            if matches!(self.kind, Kind::Grid | Kind::Text) {
                self.grids.push_row(column, row);
                continue;
            }
            let value = column.get(row);
            self.missing.push(value == Value::Null);
            match value {
                Value::Number(number) => self.numbers.push(number),
                Value::Integer(number) => self.integers.push(number.try_into().unwrap_or(i64::MAX)),
                Value::Boolean(flag) => self.integers.push(flag.into()),
                _ if self.kind == Kind::Number => self.numbers.push(f64::NAN),
                _ => self.integers.push(0),
            }
        }
    }
}

impl<'py> IntoPyObject<'py> for Gathered {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let missing = self.missing.into_pyarray(py);
        match self.kind {
            Kind::Grid => ("grids", (self.grids,)).into_bound_py_any(py),
            Kind::Number => ("numbers", (self.numbers.into_pyarray(py), missing)).into_bound_py_any(py),
            Kind::Integer => ("numbers", (self.integers.into_pyarray(py), missing)).into_bound_py_any(py),
            Kind::Boolean => {
                let flags = Vec::from_iter(self.integers.iter().map(|&flag| flag != 0));
                ("numbers", (flags.into_pyarray(py), missing)).into_bound_py_any(py)
            }
            _ => ("words", (self.grids,)).into_bound_py_any(py),
        }
    }
}

/// Lines, which count from 1, as indices.
pub fn indices(lines: impl IntoIterator<Item = u64>) -> impl Iterator<Item = i64> {
    lines.into_iter().map(|line| line as i64 - 1)
}
