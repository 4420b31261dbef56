//! Reading the rows of a table that is not text.

use super::{Census, Roles, Row};
use crate::batches::Schema;
use crate::options::ReadOptions;
use crate::text::decoder::Decoder;
use lanedoku_core::{Error, Puzzle};
use std::borrow::Cow;

/// A table's roles, and the size and symbols of its puzzles. Each field is given as text: a null is empty, and a list or
/// a struct is its JSON.
#[derive(Clone, Debug)]
pub struct RowReader {
    roles: Roles,
    decoder: Decoder,
    warning: Option<Error>,
    /// The columns that may state rules or regions: by their names, or because the first rows left them empty.
    watched: Vec<usize>,
}

impl RowReader {
    /// From the names of the columns, and the first rows.
    pub fn new(names: &[String], sample: &[Vec<Vec<u8>>], options: &ReadOptions) -> Result<Self, Error> {
        let rows = Vec::from_iter(sample.iter().map(|row| Vec::from_iter(row.iter().map(|field| field.trim_ascii()))));
        let (mut decoder, mut census, mut tokens) = (Decoder::new(options), Census::default(), Vec::new());
        let roles = Roles::of(names, &rows, &decoder)?;
        for (row, number) in rows.iter().zip(1..) {
            if let Ok(parts) = roles.locate(row, &decoder, &mut tokens) {
                census.add(number, &parts, &tokens, &roles.solution_in(row, &decoder), &decoder);
            }
        }
        census.settle(&mut decoder)?;
        let is_empty = |at: &usize| !roles.taken[*at] && !roles.schema.puzzle.contains(at);
        let watched = roles.rules.iter().map(|(spot, ..)| spot.columns.start).chain((0..names.len()).filter(is_empty));
        Ok(Self { watched: watched.collect(), roles, warning: decoder.doubt(), decoder })
    }

    /// Looks at this column in every row. Text that holds JSON may gain members, unlike a struct.
    pub fn watch(&mut self, column: usize) {
        self.watched.push(column);
    }

    /// Whether neither its name nor the first rows showed what a column is for.
    pub fn is_unknown(&self, column: usize) -> bool {
        !self.roles.taken[column]
    }

    pub fn schema(&self) -> &Schema {
        &self.roles.schema
    }

    /// The only columns that a row needs for its puzzle, and perhaps for its stored solution and count.
    pub fn columns(&self, with_stored: bool) -> Vec<usize> {
        let Roles { puzzle, regions, solution, count, capped, is_in_prose, .. } = &self.roles;
        let stored = [solution, count, capped].into_iter().flatten().filter(|_| with_stored || *is_in_prose);
        let spots = [puzzle].into_iter().chain(regions).chain(stored);
        let columns = spots.flat_map(|spot| spot.columns.clone()).chain(self.watched.iter().copied());
        std::collections::BTreeSet::from_iter(columns).into_iter().collect()
    }

    /// Whether 81 digits in the puzzle's columns are an ordinary grid, if the row [states no rules](Self::is_silent).
    pub fn is_plain(&self) -> bool {
        self.decoder.is_plain() && self.roles.is_plain()
    }

    /// `field` gives the text in a column.
    #[inline]
    pub fn is_silent<'a>(&self, field: impl Fn(usize) -> Cow<'a, [u8]>) -> bool {
        self.watched.iter().all(|&at| self.roles.is_harmless(at, &field(at), |text| text))
    }

    pub fn puzzle(&self, row: &Row) -> Result<Puzzle, Error> {
        let mut tokens = Vec::new();
        self.roles.locate(row, &self.decoder, &mut tokens)?.puzzle(&tokens, &self.decoder)
    }

    pub fn stored_solution(&self, row: &Row, puzzle: &Puzzle) -> Option<Vec<u8>> {
        self.roles.stored_solution(row, puzzle, &self.decoder)
    }

    pub fn stored_count(&self, row: &Row) -> Option<u64> {
        self.roles.stored_count(row, &self.decoder)
    }

    /// What had to be assumed about the alphabet.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// The columns that were chosen, and why.
    pub fn explanation(&self) -> Vec<(&'static str, String)> {
        self.roles.explain()
    }
}
