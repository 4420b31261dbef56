//! What a build without the feature `tables` says to a binary output.

use super::destination::Destination;
use crate::output::{Encoder, Format, Rows};
use lanedoku_core::Error;
use std::marker::PhantomData;

fn absent<T>() -> Result<T, Error> {
    Err(Error::lacks_feature("tables", "write Parquet, Arrow or NumPy files"))
}

pub fn table_of(_: Rows<'_>, _: &Encoder) -> Result<Table, Error> {
    absent()
}

pub fn writer<'a>(_: Format, _: impl Destination + 'a) -> BinaryWriter<'a> {
    BinaryWriter(PhantomData)
}

/// None is ever made.
pub struct Table(std::convert::Infallible);

impl Table {
    pub fn rows(&self) -> usize {
        match self.0 {}
    }

    pub fn picked(&self, _: &[usize]) -> Self {
        match self.0 {}
    }
}

pub struct BinaryWriter<'a>(PhantomData<&'a ()>);

impl BinaryWriter<'_> {
    pub fn has_begun(&self) -> bool {
        false
    }

    pub fn expect_rows_of(&mut self, _: usize) {}

    pub fn put_cells(&mut self, _: &[u8], _: usize) -> Result<(), Error> {
        absent()
    }

    pub fn put_table(&mut self, table: Table) -> Result<(), Error> {
        match table.0 {}
    }

    pub fn finish(self) -> Result<(), Error> {
        absent()
    }
}
