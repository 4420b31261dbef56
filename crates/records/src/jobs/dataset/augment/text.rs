//! Copies in the layout of their records.

use super::changes::Changes;
use super::moves::{Copies, Move, is_mask};
use super::stencil::Stencil;
use crate::batches::measures::Column;
use crate::batches::{Content, Field, Fields, Record, Value};
use crate::roles::{
    respelt,
    rules::is_notation,
    stored::{restated, spelt_in},
};
use crate::text::parse_grid;
use lanedoku_core::{Error, ErrorKind, Grid, Puzzle, Remedy, grid_text};
use std::ops::Range;

/// `labels` have the new measures of each copy.
pub(super) fn write(planned: &[Copies<'_>], changes: &Changes, labels: &[Column]) -> Result<Vec<u8>, Error> {
    let mut out =
        Vec::with_capacity(planned.iter().map(|copies| copies.len() * (copies.record.text().len() + 2)).sum());
    let (mut template, mut first_row) = (Template::default(), 0);
    for copies in planned {
        let record = copies.record;
        match record.content() {
            Content::Invalid(_) => out.extend_from_slice(&b"invalid\n".repeat(copies.len())),
            Content::Grid(grid) if changes.is_bare && record.text().len() == grid.len() => {
                write_lines(copies, grid, &mut out)
            }
            _ if template.fit(record, changes) => {
                copies.moves().zip(first_row..).for_each(|(moves, row)| template.write(&moves, labels, row, &mut out));
            }
            _ if changes.other_grids.is_empty() && changes.labels.is_empty() => write_layouts(copies, &mut out),
            _ => {
                let error =
                    Error::new(ErrorKind::Unsupported, "this record's fields cannot be changed in its own layout");
                return Err(error
                    .at_line(record.line())
                    .with_remedy(Remedy::new("give {}", "format").with_value("csv")));
            }
        }
        first_row += copies.len();
    }
    Ok(out)
}

/// The commonest record is 81 characters and nothing else.
#[inline]
fn write_lines(copies: &Copies<'_>, grid: &Grid, out: &mut Vec<u8>) {
    let blank = blank_in(copies.record.text(), grid);
    for moves in copies.moves() {
        let start = out.len();
        copies.record.write_back(out);
        out[start..start + grid.len()].copy_from_slice(&grid_text(&moves.grid(grid), blank));
    }
}

#[inline]
fn blank_in(text: &[u8], grid: &Grid) -> u8 {
    grid.iter().position(|&cell| cell == 0).map_or(b'.', |cell| text[cell])
}

/// The reader knows where the cells are, in any layout.
fn write_layouts(copies: &Copies<'_>, out: &mut Vec<u8>) {
    let (record, Ok(puzzle)) = (copies.record, copies.record.to_puzzle()) else { return };
    let solution = record.stored_solution();
    let stencil = (copies.len() > Stencil::COST).then(|| Stencil::of(record, solution.as_deref())).flatten();
    for moves in copies.moves() {
        let solution = solution.as_ref().map(|cells| moves.cells(cells));
        match (stencil.as_ref().zip(puzzle.as_grid()), puzzle.pencilmarks()) {
            (Some((stencil, grid)), _) => stencil.write(&moves.grid(grid), solution.as_deref(), out),
            (None, None) => record.write_replaced(&moves.cells(puzzle.cells()), solution.as_deref(), out),
            (None, Some(_)) => record.write_replaced(&slots(&moves.puzzle(&puzzle)), solution.as_deref(), out),
        }
    }
}

/// For each cell and digit, the digit if it is a candidate there, and else 0.
fn slots(puzzle: &Puzzle) -> Vec<u8> {
    let side = puzzle.shape().side() as u8;
    let of_cell = |set: u64| (1..=side).map(move |digit| if set >> (digit - 1) & 1 == 1 { digit } else { 0 });
    (0..puzzle.cells().len()).flat_map(|cell| of_cell(puzzle.candidates(cell))).collect()
}

/// What takes the place of one field.
enum Edit {
    /// Its 81 characters, with this blank.
    Line(Grid, u8),
    /// Every grid in it, however that is spelt.
    Grids,
    Pencilmarks,
    /// The puzzle as ISS text, and whether the field is JSON.
    Notation(bool),
    /// One cell of the puzzle, or of the solution.
    Cell(usize, usize),
    /// The value in this column of labels, and whether it is written as JSON.
    Label(usize, bool),
}

/// A record as text with fields to change.
#[derive(Default)]
struct Template<'a> {
    text: &'a [u8],
    fields: Fields<'a>,
    edits: Vec<(Range<usize>, Edit)>,
    /// The record as it is written back, which shows its line end.
    written: Vec<u8>,
    /// Only where an edit needs them.
    puzzle: Option<Puzzle>,
    cells: [Vec<u8>; 2],
    blank: &'a [u8],
}

impl<'a> Template<'a> {
    /// Says whether the record's fields can be changed in place, and there is no simpler way.
    fn fit(&mut self, record: Record<'a>, changes: &Changes) -> bool {
        record.fields(&mut self.fields);
        self.text = record.text();
        if self.find_edits(record, changes).is_none() {
            return false;
        }
        let is_line = |edit: &(_, Edit)| matches!(edit.1, Edit::Line(..) | Edit::Label(..));
        if !self.edits.iter().all(is_line) {
            let has_words = |edit: &(Range<usize>, _)| {
                self.text[edit.0.clone()].contains(&b' ')
                    && self.text[edit.0.clone()].iter().any(u8::is_ascii_lowercase)
            };
            let has_more = !changes.other_grids.is_empty() || !changes.labels.is_empty();
            if !has_more && !self.edits.iter().any(has_words) || !self.read_grids(record, changes) {
                return false;
            }
        }
        self.edits.sort_unstable_by_key(|(place, _)| place.start);
        self.written.clear();
        record.write_back(&mut self.written);
        true
    }

