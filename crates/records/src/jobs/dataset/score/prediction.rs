//! Where a record keeps its prediction, and how that is read.

use super::reply::read_reply;
use crate::batches::{Batch, Field, Fields, Record, Schema, Value};
use crate::roles::{Role, member, what_was_said};
use crate::text::faults::copied;
use lanedoku_core::{Error, Puzzle, Remedy};
use std::ops::Range;

#[derive(Clone)]
pub(super) enum Source {
    /// With the keys that lead to it, if it is inside a struct.
    Field(usize, Vec<String>),
    /// The fields that were read as the puzzle, one for each cell or just one.
    Puzzle,
    /// The fields that were read as the solution, one for each cell.
    SolutionCells(usize),
}

impl Source {
    /// In the table of the puzzles. Without a name, it is never the stored solution.
    pub fn beside(schema: &Schema, name: Option<&str>) -> Result<Self, Error> {
        if let Some(member) = name.and_then(|name| Self::member(schema, name)) {
            return Ok(member);
        }
        let found = schema.prediction(name)?.filter(|&index| name.is_some() || !is_key(schema, index));
        match found.map(|index| (index, Self::at(schema, index))) {
            Some((index, Self::Puzzle)) => {
                let error = Error::bad_argument(format!("{:?} was taken for the puzzle", schema.names[index]));
                Err(error.with_remedy(Remedy::new("name the puzzle's field with {}", "column")))
            }
            Some((_, source)) => Ok(source),
            None => {
                let error =
                    Error::bad_argument(format!("none of the fields {} is named as a prediction", schema.listed()));
                let remedies = [("name one with {}", "prediction"), ("give a file with {}", "predictions")];
                Err(remedies
                    .into_iter()
                    .fold(error, |error, (words, setting)| error.with_remedy(Remedy::new(words, setting))))
            }
        }
    }

    /// For a name such as `a.b` that no field has.
    pub fn member(schema: &Schema, name: &str) -> Option<Self> {
        let (field, path) = name.split_once('.').filter(|_| schema.find(name).is_none())?;
        Some(Self::Field(schema.find(field)?, path.split('.').map(String::from).collect()))
    }

    pub fn at(schema: &Schema, index: usize) -> Self {
        match &schema.solution {
            _ if schema.puzzle.contains(&index) => Self::Puzzle,
            Some(cells) if cells.len() > 1 && cells.contains(&index) => Self::SolutionCells(index),
            _ => Self::Field(index, Vec::new()),
        }
    }

    pub fn is_in(&self, fields: &Range<usize>) -> bool {
        matches!(self, Self::Field(index, _) | Self::SolutionCells(index) if fields.contains(index))
    }

    /// The cells that `record`, of `batch`, predicts for `puzzle`.
    pub fn read(&self, batch: &Batch, record: Record<'_>, puzzle: &Puzzle) -> Option<Vec<u8>> {
        let own = batch.puzzle_fields();
        let (index, path) = match (self, record.grid()) {
            (Self::Field(index, path), _) => (*index, &path[..]),
            (Self::SolutionCells(_), _) => return record.stored_solution(),
            (Self::Puzzle, Some(grid)) if record.text().len() <= grid.len() => return Some(grid.into()),
            (Self::Puzzle, _) if own.len() > 1 => return record.to_puzzle().ok().map(|grid| grid.cells().into()),
            (Self::Puzzle, _) => (own.start, &[][..]),
        };
        let mut fields = Fields::default();
        record.fields(&mut fields);
        cells_in(fields.named.get(index)?, path, puzzle, batch.offset())
    }
}

/// Whether a field is named as a solution, or is the stored one and has no name such as `response`.
pub(super) fn is_key(schema: &Schema, index: usize) -> bool {
    let role = Role::of(schema.names[index].as_bytes());
    role.is_solution()
        || role != Role::Prediction && schema.solution.as_ref().is_some_and(|fields| fields.contains(&index))
}

fn cells_in(field: &Field<'_>, path: &[String], puzzle: &Puzzle, offset: u8) -> Option<Vec<u8>> {
    let value = match field {
        // As a number, it would keep only its first digits.
        Field::Json(digits @ [b'0'..=b'9', ..]) => Field::Bare(digits).value(),
        field => field.value(),
    };
    match &value {
        _ if !path.is_empty() => {
            let json = value.to_string();
            read_reply(puzzle, &copied(path.iter().fold(json.as_bytes(), |inner, key| member(inner, key.as_bytes()))))
        }
        Value::Json(json) if json.contains('{') => {
            what_was_said(json.as_bytes()).iter().rev().find_map(|text| read_reply(puzzle, &copied(text)))
        }
        Value::Json(_) if offset > 0 => value.grid_for(puzzle, offset),
        Value::Text(text) if offset == 0 => read_reply(puzzle, text).or_else(|| value.grid_for(puzzle, 0)),
        _ => value.grid_for(puzzle, offset).or_else(|| read_reply(puzzle, &value.to_string())),
    }
}
