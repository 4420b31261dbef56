//! One record as a line of output.

use super::text::{write_csv_text, write_json_text, write_number};
use crate::batches::{Content, Field, Record};
use crate::output::{write_cells, write_puzzle};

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
            Some(cells) => self.symbols(|out| write_cells(cells, record.symbols(), out)),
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
