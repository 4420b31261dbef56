//! Predictions from an input of their own, one for each record.

use super::prediction::{Source, is_key};
use crate::batches::measures::Measure;
use crate::batches::{Batch, Reader, Value};
use crate::jobs::dataset::subject::field_values;
use crate::roles::Role;
use lanedoku_core::words::counted;
use lanedoku_core::{Error, Puzzle, Remedy};
use std::collections::HashMap;

pub(super) struct Feed {
    reader: Reader,
    name: Option<String>,
    /// It is known once there are puzzles to predict.
    source: Option<Source>,
    /// Whether the records repeat their puzzles, which then show that they are in order.
    has_puzzles: bool,
    batch: Batch,
    next: usize,
    taken: u64,
}

impl Feed {
    pub fn new(reader: Reader, name: Option<String>) -> Self {
        Self { reader, name, source: None, has_puzzles: false, batch: Batch::default(), next: 0, taken: 0 }
    }

    /// Settles which field holds the predictions, given the first records of the input `file` that they are for.
    pub fn begin(&mut self, puzzles: &Batch, file: &str) -> Result<(), Error> {
        if self.source.is_some() {
            return Ok(());
        }
        let first = self.reader.peek()?;
        let (schema, own_name) = (first.schema(), self.reader.name());
        if let Some(field) = shuffled_ids(&first, puzzles) {
            return Err(self.mismatch(format!("its field {field:?} is in another order than that of the puzzles")));
        }
        let name = self.name.as_deref().filter(|_| !first.is_empty());
        self.source = name.and_then(|name| Source::member(schema, name));
        if self.source.is_some() {
            self.has_puzzles = !self.source.as_ref().is_some_and(|source| source.is_in(&schema.puzzle));
            return Ok(());
        }
        let found = schema.prediction(name).map_err(|error| error.in_file(own_name))?;
        let index = found.unwrap_or(schema.puzzle.start);
        if name.is_none()
            && is_key(schema, index)
            && let Some(reason) = doubt_of_key(&first, index, puzzles, own_name == file)
        {
            let error = Error::bad_argument(format!("{:?} may be the answer key, since {reason}", schema.names[index]));
            return Err(error.with_remedy(Remedy::new("name the predictions with {}", "prediction")).in_file(own_name));
        }
        let source = found.map_or(Source::Puzzle, |index| Source::at(schema, index));
        let role = Role::of(schema.names[schema.puzzle.start].as_bytes());
        self.has_puzzles =
            !matches!(source, Source::Puzzle) && (role.is_puzzle() || name.is_none() && !role.is_solution());
        self.source = Some(source);
        Ok(())
    }

    fn has_more(&mut self) -> Result<bool, Error> {
        while self.next == self.batch.len() {
            let Some(chunk) = self.reader.next_chunk()? else { return Ok(false) };
            chunk.parse(&mut self.batch);
            self.next = 0;
        }
        Ok(true)
    }

    /// The cells of the next prediction, or `None` if it is unreadable.
    pub fn take(&mut self, puzzle: Option<&Puzzle>) -> Result<Option<Vec<u8>>, Error> {
        let Some(record) = self.has_more()?.then(|| self.batch.get(self.next)).flatten() else {
            let reason = format!("it ends after {}, before the puzzles do", counted(self.taken, "prediction"));
            return Err(self.mismatch(reason));
        };
        (self.next, self.taken) = (self.next + 1, self.taken + 1);
        let Some((puzzle, source)) = puzzle.zip(self.source.as_ref()) else { return Ok(None) };
        if self.has_puzzles && record.to_puzzle().is_ok_and(|own| own.cells() != puzzle.cells()) {
            let field = &self.batch.field_names()[self.batch.puzzle_fields().start];
            let error =
                self.mismatch(format!("the grid in {field:?} is not puzzle {}", self.taken)).at_line(record.line());
            return Err(error.with_remedy(Remedy::new("if that is a prediction too, choose one with {}", "prediction")));
        }
        Ok(source.read(&self.batch, record, puzzle))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        match self.has_more()? {
            true => Err(self.mismatch(format!("it has more predictions than the {}", counted(self.taken, "puzzle")))),
            false => Ok(()),
        }
    }

    fn mismatch(&self, reason: String) -> Error {
        Error::bad_input(reason + "; there must be a prediction for each puzzle, in the same order")
            .in_file(self.reader.name())
    }
}

/// The name of a field that numbers the records of both inputs, if it shows that the first ones are not in step.
fn shuffled_ids(sample: &Batch, puzzles: &Batch) -> Option<&'static str> {
    ["id", "index", "idx", "puzzle_id"].into_iter().find(|name| {
        let ids = |batch: &Batch| {
            Some(Vec::from_iter(field_values(batch, batch.schema().find(name)?).map(|id| id.to_string())))
        };
        let Some((own, theirs)) = ids(sample).zip(ids(puzzles)) else { return false };
        let places = HashMap::<_, _>::from_iter(theirs.iter().zip(0..));
        places.len() == theirs.len() && !own.iter().filter_map(|id| places.get(id)).is_sorted()
    })
}

/// Why a file's only column of grids, which is named as the solution, may not be what a model wrote. A model that
/// failed every puzzle leaves a column of words beside the key.
fn doubt_of_key(sample: &Batch, key: usize, puzzles: &Batch, is_same_file: bool) -> Option<String> {
    if is_same_file {
        return Some("this is also the file of the puzzles".into());
    } else if Role::of(sample.field_names()[key].as_bytes()) == Role::Key {
        return Some("that is what its name means".into());
    }
    let (schema, is_copy) = (sample.schema(), sample.field_names() == puzzles.field_names());
    let is_ours = |name: &str| ["file", "detail"].contains(&name) || Measure::named(name).is_ok();
    let is_new = |&index: &usize| {
        let name = &schema.names[index];
        let has_role = schema.puzzle.contains(&index) || is_key(schema, index);
        !has_role && !is_ours(name) && (is_copy || puzzles.schema().find(name).is_none())
    };
    let is_wordy = |value: Value<'_>| match value {
        Value::Text(text) => text.trim().contains(' ') || text.len() > 40,
        Value::Json(list) => list.starts_with('[') && list.contains('"'),
        _ => false,
    };
    let wordy = (0..schema.names.len()).filter(is_new).find(|&index| field_values(sample, index).any(is_wordy));
    wordy.map(|index| format!("{:?} may hold replies", schema.names[index]))
}
