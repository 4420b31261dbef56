//! The answers of `solve` as a binary table: puzzle, status and solution. An array has only the solutions.

use crate::batches::answers::Answers;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Content, Field};
use crate::output::{Encoder, Format, Part, Plan, Rows, Texts};
use lanedoku_core::{Error, Grid, Outcome, grid_text};

const COLUMNS: [(&str, Kind); 3] = [("puzzle", Kind::Grid), ("status", Kind::Text), ("solution", Kind::Grid)];

pub fn table_plan(format: Format) -> Plan {
    let columns = if format == Format::Npy { &COLUMNS[2..] } else { &COLUMNS };
    let added = columns.iter().map(|&(name, kind)| (name.into(), kind)).collect();
    Plan { drops_fields: true, added, is_plain_text: true }
}

/// The [`COLUMNS`] of 9x9 grids in digits.
struct GridAnswers<'a> {
    grids: &'a [Grid],
    outcomes: &'a [Outcome],
}

impl Texts for GridAnswers<'_> {
    fn rows(&self) -> usize {
        self.grids.len()
    }

    #[inline(always)]
    fn write(&self, column: usize, row: usize, out: &mut Vec<u8>) -> bool {
        match (column, self.outcomes[row].solution()) {
            (0, _) => out.extend_from_slice(&grid_text(&self.grids[row], b'.')),
            (1, _) => out.extend_from_slice(self.outcomes[row].status().name().as_bytes()),
            (_, Some(solution)) => out.extend_from_slice(&grid_text(solution, b'.')),
            (_, None) => return false,
        }
        true
    }
}

/// `encoder` follows [`table_plan`].
pub fn encode_answers(encoder: &Encoder, answers: &Answers, batch: &Batch) -> Result<Part, Error> {
    let quickly = |outcomes: &[Outcome]| {
        let array = encoder.grids(outcomes.iter().map(Outcome::solution));
        array.map(Ok).or_else(|| encoder.texts(&GridAnswers { grids: batch.grids(), outcomes }))
    };
    if let Some(part) = answers.of_grids(batch).and_then(quickly) {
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
