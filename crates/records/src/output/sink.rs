//! Where a job's records go.

use super::binary::{BinaryWriter, Destination, Unseekable};
use super::encoder::{Encoder, Style};
use super::format::Format;
use super::header::Header;
use super::part::{Body, Part};
use super::rows::{Plan, Rows};
use super::text_rows::Syntax;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Batch, Content, Reader};
use lanedoku_core::{Error, ErrorKind};
use std::fmt;
use std::io::{Seek, Write};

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
    header: Header,
    /// The first input that had a puzzle. Later ones must be like it, or the output could not be read again.
    first: Option<Likeness>,
    /// How to write an output that gets no input with a puzzle.
    fallback: Option<Encoder>,
}

enum Target<'a> {
    Text(Box<dyn Destination + 'a>),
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
        let out = Box::new(out);
        Self::of(
            format,
            if format.is_binary() { Target::Binary(BinaryWriter::new(format, out)) } else { Target::Text(out) },
        )
    }

    /// Writes records that were text as they were written, under their header, and others as CSV.
    pub fn as_written(out: impl Write + Send + 'a) -> Self {
        Self::new(Format::Csv, out).keeping_text()
    }

    /// Writes nothing, but shows `take` which records there are, a batch at a time.
    pub fn collect(take: impl FnMut(Collected) + Send + 'a) -> Self {
        Self::of(Format::Csv, Target::Caller(Box::new(take)))
    }

    fn of(format: Format, target: Target<'a>) -> Self {
        let header = Header::default();
        Self { format, keeps_text: false, writes_header: true, target, header, first: None, fallback: None }
    }

    /// Has a text format serve only for records that were not text, or that gain columns.
    pub fn keeping_text(self) -> Self {
        Self { keeps_text: true, ..self }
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

    /// Completes the output. A binary one cannot be read without this.
    pub fn finish(mut self) -> Result<(), Error> {
        if let (None, Some(encoder)) = (&self.first, self.fallback.take()) {
            self.write_header(&encoder)?;
            let added = Vec::from_iter(encoder.plan.added.iter().map(|(_, kind)| Column::new(*kind)));
            if matches!(&self.target, Target::Binary(writer) if !writer.has_begun()) {
                self.put(encoder.encode(Rows { added: &added, ..Rows::all(&Batch::default()) })?)?;
            }
        }
        match self.target {
            Target::Text(mut out) => Ok(out.flush()?),
            Target::Binary(writer) => writer.finish(),
            Target::Caller(_) => Ok(()),
        }
    }

    /// Prepares for the records of `reader`, or says why this output cannot take them.
    pub fn begin(&mut self, reader: &mut Reader, plan: &Plan) -> Result<Encoder, Error> {
        self.begin_with(&*reader.peek()?, reader.name(), plan)
    }

    fn begin_with(&mut self, sample: &Batch, file: &str, plan: &Plan) -> Result<Encoder, Error> {
        let encoder = Encoder::new(self.style(sample, plan)?, sample.schema().clone(), plan, file);
        let has_names = !matches!(encoder.style, Style::Cells(_));
        let is_taken = |name: &String| has_names && encoder.names().filter(|known| known == name).count() > 1;
        if let Some((name, _)) = plan.added.iter().find(|(name, _)| is_taken(name)) {
            let reason = format!("there would be two columns named {name:?}; rename the measure, as in NEW={name}");
            return Err(Error::bad_argument(reason).in_file(file));
        }
        self.header.next_input();
        if let (Target::Binary(writer), Style::Cells(width)) = (&mut self.target, encoder.style) {
            writer.expect_rows_of(width);
        }
        if sample.is_empty() {
            self.fallback = Some(encoder.clone());
            return Ok(encoder);
        }
        let layout = if encoder.is_verbatim() { sample.layout() } else { "tables" };
        let likeness = Likeness { file: file.into(), layout, names: encoder.names().map(Into::into).collect() };
        match &self.first {
            _ if encoder.is_verbatim() && sample.iter().all(|record| record.error().is_some()) => {}
            Some(first) => first.admit(&likeness, encoder.style)?,
            None => {
                self.write_header(&encoder)?;
                self.first = Some(likeness);
            }
        }
        Ok(encoder)
    }

    fn style(&self, sample: &Batch, plan: &Plan) -> Result<Style, Error> {
        Ok(match (&self.target, self.format) {
            (Target::Caller(_), _) => Style::Values,
            (Target::Text(_), _) if self.keeps_text && plan.added.is_empty() && sample.is_text() => Style::AsWritten,
            (_, Format::Csv) => Style::Text(Syntax::Delimited(b',')),
            (_, Format::Tsv) => Style::Text(Syntax::Delimited(b'\t')),
            (_, Format::JsonLines) => Style::Text(Syntax::Json),
            (_, Format::Parquet) if plan.is_plain_text => Style::Pages,
            (_, Format::Parquet | Format::Arrow) => Style::Table,
            (_, Format::Npy) if matches!(plan.added[..], [] | [(_, Kind::Grid)]) => {
                let cells = sample.iter().find_map(|record| match record.content() {
                    Content::Grid(grid) => Some(grid.len()),
                    Content::Puzzle(puzzle) => Some(puzzle.cells().len()),
                    Content::Invalid(_) => None,
                });
                Style::Cells(cells.unwrap_or(81))
            }
            (_, Format::Npy) => {
                let reason =
                    "a NumPy array holds one grid for each record, so it takes just one measure that is a grid";
                return Err(Error::new(ErrorKind::Unsupported, reason));
            }
        })
    }

    fn write_header(&mut self, encoder: &Encoder) -> Result<(), Error> {
        if let (Target::Text(out), Style::Text(syntax @ Syntax::Delimited(delimiter)), true) =
            (&mut self.target, encoder.style, self.writes_header)
        {
            let mut line = Vec::new();
            for name in encoder.names() {
                syntax.write_text(name, &mut line);
                line.push(delimiter);
            }
            line.pop();
            line.push(b'\n');
            out.write_all(&line)?;
        }
        Ok(())
    }

    pub fn put(&mut self, Part { front, body }: Part) -> Result<(), Error> {
        match (&mut self.target, body) {
            (Target::Text(out), Body::Bytes(text, _)) => {
                self.header.offer(front, out)?;
                out.write_all(&text)?;
            }
            (Target::Binary(writer), Body::Bytes(cells, ends)) if !ends.is_empty() => {
                writer.put_cells(&cells, ends.len())?;
            }
            (Target::Binary(writer), Body::Table(table)) => writer.put_table(table)?,
            (Target::Binary(writer), Body::Pages(pages)) => writer.put_pages(pages)?,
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
            Style::Table | Style::Pages => true,
            Style::Cells(_) | Style::Values => false,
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

impl fmt::Debug for Sink<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").field("format", &self.format).finish_non_exhaustive()
    }
}
