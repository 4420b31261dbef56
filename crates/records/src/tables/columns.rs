//! Reads the records of a binary table by the roles of its columns.

use super::fields::Texts;
use crate::batches::{Batch, Place, Schema};
use crate::options::ReadOptions;
use crate::roles::{Row, RowReader};
use crate::text::read_any_grid;
use lanedoku_core::{Error, Grid, Puzzle, Remedy, Shape, Symbols, has_only_digits};
use lanedoku_tables::{Cells, Column, Datum, Rows};

/// How much of one column has a say in its role. One string of a dictionary may stand in every row.
const SAMPLED_BYTES: usize = 1 << 20;

/// What the first rows showed about a table.
pub struct Design {
    pub reader: RowReader,
    pub offset: u8,
    /// Whether it is NumPy's, which has no way to hold a grid but as numbers.
    pub is_array: bool,
    /// For each column, whether a row's puzzle depends on it, and whether that or its stored values do.
    needs: Vec<(bool, bool)>,
    /// The shape of every puzzle that is stored as numbers, if no other column has a say.
    shape: Option<Shape>,
}

impl Design {
    /// `heading` has the columns, and no rows.
    pub fn of(heading: &Rows, sample: &[Rows], is_array: bool, options: &ReadOptions) -> Result<Self, Error> {
        let with_offset = |offset: u8| Self::with_offset(heading, sample, is_array, offset, options);
        let design = with_offset(options.offset);
        let may_be_shifted = options.offset == 0 && design.as_ref().map_or(true, |design| design.looks_shifted(sample));
        if may_be_shifted && with_offset(1).is_ok_and(|shifted| shifted.looks_shifted(sample)) {
            let error = Error::bad_input("each cell seems to be stored plus 1, with 1 for a blank");
            return Err(error.with_remedy(Remedy::new("give {}", "offset").with_value(1)));
        }
        design
    }

    fn with_offset(
        heading: &Rows,
        sample: &[Rows],
        is_array: bool,
        offset: u8,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let (names, mut texts) = (Vec::from_iter(heading.columns.iter().map(|it| it.name().to_owned())), Vec::new());
        let mut taken = vec![0; names.len()];
        for rows in sample {
            let fields = Texts::new(&rows.columns, offset);
            let mut field = |at: usize, row: usize| {
                let text = if taken[at] < SAMPLED_BYTES { fields.get(at, row, true).into_owned() } else { Vec::new() };
                taken[at] += text.len();
                text
            };
            let row = |row: usize| Vec::from_iter((0..names.len()).map(|at| field(at, row)));
            texts.extend((0..rows.count()).map(row));
        }
        let mut reader = RowReader::new(&names, &texts, options)?;
        let is_json = |column: &Column, row| column.text(row).is_some_and(|text| text.starts_with(b"{"));
        let holds_json =
            |at: &usize| sample.iter().any(|rows| (0..rows.count()).any(|row| is_json(&rows.columns[*at], row)));
        (0..names.len()).filter(holds_json).for_each(|at| reader.watch(at));
        let (for_puzzle, for_all) = (reader.columns(false), reader.columns(true));
        let needs = (0..names.len()).map(|at| (for_puzzle.contains(&at), for_all.contains(&at))).collect();
        let mut design = Self { reader, offset, is_array, needs, shape: None };
        if design.any_grid(sample, |cells| cells.len() == 729 && cells.iter().max() == Some(&1)) {
            return Err(Error::bad_input(
                "the puzzles seem to be one-hot; store one number for each cell, or save them as .npy",
            ));
        } else if !options.mixed && for_puzzle.len() == design.schema().puzzle.len() {
            design.shape =
                design.first_puzzle(sample).filter(|it| it.pencilmarks().is_none()).map(|it| it.shape().clone());
        }
        Ok(design)
    }

    pub fn schema(&self) -> &Schema {
        self.reader.schema()
    }

    pub fn holds_grids(&self, column: usize) -> bool {
        let Schema { puzzle, solution, other_grids, .. } = self.schema();
        puzzle.contains(&column)
            || solution.as_ref().is_some_and(|it| it.contains(&column))
            || other_grids.contains(&column)
    }

    pub fn has_role(&self, column: usize) -> bool {
        self.needs[column].1
    }

