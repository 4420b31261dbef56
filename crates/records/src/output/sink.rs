//! Where a job's records go.

use super::binary::{self, BinaryWriter, Unseekable};
use super::encoder::{Encoder, Style};
use super::format::Format;
use super::part::{Body, Part};
use super::premises::Premise;
use super::row_writer::RowWriter;
use super::rows::{Plan, Rows};
use super::text_rows::Syntax;
use super::text_target::TextTarget;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Reader, Schema};
use lanedoku_core::{Error, ErrorKind};
use std::fmt;
use std::io::{self, Seek, Write};

/// Records as a [collecting](Sink::collect) sink is shown them.
#[derive(Clone, Debug)]
pub struct Collected {
    /// The line or row of each.
    pub lines: Vec<u64>,
    /// What the job added: measures, or the puzzles and solutions of variants.
    pub columns: Vec<Column>,
}

/// Where a job's records go, and in which format. Call [`Sink::finish`] after the job.
///
/// ```
/// use lanedoku::dataset::{SelectOptions, select};
/// use lanedoku::output::{Format, Sink};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let input = Reader::from_stream("example", &b"id;puzzle\n7;1.....2..3.....4\n"[..], &Default::default());
/// let mut out = Vec::new();
/// let mut sink = Sink::new(Format::JsonLines, &mut out);
/// select(&Pipeline::new(None)?, [input], &SelectOptions::default(), &mut sink)?;
/// sink.finish()?;
/// assert_eq!(out, b"{\"id\":\"7\",\"puzzle\":\"1.....2..3.....4\"}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sink<'a> {
    format: Format,
    keeps_text: bool,
    writes_header: bool,
    target: Target<'a>,
    colour: bool,
    offset: u8,
    /// The only columns of a job's own that are wanted.
    only: Option<Vec<String>>,
    /// The first input that had a puzzle. Later ones must be like it, or the output could not be read again.
    first: Option<Likeness>,
    /// How to write an output that gets no input with a puzzle.
    fallback: Option<Encoder>,
}

