//! Everything that detection found out about an input, shared with the workers.

use super::alphabet::{Alphabet, Usage};
use super::cells::{self, Token};
use super::decoder::{self, Decoder, SPREADSHEET_DAMAGE, Size};
use super::error::{Refusal, excerpt};
use super::layout::{json, rows::Rows, table::Table, xml};
use crate::{Puzzle, Shape, Symbols};

#[derive(Clone, Debug)]
pub(super) enum Syntax {
    Table(Table),
    Rows(Rows),
    Json,
    JsonLines,
    Xml,
}

/// What stands beside the puzzle in a record.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts<'a> {
    pub solution: Option<&'a [u8]>,
    pub count: Option<&'a [u8]>,
    pub regions: Option<&'a [u8]>,
    /// The name or number of a field that is a region map, though no option says so, and its text.
    pub unclaimed_map: Option<(String, &'a [u8])>,
}

pub(super) struct Located<'a> {
    pub tokens: Vec<Token<'a>>,
    pub parts: Parts<'a>,
}

#[derive(Clone, Debug)]
pub(super) struct Format {
    pub syntax: Syntax,
    pub decoder: Decoder,
    pub line_end: &'static [u8],
    /// Whether 81 digits and blanks always make an ordinary grid.
    plain: bool,
    pub schema: crate::batches::Schema,
}

impl Format {
    pub fn new(syntax: Syntax, decoder: Decoder) -> Self {
        let schema = match &syntax {
            Syntax::Table(table) if table.names.len() >= table.puzzle + table.width => crate::batches::Schema {
                names: table.names.clone(),
                puzzle: table.puzzle..table.puzzle + table.width,
                solution: table
                    .solution
                    .filter(|first| *first < table.names.len())
                    .map(|first| first..first + table.width),
                other_grids: table.other_grids.clone(),
            },
            _ => crate::batches::Schema::bare(),
        };
        Self { syntax, decoder, line_end: b"\n", plain: false, schema }
    }

    /// The table, if its lines can take the hot path.
    #[inline]
    pub fn plain_table(&self) -> Option<&Table> {
        match &self.syntax {
            Syntax::Table(table) if self.plain => Some(table),
            _ => None,
        }
    }

    /// Slow puzzles come in small chunks, so that they spread over the threads.
    pub fn records_per_chunk(&self) -> usize {
        match self.decoder.settled.map(|(size, _)| size) {
            _ if self.decoder.options.line_buffered => 1,
            Some(Size { side: 17.., .. }) => 2,
            Some(Size { pencilmarks: true, .. }) => 4,
            Some(Size { side: ..=9, .. }) => 2048,
            Some(_) => 64,
            None => 16,
        }
    }

    pub fn is_record(&self, text: &[u8]) -> bool {
        let is_filler = || cells::is_empty_row(text) || cells::is_comment(text);
        match &self.syntax {
            Syntax::Table(table) => !is_filler() && !table.furniture.iter().any(|line| line == text),
            Syntax::JsonLines => !is_filler(),
            Syntax::Rows(_) | Syntax::Json | Syntax::Xml => true,
        }
    }

