//! Excel workbooks. A sheet is read as the CSV file that it would be saved as, so it may hold whatever CSV may.

use super::guard::guarded;
use super::options::ReadOptions;
use super::text::TextSource;
use crate::batches::{Batch, Chunk, Source};
use calamine::{DataRef, Reader, Xlsx};
use lanedoku_core::{Error, ErrorKind};
use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, Write};

const FORMAT: &str = "workbook";
/// Cells far apart would make a CSV file of little but commas.
const MOST_CELLS: u64 = 1 << 30;

type Book = Xlsx<BufReader<File>>;
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The first sheet that has puzzles.
pub struct Workbook {
    sheet: TextSource,
    passed_over: Vec<Error>,
    warnings: Vec<Error>,
}

impl Workbook {
    pub fn open(file: File, options: &ReadOptions) -> Result<Self, Error> {
        if options.shard.is_some() {
            return Err(Error::new(ErrorKind::Unsupported, "a workbook cannot be read in shards; convert it first"));
        }
        let options = &ReadOptions { line_buffered: false, ..options.clone() };
        let mut book = guarded(FORMAT, || match Book::new(BufReader::new(file)) {
            Err(calamine::XlsxError::FileNotFound(_)) => Err(not_a_workbook().into()),
            book => Ok(book?),
        })?;
        let (mut with_puzzles, mut without) = (Vec::new(), Vec::new());
        for name in book.sheet_names() {
            let Some(text) = guarded(FORMAT, || as_csv(&mut book, &name))? else { continue };
            if has_puzzles(&text, options) { &mut with_puzzles } else { &mut without }.push((name, text));
        }
        let (name, text) = with_puzzles.first().or(without.first()).ok_or_else(not_a_workbook)?;
        let passed_over = with_puzzles.iter().skip(1).map(|(other, _)| {
            Error::bad_input(format!("only the sheet {name:?} was read, though {other:?} has puzzles too"))
        });
        Ok(Self { sheet: read(text, options)?, passed_over: passed_over.collect(), warnings: Vec::new() })
    }
}

fn not_a_workbook() -> Error {
    Error::bad_input("this zip archive is no workbook with cells; unpack it, and give the files in it")
}

fn read(text: &File, options: &ReadOptions) -> std::io::Result<TextSource> {
    let mut text = text.try_clone()?;
    text.rewind()?;
    TextSource::from_stream(Box::new(text), options)
}

fn has_puzzles(text: &File, options: &ReadOptions) -> bool {
    let (Ok(mut source), mut batch) = (read(text, options), Batch::default()) else { return false };
    std::iter::from_fn(|| source.next_chunk().ok()?).any(|chunk| {
        chunk.parse(&mut batch);
        batch.iter().any(|record| record.error().is_none())
    })
}

/// A sheet in a temporary file, with a line for each row. `None` if it has no values.
fn as_csv(book: &mut Book, sheet: &str) -> Fallible<Option<File>> {
    let Ok(mut cells) = book.worksheet_cells_reader(sheet) else { return Ok(None) };
    let (mut last_row, mut columns) = (0, None);
    // Empty cells count, since they are often the blanks of a grid with borders.
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        let (first, last) = columns.unwrap_or((column, column));
        (last_row, columns) = (last_row.max(row), Some((first.min(column), last.max(column))));
    }
    drop(cells);
    let Some((first, last)) = columns else { return Ok(None) };
    if (u64::from(last_row) + 1) * (u64::from(last - first) + 1) > MOST_CELLS {
        return Err(Error::new(ErrorKind::Limit, format!("the sheet {sheet:?} spans over {MOST_CELLS} cells")).into());
    }
    let (mut cells, mut out, mut place) =
        (book.worksheet_cells_reader(sheet)?, BufWriter::new(tempfile::tempfile()?), (0, first));
    let mut move_to = |to: (u32, u32), out: &mut BufWriter<File>| -> Fallible<()> {
        while place < to {
            out.write_all(if place.1 == last { b"\n" } else { b"," })?;
            place = if place.1 == last { (place.0 + 1, first) } else { (place.0, place.1 + 1) };
        }
        if place == to { Ok(()) } else { Err("its cells are out of order".into()) }
    };
    while let Some(cell) = cells.next_cell()? {
        move_to(cell.get_position(), &mut out)?;
        write_cell(cell.get_value(), &mut out)?;
    }
    move_to((last_row + 1, first), &mut out)?;
    Ok(Some(out.into_inner()?))
}

fn write_cell(value: &DataRef<'_>, out: &mut impl Write) -> std::io::Result<()> {
    let text = match value {
        // As a spreadsheet shows a grid that it took for a number, so that the reader knows the damage.
        DataRef::Float(number @ 1e15..) => format!("{number:.5E}").replace('E', "E+"),
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        other => calamine::Data::from(other.clone()).to_string(),
    };
    match text.contains([',', '"', '\n', '\r', ';', '\t']) || text.starts_with('#') {
        true => write!(out, "\"{}\"", text.replace('"', "\"\"")),
        false => out.write_all(text.as_bytes()),
    }
}

impl Source for Workbook {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        let chunk = self.sheet.next_chunk();
        self.warnings = [self.sheet.warnings(), &self.passed_over].concat();
        chunk
    }

    fn declared_count(&self) -> Option<(u64, u64)> {
        self.sheet.declared_count()
    }

    fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn explanation(&self) -> Vec<(&'static str, String)> {
        self.sheet.explanation()
    }
}
