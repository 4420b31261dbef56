//! The records that a job wants written, and the fields that they then have.

use super::variants::Variant;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Field, Fields, Record, Schema};
use lanedoku_core::{Error, ErrorKind, Remedy};

/// What a job writes of each record.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Leave the record's own fields out.
    pub drops_fields: bool,
    /// The columns that follow them.
    pub added: Vec<(String, Kind)>,
    /// The job gives each row to a [`RowWriter`](super::RowWriter), or spells it itself in a format without columns.
    pub has_own_rows: bool,
    /// The sink has added a last column to those rows, for the region maps that the input has beside its puzzles.
    pub ends_with_regions: bool,
    /// Of several columns, the one that an array takes.
    pub array: Option<&'static str>,
    /// Spell each puzzle anew in a text table, with this for a blank.
    pub blank: Option<u8>,
}

impl Plan {
    /// For a job whose rows have these columns, and no fields.
    pub fn own(columns: &[(&str, Kind)]) -> Self {
        let added = columns.iter().map(|&(name, kind)| (name.into(), kind)).collect();
        Self { drops_fields: true, added, has_own_rows: true, ..Self::default() }
    }

    /// As [`Plan::own`], after the columns `file` and `line`.
    pub fn placed(columns: &[(&str, Kind)]) -> Self {
        Self::own(&[&[("file", Kind::Text), ("line", Kind::Integer)], columns].concat())
    }

    pub fn with_array(self, column: &'static str) -> Self {
        Self { array: Some(column), ..self }
    }
}

/// Some of a batch's records.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub batch: &'a Batch,
    /// Places in the batch, which may repeat. `None` is all of them.
    pub picked: Option<&'a [usize]>,
    /// Values to write after the fields, one for each of these rows.
    pub added: &'a [Column],
    /// What takes the place of some fields of these rows: none, or the puzzle, the solution and any others.
    pub variants: &'a [Variant],
}

impl<'a> Rows<'a> {
    pub fn all(batch: &'a Batch) -> Self {
        Self { batch, picked: None, added: &[], variants: &[] }
    }

    pub fn picked(batch: &'a Batch, picked: &'a [usize]) -> Self {
        Self { picked: Some(picked), ..Self::all(batch) }
    }

    pub fn len(&self) -> usize {
        self.added.first().map_or(self.picked.map_or(self.batch.len(), <[usize]>::len), Column::len)
    }

    #[inline]
    pub fn records(self) -> impl Iterator<Item = Record<'a>> {
        let index = move |row| self.picked.map_or(row, |picked| picked[row]);
        (0..self.len()).map(move |row| self.batch.get(index(row)).expect("a picked row is in its batch"))
    }

    /// Puts the fields of `record`, which is number `row` of these, under the names of `schema`.
    #[inline]
    pub fn fields(&self, row: usize, record: Record<'a>, schema: &Schema, fields: &mut Fields<'a>) {
        record.fields(fields);
        // Invalid records above an input's first puzzle were cut before its columns were known.
        if fields.named.len() != schema.names.len() {
            fields.named.clear();
            fields.named.resize(schema.names.len(), Field::NULL);
            fields.named[schema.puzzle.start] = Field::Bare(record.text());
        }
        self.variants.iter().for_each(|variant| variant.replace(&mut fields.named, row, self.batch.offset()));
    }
}

/// For a key that the first records of a JSON input lack.
pub(crate) fn no_column_for(name: &str) -> Error {
    let reason = format!("this record has a field {name:?} that the first ones lack, so the output has no such column");
    Error::new(ErrorKind::Unsupported, reason).with_remedy(Remedy::new("give {}", "format").with_value("jsonl"))
}
