//! One value for each record of a batch.

use crate::batches::field::Value;
use lanedoku_core::{Puzzle, Symbols, grid_text};
use std::ops::Range;

/// The type of a [`Column`]'s values. Any of them may be null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// [`Value::Boolean`].
    Boolean,
    /// [`Value::Integer`]. A count that stopped at its limit is text, such as `100+`, or null in a typed table.
    Integer,
    /// [`Value::Number`]. A rating above its cap is text, such as `>7.0`, or null in a typed table.
    Number,
    /// [`Value::Text`].
    Text,
    /// [`Value::Text`] that spells a grid, whose digits [`Column::cells`] has.
    Grid,
    /// [`Value::Text`] of several lines. JSON, Parquet and Arrow get a list of them.
    Lines,
}

/// One value for each record of a batch.
#[derive(Clone, Debug)]
pub struct Column {
    kind: Kind,
    items: Vec<Item>,
    cells: Vec<u8>,
    text: String,
}

#[derive(Clone, Debug)]
enum Item {
    Value(Value<'static>),
    /// Its place in `text`.
    Text(Range<usize>),
    /// Its place in `cells`, and its symbols unless they are those of an ordinary 9x9.
    Grid(Range<usize>, Option<Box<Symbols>>),
}

impl Column {
    pub(crate) fn new(kind: Kind) -> Self {
        Self::with_room(kind, 0)
    }

    pub(crate) fn with_room(kind: Kind, rows: usize) -> Self {
        let cells = Vec::with_capacity(if kind == Kind::Grid { 81 * rows } else { 0 });
        Self { kind, items: Vec::with_capacity(rows), cells, text: String::new() }
    }

    /// The type of its values.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The value in a row. A grid is spelt in its record's symbols, with `.` for a blank.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> Value<'_> {
        match &self.items[row] {
            Item::Value(value) => value.borrowed(),
            Item::Text(place) => self.text[place.clone()].into(),
            Item::Grid(cells, _) => Value::Text(self.symbols(row).spell(&self.cells[cells.clone()]).into()),
        }
    }

    /// The value in a row, if it is kept whole and so can be lent.
    #[inline]
    pub(crate) fn kept(&self, row: usize) -> Option<&Value<'static>> {
        if let Item::Value(value) = &self.items[row] { Some(value) } else { None }
    }

    /// The digits of the grid in a row, with 0 for a blank, if the row has a grid without pencilmarks.
    #[inline]
    pub fn cells(&self, row: usize) -> Option<&[u8]> {
        let Item::Grid(cells, _) = self.items.get(row)? else { return None };
        Some(&self.cells[cells.clone()])
    }

    pub(crate) fn symbols(&self, row: usize) -> Symbols {
        match &self.items[row] {
            Item::Grid(_, Some(symbols)) => **symbols,
            _ => Symbols::standard(9),
        }
    }

    /// Appends the grid in a row, and says whether there is one.
    #[inline]
    pub(crate) fn write_grid(&self, row: usize, out: &mut Vec<u8>) -> bool {
        let Item::Grid(cells, symbols) = &self.items[row] else { return false };
        match (symbols, &self.cells[cells.clone()]) {
            (Some(symbols), cells) => symbols.write(cells, b'.', out),
            (None, cells) => out.extend_from_slice(&grid_text(cells.try_into().expect("81 cells"), b'.')),
        }
        true
    }

    /// Appends the grid or the text in a row, and says whether there is one.
    #[inline]
    pub fn write_text(&self, row: usize, out: &mut Vec<u8>) -> bool {
        match &self.items[row] {
            Item::Value(Value::Text(text)) => out.extend_from_slice(text.as_bytes()),
            Item::Text(place) => out.extend_from_slice(&self.text.as_bytes()[place.clone()]),
            _ => return self.write_grid(row, out),
        }
        true
    }

    #[inline]
    pub(crate) fn push(&mut self, value: impl Into<Value<'static>>) {
        self.items.push(Item::Value(value.into()));
    }

    #[inline]
    pub(crate) fn push_text(&mut self, text: &str) {
        self.items.push(Item::Text(self.text.len()..self.text.len() + text.len()));
        self.text.push_str(text);
    }

    pub(crate) fn extend(&mut self, words: impl Iterator<Item = &'static str>) {
        self.items.extend(words.map(|word| Item::Value(word.into())));
    }

    /// Without `symbols`, the cells are those of a 9x9 in digits.
    #[inline]
    pub(crate) fn push_grid(&mut self, cells: Option<&[u8]>, symbols: Option<&Symbols>) {
        let Some(cells) = cells else { return self.push(Value::Null) };
        self.items.push(Item::Grid(self.cells.len()..self.cells.len() + cells.len(), symbols.copied().map(Box::new)));
        self.cells.extend_from_slice(cells);
    }

    /// Cells cannot hold pencilmarks or rules, so those become text.
    pub(crate) fn push_puzzle(&mut self, puzzle: &Puzzle) {
        match puzzle.is_only_cells() {
            false => self.push(Value::Text(puzzle.to_string().into())),
            true => self.push_grid(Some(puzzle.cells()), Some(puzzle.symbols())),
        }
    }

    pub(crate) fn is_text(&self, row: usize) -> bool {
        matches!(self.items[row], Item::Value(Value::Text(_)) | Item::Text(_))
    }

    pub(crate) fn picked(&self, rows: &[usize]) -> Self {
        let mut picked = Self::new(self.kind);
        for &row in rows {
            match &self.items[row] {
                Item::Value(value) => picked.push(value.clone()),
                Item::Text(place) => picked.push_text(&self.text[place.clone()]),
                Item::Grid(_, symbols) => picked.push_grid(self.cells(row), symbols.as_deref()),
            }
        }
        picked
    }
}
