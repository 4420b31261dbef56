//! What a batch's fields hold of their puzzles that the first rows did not show, so that no copy keeps a stale grid.

use super::changes::Changes;
use crate::batches::{Batch, Field, Fields, Value};
use crate::jobs::dataset::read_reply;
use crate::roles::{rules::is_notation, stored::spelt_in};
use lanedoku_core::{Error, ErrorKind, Puzzle};

impl Changes {
    /// With every further field in which this batch has a grid. A grid that cannot be transformed is refused.
    pub fn for_batch(&self, batch: &Batch) -> Result<Self, Error> {
        let (mut changes, mut fields) = (self.clone(), Fields::default());
        for record in batch.iter().filter(|record| !self.watched.is_empty() && record.error().is_none()) {
            let count =
                record.grid().map_or_else(|| record.to_puzzle().map_or(0, |it| it.cells().len()), |it| it.len());
            record.fields(&mut fields);
            for (index, field) in self.watched.iter().filter_map(|&index| Some((index, fields.named.get(index)?))) {
                let is_known = changes.transforms(index);
                // A line of cells, perhaps in quotes, has room for nothing else.
                if length_of(field) < count + 3 * usize::from(is_known) {
                    continue;
                }
                let puzzle = record.to_puzzle().map_err(Error::bad_input)?;
                let refusal = |what: &str| {
                    let name = &batch.field_names()[index];
                    let reason = format!("{name:?} holds {what}; leave that field out, or make it from the copies");
                    Error::new(ErrorKind::Unsupported, reason).at_line(record.line())
                };
                if holds_grid(&field.value(), &puzzle, is_known, batch.offset()).map_err(refusal)? && !is_known {
                    changes.other_grids.push(index);
                }
            }
        }
        Ok(changes)
    }

    fn transforms(&self, field: usize) -> bool {
        self.puzzle.contains(&field) || self.solution.contains(&field) || self.other_grids.contains(&field)
    }
}

#[inline]
fn length_of(field: &Field<'_>) -> usize {
    match field {
        Field::Delimited(text) | Field::Json(text) | Field::Bare(text) => text.len(),
        Field::Value(Value::Text(text)) => text.len(),
        Field::Value(Value::Json(text)) => text.len(),
        Field::Value(_) => 0,
    }
}

/// Whether a value has a grid that belongs to the puzzle, or else what it has that cannot be transformed.
fn holds_grid(value: &Value<'_>, puzzle: &Puzzle, is_known: bool, offset: u8) -> Result<bool, &'static str> {
    let (text, side) = (value.to_string(), puzzle.shape().side());
    let givens = || puzzle.cells().iter().enumerate().filter(|(_, given)| **given > 0);
    let kept = |cells: &[u8], less: u8| givens().filter(|&(cell, given)| cells[cell] == given - less).count();
    let items = text.split(|mark| "[], \r\n".contains(mark)).filter(|item| !item.is_empty());
    let is_list = text.starts_with('[') && items.count() == side * side;
    if let Some(cells) = value.grid_for(puzzle, offset).filter(|_| is_list) {
        let is_from_zero = cells.iter().max() == Some(&(side as u8 - 1)) && kept(&cells, 1) == givens().count();
        let is_shifted = is_from_zero && kept(&cells, 0) < givens().count();
        return if is_shifted { Err("digits that count from 0") } else { Ok(true) };
    } else if is_notation(text.as_bytes()) {
        return Ok(false);
    }
    let (found, belongs) =
        (spelt_in(text.as_bytes(), puzzle), |cells: &Vec<u8>| 4 * kept(cells, 0) > 3 * givens().count());
    if is_list && (found.is_empty() || !is_known) {
        Err("a value for each cell that is no digit")
    } else if read_reply(puzzle, &text).filter(belongs).is_some_and(|cells| !found.contains(&cells)) {
        Err("a grid in a spelling that cannot be rewritten")
    } else {
        Ok(found.iter().any(belongs))
    }
}
