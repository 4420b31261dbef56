//! The equivalence classes of records.

use super::DatasetError;
use crate::engines::pipeline::Pipeline;
use crate::engines::symmetry::{Canonizer, Class};
use crate::formats::input::{Content, Reader, Record, Records};
use crate::values::Grid;

/// A record's cells, or `None` if it is invalid. Any puzzle but an ordinary 9x9 stops `job`.
#[inline]
pub(super) fn grid_of<'a>(record: Record<'a>, file: &str, job: &str) -> Result<Option<&'a Grid>, DatasetError> {
    match record.content() {
        Content::Grid(grid) => Ok(Some(grid)),
        Content::Invalid(_) => Ok(None),
        Content::Puzzle(puzzle) => puzzle.as_grid().map(Some).ok_or_else(|| {
            let marks = if puzzle.pencilmarks().is_some() { " with pencilmarks" } else { "" };
            let (line, shape) = (record.line(), puzzle.shape());
            DatasetError::Unsuitable(format!(
                "{file}:{line}: {job} takes only ordinary 9x9 puzzles, and this one is {shape}{marks}"
            ))
        }),
    }
}

/// Shows `visit` the line of each record, in order, with its class or else the reason why it is invalid.
pub(super) fn each_class(
    pipeline: &Pipeline,
    reader: &mut Reader,
    job: &str,
    mut visit: impl FnMut(u64, Result<Class, String>) + Send,
) -> Result<u64, DatasetError> {
    let file = reader.name().to_owned();
    let classify = |canonizer: &mut Canonizer, records: &Records| -> Result<Vec<_>, DatasetError> {
        let one = |record: Record<'_>| {
            let class = grid_of(record, &file, job)?.map(|grid| Class::from(&canonizer.canon(grid)));
            Ok((record.line(), class.ok_or_else(|| record.to_puzzle().err().unwrap_or_default().to_owned())))
        };
        records.iter().map(one).collect()
    };
    pipeline.run(reader, Canonizer::new, classify, |classes| {
        classes?.into_iter().for_each(|(line, class)| visit(line, class));
        Ok(())
    })
}
