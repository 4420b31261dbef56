//! What a build without the feature `tables` says to a binary output.

use super::destination::Destination;
use super::pages::Pages;
use crate::batches::Schema;
use crate::output::format::Format;
use crate::output::rows::{Plan, Rows};
use lanedoku_core::Error;

fn absent<T>() -> Result<T, Error> {
    Err(Error::lacks_feature("tables", "write Parquet, Arrow or NumPy files"))
}

pub enum Table {}

impl Table {
    pub fn of(_: Rows<'_>, _: &Schema, _: &Plan) -> Result<Self, Error> {
        absent()
    }

    pub fn len(&self) -> usize {
        match *self {}
    }

    pub fn picked(&self, _: &[usize]) -> Self {
        match *self {}
    }
}

pub struct BinaryWriter<'a>(std::marker::PhantomData<&'a ()>);

impl<'a> BinaryWriter<'a> {
    pub fn new(_: Format, _: Box<dyn Destination + 'a>) -> Self {
        Self(std::marker::PhantomData)
    }

    pub fn has_begun(&self) -> bool {
        false
    }

    pub fn expect_rows_of(&mut self, _: usize) {}

    pub fn put_cells(&mut self, _: &[u8], _: usize) -> Result<(), Error> {
        absent()
    }

    pub fn put_pages(&mut self, _: Pages) -> Result<(), Error> {
        absent()
    }

    pub fn put_table(&mut self, table: Table) -> Result<(), Error> {
        match table {}
    }

    pub fn finish(self) -> Result<(), Error> {
        absent()
    }
}
