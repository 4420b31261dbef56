//! One record as a line of output.

use super::text::{write_csv_text, write_json_text, write_number};
use crate::batches::answers::Answer;
use crate::batches::{Content, Field, Record};
use lanedoku_core::{Grid, Outcome, Status, grid_text};

/// The columns of the report.
pub const REPORT_COLUMNS: [&str; 11] =
    ["file", "line", "puzzle", "clues", "status", "solutions", "capped", "solution", "guesses", "nanos", "detail"];

/// Appends a record's puzzle as one line's worth of symbols; nothing for an invalid record.
#[inline]
pub fn write_puzzle(record: Record<'_>, blank: u8, out: &mut Vec<u8>) {
    match record.content() {
        Content::Grid(grid) => out.extend_from_slice(&grid_text(grid, blank)),
        Content::Puzzle(puzzle) => puzzle.write(blank, out),
        Content::Invalid(_) => {}
    }
}

/// Appends a grid in the symbols of a record's puzzle.
#[inline]
pub fn write_cells(record: Record<'_>, cells: &[u8], out: &mut Vec<u8>) {
    match (record.content(), cells.try_into()) {
        (Content::Puzzle(puzzle), _) => puzzle.symbols().write(cells, b'.', out),
        (_, Ok(grid)) => out.extend_from_slice(&grid_text(grid, b'.')),
        _ => {}
    }
}

/// Appends the solution, or the status word where there is none to show.
#[inline]
pub fn write_solution_or_status(answer: &Answer<'_>, out: &mut Vec<u8>) {
    match answer.solution() {
        Some(cells) => write_cells(answer.record, cells, out),
        None => out.extend_from_slice(answer.outcome.status.name().as_bytes()),
    }
}

/// As [`write_solution_or_status`] and a line end, for each of a batch of 9x9 grids in digits.
pub fn write_solution_lines(outcomes: &[Outcome], out: &mut Vec<u8>) {
    for outcome in outcomes {
        match outcome.solution() {
            Some(cells) => out.extend_from_slice(&solution_line(cells)),
            None => out.extend(outcome.status.name().bytes().chain(*b"\n")),
        }
    }
}

/// Of fixed length, so that it takes five vector steps and no loop.
#[inline(always)]
fn solution_line(cells: &Grid) -> [u8; 82] {
    let mut line = [b'\n'; 82];
    for (to, from) in line.as_chunks_mut::<16>().0.iter_mut().zip(cells.as_chunks::<16>().0) {
        *to = from.map(|digit| digit | b'0');
    }
    line[80] = cells[80] | b'0';
    line
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    JsonLines,
}

/// Rows that begin with an input's name and a line number.
pub struct Table {
    syntax: Syntax,
    columns: &'static [&'static str],
    /// The first field, escaped once.
    file: Vec<u8>,
}

impl Table {
    /// `columns` begins with `file` and `line`.
    pub fn new(syntax: Syntax, columns: &'static [&'static str], file: &str) -> Self {
        let mut escaped = Vec::new();
        syntax.write_text(file, &mut escaped);
        Self { syntax, columns, file: escaped }
    }

    #[inline]
    pub fn row<'a>(&'a self, record: Record<'_>, out: &'a mut Vec<u8>) -> Row<'a> {
        let mut row = Row { table: self, column: 0, out };
        row.begin_field().extend_from_slice(&self.file);
        row.number(Some(record.line()))
    }

    /// Appends a row of [`REPORT_COLUMNS`].
    pub fn write_answer(&self, answer: &Answer<'_>, detail: Option<&str>, out: &mut Vec<u8>) {
        let (record, outcome) = (answer.record, &answer.outcome);
        let searched = outcome.status != Status::Invalid;
        self.row(record, out)
            .puzzle(record, b'.')
            .number(answer.clues().map(|clues| clues as u64))
            .symbols(|out| out.extend_from_slice(outcome.status.name().as_bytes()))
            .number(searched.then_some(outcome.count))
            .flag(searched.then_some(outcome.capped))
            .cells(record, answer.solution())
            .number(searched.then_some(outcome.guesses))
            .number(answer.nanos)
            .text(detail)
            .end();
    }
}

impl Syntax {
    /// The header line; JSON Lines has none.
    pub fn header(self, columns: &[&str]) -> String {
        if self == Self::Csv { columns.join(",") + "\n" } else { String::new() }
    }

    fn write_text(self, text: &str, out: &mut Vec<u8>) {
        match self {
            Self::Csv => write_csv_text(text, out),
            Self::JsonLines => write_json_text(text, out),
        }
    }
}

/// A row being written, field by field. A missing value is empty in CSV and `null` in JSON.
#[must_use]
pub struct Row<'a> {
    table: &'a Table,
    column: usize,
    out: &'a mut Vec<u8>,
}

impl Row<'_> {
    #[inline]
    fn is_json(&self) -> bool {
        self.table.syntax == Syntax::JsonLines
    }

    #[inline]
    fn begin_field(&mut self) -> &mut Vec<u8> {
        if self.is_json() {
            self.out.extend_from_slice(if self.column == 0 { b"{\"" } else { b",\"" });
            self.out.extend_from_slice(self.table.columns[self.column].as_bytes());
            self.out.extend_from_slice(b"\":");
        } else if self.column > 0 {
            self.out.push(b',');
        }
        self.column += 1;
        self.out
    }

    #[inline]
    fn optional<T>(mut self, value: Option<T>, write: impl FnOnce(T, &mut Vec<u8>)) -> Self {
        let missing: &[u8] = if self.is_json() { b"null" } else { b"" };
        match value {
            Some(value) => write(value, self.begin_field()),
            None => self.begin_field().extend_from_slice(missing),
        }
        self
    }

    #[inline]
    pub fn number(self, number: Option<u64>) -> Self {
        self.optional(number, write_number)
    }

    #[inline]
    pub fn flag(self, flag: Option<bool>) -> Self {
        self.optional(flag, |flag, out| out.extend_from_slice(if flag { b"true" } else { b"false" }))
    }

    #[inline]
    pub fn text(self, text: Option<&str>) -> Self {
        let syntax = self.table.syntax;
        self.optional(text, |text, out| syntax.write_text(text, out))
    }

    /// Text of our own making, which needs no escapes.
    #[inline]
    pub fn symbols(mut self, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let quote = self.is_json().then_some(b'"');
        self.begin_field().extend(quote);
        write(self.out);
        self.out.extend(quote);
        self
    }

    /// A grid in the record's symbols.
    #[inline]
    pub fn cells(self, record: Record<'_>, cells: Option<&[u8]>) -> Self {
        match cells {
            Some(cells) => self.symbols(|out| write_cells(record, cells, out)),
            None => self.text(None),
        }
    }

    /// The record's puzzle, or its text as written if it is invalid.
    #[inline]
    pub fn puzzle(self, record: Record<'_>, blank: u8) -> Self {
        match record.content() {
            Content::Invalid(_) => self.text(Some(&Field::Bare(record.text()).value().to_string())),
            _ => self.symbols(|out| write_puzzle(record, blank, out)),
        }
    }

    #[inline]
    pub fn end(self) {
        debug_assert_eq!(self.column, self.table.columns.len());
        self.out.extend_from_slice(if self.is_json() { b"}\n" } else { b"\n" });
    }
}