    /// Puts a record's cells in `tokens`, and returns what else it holds.
    pub fn locate<'a>(&self, text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, String> {
        let (puzzle, parts) = match &self.syntax {
            Syntax::Table(table) => return table.locate(text, &self.decoder, tokens),
            Syntax::Rows(rows) => return rows.locate(text, &self.decoder, tokens).map(|()| Parts::default()),
            Syntax::Json | Syntax::JsonLines => json::locate(text, &self.decoder)?,
            Syntax::Xml => (xml::game_data(text)?, Parts::default()),
        };
        self.decoder.split(puzzle, tokens).map(|_| parts).ok_or_else(|| explain(puzzle, &self.decoder))
    }

    pub fn decode<'a>(&self, text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> Result<Puzzle, String> {
        let parts = self.locate(text, tokens)?;
        self.check_claimed(&parts)?;
        self.decoder.decode(tokens, parts.regions)
    }

    fn check_claimed(&self, parts: &Parts) -> Result<(), String> {
        let Some((column, map)) = &parts.unclaimed_map else { return Ok(()) };
        let is_stated = |shape: &Shape| decoder::region_map(map, shape.side()).as_ref() == Ok(shape);
        if self.decoder.options.shape.as_ref().is_some_and(is_stated) {
            return Ok(());
        }
        Err(format!("field {column} is a region map; give --regions-column {column} to use it, or remove the field"))
    }

    /// Fixes the size and alphabet from the first records and their lines. Says whether any of them was readable.
    pub fn settle<'a>(&mut self, records: impl Iterator<Item = (u64, &'a [u8])>) -> Result<bool, Refusal> {
        let (mut first, mut usages, mut shapeless, mut tokens) = (None, Vec::new(), None, Vec::new());
        for (line, text) in records {
            let Ok(parts) = self.locate(text, &mut tokens) else { continue };
            let Some(size) = self.decoder.size_of(&tokens) else { continue };
            self.check_claimed(&parts).map_err(|reason| Refusal::at(line, reason))?;
            if matches!(self.syntax, Syntax::Json | Syntax::JsonLines) && first.is_none() {
                self.schema = json::schema(text, &self.decoder).unwrap_or_else(crate::batches::Schema::bare);
            }
            if let (None, Err(reason)) = (parts.regions, self.decoder.shape(size.side)) {
                // It may only be a line that was cut off.
                shapeless.get_or_insert(Refusal::at(line, reason));
            } else if first.get_or_insert((line, size)).1 == size {
                usages.push(Usage::of(&tokens, size.side));
            }
        }
        let options = &self.decoder.options;
        let Some((line, size)) = first else {
            return shapeless.filter(|_| !options.line_buffered && !options.mixed).map_or(Ok(false), Err);
        };
        if !options.mixed {
            let alphabet = self.decoder.alphabet(&usages, size.side).map_err(|reason| Refusal::at(line, reason))?;
            self.plain = size == Size::CLASSIC
                && matches!(alphabet, Alphabet::Fixed(symbols) if symbols == Symbols::standard(9))
                && options.shape.as_ref().is_none_or(Shape::is_classic)
                && options.regions_column.is_none();
            self.decoder.settled = Some((size, alphabet));
        }
        Ok(true)
    }

    /// Appends a record so that it can be read again among any others.
    pub fn write_record(&self, text: &[u8], out: &mut Vec<u8>) {
        match &self.syntax {
            Syntax::Table(_) | Syntax::JsonLines => out.extend_from_slice(text),
            Syntax::Rows(_) => out.extend(text.iter().chain(self.line_end)),
            // JSON has no line ends inside its strings.
            Syntax::Json => out.extend(text.split(|&byte| byte == b'\n' || byte == b'\r').flat_map(<[u8]>::trim_ascii)),
            Syntax::Xml => out.extend_from_slice(xml::game_data(text).unwrap_or(text)),
        }
        out.extend_from_slice(self.line_end);
    }
}

/// Why `text` is no puzzle.
pub(super) fn explain(text: &[u8], decoder: &Decoder) -> String {
    if cells::is_scientific(text) {
        return SPREADSHEET_DAMAGE.into();
    } else if text.len() > cells::MAX_PUZZLE_BYTES {
        return format!("{} bytes are far too many for a puzzle; put one puzzle on each line", text.len());
    }
    let mut tokens = Vec::new();
    cells::split_anyhow(text, &mut tokens);
    let is_foreign = |token: &&Token| token.value == cells::Value::Foreign;
    let numeric = tokens.iter().filter(|token| token.is_numeric()).count();
    if tokens.is_empty() {
        "the puzzle is missing; fill it in, or remove the record".into()
    } else if 4 * numeric < tokens.len() && cells::words(text).all(|word| word.len() < 32) {
        format!("{} is not a puzzle; remove it, or start the line with # to make it a comment", excerpt(text))
    } else {
        match (decoder.decode(&tokens, None), tokens.iter().find(is_foreign)) {
            (Err(reason), Some(foreign)) if !reason.contains("holds") => {
                format!("{} is neither a digit nor a blank, and {reason}", excerpt(foreign.text))
            }
            (Err(reason), _) => reason,
            (Ok(_), _) => "the cells are in groups of unequal length; space them evenly, or not at all".into(),
        }
    }
}
