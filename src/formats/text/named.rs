//! For tables that are not text: which columns hold what, and what a field's text says.

use super::alphabet::{self, Alphabet, Usage};
use super::cells;
use super::decoder::{Decoder, Size};
use super::format::{Format, Syntax, explain};
use super::layout::{columns, fields::Delimiter, table::Table};
use crate::batches::Schema;
use crate::formats::options::ReadOptions;
use crate::values::{Error, Puzzle, Shape, Symbols};

/// Which columns of a table hold what.
#[derive(Clone, Debug)]
pub struct Columns {
    pub schema: Schema,
    pub count: Option<usize>,
    /// Where this is true, the count is only a lower bound.
    pub capped: Option<usize>,
    pub regions: Option<usize>,
}

/// Chooses as for a CSV file, from the first rows as text. Without a header, `names` is empty.
pub fn choose_columns(names: &[String], sample: &[Vec<Vec<u8>>], options: &ReadOptions) -> Result<Columns, Error> {
    let tidy = |field: &[u8]| Vec::from_iter(field.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }));
    let rows = Vec::from_iter(sample.iter().map(|row| Vec::from_iter(row.iter().map(|it| tidy(it))).join(&b'\t')));
    let above = Vec::from_iter((!names.is_empty()).then(|| names.join("\t").into_bytes()));
    let (decoder, rows) = (Decoder::new(options), Vec::from_iter(rows.iter().map(Vec::as_slice)));
    let guess = rows.iter().find_map(|row| columns::recognise(row, &above, &decoder));
    let guess = guess.ok_or_else(|| Error::bad_input("no column holds puzzles"))?;
    let guess = Table { delimiter: Delimiter::Byte(b'\t'), ..guess };
    let (table, _) = columns::survey(guess, &rows, &above, &decoder).map_err(Error::bad_input)?;
    let Table { count, capped, regions, .. } = table;
    Ok(Columns { schema: Format::new(Syntax::Table(table), decoder).schema, count, capped, regions })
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
        let (mut decoder, mut first, mut usages, mut tokens) = (Decoder::new(options), None, Vec::new(), Vec::new());
        for text in sample {
            if let Some(size) = decoder.split(text, &mut tokens).filter(|size| *first.get_or_insert(*size) == *size) {
                usages.push(Usage::of(&tokens, size.side));
            }
        }
        if let Some(size) = first.filter(|_| !options.mixed) {
            decoder.settled = Some((size, decoder.alphabet(&usages, size.side).map_err(Error::bad_input)?));
        }
        let warning = decoder.settled.and_then(|(size, alphabet)| alphabet.doubt(size.side)).map(Error::bad_input);
        Ok(Self { decoder, warning })
    }

    /// Whether `parse_grid` may be tried first, as the quick way.
    pub fn is_plain(&self) -> bool {
        let options = &self.decoder.options;
        matches!(self.decoder.settled, Some((Size::CLASSIC, Alphabet::Fixed(symbols))) if symbols == Symbols::standard(9))
            && options.shape.as_ref().is_none_or(Shape::is_classic)
            && options.regions_column.is_none()
    }

    /// What had to be assumed about the alphabet.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// The puzzle in `text`, with the region map beside it if there is one.
    pub fn puzzle(&self, text: &[u8], regions: Option<&[u8]>) -> Result<Puzzle, Error> {
        let mut tokens = Vec::new();
        self.decoder.split(text, &mut tokens).ok_or_else(|| Error::bad_input(explain(text, &self.decoder)))?;
        self.decoder.decode(&tokens, regions).map_err(Error::bad_input)
    }
}

/// The digits of the solution that `text` stores for `puzzle`, with 0 wherever it is damaged. An empty field or a
/// word such as `multiple` stores none.
pub fn stored_solution(text: &[u8], puzzle: &Puzzle) -> Option<Vec<u8>> {
    let (count, mut tokens) = (puzzle.cells().len(), Vec::new());
    if cells::split(text, &mut tokens, |tokens| tokens.len() == count) {
        let digits = alphabet::digits(&tokens, *puzzle.symbols(), puzzle.shape().side());
        return Some(digits.map(|digit| digit.unwrap_or(0)).collect());
    }
    (text.len() >= count * 3 / 4 || text.iter().any(u8::is_ascii_digit)).then(|| vec![0; count])
}
