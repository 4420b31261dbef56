//! Whether the ids beside the predictions show that they are in another order than the puzzles.

use crate::batches::{Batch, Schema};
use crate::jobs::dataset::subject::field_values;
use foldhash::quality::FixedState;
use std::collections::HashMap;
use std::hash::BuildHasher;

/// The names of the ids that both inputs have.
pub(super) fn shared_names(one: &Schema, other: &Schema) -> Vec<String> {
    let is_id = |name: &&String| {
        let last = name.rsplit(['_', ' ']).next().unwrap_or_default();
        ["id", "uid", "uuid", "idx", "index"].iter().any(|word| last.eq_ignore_ascii_case(word))
    };
    one.names.iter().filter(is_id).filter(|name| other.find(name).is_some()).cloned().collect()
}

/// A hash of each record's id. A data frame may have made floats of whole numbers.
pub(super) fn hashes(batch: &Batch, name: &str) -> Vec<u64> {
    let hash = |id: String| FixedState::default().hash_one(id.trim().trim_end_matches(".0"));
    let ids = batch.schema().find(name).map(|at| field_values(batch, at).map(|id| hash(id.to_string())).collect());
    ids.unwrap_or_default()
}

/// Whether the ids that both lists have come in one order. `None` if `theirs` repeat, as those of a run or a model do.
pub(super) fn are_in_order(own: &[u64], theirs: &[u64]) -> Option<bool> {
    let places = HashMap::<_, _>::from_iter(theirs.iter().zip(0..));
    (places.len() == theirs.len()).then(|| own.iter().filter_map(|id| places.get(id)).is_sorted())
}

/// Compares the ids of every row in constant memory.
#[derive(Clone, Default)]
pub(super) struct Comparison {
    rows: u64,
    equal: u64,
    /// It is 0 if both inputs have had the same ids, in any order.
    balance: u64,
    first_difference: Option<u64>,
}

impl Comparison {
    pub fn add(&mut self, own: u64, theirs: u64, line: u64) {
        (self.rows, self.equal) = (self.rows + 1, self.equal + u64::from(own == theirs));
        self.balance = self.balance.wrapping_add(own).wrapping_sub(theirs);
        self.first_difference = self.first_difference.or((own != theirs).then_some(line));
    }

    /// The line of the first id that is out of place. Inputs that number their rows in unrelated ways have none.
    pub fn misplaced(&self) -> Option<u64> {
        self.first_difference.filter(|_| self.balance == 0 || 2 * self.equal > self.rows)
    }
}
