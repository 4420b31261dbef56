//! Which columns of a binary table hold the puzzles, and how to read them.

use super::grids::{Cells, NO_CELL};
use super::values::field_at;
use crate::batches::{Batch, Field, Place, Schema, Value};
use crate::options::ReadOptions;
use crate::text::{Columns, FieldReader, SPREADSHEET_DAMAGE, choose_columns, read_any_grid};
use arrow_array::{ArrayRef, RecordBatch};
use lanedoku_core::{Error, Grid, Puzzle, Remedy, Shape, Symbols, has_only_digits};

/// How many rows have a say.
const SAMPLE_ROWS: usize = 256;

/// What the first rows showed about a table.
pub struct Design {
    pub columns: Columns,
    pub options: ReadOptions,
    pub texts: FieldReader,
    /// How many cells a grid of numbers has, unless sizes may differ.
    cell_count: Option<usize>,
}

impl Design {
    pub fn of(table: &RecordBatch, options: &ReadOptions) -> Result<Self, Error> {
        let sample = table.slice(0, table.num_rows().min(SAMPLE_ROWS));
        let design = Self::with_options(&sample, options);
        if options.offset == 0 && design.as_ref().map_or(true, |design| design.looks_shifted(&sample)) {
            let shifted = Self::with_options(&sample, &ReadOptions { offset: 1, ..options.clone() });
            if shifted.is_ok_and(|shifted| Self { options: options.clone(), ..shifted }.looks_shifted(&sample)) {
                let error = Error::bad_input("each cell seems to be stored plus 1, with 1 for a blank");
                return Err(error.with_remedy(Remedy::new("give {}", "offset").with_value(1)));
            }
        }
        design
    }

    fn with_options(sample: &RecordBatch, options: &ReadOptions) -> Result<Self, Error> {
        let names = Vec::from_iter(sample.schema_ref().fields().iter().map(|field| field.name().clone()));
        let columns = if names.len() == 1 && options.column.is_none() || sample.num_rows() == 0 && !names.is_empty() {
            Columns { schema: Schema { names, ..Schema::bare() }, count: None, capped: None, regions: None }
        } else {
            let mut chosen = choose_columns(&names, &as_text(sample, options.offset), options)?;
            chosen.schema.names = names;
            chosen
        };
        let grids = &sample.columns()[columns.schema.puzzle.clone()];
        let (cells, rows) = (Cells::of(grids, options.offset), 0..sample.num_rows());
        let texts = FieldReader::settle(rows.clone().filter_map(|row| text_at(&grids[0], row)), options)?;
        let lengths = cells.iter().flat_map(|cells| rows.clone().filter_map(|row| Some(cells.row(row)?.len())));
        let cell_count = lengths.into_iter().find(|&count| count.isqrt().pow(2) == count && !options.mixed);
        let design = Self { columns, options: options.clone(), texts, cell_count };
        let mut batch = Batch::default();
        design.read(sample, 1, &mut batch);
        match batch.iter().map(|record| record.error()).collect::<Option<Vec<_>>>().as_deref() {
            Some([first, ..]) => Err((*first).clone()),
            _ => Ok(design),
        }
    }

    /// Whether no cell is 0, and some are one too large or 1 comes too often to be a digit.
    fn looks_shifted(&self, sample: &RecordBatch) -> bool {
        let Some(cells) = Cells::of(&sample.columns()[self.columns.schema.puzzle.clone()], 0) else { return false };
        let grids = || (0..sample.num_rows()).filter_map(|row| cells.row(row));
        let is_odd = |grid: &[u8]| {
            let side = grid.len().isqrt();
            grid.contains(&(side as u8 + 1)) || grid.iter().filter(|&&cell| cell == 1).count() > side
        };
        !grids().any(|grid| grid.contains(&0)) && 2 * grids().filter(|grid| is_odd(grid)).count() > grids().count()
    }

    /// Adds a record for each row.
    pub fn read(&self, table: &RecordBatch, first_line: u64, batch: &mut Batch) {
        let grids = &table.columns()[self.columns.schema.puzzle.clone()];
        let cells = Cells::of(grids, self.options.offset);
        let is_plain = match cells {
            Some(_) => self.cell_count.is_none_or(|count| count == 81) && self.is_classic(),
            None => self.texts.is_plain(),
        };
        for (row, line) in (0..table.num_rows()).zip(first_line..) {
            let grid = batch.next_grid();
            let is_read = match &cells {
                _ if !is_plain => false,
                Some(cells) => copy_grid(cells.row(row), grid),
                None => text_at(&grids[0], row).is_some_and(|text| read_any_grid(text, grid)),
            };
            if is_read {
                batch.keep_grid(line, Place::row(row));
            } else {
                batch.push_at(line, Place::row(row), self.puzzle(table, cells.as_ref(), row));
            }
        }
    }

