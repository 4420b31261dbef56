//! A table that another library lends. Each record batch is a group.

use super::groups::{Batches, Groups};
use crate::failure::Fallible;
use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::SchemaRef;

pub struct Lent(SchemaRef, Vec<RecordBatch>);

impl Lent {
    pub fn read(batches: impl RecordBatchReader) -> Fallible<Self> {
        Ok(Self(batches.schema(), batches.collect::<Result<_, _>>()?))
    }
}

impl Groups for Lent {
    fn schema(&self) -> SchemaRef {
        self.0.clone()
    }

    fn sizes(&self) -> Vec<u64> {
        self.1.iter().map(|batch| batch.num_rows() as u64).collect()
    }

    fn open(&mut self, group: usize, _: &[bool]) -> Fallible<Batches> {
        Ok(Box::new([self.1[group].columns().to_vec()].into_iter().map(Ok)))
    }
}
