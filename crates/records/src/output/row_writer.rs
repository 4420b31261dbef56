//! How a job gives columns of its own: a row at a time, value by value, whatever the format.

use super::encoder::{Encoder, Style};
use super::format::Format;
use super::part::{Body, Part};
use super::premises::Premise;
use super::text_rows::Syntax;
use crate::batches::measures::Column;
use crate::batches::{Content, Field, Record, Value};
use crate::report::text::{printable, write_number};
use lanedoku_core::{Error, Puzzle, Symbols, grid_text};
use std::io::Write;

/// One worker's rows. Text formats are spelt at once, and the others gather columns.
pub struct RowWriter<'a> {
    encoder: &'a Encoder,
    syntax: Option<Syntax>,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    columns: Vec<Column>,
    lines: Vec<u64>,
    /// The column that the next value fills.
    next: usize,
    /// Those of the row's puzzle, if the rows end with them.
    regions: Option<String>,
}

impl Encoder {
    /// A writer of the columns that this encoder's plan adds, with room for so many rows.
    pub fn rows(&self, room: usize) -> RowWriter<'_> {
        let syntax = if let Style::Text(syntax) = self.style { Some(syntax) } else { None };
        let is_text = syntax.is_some() || self.style == Style::Own;
        let kinds = self.plan.added.iter().filter(|_| !is_text);
        let columns = kinds.map(|(_, kind)| Column::with_room(*kind, room)).collect();
        let bytes = Vec::with_capacity(room * if syntax.is_some() { 256 } else { 82 * usize::from(is_text) });
        RowWriter { encoder: self, syntax, bytes, ends: Vec::new(), columns, lines: Vec::new(), next: 0, regions: None }
    }
}

