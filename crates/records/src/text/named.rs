//! For tables that are not text: which columns hold what, and what a field's text says.

use super::columns::{Columns, Survey, best_field, first_run, missing_name, resolve};
use super::decoder::Decoder;
use super::faults::{SPREADSHEET_DAMAGE, fault};
use super::settle::Census;
use super::{cells, names::Role};
use crate::options::ReadOptions;
use lanedoku_core::{Error, Puzzle};

/// Chooses as for a CSV file, from the first rows as text. Without a header, `names` is empty.
pub fn choose_columns(names: &[String], sample: &[Vec<Vec<u8>>], options: &ReadOptions) -> Result<Columns, Error> {
    let decoder = Decoder::new(options);
    let rows = Vec::from_iter(sample.iter().map(|row| Vec::from_iter(row.iter().map(Vec::as_slice))));
    let stated =
        options.column.as_ref().map(|it| resolve(it, names).ok_or_else(|| missing_name(it, "column"))).transpose()?;
    let is_wanted = |index: usize| stated.is_none_or(|stated| stated == index);
    let in_row = |row: &Vec<&[u8]>| {
        let field = best_field(row, is_wanted, &decoder).map(|(_, index)| index..index + 1);
        field.or_else(|| first_run(row, is_wanted, &decoder))
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0).max(names.len());
    let by_name =
        || stated.or(names.iter().position(|name| Role::of(name.as_bytes()) == Role::Puzzle)).filter(|&at| at < width);
    let Some(guess) = rows.iter().find_map(in_row).or_else(|| by_name().map(|index| index..index + 1)) else {
        let is_damaged = rows.iter().flatten().any(|field| cells::is_scientific(field));
        return Err(fault(if is_damaged { SPREADSHEET_DAMAGE } else { "no column holds puzzles" }));
    };
    Survey::of(&rows, &decoder).choose(names, guess).map(|(columns, _)| columns)
}

/// Reads the puzzles of one column.
#[derive(Clone, Debug)]
pub struct FieldReader {
    decoder: Decoder,
    warning: Option<Error>,
}

impl FieldReader {
    /// Fixes the size and alphabet from the column's first fields. Cells of a column each are joined with commas.
    pub fn settle<'a>(sample: impl IntoIterator<Item = &'a [u8]>, options: &ReadOptions) -> Result<Self, Error> {
        let (mut decoder, mut census, mut tokens) = (Decoder::new(options), Census::default(), Vec::new());
        for (text, row) in sample.into_iter().zip(1..) {
            if decoder.split(text, &mut tokens).is_some() {
                census.add(row, &tokens, options.regions_column.is_some(), &decoder);
            }
        }
        census.settle(&mut decoder)?;
        Ok(Self { warning: decoder.doubt(), decoder })
    }

    /// Whether `parse_grid` may be tried first, as the quick way.
    pub fn is_plain(&self) -> bool {
        self.decoder.is_plain()
    }

    /// What had to be assumed about the alphabet.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// The puzzle in `text`, with the region map beside it if there is one.
    pub fn puzzle(&self, text: &[u8], regions: Option<&[u8]>) -> Result<Puzzle, Error> {
        let mut tokens = Vec::new();
        self.decoder.cells(text, &mut tokens)?;
        self.decoder.decode(&tokens, regions)
    }
}
