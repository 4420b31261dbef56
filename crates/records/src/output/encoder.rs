//! The workers' share of writing: records to the bytes or columns of a sink's format.

use super::binary::table_of;
use super::format::Format;
use super::part::{Body, Part};
use super::row_writer::write_puzzle;
use super::rows::{Plan, Rows, no_column_for};
use super::text_rows::Syntax;
use super::text_target::Front;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Content, Field, Fields, Record, Schema, Value};
use crate::report::text::printable;
use lanedoku_core::{Error, ErrorKind, Grid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    AsWritten,
    /// The job spells its results itself.
    Own,
    Text(Syntax),
    Table,
    /// A table whose grids are arrays, with so many cells in a row.
    Arrays(usize),
    /// So many for each record.
    Cells(usize),
    Values,
}

/// Encodes the records of one input.
#[derive(Clone)]
pub struct Encoder {
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) schema: Schema,
    pub(super) plan: Plan,
    /// For each column that the job gives, its place among those that are written.
    pub(super) slots: Vec<Option<usize>>,
    /// What goes before each value of a text row.
    pub(super) lead_ins: Vec<Vec<u8>>,
    pub(super) file: String,
    pub(super) spelt_file: Vec<u8>,
    /// What arrays add to each cell.
    pub(super) offset: u8,
    /// Whether text for people may have colours.
    pub colour: bool,
}

impl Encoder {
    /// Of the columns that `plan` adds, it writes those that are `wanted`.
    pub(super) fn new(format: Format, style: Style, schema: Schema, plan: &Plan, wanted: &[bool], file: &str) -> Self {
        let (mut plan, mut is_wanted, mut kept) = (plan.clone(), wanted.iter(), 0..);
        plan.added.retain(|_| is_wanted.next() == Some(&true));
        let slots = wanted.iter().map(|wanted| wanted.then(|| kept.next()).flatten()).collect();
        let (file, lead_ins, spelt_file) = (printable(file).into_owned(), Vec::new(), Vec::new());
        let mut encoder =
            Self { format, style, schema, plan, slots, lead_ins, file, spelt_file, offset: 0, colour: false };
        if let Style::Text(syntax) = style {
            let lead_ins = encoder.names().enumerate().map(|(index, name)| encoder.lead_in(syntax, index, name));
            encoder.lead_ins = lead_ins.collect();
            syntax.write_printable(&encoder.file, &mut encoder.spelt_file);
        }
        encoder
    }

