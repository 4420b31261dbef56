//! Writes Arrow IPC files.
//!
//! Such a file has one dictionary for a column, but the batches that come may each have their own. So a table with
//! dictionaries waits in a temporary file until all their values are known.

use super::destination::Destination;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, StringArray, UInt64Array, make_array};
use arrow_cast::{CastOptions, cast, cast_with_options};
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{ArrowError, DataType, SchemaRef};
use std::collections::HashMap;
use std::io::{BufWriter, Seek};
use std::{fs::File, sync::Arc};

pub struct ArrowWriter<'a> {
    out: FileWriter<Box<dyn Destination + 'a>>,
    waiting: Option<StreamWriter<BufWriter<File>>>,
    /// For each column of dictionaries: its index, and the key of each value.
    dictionaries: Vec<(usize, HashMap<String, u64>)>,
}

impl<'a> ArrowWriter<'a> {
    pub fn new(out: Box<dyn Destination + 'a>, schema: SchemaRef) -> Result<Self, ArrowError> {
        let has_dictionary = |&index: &usize| matches!(schema.field(index).data_type(), DataType::Dictionary(..));
        let dictionaries =
            Vec::from_iter((0..schema.fields().len()).filter(has_dictionary).map(|at| (at, HashMap::new())));
        let spool = (!dictionaries.is_empty()).then(tempfile::tempfile).transpose()?;
        let waiting = spool.map(|file| StreamWriter::try_new_buffered(file, &schema)).transpose()?;
        Ok(Self { out: FileWriter::try_new(out, &schema)?, waiting, dictionaries })
    }

    pub fn put(&mut self, rows: &RecordBatch) -> Result<(), ArrowError> {
        let Some(waiting) = &mut self.waiting else { return self.out.write(rows) };
        for (index, keys) in &mut self.dictionaries {
            let values = cast(rows.column(*index).as_any_dictionary().values(), &DataType::Utf8)?;
            for value in values.as_string::<i32>().iter().flatten() {
                if !keys.contains_key(value) {
                    keys.insert(value.into(), keys.len() as u64);
                }
            }
        }
        waiting.write(rows)
    }

    pub fn finish(mut self) -> Result<(), ArrowError> {
        let Some(waiting) = self.waiting else { return self.out.finish() };
        let mut spool = waiting.into_inner()?.into_inner().map_err(std::io::IntoInnerError::into_error)?;
        spool.rewind()?;
        let values = Vec::from_iter(self.dictionaries.iter().map(|(_, keys)| {
            let mut values = Vec::from_iter(keys);
            values.sort_unstable_by_key(|(_, key)| **key);
            StringArray::from_iter_values(values.into_iter().map(|(value, _)| value))
        }));
        for rows in StreamReader::try_new_buffered(spool, None)? {
            let (schema, mut columns, _) = rows?.into_parts();
            for ((index, keys), values) in self.dictionaries.iter().zip(&values) {
                columns[*index] = rekeyed(&columns[*index], keys, values)?;
            }
            self.out.write(&RecordBatch::try_new(Arc::clone(&schema), columns)?)?;
        }
        self.out.finish()
    }
}

/// The same column, on a dictionary of `values`.
fn rekeyed(column: &ArrayRef, keys: &HashMap<String, u64>, values: &StringArray) -> Result<ArrayRef, ArrowError> {
    let (old, texts) = (column.as_any_dictionary(), cast(column, &DataType::Utf8)?);
    let keys = UInt64Array::from_iter(texts.as_string::<i32>().iter().map(|text| Some(keys[text?])));
    let strict = CastOptions { safe: false, ..Default::default() };
    let keys = cast_with_options(&keys, old.keys().data_type(), &strict)?.into_data().into_builder();
    let values = cast_with_options(values, old.values().data_type(), &strict)?.into_data();
    Ok(make_array(keys.data_type(column.data_type().clone()).child_data(vec![values]).build()?))
}
