//! The answers of `solve` as a binary table: puzzle, status and solution. An array has only the solutions.

use crate::batches::answers::Answers;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Content, Field};
use crate::formats::output::{Encoder, Format, Part, Plan, Rows};
use crate::values::Error;

const COLUMNS: [(&str, Kind); 3] = [("puzzle", Kind::Grid), ("status", Kind::Text), ("solution", Kind::Grid)];

pub fn table_plan(format: Format) -> Plan {
    let columns = if format == Format::Npy { &COLUMNS[2..] } else { &COLUMNS };
    Plan { drops_fields: true, added: columns.iter().map(|&(name, kind)| (name.into(), kind)).collect() }
}

/// `encoder` follows [`table_plan`].
pub fn encode_answers(encoder: &Encoder, answers: &Answers, batch: &Batch) -> Result<Part, Error> {
    if let Some(part) = answers.of_grids(batch).and_then(|outcomes| encoder.answers(batch.grids(), outcomes)) {
        return part;
    }
    let mut columns = COLUMNS.map(|(_, kind)| Column::with_room(kind, batch.len()));
    let ([puzzles, statuses, solutions], left_out) = (&mut columns, COLUMNS.len() - encoder.names().count());
    for answer in answers.of(batch) {
        solutions.push_grid(answer.solution(), answer.record.symbols());
        if left_out == 0 {
            statuses.push(answer.status().name());
            match answer.record.content() {
                Content::Grid(grid) => puzzles.push_grid(Some(grid), None),
                Content::Puzzle(puzzle) => puzzles.push_puzzle(puzzle),
                Content::Invalid(_) => {
                    puzzles.push(Field::Bare(answer.record.text()).value().into_owned());
                }
            }
        }
    }
    encoder.encode(Rows { added: &columns[left_out..], ..Rows::all(batch) })
}
