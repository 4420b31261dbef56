//! A column of strings in two buffers, so that no string needs a Python object.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use std::{fmt::Display, io::Write};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Python gets offsets and bytes, as in an Arrow string array. An empty string stands for a missing one.
#[derive(Default)]
pub struct Texts {
    ends: Vec<i64>,
    bytes: Vec<u8>,
}

impl Texts {
    pub fn push(&mut self, text: impl Display) {
        write!(self.bytes, "{text}").expect("a vector takes any text");
        self.ends.push(self.bytes.len() as i64);
    }

    pub fn push_digits(&mut self, grid: &[u8]) {
        self.bytes.extend(grid.iter().map(|&cell| if cell == 0 { b'.' } else { b'0' + cell }));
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
