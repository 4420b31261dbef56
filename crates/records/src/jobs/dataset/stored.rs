//! The class of a stored solution, which a leak can go through where the puzzle has others.

use crate::batches::answers::Answer;
use lanedoku_core::solver::find_clash;
use lanedoku_core::symmetry::{Canonizer, Form};
use lanedoku_core::{Error, Stop};

/// The form of a record's stored solution, if that is a sound full grid but not the puzzle's only solution.
pub(super) fn stored_form(answer: &Answer<'_>, canonizer: &mut Canonizer, stop: &Stop) -> Result<Option<Form>, Error> {
    let stored =
        answer.record.stored_solution().filter(|cells| answer.solution() != Some(cells) && !cells.contains(&0));
    let Some((cells, puzzle)) = stored.and_then(|cells| Some((cells, answer.record.to_puzzle().ok()?))) else {
        return Ok(None);
    };
    let is_sound = || find_clash(puzzle.shape(), puzzle.symbols(), &cells).is_none();
    let has_form = puzzle.shape().box_size().is_some() && cells.len() == puzzle.cells().len();
    (has_form && is_sound()).then(|| canonizer.form(puzzle.shape(), &cells, stop)).transpose()
}