    fn is_classic(&self) -> bool {
        self.columns.regions.is_none() && self.options.shape.as_ref().is_none_or(Shape::is_classic)
    }

    fn puzzle(&self, table: &RecordBatch, cells: Option<&Cells>, row: usize) -> Result<Puzzle, Error> {
        let column = table.column(self.columns.schema.puzzle.start);
        let regions = self.columns.regions.map(|regions| text_at(table.column(regions), row).unwrap_or_default());
        match (cells.map(|cells| cells.row(row)), field_at(column, row)) {
            (Some(Some(cells)), _) => self.puzzle_of_cells(cells, regions),
            (_, Field::Value(Value::Null)) => Err(Error::bad_input("the puzzle is missing")),
            (Some(None), _) => Err(Error::bad_input("its rows differ in length, or are not as many as they are long")),
            (None, Field::Bare(text)) => self.texts.puzzle(text, regions),
            (None, Field::Value(Value::Number(number))) if number >= 1e15 => Err(Error::bad_input(SPREADSHEET_DAMAGE)),
            (None, _) => Err(Error::bad_input(format!("the puzzle's column has the type {}", column.data_type()))),
        }
    }

    fn puzzle_of_cells(&self, cells: &[u8], regions: Option<&[u8]>) -> Result<Puzzle, Error> {
        let side = cells.len().isqrt();
        if side * side != cells.len() || self.cell_count.is_some_and(|count| count != cells.len()) {
            let expected = self.cell_count.unwrap_or(81);
            return Err(Error::bad_input(format!("the puzzle has {} cells, not {expected}", cells.len())));
        } else if cells.len() == 729 && cells.iter().all(|&cell| cell <= 1) && cells.contains(&1) {
            return Err(Error::bad_input("the puzzle seems to be one-hot; store one number for each cell"));
        }
        let stated = self.options.shape.as_ref().filter(|shape| !self.options.mixed || shape.side() == side);
        let shape = match (regions, stated) {
            (Some(map), _) => Shape::with_regions(map)?,
            (_, Some(shape)) => shape.clone(),
            _ => Shape::with_side(side)?,
        };
        if let Some(index) = cells.iter().position(|&cell| cell == NO_CELL).filter(|_| shape.side() == side) {
            return Err(Error::bad_input(format!("{} holds neither a digit nor a blank", shape.cell(index))));
        }
        Puzzle::new(shape, cells)
    }
}

/// Says whether `cells` are those of a 9x9.
#[inline]
fn copy_grid(cells: Option<&[u8]>, grid: &mut Grid) -> bool {
    let Some(cells) = cells.and_then(<[u8]>::as_array) else { return false };
    // Mapped cells can change under us, so it is the copy that is checked.
    *grid = *cells;
    has_only_digits(grid)
}

#[inline]
pub fn text_at(column: &ArrayRef, row: usize) -> Option<&[u8]> {
    if let Field::Bare(text) = field_at(column, row) { Some(text) } else { None }
}

/// The rows as a CSV file would have them, with lists of cells as lines and `offset` taken off small numbers.
fn as_text(sample: &RecordBatch, offset: u8) -> Vec<Vec<Vec<u8>>> {
    let lists = Vec::from_iter(sample.columns().chunks(1).map(|column| Cells::of(column, offset)));
    let field = |column: &ArrayRef, list: Option<&Cells>, row: usize| -> String {
        match (list.and_then(|list| list.row(row)), field_at(column, row).value()) {
            (Some(cells), _) if cells.iter().all(|&cell| usize::from(cell) <= cells.len().isqrt()) => {
                Symbols::standard(cells.len().isqrt()).spell(cells)
            }
            (_, Value::Json(_)) => "list".into(),
            (_, Value::Integer(number @ 1..=64)) => (number - i128::from(offset)).to_string(),
            (_, Value::Number(number @ 1.0..=64.0)) => (number - f64::from(offset)).to_string(),
            (_, Value::Number(0.0)) => "0".into(),
            (_, Value::Number(number)) if number.is_nan() => String::new(),
            (_, Value::Number(number @ 1e15..)) => format!("{number:.5E}").replace('E', "E+"),
            (_, value) => value.to_string().replace(['\n', '\r', '"'], " "),
        }
    };
    let fields = |row| sample.columns().iter().zip(&lists).map(move |(column, list)| field(column, list.as_ref(), row));
    (0..sample.num_rows()).map(|row| fields(row).map(String::into_bytes).collect()).collect()
}
