//! What a job gives, gathered into flat buffers, so that no value needs a Python object.

use crate::errors::raised;
use lanedoku::measures::{Column, Kind};
use lanedoku::output::{Collected, Format, Sink};
use lanedoku::{Error, ErrorKind, Value};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::{IntoPyObjectExt, prelude::*};
use std::{fmt::Display, io::Write};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A status as Python's `Status` numbers it.
#[inline]
pub fn code(status: &str) -> u8 {
    match status {
        "unique" => 0,
        "multiple" => 1,
        "solved" => 2,
        "unsolvable" => 3,
        "invalid" => 4,
        _ => 5,
    }
}

/// Python gets offsets and bytes, as in an Arrow string array. An empty string stands for a missing one.
#[derive(Default)]
pub struct Texts {
    ends: Vec<i64>,
    bytes: Vec<u8>,
}

impl Texts {
    pub fn push(&mut self, text: impl Display) {
        self.push_with(|bytes| write!(bytes, "{text}").expect("a vector takes any text"));
    }

    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len() as i64);
    }

    pub fn append(&mut self, other: Texts) {
        let start = self.bytes.len() as i64;
        self.ends.extend(other.ends.iter().map(|end| start + end));
        self.bytes.extend(other.bytes);
    }
}

impl<'py> IntoPyObject<'py> for Texts {
    type Target = pyo3::types::PyTuple;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(mut self, py: Python<'py>) -> PyResult<Self::Output> {
        self.ends.insert(0, 0);
        (self.ends.into_pyarray(py), self.bytes.into_pyarray(py)).into_pyobject(py)
    }
}

/// One column. Python gets the name of a method of its `Container`, and that method's arguments.
pub enum Gathered {
    /// Grids as the rows of an array, with all zeros for a missing one. The flag says that one did not fit.
    Cells(usize, Vec<u8>, bool),
    Grids(Texts),
    Words(Texts),
    /// Each text stands for the list of its lines.
    Lines(Texts),
    Statuses(Vec<u8>),
    /// Values, which of them are missing, and those that 63 bits cannot hold or that are only bounds.
    Integers(Vec<i64>, Vec<bool>, Vec<(usize, String)>),
    Flags(Vec<bool>, Vec<bool>),
    /// A missing one is NaN, and a rating above its cap is infinite.
    Numbers(Vec<f64>),
}

impl Gathered {
    pub fn new(kind: Kind, width: Option<usize>) -> Self {
        match kind {
            Kind::Grid => Self::grids(width, 0),
            Kind::Integer => Self::Integers(Vec::new(), Vec::new(), Vec::new()),
            Kind::Boolean => Self::Flags(Vec::new(), Vec::new()),
            Kind::Number => Self::Numbers(Vec::new()),
            Kind::Text => Self::Words(Texts::default()),
            Kind::Lines => Self::Lines(Texts::default()),
        }
    }

    /// With a `width`, they go into an array.
    pub fn grids(width: Option<usize>, room: usize) -> Self {
        width.map_or(Self::Grids(Texts::default()), |width| Self::Cells(width, Vec::with_capacity(width * room), false))
    }

    pub fn extend(&mut self, column: &Column) {
        let rows = 0..column.len();
        let values = rows.clone().map(|row| column.get(row));
        match self {
            Self::Cells(width, all, misfits) => rows.for_each(|row| match column.cells(row) {
                Some(cells) if cells.len() == *width => all.extend_from_slice(cells),
                _ => {
                    *misfits |= column.get(row) != Value::Null;
                    all.resize(all.len() + *width, 0);
                }
            }),
            Self::Grids(texts) | Self::Words(texts) | Self::Lines(texts) => rows.for_each(|row| {
                texts.push_with(|out| _ = column.write_text(row, out) || write!(out, "{}", column.get(row)).is_ok());
            }),
            Self::Statuses(codes) => {
                codes.extend(values.map(|value| if let Value::Text(name) = value { code(&name) } else { code("") }));
            }
            Self::Integers(integers, missing, odd) => values.for_each(|value| {
                let plain = if let Value::Integer(number) = value { i64::try_from(number).ok() } else { None };
                odd.extend((plain.is_none() && value != Value::Null).then(|| (integers.len(), value.to_string())));
                missing.push(value == Value::Null);
                integers.push(plain.unwrap_or(0));
            }),
            Self::Flags(flags, missing) => values.for_each(|value| {
                missing.push(value == Value::Null);
                flags.push(value == Value::Boolean(true));
            }),
            Self::Numbers(numbers) => numbers.extend(values.map(|value| match value {
                Value::Number(number) => number,
                Value::Null => f64::NAN,
                _ => f64::INFINITY,
            })),
        }
    }
}

impl<'py> IntoPyObject<'py> for Gathered {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Cells(_, _, true) => Err(raised(misfit())),
            Self::Cells(width, cells, _) => {
                let rows = cells.len() / width;
                ("grids", (cells.into_pyarray(py).reshape([rows, width])?,)).into_bound_py_any(py)
            }
            Self::Grids(texts) => ("grids", (texts,)).into_bound_py_any(py),
            Self::Words(texts) => ("words", (texts,)).into_bound_py_any(py),
            Self::Lines(texts) => ("lines", (texts,)).into_bound_py_any(py),
            Self::Statuses(codes) => ("statuses", (codes.into_pyarray(py),)).into_bound_py_any(py),
            Self::Integers(integers, missing, odd) => {
                let mut values = integers.into_pyarray(py).into_any();
                if !odd.is_empty() {
                    values = values.call_method1("astype", ("object",))?;
                }
                for (row, text) in odd {
                    text.parse::<u128>().map_or_else(|_| values.set_item(row, &text), |it| values.set_item(row, it))?;
                }
                ("numbers", (values, missing.into_pyarray(py))).into_bound_py_any(py)
            }
            Self::Flags(flags, missing) => {
                ("numbers", (flags.into_pyarray(py), missing.into_pyarray(py))).into_bound_py_any(py)
            }
            Self::Numbers(numbers) => {
                let missing = Vec::from_iter(numbers.iter().map(|number| number.is_nan()));
                ("numbers", (numbers.into_pyarray(py), missing.into_pyarray(py))).into_bound_py_any(py)
            }
        }
    }
}

pub fn misfit() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        "a NumPy array holds only the givens of grids of one shape, and no rules of their own; ask for a list or Arrow",
    )
}

/// A sink that fills `columns`, which are in the job's order.
pub fn gathering(columns: &mut [Gathered]) -> Sink<'_> {
    Sink::collect(|part: Collected| columns.iter_mut().zip(&part.columns).for_each(|(all, part)| all.extend(part)))
}

/// A sink that notes the index of each result's row, and fills `column` if there is one.
pub fn tracing<'a>(rows: &'a mut Vec<i64>, mut column: Option<&'a mut Gathered>) -> Sink<'a> {
    Sink::collect(move |part: Collected| {
        rows.extend(part.lines.iter().map(|&line| line as i64 - 1));
        column.iter_mut().zip(&part.columns).for_each(|(all, part)| all.extend(part));
    })
}

/// What `job` writes, as an Arrow file.
pub fn as_arrow<Out>(job: impl FnOnce(&mut Sink<'_>) -> Result<Out, Error>) -> Result<(Vec<u8>, Out), Error> {
    let mut file = Vec::new();
    let mut sink = Sink::new(Format::Arrow, &mut file);
    let out = job(&mut sink)?;
    sink.finish().map(|()| (file, out))
}
