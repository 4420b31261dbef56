//! Excel workbooks. A sheet becomes the CSV file that it would be saved as.

use crate::failure::{Fallible, Spool, guarded, open_archive};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use lanedoku_core::{Error, ErrorKind};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Write};

const FORMAT: &str = "workbook";
/// Cells far apart would make a CSV file of little but commas.
const MOST_CELLS: u64 = 1 << 30;

pub struct Workbook(Xlsx<BufReader<File>>);

pub struct Sheet {
    /// A temporary file, with a line for each row.
    pub csv: File,
    /// The first formula that has no value, and so would pass for an empty cell.
    pub fault: Option<Error>,
}

/// A first and a last column, counted from 0.
type Columns = (u32, u32);

impl Workbook {
    pub fn open(file: File) -> Result<Self, Error> {
        guarded(FORMAT, || {
            let mut archive = open_archive(&file)?;
            // A checksum is checked at its member's end, which the parser of a sheet never reaches.
            for index in 0..archive.len() {
                io::copy(&mut archive.by_index(index)?, &mut io::sink())?;
            }
            match Xlsx::new(BufReader::new(file)) {
                Ok(book) if !book.sheets_metadata().is_empty() => Ok(Self(book)),
                Ok(_) | Err(XlsxError::FileNotFound(_)) => {
                    Err(Error::bad_input("this zip archive is no workbook; unpack it, and give the files in it").into())
                }
                Err(error) => Err(error.into()),
            }
        })
    }

    /// The name of each sheet of cells, and whether it is visible.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let sheets = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    /// `None` if it has no cells.
    pub fn sheet(&mut self, name: &str) -> Result<Option<Sheet>, Error> {
        guarded(FORMAT, || {
            let cut_off = |_| format!("the sheet {name:?} has no cells that can be read");
            let claimed = self.0.worksheet_cells_reader(name).map_err(cut_off)?.dimensions();
            // What a sheet says of its columns is usually true, which spares a second pass.
            match self.as_csv(name, (claimed.start.1, claimed.end.1))? {
                (_, None) => Ok(None),
                (Some(sheet), _) => Ok(Some(sheet)),
                (None, Some(columns)) => Ok(Some(self.as_csv(name, columns)?.0.ok_or_else(|| too_wide(name))?)),
            }
        })
    }

    /// The sheet, if it has just these columns and not too many cells, and the columns that it has. Empty cells
    /// count, since they are often the blanks of a grid with borders.
    fn as_csv(&mut self, name: &str, (first, last): Columns) -> Fallible<(Option<Sheet>, Option<Columns>)> {
        let (mut cells, mut out) = (self.0.worksheet_cells_reader(name)?, Spool::new()?);
        let (mut place, mut found, mut fault, mut fits) = ((0, first), None, None, first <= last);
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            let (row, column) = cell.pos;
            found = Some(found.map_or((column, column), |(low, high): Columns| (low.min(column), high.max(column))));
            fits &=
                (first..=last).contains(&column) && (u64::from(row) + 1) * (u64::from(last - first) + 1) <= MOST_CELLS;
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                fault.get_or_insert_with(|| no_value(name, cell.pos));
            }
            if fits {
                move_to(cell.pos, &mut place, (first, last), &mut out)?;
                write_cell(&cell.value, &mut out)?;
            }
        }
        if !fits || found != Some((first, last)) {
            return Ok((None, found));
        }
        move_to((place.0 + 1, first), &mut place, (first, last), &mut out)?;
        Ok((Some(Sheet { csv: out.into_file()?, fault }), found))
    }
}

fn too_wide(sheet: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the sheet {sheet:?} spans over {MOST_CELLS} cells"))
}

fn no_value(sheet: &str, (row, column): (u32, u32)) -> Error {
    let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters = letters.fold(String::new(), |name, rest| format!("{}{name}", char::from(b'A' + (rest % 26) as u8)));
    let cell = format!("cell {letters}{} of the sheet {sheet:?}", u64::from(row) + 1);
    Error::bad_input(format!("the formula in {cell} has no value yet; open the workbook in a spreadsheet, and save it"))
}

fn move_to(to: (u32, u32), place: &mut (u32, u32), (first, last): Columns, out: &mut Spool) -> Fallible<()> {
    while *place < to {
        out.write_all(if place.1 == last { b"\n" } else { b"," })?;
        *place = if place.1 == last { (place.0 + 1, first) } else { (place.0, place.1 + 1) };
    }
    if *place == to { Ok(()) } else { Err("its cells are out of order".into()) }
}

fn write_cell(value: &DataRef<'_>, out: &mut Spool) -> io::Result<()> {
    let text: Cow<str> = match value {
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) => text.into(),
        DataRef::Float(number) if may_be_grid(*number) => format!("{number:E}").replace('E', "E+").into(),
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let fraction = if milli == 0 { String::new() } else { format!(".{milli:03}") };
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{fraction}").into()
        }
        other => calamine::Data::from(other.clone()).to_string().into(),
    };
    // Without an early exit, this vectorises.
    let is_special = |byte: u8| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t');
    match text.bytes().fold(false, |any, byte| any | is_special(byte)) || text.starts_with(['#', '/']) {
        true => write!(out, "\"{}\"", text.replace('"', "\"\"")),
        false => out.write_all(text.as_bytes()),
    }
}

/// A grid that was taken for a number has kept only 15 digits. It is written with an exponent, as a spreadsheet shows
/// it, so that the reader knows the damage. Any other long number, such as an id, is written in full.
fn may_be_grid(number: f64) -> bool {
    number >= 1e20 || (1e15..1e16).contains(&number) && number.to_string().bytes().all(|digit| digit <= b'4')
}