impl RowWriter<'_> {
    /// The format, if it has no columns, so that the job spells each result itself with [`RowWriter::text_row`].
    #[inline]
    pub fn own_format(&self) -> Option<Format> {
        (self.encoder.style == Style::Own).then_some(self.encoder.format)
    }

    pub fn encoder(&self) -> &Encoder {
        self.encoder
    }

    /// Adds one result in the job's own spelling, and a line end.
    #[inline]
    pub fn text_row(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.bytes.push(b'\n');
        self.ends.push(self.bytes.len());
    }

    /// Where a job's own text goes that need not be told apart by rows.
    #[inline]
    pub fn plain_text(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    /// Adds a row of a JSON format whose keys vary.
    pub fn object(&mut self, object: &serde_json::Value) {
        self.bytes.extend_from_slice(self.encoder.row_start());
        serde_json::to_writer(&mut self.bytes, object).expect("memory takes any write");
        self.bytes.extend((self.encoder.format != Format::Json).then_some(b'\n'));
        self.ends.push(self.bytes.len());
    }

    /// About how much memory the rows take.
    #[inline]
    pub fn held_bytes(&self) -> usize {
        self.bytes.len() + 128 * self.lines.len()
    }

    #[inline(always)]
    fn put(&mut self, spell: impl FnOnce(Syntax, &mut Vec<u8>), keep: impl FnOnce(&mut Column)) -> &mut Self {
        match (self.encoder.slots[self.next], self.syntax) {
            (Some(slot), Some(syntax)) => {
                self.bytes.extend_from_slice(&self.encoder.lead_ins[slot]);
                spell(syntax, &mut self.bytes);
            }
            (Some(slot), None) => keep(&mut self.columns[slot]),
            (None, _) => {}
        }
        self.next += 1;
        self
    }

    /// The columns `file` and `line`, with which a row about a record begins.
    #[inline]
    pub fn place(&mut self, line: u64) -> &mut Self {
        let encoder = self.encoder;
        self.lines.extend(self.syntax.is_none().then_some(line));
        self.put(|_, out| out.extend_from_slice(&encoder.spelt_file), |column| column.push_text(&encoder.file))
            .number(Some(line))
    }

    #[inline]
    pub fn value(&mut self, value: impl Into<Value<'static>>) -> &mut Self {
        let value = value.into();
        self.put(|syntax, out| syntax.write_value(&value, out), |column| column.push(value.clone()))
    }

    #[inline]
    pub fn null(&mut self) -> &mut Self {
        let spell =
            |syntax, out: &mut Vec<u8>| out.extend_from_slice(if syntax == Syntax::Json { b"null" } else { b"" });
        self.put(spell, |column| column.push(Value::Null))
    }

    #[inline]
    pub fn number(&mut self, number: Option<u64>) -> &mut Self {
        let Some(number) = number else { return self.null() };
        self.put(|_, out| write_number(number, out), |column| column.push(number))
    }

    /// A number that text formats show with so many decimals.
    pub fn decimal(&mut self, number: Option<f64>, decimals: usize) -> &mut Self {
        let Some(number) = number.filter(|number| number.is_finite()) else { return self.null() };
        let spell = |_, out: &mut Vec<u8>| write!(out, "{number:.decimals$}").expect("memory takes any write");
        self.put(spell, |column| column.push(Value::Number(number)))
    }

    #[inline]
    pub fn flag(&mut self, flag: Option<bool>) -> &mut Self {
        let Some(flag) = flag else { return self.null() };
        self.put(|_, out| out.extend_from_slice(if flag { b"true" } else { b"false" }), |column| column.push(flag))
    }

    /// Words of ours, which need no quotes or escapes in CSV.
    #[inline]
    pub fn word(&mut self, word: Option<&'static str>) -> &mut Self {
        let Some(word) = word else { return self.null() };
        self.put(|syntax, out| plain(syntax, out, |out| out.extend_from_slice(word.as_bytes())), |to| to.push(word))
    }

    /// A name or a message, which may hold anything.
    #[inline]
    pub fn text(&mut self, text: Option<&str>) -> &mut Self {
        let Some(text) = text.map(printable) else { return self.null() };
        self.put(|syntax, out| syntax.write_printable(&text, out), |column| column.push_text(&text))
    }

    /// Without `symbols`, the cells are those of a 9x9 in digits.
    #[inline]
    pub fn grid(&mut self, cells: Option<&[u8]>, symbols: Option<&Symbols>) -> &mut Self {
        let Some(cells) = cells else { return self.null() };
        let spell = |syntax, out: &mut Vec<u8>| plain(syntax, out, |out| write_cells(cells, symbols, out));
        self.put(spell, |column| column.push_grid(Some(cells), symbols))
    }

    pub fn puzzle(&mut self, puzzle: &Puzzle) -> &mut Self {
        self.put(|syntax, out| syntax.write_text(&puzzle.to_string(), out), |column| column.push_puzzle(puzzle))
    }

    /// A record's puzzle, or its text as written if it is invalid.
    #[inline]
    pub fn puzzle_of(&mut self, record: Record<'_>) -> &mut Self {
        match record.content() {
            Content::Grid(grid) => self.grid(Some(grid), None),
            Content::Puzzle(puzzle) => {
                self.regions = self.encoder.plan.ends_with_regions.then(|| Premise::Regions.of(record)).flatten();
                self.puzzle(puzzle)
            }
            Content::Invalid(_) => self.text(Some(&Field::Bare(record.text()).value().to_string())),
        }
    }

    /// Ends a row that has a value for each column.
    #[inline]
    pub fn end(&mut self) {
        if self.encoder.plan.ends_with_regions {
            let regions = self.regions.take();
            self.text(regions.as_deref());
        }
        debug_assert_eq!(self.next, self.encoder.slots.len());
        self.next = 0;
        if self.syntax.is_some() {
            self.bytes.extend_from_slice(self.encoder.row_end());
            self.ends.push(self.bytes.len());
        }
    }

    /// Notes the record of a row that has no [`RowWriter::place`].
    #[inline]
    pub fn about(&mut self, line: u64) -> &mut Self {
        self.lines.extend(self.syntax.is_none().then_some(line));
        self
    }

    /// Hands over the rows so far.
    pub fn take(&mut self) -> Result<Part, Error> {
        let Self { encoder, bytes, ends, columns, lines, .. } = std::mem::replace(self, self.encoder.rows(0));
        if columns.is_empty() { Ok(Body::Bytes(bytes, ends).into()) } else { encoder.encode_columns(lines, columns) }
    }
}

#[inline(always)]
fn plain(syntax: Syntax, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let quote = (syntax == Syntax::Json).then_some(b'"');
    out.extend(quote);
    write(out);
    out.extend(quote);
}

/// Appends a grid on one line. Without `symbols`, it is a 9x9 in digits.
#[inline]
pub(crate) fn write_cells(cells: &[u8], symbols: Option<&Symbols>, out: &mut Vec<u8>) {
    match (symbols, cells.try_into()) {
        (None, Ok(grid)) => out.extend_from_slice(&grid_text(grid, b'.')),
        _ => symbols.copied().unwrap_or(Symbols::standard(cells.len().isqrt())).write(cells, b'.', out),
    }
}

/// Appends a record's puzzle on one line; nothing for an invalid record.
#[inline]
pub(crate) fn write_puzzle(record: Record<'_>, blank: u8, out: &mut Vec<u8>) {
    match record.content() {
        Content::Grid(grid) => out.extend_from_slice(&grid_text(grid, blank)),
        Content::Puzzle(puzzle) => puzzle.write(blank, out),
        Content::Invalid(_) => {}
    }
}