    /// The input's name, fit to be shown.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The names of the output's columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let fields = if self.plan.drops_fields { &[] } else { &self.schema.names[..] };
        fields.iter().chain(self.plan.added.iter().map(|(name, _)| name)).map(String::as_str)
    }

    /// Whether the output has the records' fields, and not only grids.
    pub fn writes_fields(&self) -> bool {
        !self.plan.drops_fields && !matches!(self.style, Style::Cells(_) | Style::Values)
    }

    /// Whether records keep their own text.
    pub fn is_verbatim(&self) -> bool {
        self.style == Style::AsWritten
    }

    /// Text that a job has written in the layout of `batch`, where [`Encoder::is_verbatim`].
    pub fn verbatim(&self, batch: &Batch, is_first: bool, text: Vec<u8>) -> Part {
        let front = if is_first { Front::of(batch) } else { Front::default() };
        Part { front, ..Body::Bytes(text, Vec::new()).into() }
    }

    /// The quick way to an array of 9x9 grids, if that is the format and none is missing.
    pub fn grids<'a>(&self, grids: impl Iterator<Item = Option<&'a Grid>>) -> Option<Part> {
        (self.style == Style::Cells(81)).then_some(())?;
        let mut cells = Vec::with_capacity(81 * grids.size_hint().0);
        for grid in grids {
            cells.extend_from_slice(grid?);
        }
        let ends = (81..=cells.len()).step_by(81).collect();
        Some(Body::Bytes(cells, ends).into())
    }

    pub fn encode(&self, rows: Rows<'_>) -> Result<Part, Error> {
        let mut gaps = Vec::new();
        let body = match self.style {
            Style::AsWritten | Style::Own => each_row(rows, |_, record, out| {
                record.write_back(out);
                Ok(())
            }),
            Style::Text(syntax) => {
                let mut fields = Fields::default();
                each_row(rows, |row, record, out| self.write_row(syntax, rows, (row, record), &mut fields, out))
            }
            Style::Cells(width) => each_row(rows, |row, record, out| {
                let cells = cells_of(rows, row, record)?;
                if self.schema.regions.is_some() && rows.added.is_empty() {
                    return Err(no_regions());
                }
                gaps.extend(cells.is_none().then_some(record.line()));
                write_array_row(cells, width, out)
            }),
            Style::Table => table_of(rows, self).map(Body::Table),
            Style::Arrays(_) => {
                let lacking = rows.records().enumerate().filter(|(row, _)| has_gap(rows.added, *row));
                gaps.extend(lacking.map(|(_, record)| record.line()));
                table_of(rows, self).map(Body::Table)
            }
            Style::Values => {
                let columns = rows.variants.iter().map(|variant| &variant.grids).chain(rows.added).cloned().collect();
                Ok(Body::Values(rows.records().map(|record| record.line()).collect(), columns))
            }
        };
        let front = if self.is_verbatim() { Front::of(rows.batch) } else { Front::default() };
        Ok(Part { front, gaps, body: body.map_err(|error| error.in_file(&self.file))? })
    }

    /// The columns that a [`RowWriter`](super::RowWriter) gathered, and the line of each row.
    pub(super) fn encode_columns(&self, lines: Vec<u64>, columns: Vec<Column>) -> Result<Part, Error> {
        let width = match self.style {
            Style::Values => return Ok(Body::Values(lines, columns).into()),
            Style::Cells(width) => width,
            Style::Arrays(_) => {
                let gaps = lines.iter().enumerate().filter(|(row, _)| has_gap(&columns, *row)).map(|(_, line)| *line);
                let table = table_of(Rows { added: &columns, ..Rows::all(&Batch::default()) }, self);
                return Ok(Part {
                    gaps: gaps.collect(),
                    ..Body::Table(table.map_err(|it| it.in_file(&self.file))?).into()
                });
            }
            _ => return self.encode(Rows { added: &columns, ..Rows::all(&Batch::default()) }),
        };
        let (grids, mut cells, mut gaps) = (&columns[0], Vec::new(), Vec::new());
        let width = (0..grids.len()).find_map(|row| grids.cells(row)).map_or(width, <[u8]>::len);
        for (row, &line) in lines.iter().enumerate() {
            gaps.extend(grids.cells(row).is_none().then_some(line));
            let written =
                if grids.is_text(row) { no_cells() } else { write_array_row(grids.cells(row), width, &mut cells) };
            written.map_err(|error| error.in_file(&self.file).at_line(line))?;
        }
        Ok(Part { gaps, ..Body::Bytes(cells, (1..=lines.len()).map(|row| width * row).collect()).into() })
    }

    #[inline]
    fn write_row<'a>(
        &self,
        syntax: Syntax,
        rows: Rows<'a>,
        (row, record): (usize, Record<'a>),
        fields: &mut Fields<'a>,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        if !self.plan.drops_fields {
            rows.fields(row, record, &self.schema, fields);
            if let (Some(blank), [field], None) =
                (self.plan.blank, &mut fields.named[self.schema.puzzle.clone()], record.error())
            {
                let mut line = Vec::new();
                write_puzzle(record, blank, &mut line);
                *field = Field::Value(Value::Text(String::from_utf8_lossy(&line).into_owned().into()));
            }
        }
        let (before_fields, before_added) = self.lead_ins.split_at(fields.named.len());
        for (lead_in, field) in before_fields.iter().zip(&fields.named) {
            out.extend_from_slice(lead_in);
            syntax.write_field(field, out);
        }
        for (name, field) in &fields.extra {
            if syntax != Syntax::Json {
                return Err(no_column_for(name));
            } else if self.names().any(|known| known == name) {
                return Err(Error::bad_argument(format!("this record has a field {name:?} already")));
            }
            out.extend(self.lead_in(syntax, 1, name));
            syntax.write_field(field, out);
        }
        for (lead_in, column) in before_added.iter().zip(rows.added) {
            out.extend_from_slice(lead_in);
            syntax.write_measure(column, row, out);
        }
        out.extend_from_slice(self.row_end());
        Ok(())
    }

    fn lead_in(&self, syntax: Syntax, index: usize, name: &str) -> Vec<u8> {
        let Syntax::Delimited(delimiter) = syntax else {
            let mut text = if index == 0 { [self.row_start(), b"{"].concat() } else { b",".into() };
            syntax.write_text(name, &mut text);
            text.push(b':');
            return text;
        };
        Vec::from_iter((index > 0).then_some(delimiter))
    }

    pub(super) fn row_start(&self) -> &'static [u8] {
        if self.format == Format::Json { b",\n" } else { b"" }
    }

    #[inline]
    pub(super) fn row_end(&self) -> &'static [u8] {
        match self.format {
            Format::Json => b"}",
            Format::JsonLines => b"}\n",
            _ => b"\n",
        }
    }

    /// The line that names the columns, where the format has one.
    pub(super) fn header(&self) -> Vec<u8> {
        let (Style::Text(syntax @ Syntax::Delimited(_)), mut line) = (self.style, Vec::new()) else {
            return Vec::new();
        };
        for (lead_in, name) in self.lead_ins.iter().zip(self.names()) {
            line.extend(lead_in);
            syntax.write_text(name, &mut line);
        }
        line.push(b'\n');
        line
    }
}

