//! The workers' share of writing: records to the bytes or columns of a sink's format.

use super::binary::{Pages, Table};
use super::header::Front;
use super::part::{Body, Part};
use super::rows::{Plan, Rows, no_column_for};
use super::text_rows::Syntax;
use super::texts::Texts;
use crate::batches::measures::Column;
use crate::batches::{Batch, Content, Fields, Record, Schema};
use lanedoku_core::{Error, ErrorKind, Grid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    AsWritten,
    Text(Syntax),
    Table,
    /// Of Parquet, with nothing packed.
    Pages,
    /// So many for each record.
    Cells(usize),
    Values,
}

/// Encodes the records of one input.
#[derive(Clone)]
pub struct Encoder {
    pub(super) style: Style,
    pub(super) schema: Schema,
    pub(super) plan: Plan,
    /// What goes before each value of a text row.
    lead_ins: Vec<Vec<u8>>,
    file: String,
}

impl Encoder {
    pub(super) fn new(style: Style, schema: Schema, plan: &Plan, file: &str) -> Self {
        let mut encoder = Self { style, schema, plan: plan.clone(), lead_ins: Vec::new(), file: file.into() };
        if let Style::Text(syntax) = style {
            encoder.lead_ins = encoder.names().enumerate().map(|(index, name)| lead_in(syntax, index, name)).collect();
        }
        encoder
    }

    /// The names of the output's columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.field_names().iter().chain(self.plan.added.iter().map(|(name, _)| name)).map(String::as_str)
    }

    fn field_names(&self) -> &[String] {
        if self.plan.drops_fields { &[] } else { &self.schema.names }
    }

    /// Whether records keep their own text.
    pub fn is_verbatim(&self) -> bool {
        self.style == Style::AsWritten
    }

    /// Text that a job has written in the layout of `batch`, where [`Encoder::is_verbatim`].
    pub fn verbatim(&self, batch: &Batch, is_first: bool, text: Vec<u8>) -> Part {
        let front = if is_first { Front::of(batch) } else { Front::default() };
        Part { front, body: Body::Bytes(text, Vec::new()) }
    }

    /// The quick way to a binary table, where the plan is of plain text.
    pub fn texts(&self, texts: &impl Texts) -> Option<Result<Part, Error>> {
        let body = match self.style {
            Style::Table => Table::of_texts(&self.plan, texts).map(Body::Table),
            Style::Pages => Ok(Body::Pages(Pages::of_texts(&self.plan, texts))),
            _ => return None,
        };
        Some(body.map(|body| Part { front: Front::default(), body }))
    }

    /// The quick way to an array of 9x9 grids. A missing one is all blank.
    pub fn grids<'a>(&self, grids: impl Iterator<Item = Option<&'a Grid>>) -> Option<Part> {
        (self.style == Style::Cells(81)).then(|| {
            let cells = Vec::from_iter(grids.map(|grid| *grid.unwrap_or(&[0; 81])));
            let ends = (1..=cells.len()).map(|row| 81 * row).collect();
            Part { front: Front::default(), body: Body::Bytes(cells.into_flattened(), ends) }
        })
    }

    pub fn encode(&self, rows: Rows<'_>) -> Result<Part, Error> {
        let body = match self.style {
            Style::AsWritten => each_row(rows, |_, record, out| {
                record.write_back(out);
                Ok(())
            }),
            Style::Text(syntax) => {
                let mut fields = Fields::default();
                each_row(rows, |row, record, out| self.write_row(syntax, rows, (row, record), &mut fields, out))
            }
            Style::Cells(width) => each_row(rows, |row, record, out| write_cells(rows, (row, record), width, out)),
            Style::Table => Table::of(rows, &self.schema, &self.plan).map(Body::Table),
            Style::Pages => Ok(Body::Pages(Pages::of_texts(&self.plan, &rows.added))),
            Style::Values => {
                let columns = rows.variants.into_iter().flatten().chain(rows.added).cloned().collect();
                Ok(Body::Values(rows.records().map(|record| record.line()).collect(), columns))
            }
        };
        let front = if self.is_verbatim() { Front::of(rows.batch) } else { Front::default() };
        Ok(Part { front, body: body.map_err(|error| error.in_file(&self.file))? })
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
            out.extend(lead_in(syntax, 1, name));
            syntax.write_field(field, out);
        }
        for (lead_in, column) in before_added.iter().zip(rows.added) {
            out.extend_from_slice(lead_in);
            syntax.write_measure(column, row, out);
        }
        out.extend_from_slice(if syntax == Syntax::Json { b"}\n" } else { b"\n" });
        Ok(())
    }
}

fn lead_in(syntax: Syntax, index: usize, name: &str) -> Vec<u8> {
    let Syntax::Delimited(delimiter) = syntax else {
        let mut text = vec![if index == 0 { b'{' } else { b',' }];
        syntax.write_text(name, &mut text);
        text.push(b':');
        return text;
    };
    Vec::from_iter((index > 0).then_some(delimiter))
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

/// The row's new grid if it has one, and else its puzzle. Where there is none, the cells are all blank.
#[inline]
fn write_cells(
    rows: Rows<'_>,
    (row, record): (usize, Record<'_>),
    width: usize,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let unsupported = |reason: String| Err(Error::new(ErrorKind::Unsupported, reason));
    let new: Option<&Column> = rows.added.first().or(rows.variants.map(|[puzzles, _]| puzzles));
    let cells = match (record.content(), new) {
        (Content::Puzzle(puzzle), _) if puzzle.pencilmarks().is_some() && new.is_none_or(|new| new.is_text(row)) => {
            return unsupported("an array of cells cannot hold pencilmarks".into());
        }
        (_, Some(column)) => column.cells(row),
        (Content::Grid(grid), _) => Some(&grid[..]),
        (Content::Puzzle(puzzle), _) => Some(puzzle.cells()),
        (Content::Invalid(_), _) => None,
    };
    match cells {
        Some(cells) if cells.len() != width => {
            return unsupported(format!("this grid has {} cells, but the array's rows have {width}", cells.len()));
        }
        Some(cells) => out.extend_from_slice(cells),
        None => out.resize(out.len() + width, 0),
    }
    Ok(())
}
