//! Rows that a worker has made ready for a writer.

use super::page::Page;
use super::writer::Format;
use crate::column::{Column, Rows, cast, picked, without_dictionary};
use crate::failure::unsupported;
use arrow_array::{ArrayRef, UInt32Array};
use arrow_schema::{DataType, Field, FieldRef, Metadata};
use lanedoku_core::Error;
use std::sync::Arc;

/// Columns of equal length. A column that is pushed as *plain* has values that are long and seldom equal, or come too
/// quickly to be packed, so Parquet stores it without a dictionary, compression or statistics.
pub struct Table {
    format: Format,
    pub(super) rows: usize,
    pub(super) columns: Vec<(FieldRef, Values)>,
    pub(super) index: Option<(FieldRef, Values)>,
    pub(super) metadata: Metadata,
}

pub(super) enum Values {
    Array(ArrayRef),
    Page(Page),
}

impl Table {
    pub fn new(format: Format, rows: usize) -> Self {
        Self { format, rows, columns: Vec::new(), index: None, metadata: Metadata::default() }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Takes over all of a table's columns, and what it notes about them.
    pub fn push_all(&mut self, rows: Rows, is_plain: impl Fn(usize) -> bool) -> Result<(), Error> {
        self.metadata = rows.metadata;
        self.index = rows.index.map(|index| (index.field, Values::Array(index.array)));
        rows.columns.into_iter().enumerate().try_for_each(|(at, column)| self.push(column, is_plain(at)))
    }

    pub fn push(&mut self, mut column: Column, is_plain: bool) -> Result<(), Error> {
        let is_parquet = self.format == Format::Parquet;
        if is_parquet && matches!(column.array.data_type(), DataType::Dictionary(_, values) if values.is_nested()) {
            column = column.holding(without_dictionary(&column.array).map_err(unsupported)?);
        }
        let (array, kind) = (&column.array, column.field.data_type());
        let values = match (is_parquet && is_plain).then(|| Page::of_array(array)).flatten() {
            Some(page) => Values::Page(page),
            None if array.data_type() == kind => Values::Array(Arc::clone(array)),
            None => Values::Array(cast(array, kind).map_err(unsupported)?),
        };
        self.columns.push((column.field, values));
        Ok(())
    }

    /// `write` appends a row's UTF-8, and says whether it has any.
    #[inline]
    pub fn push_texts(
        &mut self,
        name: &str,
        is_plain: bool,
        write: impl FnMut(usize, &mut Vec<u8>) -> bool,
    ) -> Result<(), Error> {
        if !is_plain || self.format != Format::Parquet {
            return self.push(Column::of_texts(name, self.rows, write)?, false);
        }
        self.columns
            .push((Field::new(name, DataType::Utf8, true).into(), Values::Page(Page::of(self.rows, None, write))));
        Ok(())
    }

    /// These of its rows.
    pub fn picked(&self, rows: &[usize]) -> Self {
        let indices = UInt32Array::from_iter_values(rows.iter().map(|&row| row as u32));
        let pick = |(field, values): &(FieldRef, Values)| match values {
            Values::Array(array) => (Arc::clone(field), Values::Array(picked(array, &indices))),
            Values::Page(page) => (Arc::clone(field), Values::Page(page.picked(rows))),
        };
        let (columns, index) = (self.columns.iter().map(pick).collect(), self.index.as_ref().map(pick));
        Self { format: self.format, rows: rows.len(), columns, index, metadata: self.metadata.clone() }
    }
}

impl Values {
    /// The values for any writer but Parquet's.
    pub fn array(&self) -> &ArrayRef {
        let Self::Array(array) = self else { unreachable!("only a table for Parquet has pages") };
        array
    }
}
