//! Copies as the rows of a table, with new values in some fields.

use super::changes::Changes;
use super::moves::{Copies, Move};
use super::text::spells;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Fields, Value};
use crate::output::{Encoder, Part, Rows, Variant};
use crate::roles::{respelt, rules::is_notation};
use lanedoku_core::{Error, ErrorKind, Puzzle, notation::iss_text};

/// `labels` have the new measures of each copy.
pub(super) fn encode(
    batch: &Batch,
    planned: &[Copies<'_>],
    changes: &Changes,
    labels: Vec<Column>,
    encoder: &Encoder,
) -> Result<Part, Error> {
    let others = changes.other_grids.iter().map(|&index| index..index + 1);
    let places = [changes.puzzle.clone(), changes.solution.clone()].into_iter().chain(others);
    let new = |fields| Variant { fields, grids: Column::new(Kind::Grid), values: Column::new(Kind::Text) };
    let (mut variants, mut rows, mut fields) = (Vec::from_iter(places.map(new)), Vec::new(), Fields::default());
    for copies in planned {
        rows.extend(std::iter::repeat_n(copies.row, copies.len()));
        let Ok(puzzle) = copies.record.to_puzzle() else {
            (0..copies.len())
                .for_each(|_| variants.iter_mut().for_each(|variant| variant.push(None, None, Value::Null)));
            continue;
        };
        if encoder.writes_fields() {
            copies.record.fields(&mut fields);
        }
        let moves = Vec::from_iter(copies.moves());
        for (number, variant) in variants.iter_mut().enumerate() {
            let field = fields.named.get(variant.fields.start).filter(|_| variant.fields.len() == 1);
            let value = field.map_or(Value::Null, |field| field.value());
            let cells = match number {
                0 => Some(puzzle.cells().into()),
                1 => copies.record.stored_solution(),
                _ => value.grid_for(&puzzle, batch.offset()),
            };
            let original = Original::new(value, cells, &puzzle, number == 0, batch);
            let original = original.map_err(|error| error.at_line(copies.record.line()))?;
            moves.iter().for_each(|moves| original.add_copy(moves, variant));
        }
    }
    let label = |(&index, values)| Variant { values, ..new(index..index + 1) };
    variants.extend(changes.labels.iter().zip(labels).map(label));
    encoder.encode(Rows { variants: &variants, ..Rows::picked(batch, &rows) })
}

/// One field of grids in one record.
struct Original<'a> {
    puzzle: &'a Puzzle,
    cells: Option<Vec<u8>>,
    /// How to spell it, if it is more than a digit for each cell.
    whole: Option<fn(&Puzzle) -> String>,
    /// Its value, if that has a spelling to keep, or more in it than one grid.
    spelt: Option<Value<'a>>,
}

impl<'a> Original<'a> {
    fn new(
        value: Value<'a>,
        cells: Option<Vec<u8>>,
        puzzle: &'a Puzzle,
        is_puzzle: bool,
        batch: &Batch,
    ) -> Result<Self, Error> {
        let has_marks = is_puzzle && puzzle.pencilmarks().is_some();
        let is_in_notation = match &value {
            Value::Text(text) => is_notation(text.as_bytes()),
            Value::Json(text) => is_notation(text.as_bytes()),
            _ => false,
        };
        if is_puzzle && is_in_notation {
            return Ok(Self { puzzle, cells, whole: Some(|it| iss_text(it).unwrap_or(it.to_string())), spelt: None });
        }
        let is_numbers = |list: &str| !batch.is_text() && !list.contains(['"', '{']);
        let text = match &value {
            Value::Text(text) if text.len() != puzzle.cells().len() && !has_marks && batch.offset() == 0 => {
                Some(&**text)
            }
            Value::Json(text) if !is_numbers(text) && !has_marks => Some(text.as_str()),
            _ => None,
        };
        let is_spelt = match text {
            Some(text) if is_puzzle && !spells(text.as_bytes(), puzzle) => {
                let has_words = text.contains(' ') && text.contains(char::is_lowercase);
                let refusal = Error::new(ErrorKind::Unsupported, "the puzzle cannot be replaced within this text");
                if has_words { Err(refusal) } else { Ok(false) }?
            }
            text => text.is_some(),
        };
        Ok(Self { puzzle, cells, whole: has_marks.then_some(Puzzle::to_string), spelt: is_spelt.then_some(value) })
    }

    fn add_copy(&self, moves: &Move, variant: &mut Variant) {
        if let Some(spell) = self.whole {
            let moved = moves.puzzle(self.puzzle);
            variant.grids.push_puzzle(&moved);
            return variant.values.push(Value::Text(spell(&moved).into()));
        }
        let respell = |text: &str| {
            String::from_utf8_lossy(&respelt(text.as_bytes(), self.puzzle, |cells| moves.cells(cells))).into_owned()
        };
        let value = match &self.spelt {
            Some(Value::Text(text)) => Value::Text(respell(text).into()),
            Some(Value::Json(text)) => Value::Json(respell(text)),
            _ => Value::Null,
        };
        variant.push(self.cells.as_ref().map(|cells| moves.cells(cells)).as_deref(), Some(self.puzzle), value);
    }
}