    pub fn first_puzzle(&self, sample: &[Rows]) -> Option<Puzzle> {
        sample.iter().find_map(|rows| {
            let texts = Texts::new(&rows.columns, self.offset);
            (0..rows.count()).find_map(|row| self.ask(&texts, row, false, |row| self.reader.puzzle(row)).ok())
        })
    }

    /// Whether any puzzle of the sample is stored as numbers that pass `test`.
    fn any_grid(&self, sample: &[Rows], mut test: impl FnMut(&[u8]) -> bool) -> bool {
        sample.iter().any(|rows| {
            let cells = Cells::of(&rows.columns[self.schema().puzzle.clone()], 0);
            (0..rows.count()).filter_map(|row| cells.as_ref()?.row(row)).any(&mut test)
        })
    }

    /// Whether no cell is 0, and some are one too large or 1 comes too often to be a digit.
    fn looks_shifted(&self, sample: &[Rows]) -> bool {
        let mut lead = 0;
        let has_zero = self.any_grid(sample, |grid| {
            let side = grid.len().isqrt();
            let is_odd = grid.contains(&(side as u8 + 1)) || grid.iter().filter(|&&cell| cell == 1).count() > side;
            lead += if is_odd { 1 } else { -1 };
            grid.contains(&0)
        });
        !has_zero && lead > 0
    }

    /// Shows `question` the fields of a row that its puzzle needs, and perhaps those of its stored values.
    pub fn ask<T>(&self, texts: &Texts, row: usize, with_stored: bool, question: impl FnOnce(&Row<'_>) -> T) -> T {
        let field = |(column, &(for_puzzle, for_stored)): (usize, &(bool, bool))| match with_stored {
            _ if for_puzzle || with_stored && for_stored => texts.get(column, row, self.holds_grids(column)),
            // A solution may stand in a column that the first rows left empty.
            true => texts.string(column, row).unwrap_or_default().into(),
            false => Default::default(),
        };
        let fields = Vec::from_iter(self.needs.iter().enumerate().map(field));
        question(&Vec::from_iter(fields.iter().map(|field| &**field)))
    }

    /// Adds a record for each row.
    pub fn read(&self, rows: &Rows, texts: &Texts, first_line: u64, batch: &mut Batch) {
        let place = &self.schema().puzzle;
        let (column, cells) = (&rows.columns[place.start], Cells::of(&rows.columns[place.clone()], self.offset));
        let is_plain = self.reader.is_plain();
        for (row, line) in (0..rows.count()).zip(first_line..) {
            let (numbers, grid) = (cells.as_ref().and_then(|cells| cells.row(row)), batch.next_grid());
            let is_read = match numbers {
                _ if !is_plain || !self.reader.is_silent(|at| texts.get(at, row, false)) => false,
                Some(numbers) => copy_grid(numbers, grid),
                None => column.text(row).is_some_and(|text| read_any_grid(text, grid)),
            };
            if is_read {
                batch.keep_grid(line, Place::row(row));
            } else if numbers.is_none() && column.text(row).is_none() && column.get(row) == Datum::Null {
                batch.push_at(line, Place::row(row), Err(Error::bad_input("the puzzle is missing")));
            } else {
                batch.push_at(line, Place::row(row), self.puzzle(texts, row, numbers));
            }
        }
    }

    fn puzzle(&self, texts: &Texts, row: usize, numbers: Option<&[u8]>) -> Result<Puzzle, Error> {
        if let Some(Ok(puzzle)) = self.shape.clone().zip(numbers).map(|(shape, cells)| Puzzle::new(shape, cells)) {
            return Ok(puzzle);
        }
        let puzzle = self.ask(texts, row, false, |row| self.reader.puzzle(row))?;
        let standard = Symbols::standard(puzzle.shape().side());
        if numbers.is_some() { puzzle.with_symbols(standard) } else { Ok(puzzle) }
    }
}

/// Says whether `cells` are those of a 9x9.
#[inline]
fn copy_grid(cells: &[u8], grid: &mut Grid) -> bool {
    let Some(cells) = cells.as_array() else { return false };
    // Mapped cells can change under us, so it is the copy that is checked.
    *grid = *cells;
    has_only_digits(grid)
}
