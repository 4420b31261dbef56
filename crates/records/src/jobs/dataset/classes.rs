//! The equivalence classes of records.

use crate::batches::answers::Answers;
use crate::batches::{Batch, Content, Reader, Record};
use crate::pipeline::Pipeline;
use lanedoku_core::symmetry::{Canonizer, Class};
use lanedoku_core::{Error, Grid, Limits, Stop};

/// A record's cells, or `None` if it is invalid. Any puzzle but an ordinary 9x9 stops `job`.
#[inline]
pub(super) fn grid_of<'a>(record: Record<'a>, file: &str, job: &str) -> Result<Option<&'a Grid>, Error> {
    match record.content() {
        Content::Grid(grid) => Ok(Some(grid)),
        Content::Invalid(_) => Ok(None),
        Content::Puzzle(puzzle) => puzzle.as_grid().map(Some).ok_or_else(|| {
            let marks = if puzzle.pencilmarks().is_some() { " with pencilmarks" } else { "" };
            let (line, shape) = (record.line(), puzzle.shape());
            let reason = format!("{job} takes only ordinary 9x9 puzzles, and this one is {shape}{marks}");
            Error::new(lanedoku_core::ErrorKind::Unsupported, reason).in_file(file).at_line(line)
        }),
    }
}

/// The class of what [`grid_of`] gives.
pub(super) fn class_of(
    record: Record<'_>,
    file: &str,
    job: &str,
    canonizer: &mut Canonizer,
    stop: &Stop,
) -> Result<Option<Class>, Error> {
    let Some(grid) = grid_of(record, file, job)? else { return Ok(None) };
    Ok(Some(Class::from(&canonizer.canon_unless(stop, grid)?)))
}

/// A puzzle's class, and that of its solution if that is unique and was asked for.
pub(super) type Classes = (Class, Option<Class>);

/// Shows `visit` the line of each record, in order, with its classes or else the reason why it is invalid.
pub(super) fn each_class(
    pipeline: &Pipeline,
    reader: &mut Reader,
    job: &str,
    with_solutions: bool,
    mut visit: impl FnMut(u64, Result<Classes, Error>) + Send,
) -> Result<u64, Error> {
    let file = reader.name().to_owned();
    let classify = |(canonizer, answers): &mut (Canonizer, Answers), batch: &Batch| -> Result<Vec<_>, Error> {
        let mut found = Vec::with_capacity(batch.len());
        for record in batch.iter() {
            let class = class_of(record, &file, job, canonizer, pipeline.stop())?.map(|class| (class, None));
            found.push((record.line(), class.ok_or_else(|| record.error().expect("it has no grid").clone())));
        }
        if with_solutions {
            answers.solve(batch, Limits::UNIQUE);
            for ((_, classes), answer) in found.iter_mut().zip(answers.of(batch)) {
                if let (Ok(classes), Some(solution)) = (classes, answer.classic_solution()) {
                    classes.1 = Some(Class::from(&canonizer.canon(solution)));
                }
            }
        }
        Ok(found)
    };
    pipeline.run(
        reader,
        || (Canonizer::new(), Answers::new(pipeline.solver())),
        classify,
        |classes| {
            classes?.into_iter().for_each(|(line, class)| visit(line, class));
            Ok(())
        },
    )
}
