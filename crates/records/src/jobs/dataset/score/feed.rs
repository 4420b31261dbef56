//! Predictions from an input of their own, one for each record.

use super::ids::{self, Comparison};
use super::prediction::{Source, is_key};
use crate::batches::measures::Measure;
use crate::batches::{Batch, Reader, Value};
use crate::jobs::dataset::subject::field_values;
use crate::roles::Role;
use lanedoku_core::words::counted;
use lanedoku_core::{Error, Puzzle, Remedy};

pub(super) struct Feed {
    reader: Reader,
    name: Option<String>,
    /// It is known once there are puzzles to predict.
    source: Option<Source>,
    /// Whether the records repeat their puzzles, which then show that they are in order.
    has_puzzles: bool,
    /// The ids that the puzzles have too.
    ids: Vec<Id>,
    batch: Batch,
    next: usize,
    taken: u64,
}

struct Id {
    name: String,
    /// Those of the present batch.
    hashes: Vec<u64>,
    comparison: Comparison,
}

impl Feed {
    pub fn new(reader: Reader, name: Option<String>) -> Self {
        Self {
            reader,
            name,
            source: None,
            has_puzzles: false,
            ids: Vec::new(),
            batch: Batch::default(),
            next: 0,
            taken: 0,
        }
    }

    /// Settles which field holds the predictions, given the first records of the input `file` that they are for.
    pub fn begin(&mut self, puzzles: &Batch, file: &str) -> Result<(), Error> {
        if self.source.is_some() {
            return Ok(());
        }
        let first = self.reader.peek()?;
        let (schema, own_name) = (first.schema(), self.reader.name());
        for name in ids::shared_names(schema, puzzles.schema()) {
            match ids::are_in_order(&ids::hashes(&first, &name), &ids::hashes(puzzles, &name)) {
                Some(true) => self.ids.push(Id { name, hashes: Vec::new(), comparison: Comparison::default() }),
                Some(false) => return Err(self.disorder(&name)),
                None => {}
            }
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

    pub fn id_names(&self) -> Vec<String> {
        self.ids.iter().map(|id| id.name.clone()).collect()
    }

    fn has_more(&mut self) -> Result<bool, Error> {
        while self.next == self.batch.len() {
            let Some(chunk) = self.reader.next_chunk()? else { return Ok(false) };
            chunk.parse(&mut self.batch);
            self.ids.iter_mut().for_each(|id| id.hashes = ids::hashes(&self.batch, &id.name));
            self.next = 0;
        }
        Ok(true)
    }

    /// The cells of the next prediction, or `None` if it is unreadable. `ids` are the puzzle's, in the order of
    /// [`Feed::id_names`].
    pub fn take(
        &mut self,
        puzzle: Option<&Puzzle>,
        ids: impl Iterator<Item = Option<u64>>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let Some(record) = self.has_more()?.then(|| self.batch.get(self.next)).flatten() else {
            let reason = format!("it ends after {}, before the puzzles do", counted(self.taken, "prediction"));
            return Err(self.mismatch(reason));
        };
        for (id, theirs) in self.ids.iter_mut().zip(ids) {
            if let Some((&own, theirs)) = id.hashes.get(self.next).zip(theirs) {
                id.comparison.add(own, theirs, record.line());
            }
        }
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
        if self.has_more()? {
            return Err(self.mismatch(format!("it has more predictions than the {}", counted(self.taken, "puzzle"))));
        }
        let misplaced =
            self.ids.iter().find_map(|id| Some(self.disorder(&id.name).at_line(id.comparison.misplaced()?)));
        misplaced.map_or(Ok(()), Err)
    }

    fn disorder(&self, field: &str) -> Error {
        self.mismatch(format!("its field {field:?} is in another order than that of the puzzles"))
    }

    fn mismatch(&self, reason: String) -> Error {
        Error::bad_input(reason + "; there must be a prediction for each puzzle, in the same order")
            .in_file(self.reader.name())
    }
}

/// Why a file's only column of grids, which is named as the solution, may not be what a model wrote. A model that
/// failed every puzzle leaves a column of words, or an empty one, beside the key.
fn doubt_of_key(sample: &Batch, key: usize, puzzles: &Batch, is_same_file: bool) -> Option<String> {
    if is_same_file {
        return Some("this is also the file of the puzzles".into());
    } else if Role::of(sample.field_names()[key].as_bytes()) == Role::Key {
        return Some("that is what its name means".into());
    } else if sample.field_names() == puzzles.field_names() {
        return Some("the file of the puzzles has the same columns".into());
    }
    let schema = sample.schema();
    let is_ours = |name: &str| ["file", "detail"].contains(&name) || Measure::named(name).is_ok();
    let is_new = |&index: &usize| {
        let name = &schema.names[index];
        let has_role = schema.puzzle.contains(&index) || is_key(schema, index);
        !has_role && !is_ours(name) && puzzles.schema().find(name).is_none()
    };
    let is_wordy = |value: Value<'_>| match value {
        Value::Text(text) => text.trim().contains(' ') || text.len() > 40,
        Value::Json(list) => list.starts_with('[') && list.contains('"'),
        _ => false,
    };
    let is_silent = |index: usize| {
        let is_often_empty = ["error", "nanos"].contains(&&*schema.names[index]);
        !is_often_empty && field_values(sample, index).all(|value| value.to_string().trim().is_empty())
    };
    let mut new = (0..schema.names.len()).filter(is_new);
    let wordy = new.find(|&index| field_values(sample, index).any(is_wordy) || is_silent(index));
    wordy.map(|index| format!("{:?} may hold replies", schema.names[index]))
}
