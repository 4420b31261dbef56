//! The puzzles that a record holds beside its own, through which a training set can leak too.

use crate::batches::{Batch, Field, Fields};
use crate::roles::stored::spelt_in;
use lanedoku_core::Puzzle;
use lanedoku_core::solver::find_clash;
use std::collections::HashSet;

const LONG: usize = 1 << 10;

/// Those in other columns, in the examples of a prompt and in the earlier turns of a chat, each at its record's line.
pub(super) fn further_puzzles(batch: &Batch) -> Batch {
    let (mut found, mut fields, schema) = (Batch::default(), Fields::default(), batch.schema());
    let mut seen = HashSet::new();
    let is_own = |at: usize| schema.puzzle.contains(&at) || schema.solution.as_ref().is_some_and(|it| it.contains(&at));
    for record in batch.iter().filter(|record| record.error().is_none() && batch.has_origin()) {
        record.fields(&mut fields);
        let named = fields.named.iter().enumerate().map(|(at, field)| (is_own(at), field));
        for (is_own, field) in named.chain(fields.extra.iter().map(|(_, field)| (false, field))) {
            // One long string of a dictionary may stand in every row.
            let is_seen = matches!(field, Field::Bare(text) if text.len() > LONG && !seen.insert(text.as_ptr_range()));
            let is_long = !is_seen && field.may_hold_cells(record.cell_count(), is_own);
            let Some(own) = is_long.then(|| record.to_puzzle().ok()).flatten() else { continue };
            for (cells, _) in spelt_in(field.value().to_string().as_bytes(), &own).into_iter().filter(|it| it.1) {
                if is_another(&cells, &own) {
                    found.push(record.line(), Puzzle::new(own.shape().clone(), cells));
                }
            }
        }
    }
    found
}

/// A grid that keeps the givens is the same puzzle, or a step towards its solution.
fn is_another(cells: &[u8], own: &Puzzle) -> bool {
    cells.contains(&0)
        && cells.iter().filter(|&&cell| cell > 0).count() >= own.shape().side()
        && own.cells().iter().zip(cells).any(|(given, cell)| *given > 0 && given != cell)
        && find_clash(own.shape(), own.symbols(), cells).is_none()
}
