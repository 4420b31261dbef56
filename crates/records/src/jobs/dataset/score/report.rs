//! Each record's fields, followed by its prediction and its score.

use super::tally::Score;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Schema};
use crate::output::{Encoder, Part, Plan, Rows};
use lanedoku_core::Error;

const COLUMNS: [(&str, Kind); 6] = [
    ("predicted", Kind::Grid),
    ("solved", Kind::Boolean),
    ("blank_cells", Kind::Integer),
    ("right_cells", Kind::Integer),
    ("changed_givens", Kind::Integer),
    ("unreadable", Kind::Boolean),
];

/// A name that a field has already gets `score_` in front.
pub(super) fn plan(schema: &Schema) -> Plan {
    let free = |name: &str| {
        let mut names = std::iter::successors(Some(name.to_owned()), |name| Some(format!("score_{name}")));
        names.find(|name| schema.find(name).is_none()).expect("the names never end")
    };
    Plan { added: COLUMNS.map(|(name, kind)| (free(name), kind)).into(), ..Plan::default() }
}

pub(super) fn encode(
    encoder: &Encoder,
    records: &Batch,
    predictions: &[Option<Vec<u8>>],
    scores: &[Score],
) -> Result<Part, Error> {
    let mut columns = COLUMNS.map(|(_, kind)| Column::with_room(kind, records.len()));
    let [predicted, solved, blank_cells, right_cells, changed_givens, unreadable] = &mut columns;
    for ((record, prediction), score) in records.iter().zip(predictions).zip(scores) {
        predicted.push_grid(prediction.as_deref().filter(|_| score.unreadable == 0), record.symbols());
        solved.push(score.solved > 0);
        blank_cells.push(score.blank_cells);
        right_cells.push(score.right_cells);
        changed_givens.push(score.changed_givens);
        unreadable.push(score.unreadable > 0);
    }
    encoder.encode(Rows { added: &columns, ..Rows::all(records) })
}
