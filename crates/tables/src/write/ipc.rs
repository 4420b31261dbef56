//! Writes Arrow IPC files.
//!
//! Such a file has one dictionary for a column, but the batches that come may each have their own. So a table with
//! dictionaries waits in a temporary file until all their values are known.

use super::dictionary::Dictionary;
use super::table::Values;
use super::writer::{Encoder, Out};
use crate::column::cast;
use crate::failure::{Fallible, Spool};
use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch, make_array};
use arrow_data::ArrayData;
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{DataType, SchemaRef};
use std::sync::Arc;

pub struct ArrowEncoder<'a> {
    out: FileWriter<Out<'a>>,
    waiting: Option<StreamWriter<Spool>>,
    /// In the order in which a walk through the columns meets them.
    dictionaries: Vec<Dictionary>,
}

impl<'a> ArrowEncoder<'a> {
    pub fn new(out: Out<'a>, schema: &SchemaRef) -> Fallible<Self> {
        let kinds =
            schema.flattened_fields().into_iter().filter(|it| matches!(it.data_type(), DataType::Dictionary(..)));
        let dictionaries = Vec::from_iter(kinds.map(|_| Dictionary::default()));
        let spool = (!dictionaries.is_empty()).then(Spool::new).transpose()?;
        let waiting = spool.map(|spool| StreamWriter::try_new(spool, schema)).transpose()?;
        Ok(Self { out: FileWriter::try_new(out, schema)?, waiting, dictionaries })
    }
}

/// Replaces each dictionary array within `data` by what `change` makes of it.
fn walk(data: ArrayData, change: &mut impl FnMut(ArrayData) -> Fallible<ArrayData>) -> Fallible<ArrayData> {
    if matches!(data.data_type(), DataType::Dictionary(..)) {
        return change(data);
    } else if data.child_data().is_empty() {
        return Ok(data);
    }
    let children = data.child_data().iter().map(|child| walk(child.clone(), change)).collect::<Fallible<_>>()?;
    Ok(data.into_builder().child_data(children).build()?)
}

/// Has the dictionaries learn the values of `rows`. Once they `are_whole`, it also gives the rows their keys.
fn shared(rows: RecordBatch, dictionaries: &mut [Dictionary], are_whole: bool) -> Fallible<RecordBatch> {
    let ((schema, columns, _), mut dictionaries) = (rows.into_parts(), dictionaries.iter_mut());
    let mut change = |data: ArrayData| {
        let (dictionary, array) =
            (dictionaries.next().ok_or("a dictionary is not in the schema")?, make_array(data.clone()));
        let keys = dictionary.keys_of(array.as_any_dictionary())?;
        if !are_whole {
            return Ok(data);
        }
        let keys = cast(&keys, array.as_any_dictionary().keys().data_type())?.into_data().into_builder();
        Ok(keys.data_type(data.data_type().clone()).child_data(vec![dictionary.values()?.into_data()]).build()?)
    };
    let columns = columns.iter().map(|column| walk(column.to_data(), &mut change).map(make_array));
    Ok(RecordBatch::try_new(schema, columns.collect::<Fallible<_>>()?)?)
}

impl Encoder for ArrowEncoder<'_> {
    fn put(&mut self, _: usize, columns: Vec<Values>) -> Fallible<()> {
        let rows =
            RecordBatch::try_new(Arc::clone(self.out.schema()), columns.iter().map(Values::array).cloned().collect())?;
        match &mut self.waiting {
            Some(waiting) => Ok(waiting.write(&shared(rows, &mut self.dictionaries, false)?)?),
            None => Ok(self.out.write(&rows)?),
        }
    }

    fn finish(mut self: Box<Self>) -> Fallible<()> {
        if let Some(waiting) = self.waiting {
            for rows in StreamReader::try_new_buffered(waiting.into_inner()?.into_file()?, None)? {
                self.out.write(&shared(rows?, &mut self.dictionaries, true)?)?;
            }
        }
        Ok(self.out.finish()?)
    }
}