    fn find_edits(&mut self, record: Record<'a>, changes: &Changes) -> Option<()> {
        self.edits.clear();
        let has_marks = matches!(record.content(), Content::Puzzle(puzzle) if puzzle.pencilmarks().is_some());
        let others = changes.other_grids.iter().map(|&index| index..index + 1);
        for (grid, fields) in [changes.puzzle.clone(), changes.solution.clone()].into_iter().chain(others).enumerate() {
            for (cell, index) in fields.clone().enumerate() {
                let field = self.fields.named.get(index)?;
                let Some(place) = self.place_of(field).map(|place| self.within_quotes(place)) else {
                    (grid > 0 && field.value().to_string().is_empty()).then_some(())?;
                    continue;
                };
                let text = &self.text[place.clone()];
                let line =
                    parse_grid(text).filter(|cells| matches!(record.content(), Content::Grid(_)) && !is_mask(cells));
                let edit = match line {
                    _ if fields.len() > 1 => Edit::Cell(grid, cell),
                    _ if grid == 0 && is_notation(text) => Edit::Notation(matches!(field, Field::Json(_))),
                    _ if grid == 0 && has_marks => Edit::Pencilmarks,
                    Some(cells) => Edit::Line(cells, blank_in(text, &cells)),
                    None => Edit::Grids,
                };
                self.edits.push((place, edit));
            }
        }
        for (column, field) in changes.labels.iter().map(|&index| self.fields.named.get(index)).enumerate() {
            let edit = Edit::Label(column, matches!(field, Some(Field::Json(_))));
            self.edits.extend(field.and_then(|field| self.place_of(field)).map(|place| (place, edit)));
        }
        Some(())
    }

    /// Says whether the puzzle is among the grids that will be changed.
    fn read_grids(&mut self, record: Record<'a>, changes: &Changes) -> bool {
        let Ok(puzzle) = record.to_puzzle() else { return false };
        if changes.puzzle.len().max(changes.solution.len()) > 1 {
            self.cells = [puzzle.cells().into(), record.stored_solution().unwrap_or_default()];
            let blank = puzzle.cells().iter().position(|&digit| digit == 0).filter(|_| changes.puzzle.len() > 1);
            self.blank = blank.map_or(b"0", |cell| &self.text[self.edits[cell].0.clone()]);
        }
        let is_found = match &self.edits[0] {
            (place, Edit::Grids) => spells(&self.text[place.clone()], &puzzle),
            _ => true,
        };
        self.puzzle = Some(puzzle);
        is_found
    }

    fn place_of(&self, field: &Field<'_>) -> Option<Range<usize>> {
        let (Field::Delimited(part) | Field::Json(part) | Field::Bare(part)) = field else { return None };
        let part = part.trim_ascii();
        let start = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        Some(start..start + part.len()).filter(|place| place.end <= self.text.len())
    }

    fn within_quotes(&self, place: Range<usize>) -> Range<usize> {
        if matches!(self.text[place.clone()], [b'"', .., b'"']) { place.start + 1..place.end - 1 } else { place }
    }

    fn write(&self, moves: &Move, labels: &[Column], row: usize, out: &mut Vec<u8>) {
        let (start, mut copied) = (out.len(), 0);
        let cells = self.cells.each_ref().map(|cells| if cells.is_empty() { Vec::new() } else { moves.cells(cells) });
        for (place, edit) in &self.edits {
            out.extend_from_slice(&self.text[copied..place.start]);
            let (old, puzzle) = (&self.text[place.clone()], || self.puzzle.as_ref().expect("this edit needs it"));
            match *edit {
                Edit::Line(grid, blank) => out.extend_from_slice(&grid_text(&moves.grid(&grid), blank)),
                Edit::Grids => out.extend(respelt(old, puzzle(), |cells| moves.cells(cells))),
                Edit::Pencilmarks => moves.puzzle(puzzle()).write(b'.', out),
                Edit::Notation(is_json) => out.extend(restated(old, &moves.cells(puzzle().cells()), puzzle(), is_json)),
                Edit::Cell(grid, cell) => match cells[grid].get(cell) {
                    Some(0) => out.extend_from_slice(self.blank),
                    Some(&digit) => out.extend(puzzle().symbols().name(digit).bytes()),
                    None => out.extend_from_slice(old),
                },
                Edit::Label(column, is_json) => write_label(old, labels[column].get(row), is_json, out),
            }
            copied = place.end;
        }
        out.extend_from_slice(&self.text[copied..]);
        // A record of a JSON document is written back on one line.
        if !self.written.starts_with(self.text) {
            let lines = out.split_off(start);
            out.extend(lines.split(|&byte| byte == b'\n' || byte == b'\r').flat_map(<[u8]>::trim_ascii));
        }
        out.extend_from_slice(if self.written.ends_with(b"\r\n") { b"\r\n" } else { b"\n" });
    }
}

/// Whether [`respelt`] finds this puzzle in the text.
pub(super) fn spells(text: &[u8], puzzle: &Puzzle) -> bool {
    spelt_in(text, puzzle).iter().any(|(cells, _)| cells == puzzle.cells())
}

fn write_label(old: &[u8], new: Value<'_>, is_json: bool, out: &mut Vec<u8>) {
    match new {
        Value::Null => out.extend_from_slice(old),
        Value::Text(text) if is_json => out.extend(serde_json::Value::from(text).to_string().bytes()),
        Value::Text(text) if old.starts_with(b"\"") || text.contains([',', ';', '"', '\n']) => {
            out.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes());
        }
        other => out.extend(other.to_string().bytes()),
    }
}
