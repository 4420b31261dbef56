//! What a worker hands to the thread that writes.

use super::totals::Totals;
use crate::batches::Batch;
use crate::pipeline::Pipeline;
use lanedoku_core::Error;

/// A worker's result for one batch, with what the job must account for.
#[derive(Default)]
pub(super) struct Delivery<Out> {
    pub out: Out,
    pub invalid: u64,
    pub undecided: Vec<Error>,
}

impl<Out> Delivery<Out> {
    pub fn new(out: Out, batch: &Batch, undecided: Vec<Error>) -> Self {
        Self { out, invalid: batch.invalid(), undecided }
    }

    /// Counts the invalid records and names the undecided ones.
    pub fn receive(self, pipeline: &Pipeline, file: &str, totals: &mut Totals) -> Out {
        totals.invalid += self.invalid;
        self.undecided.into_iter().for_each(|fault| pipeline.observer().fault(&fault.in_file(file)));
        self.out
    }
}
