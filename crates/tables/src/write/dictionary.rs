//! One dictionary for batches that each have their own. Values keep their order, used or not, since that is the order
//! of a column's categories.

use crate::column::picked;
use crate::datum::{Datum, datum_at};
use crate::failure::Fallible;
use arrow_array::cast::AsArray;
use arrow_array::{AnyDictionaryArray, Array, ArrayRef, UInt32Array};
use std::collections::HashMap;

#[derive(Default)]
pub struct Dictionary {
    keys: HashMap<Vec<u8>, u32>,
    /// The values, in the runs in which they came.
    runs: Vec<ArrayRef>,
    /// The last batch's values, which the next usually shares, and their keys here.
    last: Option<(ArrayRef, UInt32Array)>,
}

impl Dictionary {
    pub fn count(&self) -> usize {
        self.keys.len()
    }

    /// The keys that a column's rows have here. Values that are new get one.
    pub fn keys_of(&mut self, column: &dyn AnyDictionaryArray) -> Fallible<UInt32Array> {
        let values = column.values();
        let known = self.last.take().filter(|(last, _)| last.to_data().ptr_eq(&values.to_data()));
        let known = known.unwrap_or_else(|| (values.clone(), self.learn(values)));
        Ok(arrow_select::take::take(&self.last.insert(known).1, column.keys(), None)?.as_primitive().clone())
    }

    fn learn(&mut self, values: &dyn Array) -> UInt32Array {
        let mut new = Vec::new();
        let keys = UInt32Array::from_iter((0..values.len()).map(|at| {
            let identity = match datum_at(values, at) {
                Datum::Null => return None,
                Datum::Bytes(bytes) => bytes.into(),
                other => other.to_string().into_bytes(),
            };
            let count = self.keys.len() as u32;
            let key = *self.keys.entry(identity).or_insert(count);
            new.extend((key == count).then_some(at as u32));
            Some(key)
        }));
        if !new.is_empty() || self.runs.is_empty() {
            self.runs.push(picked(values, &new.into()));
        }
        keys
    }

    /// Every value so far. There must have been a batch.
    pub fn values(&mut self) -> Fallible<ArrayRef> {
        if self.runs.len() > 1 {
            self.runs = vec![arrow_select::concat::concat(&Vec::from_iter(self.runs.iter().map(AsRef::as_ref)))?];
        }
        Ok(self.runs[0].clone())
    }
}