#[inline]
fn each_row<'a>(
    rows: Rows<'a>,
    mut write: impl FnMut(usize, Record<'a>, &mut Vec<u8>) -> Result<(), Error>,
) -> Result<Body, Error> {
    let (mut bytes, mut ends) = (Vec::new(), Vec::with_capacity(rows.len()));
    for (row, record) in rows.records().enumerate() {
        write(row, record, &mut bytes).map_err(|error| error.at_line(record.line()))?;
        if row == 0 {
            // Rows are much alike, but one huge one must not be multiplied.
            bytes.reserve((bytes.len() + 8).min(1024) * rows.len());
        }
        ends.push(bytes.len());
    }
    Ok(Body::Bytes(bytes, ends))
}

fn has_gap(columns: &[Column], row: usize) -> bool {
    columns.iter().any(|column| column.kind() == Kind::Grid && column.cells(row).is_none())
}

pub(crate) fn no_regions() -> Error {
    Error::new(ErrorKind::Unsupported, "one array cannot hold the puzzles' regions; write a .npz archive")
}

pub(super) fn no_cells<T>() -> Result<T, Error> {
    Err(Error::new(ErrorKind::Unsupported, "an array of cells cannot hold pencilmarks or rules"))
}

/// The row's new grid if it has one, and else its puzzle.
#[inline]
pub(super) fn cells_of<'a>(rows: Rows<'a>, row: usize, record: Record<'a>) -> Result<Option<&'a [u8]>, Error> {
    let new: Option<&Column> = rows.added.first().or(rows.variants.first().map(|puzzles| &puzzles.grids));
    Ok(match (record.content(), new) {
        (Content::Puzzle(puzzle), _) if !puzzle.is_only_cells() && new.is_none_or(|new| new.is_text(row)) => {
            return no_cells();
        }
        (_, Some(column)) => column.cells(row),
        (Content::Grid(grid), _) => Some(&grid[..]),
        (Content::Puzzle(puzzle), _) => Some(puzzle.cells()),
        (Content::Invalid(_), _) => None,
    })
}

/// Where there is no grid, the cells are all blank.
#[inline]
pub(super) fn write_array_row(cells: Option<&[u8]>, width: usize, out: &mut Vec<u8>) -> Result<(), Error> {
    match cells {
        Some(cells) if cells.len() != width => {
            let reason = format!("this grid has {} cells, but the array's rows have {width}", cells.len());
            return Err(Error::new(ErrorKind::Unsupported, reason));
        }
        Some(cells) => out.extend_from_slice(cells),
        None => out.resize(out.len() + width, 0),
    }
    Ok(())
}
