//! The equivalence classes of records, for every job that compares them.

use crate::batches::answers::Answer;
use crate::batches::{Content, Record};
use lanedoku_core::symmetry::{AnyClass, Canonizer, Form};
use lanedoku_core::{Error, ErrorKind, Shape, Stop};

/// A record's form, or `None` if it is invalid. A puzzle that has no form stops `job`.
#[inline]
pub(super) fn form_of(
    record: Record<'_>,
    file: &str,
    job: &str,
    canonizer: &mut Canonizer,
    stop: &Stop,
) -> Result<Option<Form>, Error> {
    require_form(record, file, job)?;
    match record.content() {
        Content::Grid(grid) => canonizer.form(&Shape::CLASSIC, grid, stop).map(Some),
        Content::Puzzle(puzzle) => canonizer.form(puzzle.shape(), puzzle.cells(), stop).map(Some),
        Content::Invalid(_) => Ok(None),
    }
}

/// Stops `job` at a puzzle that has no form, without working any form out.
#[inline]
pub(super) fn require_form(record: Record<'_>, file: &str, job: &str) -> Result<(), Error> {
    match record.content() {
        Content::Puzzle(puzzle) if puzzle.pencilmarks().is_some() || puzzle.shape().box_size().is_none() => {
            let (shape, marks) =
                (puzzle.shape(), if puzzle.pencilmarks().is_some() { " with pencilmarks" } else { "" });
            let reason = format!("{job} takes only plain puzzles with boxes, and this one is {shape}{marks}");
            Err(Error::new(ErrorKind::Unsupported, reason).in_file(file).at_line(record.line()))
        }
        _ => Ok(()),
    }
}

/// The form of a record's solution, if that is unique and its shape has boxes.
#[inline]
pub(crate) fn solution_form(
    answer: &Answer<'_>,
    canonizer: &mut Canonizer,
    stop: &Stop,
) -> Result<Option<Form>, Error> {
    let shape = answer.unique_puzzle().map(|(shape, ..)| shape).filter(|shape| shape.box_size().is_some());
    shape.zip(answer.solution()).map(|(shape, solution)| canonizer.form(shape, solution, stop)).transpose()
}

/// The class of what [`form_of`] gives.
#[inline]
pub(super) fn class_of(
    record: Record<'_>,
    file: &str,
    job: &str,
    canonizer: &mut Canonizer,
    stop: &Stop,
) -> Result<Option<AnyClass>, Error> {
    Ok(form_of(record, file, job, canonizer, stop)?.as_ref().map(Form::class))
}