enum Target<'a> {
    Text(TextTarget<'a>),
    Binary(BinaryWriter<'a>),
    Caller(Box<dyn FnMut(Collected) + Send + 'a>),
}

struct Likeness {
    file: String,
    layout: &'static str,
    names: Vec<String>,
}

impl<'a> Sink<'a> {
    /// Writes each record's fields in `format`.
    pub fn new(format: Format, out: impl Write + Send + 'a) -> Self {
        Self::seekable(format, Unseekable(out))
    }

    /// As [`Sink::new`]. A NumPy array begins with its length, so only a seekable output spares it a temporary file.
    pub fn seekable(format: Format, out: impl Write + Seek + Send + 'a) -> Self {
        let (out, is_table) = (Box::new(out), format.is_binary() && format.has_columns());
        Self::of(
            format,
            if is_table {
                Target::Binary(binary::writer(format, out))
            } else {
                Target::Text(TextTarget::new(format, out))
            },
        )
    }

    /// Writes records that were text as they were written, under their header, and others as CSV.
    pub fn as_written(out: impl Write + Send + 'a) -> Self {
        Self::new(Format::Text, out)
    }

    /// Writes nothing, but shows `take` which records there are, a batch at a time.
    pub fn collect(take: impl FnMut(Collected) + Send + 'a) -> Self {
        Self::of(Format::Csv, Target::Caller(Box::new(take)))
    }

    fn of(format: Format, target: Target<'a>) -> Self {
        let (first, fallback) = (None, None);
        Self {
            format,
            keeps_text: false,
            writes_header: true,
            target,
            colour: false,
            offset: 0,
            only: None,
            first,
            fallback,
        }
    }

    /// Its format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Lets records that are in this format already, and gain no column, stay exactly as they were written.
    pub fn keeping_text(self) -> Self {
        Self { keeps_text: true, ..self }
    }

    /// Hands each buffer of text rows to `take`, which must add it to the same output, and may do so in the background.
    pub fn with_taker(mut self, take: impl FnMut(Vec<u8>) -> io::Result<()> + Send + 'a) -> Self {
        if let Target::Text(target) = &mut self.target {
            target.taker = Some(Box::new(take));
        }
        self
    }

    /// Colours boxed grids and verdicts for a terminal.
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Adds `offset` to each cell of a NumPy array, so that with 1 a blank is stored as 1.
    pub fn with_offset(self, offset: u8) -> Self {
        Self { offset, ..self }
    }

    /// Whether [`Sink::with_colour`] asked for that.
    pub fn has_colour(&self) -> bool {
        self.colour
    }

    /// Takes only these of the columns of a job such as [`solve`](crate::jobs::solve), in the job's order.
    pub fn only(self, columns: &[&str]) -> Self {
        Self { only: Some(columns.iter().map(|&name| name.into()).collect()), ..self }
    }

    /// Leaves the header out, as every shard but the first must.
    pub fn without_header(self) -> Self {
        Self { writes_header: false, ..self }
    }

    /// Writes a batch of your own making, or one that you have read.
    pub fn write(&mut self, batch: &Batch) -> Result<(), Error> {
        let encoder = self.begin_with(batch, "the batch", &Plan::default())?;
        self.put(encoder.encode(Rows::all(batch))?)
    }

    /// Writes a picture, a page or any other whole document that is in this sink's format already.
    pub fn write_document(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        match &mut self.target {
            Target::Text(target) => Ok(target.put_document(bytes.as_ref())?),
            _ => Err(Error::new(ErrorKind::Unsupported, format!("this cannot be written as {}", self.format))),
        }
    }

    /// Writes a small table, such as a summary. A format without columns gets CSV.
    pub fn write_table(
        &mut self,
        columns: &[(&str, Kind)],
        fill: impl FnOnce(&mut RowWriter<'_>),
    ) -> Result<(), Error> {
        self.format = if self.format.has_columns() { self.format } else { Format::Csv };
        // Such tables are merged, not concatenated.
        self.writes_header = true;
        let encoder = self.begin_rows("the table", &Plan::own(columns))?;
        let mut rows = encoder.rows(0);
        fill(&mut rows);
        self.put(rows.take()?)
    }

    /// Completes the output. A binary one cannot be read without this.
    pub fn finish(mut self) -> Result<(), Error> {
        if let Some(encoder) = self.fallback.take() {
            if self.first.is_none() {
                self.write_header(&encoder)?;
            }
            let added = Vec::from_iter(encoder.plan.added.iter().map(|(_, kind)| Column::new(*kind)));
            if matches!(&self.target, Target::Binary(writer) if !writer.has_begun()) {
                self.put(encoder.encode(Rows { added: &added, ..Rows::all(&Batch::default()) })?)?;
            }
        }
        match self.target {
            Target::Text(target) => target.finish(),
            Target::Binary(writer) => writer.finish(),
            Target::Caller(_) => Ok(()),
        }
    }

    /// Prepares for the records of `reader`, or says why this output cannot take them.
    pub fn begin(&mut self, reader: &mut Reader, plan: &Plan) -> Result<Encoder, Error> {
        let has_puzzles = plan.added.iter().any(|(name, _)| name == "puzzle");
        let repeats_puzzles = plan.has_own_rows && has_puzzles && self.format.has_columns();
        if plan.has_own_rows && !Format::ARRAYS.contains(&self.format) && !repeats_puzzles {
            return self.begin_rows(reader.name(), plan);
        }
        let (sample, mut plan) = (reader.peek()?, plan.clone());
        let is_whole = self.only.is_none() && !matches!(self.target, Target::Caller(_));
        if repeats_puzzles && sample.schema().regions.is_some() && is_whole {
            plan.ends_with_regions = true;
            plan.added.push(Premise::Regions.heading(&Schema::bare()));
        }
        self.begin_with(&sample, reader.name(), &plan)
    }

    /// Prepares for a job's [own rows](Plan::own) about the input `file`.
    pub fn begin_rows(&mut self, file: &str, plan: &Plan) -> Result<Encoder, Error> {
        self.begin_with(&Batch::default(), file, plan)
    }

    pub(crate) fn begin_with(&mut self, sample: &Batch, file: &str, plan: &Plan) -> Result<Encoder, Error> {
        let encoder = self.encoder(sample, file, plan)?;
        let has_names = !matches!(encoder.style, Style::Cells(_));
        let is_taken = |name: &String| has_names && encoder.names().filter(|known| known == name).count() > 1;
        if let Some((name, _)) = plan.added.iter().find(|(name, _)| is_taken(name)) {
            let reason = format!("there would be two columns named {name:?}; rename the measure, as in NEW={name}");
            return Err(Error::bad_argument(reason).in_file(file));
        }
        match (&mut self.target, encoder.style) {
            (Target::Text(target), _) => target.next_input(),
            (Target::Binary(writer), Style::Cells(width)) => writer.expect_rows_of(width),
            _ => {}
        }
        self.fallback = sample.is_empty().then(|| encoder.clone()).or(self.fallback.take());
        let layout = if encoder.is_verbatim() { sample.layout() } else { "tables" };
        let likeness = Likeness { file: file.into(), layout, names: encoder.names().map(Into::into).collect() };
        match &self.first {
            _ if sample.is_empty() && !plan.drops_fields => {}
            _ if encoder.is_verbatim() && sample.iter().all(|record| record.error().is_some()) => {}
            Some(first) => first.admit(&likeness, encoder.style)?,
            None => {
                self.write_header(&encoder)?;
                self.first = Some(likeness);
            }
        }
        Ok(encoder)
    }

    fn encoder(&self, sample: &Batch, file: &str, plan: &Plan) -> Result<Encoder, Error> {
        let style = self.style(sample, plan)?;
        let is_wanted = |(name, _): &(String, Kind)| match (style, plan.array, &self.only) {
            (Style::Cells(_), Some(array), _) => name == array,
            (_, _, Some(only)) if plan.has_own_rows => only.contains(name),
            _ => true,
        };
        let schema = if plan.drops_fields { Schema::bare() } else { sample.schema().clone() };
        let mut encoder =
            Encoder::new(self.format, style, schema, plan, &Vec::from_iter(plan.added.iter().map(is_wanted)), file);
        (encoder.colour, encoder.offset) = (self.colour, self.offset);
        Ok(encoder)
    }

    fn style(&self, sample: &Batch, plan: &Plan) -> Result<Style, Error> {
        let is_unchanged = plan.added.is_empty() && plan.blank.is_none() && sample.is_text();
        let cells = || sample.iter().find_map(|record| record.to_puzzle().ok()).map_or(81, |it| it.cells().len());
        Ok(match self.format {
            _ if matches!(self.target, Target::Caller(_)) => Style::Values,
            format if plan.has_own_rows && !format.has_columns() => Style::Own,
            format if is_unchanged && !format.has_columns() => Style::AsWritten,
            format if is_unchanged && self.keeps_text && sample.format() == Some(format) => Style::AsWritten,
            Format::Tsv => Style::Text(Syntax::Delimited(b'\t')),
            Format::JsonLines | Format::Json => Style::Text(Syntax::Json),
            Format::Npz => Style::Arrays(cells()),
            Format::Parquet | Format::Arrow => Style::Table,
            Format::Npy if plan.array.is_some() || matches!(plan.added[..], [] | [(_, Kind::Grid)]) => {
                Style::Cells(cells())
            }
            Format::Npy => {
                let reason = "a NumPy array holds one grid for each record, so it takes just one column that is a grid; a .npz archive takes any";
                return Err(Error::new(ErrorKind::Unsupported, reason));
            }
            _ => Style::Text(Syntax::Delimited(b',')),
        })
    }

    fn write_header(&mut self, encoder: &Encoder) -> Result<(), Error> {
        match &mut self.target {
            Target::Text(target) if self.writes_header => Ok(target.out.write_all(&encoder.header())?),
            _ => Ok(()),
        }
    }

    pub fn put(&mut self, Part { front, body, .. }: Part) -> Result<(), Error> {
        match (&mut self.target, body) {
            (Target::Text(target), Body::Bytes(text, ends)) => target.put(front, text, ends.len())?,
            (Target::Binary(writer), Body::Bytes(mut cells, ends)) if !ends.is_empty() => {
                if self.offset > 0 {
                    cells.iter_mut().for_each(|cell| *cell = cell.saturating_add(self.offset));
                }
                writer.put_cells(&cells, ends.len())?;
            }
            (Target::Binary(writer), Body::Table(table)) => writer.put_table(table)?,
            (Target::Caller(take), Body::Values(lines, columns)) => take(Collected { lines, columns }),
            // What is left is a part without rows.
            _ => {}
        }
        Ok(())
    }
}

impl Likeness {
    fn admit(&self, later: &Self, style: Style) -> Result<(), Error> {
        let has_columns = match style {
            Style::AsWritten => later.layout != "JSON",
            Style::Text(syntax) => syntax != Syntax::Json,
            Style::Table | Style::Arrays(_) => true,
            Style::Own | Style::Cells(_) | Style::Values => false,
        };
        // Lines without a header may have any number of fields.
        let is_unnamed = |name: &String| name == "puzzle" || name.starts_with("field");
        let are_bare = style == Style::AsWritten && self.names.iter().chain(&later.names).all(is_unnamed);
        let difference = if self.layout != later.layout {
            format!("it holds {}, but {} holds {}", later.layout, self.file, self.layout)
        } else if has_columns && !are_bare && self.names != later.names {
            format!("its column names are not those of {}", self.file)
        } else {
            return Ok(());
        };
        let reason = format!("{difference}, so they cannot share an output; take them one at a time, or convert both");
        Err(Error::new(ErrorKind::Unsupported, reason).in_file(&later.file))
    }
}

/// Takes a [document](Sink::write_document) piece by piece.
impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.write_document(bytes).map(|()| bytes.len())?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for Sink<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").field("format", &self.format).finish_non_exhaustive()
    }
}
