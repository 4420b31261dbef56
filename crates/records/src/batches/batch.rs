//! Located puzzles, and what can be asked of each.

use super::field::{Field, Fields, Schema, Value};
use super::origin::{NOT_TEXT, Origin, Place};
use lanedoku_core::rules::RuleList;
use lanedoku_core::{Error, Grid, Puzzle, Shape, Symbols, count_clues, has_only_digits};
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::{any::Any, fmt};

static BARE: LazyLock<Schema> = LazyLock::new(Schema::bare);

/// Located puzzles with their fields, whether they came from a text, a table or an array. Keep one for each thread:
/// filling it again reuses its buffers.
///
/// ```
/// let mut batch = lanedoku::Batch::default();
/// batch.push_grid(1, &[0; 81]);
/// batch.push(2, "1.....2..3.....4".parse());
/// batch.push(3, "nonsense".parse());
/// assert_eq!(Vec::from_iter(batch.iter().map(|record| record.error().is_some())), [false, false, true]);
/// ```
#[derive(Default)]
pub struct Batch {
    origin: Option<Arc<dyn Origin>>,
    /// Whether this is a later piece of its origin's records, and so without the header.
    is_sequel: bool,
    entries: Vec<Entry>,
    /// Only the first `grid_count` belong to this batch. The rest is room that need not be cleared.
    grids: Vec<Grid>,
    grid_count: usize,
    others: Vec<Result<Puzzle, Error>>,
    skipped: Vec<Skipped>,
}

#[derive(Clone, Copy)]
struct Entry {
    line: u64,
    place: Place,
    slot: Slot,
}

#[derive(Clone, Copy)]
enum Slot {
    Grid(u32),
    Other(u32),
}

/// Lines that belong to no record, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub lines: Range<u64>,
    pub reason: &'static str,
}

impl Batch {
    /// The number of records, invalid ones included.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none, as in a chunk of comments.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The records in input order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.entries.iter().map(|entry| Record { batch: self, entry })
    }

    /// The record at `index`, counted from 0 within the batch.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Record<'_>> {
        self.entries.get(index).map(|entry| Record { batch: self, entry })
    }

    /// The grids of the [`Content::Grid`] records, in order.
    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.grids[..self.grid_count]
    }

    /// The comments, titles and header row above a table, as written but without any count line. It is empty except
    /// in an input's first batch.
    pub fn header(&self) -> &[u8] {
        self.origin.as_ref().filter(|_| !self.is_sequel).map_or(&[], |origin| origin.header())
    }

    /// The names of the records' fields. The puzzle is one of them, named `puzzle` if it has no other name.
    pub fn field_names(&self) -> &[String] {
        &self.schema().names
    }

    /// The place of the puzzle among the fields: one field, or one for each cell.
    pub fn puzzle_fields(&self) -> Range<usize> {
        self.schema().puzzle.clone()
    }

    /// The place of the stored solution, if the records have one.
    pub fn solution_fields(&self) -> Option<Range<usize>> {
        self.schema().solution.clone()
    }

    /// Whether the records can be written back as text, and so their fields have no types but JSON's.
    pub fn is_text(&self) -> bool {
        self.layout() != NOT_TEXT
    }

    /// Removes every record.
    pub fn clear(&mut self) {
        (self.origin, self.is_sequel, self.grid_count) = (None, false, 0);
        self.entries.clear();
        self.others.clear();
        self.skipped.clear();
    }

    /// Adds a 9x9 grid, which messages will place at `line`. One with a value above 9 makes an invalid record.
    #[inline]
    pub fn push_grid(&mut self, line: u64, grid: &Grid) {
        self.push_grid_at(line, Place::row(self.len()), grid);
    }

    /// Adds a puzzle of any shape, or an invalid record.
    pub fn push(&mut self, line: u64, puzzle: Result<Puzzle, impl Into<Error>>) {
        self.push_at(line, Place::row(self.len()), puzzle.map_err(Into::into));
    }
}

/// For sources.
impl Batch {
    pub(crate) fn set_origin(&mut self, origin: Arc<dyn Origin>) {
        self.origin = Some(origin);
    }

    #[inline]
    pub(crate) fn push_grid_at(&mut self, line: u64, place: Place, grid: &Grid) {
        if !has_only_digits(grid) {
            return self.push_at(line, place, Puzzle::try_from(grid));
        }
        *self.next_grid() = *grid;
        self.keep_grid(line, place);
    }

    /// Adds a grid for each line, unless their numbers differ or a value is above 9.
    pub(super) fn push_grids(&mut self, lines: impl ExactSizeIterator<Item = u64>, grids: &[Grid]) -> Option<()> {
        let largest = grids.as_flattened().iter().fold(0, |largest, &cell| cell.max(largest));
        (lines.len() == grids.len() && largest <= 9).then(|| {
            let (first, place) = (self.grid_count as u32, Place::default());
            self.entries.extend(lines.zip(first..).map(|(line, at)| Entry { line, place, slot: Slot::Grid(at) }));
            self.grids.truncate(self.grid_count);
            self.grids.extend_from_slice(grids);
            self.grid_count += grids.len();
        })
    }

    pub(crate) fn push_at(&mut self, line: u64, place: Place, content: Result<Puzzle, Error>) {
        let in_digits = content.as_ref().ok().filter(|puzzle| *puzzle.symbols() == Symbols::standard(9));
        if let Some(grid) = in_digits.and_then(Puzzle::as_grid) {
            *self.next_grid() = *grid;
            return self.keep_grid(line, place);
        }
        self.entries.push(Entry { line, place, slot: Slot::Other(self.others.len() as u32) });
        self.others.push(content.map_err(|error| error.at_line(line)));
    }

    /// Room for a grid, which counts only once it is kept.
    #[inline(always)]
    pub(crate) fn next_grid(&mut self) -> &mut Grid {
        if self.grid_count == self.grids.len() {
            self.grids.push([0; 81]);
        }
        &mut self.grids[self.grid_count]
    }

    #[inline(always)]
    pub(crate) fn keep_grid(&mut self, line: u64, place: Place) {
        self.entries.push(Entry { line, place, slot: Slot::Grid(self.grid_count as u32) });
        self.grid_count += 1;
    }

    pub(crate) fn skip(&mut self, lines: Range<u64>, reason: &'static str) {
        match self.skipped.last_mut() {
            Some(last) if last.reason == reason && last.lines.end == lines.start => last.lines.end = lines.end,
            _ => self.skipped.push(Skipped { lines, reason }),
        }
    }
}

/// For jobs and sinks.
impl Batch {
    pub(crate) fn schema(&self) -> &Schema {
        self.origin.as_ref().map_or(&BARE, |origin| origin.schema())
    }

    /// Whether any puzzle has further rules.
    pub(crate) fn has_rules(&self) -> bool {
        self.others.iter().flatten().any(|puzzle| !puzzle.rules().is_empty())
    }

    /// Puts every puzzle under these rules too.
    pub(super) fn put_under(&mut self, rules: RuleList) {
        let classic = Shape::CLASSIC.under(rules).expect("a 9x9 takes every listed rule");
        let mut others = std::mem::take(&mut self.others).into_iter();
        self.others.extend(self.entries.iter_mut().zip(0..).map(|(entry, index)| {
            let puzzle = match std::mem::replace(&mut entry.slot, Slot::Other(index)) {
                Slot::Grid(grid) => Puzzle::new(classic.clone(), self.grids[grid as usize]),
                Slot::Other(_) => others.next().expect("they are in order").and_then(|puzzle| puzzle.under(rules)),
            };
            puzzle.map_err(|error| error.at_line(entry.line))
        }));
        self.grid_count = 0;
    }

    /// The number of invalid records.
    pub(crate) fn invalid(&self) -> u64 {
        self.others.iter().filter(|other| other.is_err()).count() as u64
    }

    /// The puzzles of the [`Content::Puzzle`] records, in order.
    pub(crate) fn other_puzzles(&self) -> Vec<&Puzzle> {
        self.others.iter().flatten().collect()
    }

    pub(crate) fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    pub(crate) fn layout(&self) -> &'static str {
        self.origin.as_ref().map_or("lines", |origin| origin.layout())
    }

    pub(crate) fn format(&self) -> Option<crate::output::Format> {
        self.origin.as_ref()?.format()
    }

    pub(crate) fn offset(&self) -> u8 {
        self.origin.as_ref().map_or(0, |origin| origin.offset())
    }

    pub(crate) fn categories(&self, field: usize) -> Vec<String> {
        self.origin.as_ref().map_or(Vec::new(), |origin| origin.categories(field))
    }

    pub(crate) fn has_origin(&self) -> bool {
        self.origin.is_some()
    }

    /// The origin, if it is a `T`.
    pub fn origin<T: Origin>(&self) -> Option<&T> {
        (self.origin.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Makes this the records of `whole` at `rows`, without its header.
    pub(crate) fn pick(&mut self, whole: &Batch, rows: impl IntoIterator<Item = usize>) {
        self.clear();
        (self.origin, self.is_sequel) = (whole.origin.clone(), true);
        for Entry { line, place, slot } in rows.into_iter().map(|row| whole.entries[row]) {
            match slot {
                Slot::Grid(index) => {
                    *self.next_grid() = whole.grids[index as usize];
                    self.keep_grid(line, place);
                }
                Slot::Other(index) => self.push_at(line, place, whole.others[index as usize].clone()),
            }
        }
    }

    /// Makes this a run of the records of `whole`. The run that starts it has its header.
    pub(crate) fn cut_from(&mut self, whole: &Batch, rows: Range<usize>) {
        self.pick(whole, rows.clone());
        if rows.start == 0 {
            self.is_sequel = whole.is_sequel;
            self.skipped.clone_from(&whole.skipped);
        }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<'a> {
    /// An ordinary 9x9 in the digits 1 to 9.
    Grid(&'a Grid),
    /// Any other puzzle: another shape, other symbols, or pencilmarks.
    Puzzle(&'a Puzzle),
    /// What is wrong. [`Record::error`] has the remedies too.
    Invalid(&'a str),
}

/// One puzzle, or one unreadable attempt at a puzzle.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    batch: &'a Batch,
    entry: &'a Entry,
}

impl<'a> Record<'a> {
    /// The line on which it starts, or its row in a table, counted from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.entry.line
    }

    /// What it holds.
    #[inline]
    pub fn content(&self) -> Content<'a> {
        match self.entry.slot {
            Slot::Grid(index) => Content::Grid(&self.batch.grids[index as usize]),
            Slot::Other(index) => match &self.batch.others[index as usize] {
                Ok(puzzle) => Content::Puzzle(puzzle),
                Err(error) => Content::Invalid(error.reason()),
            },
        }
    }

    /// Why it is invalid, if it is.
    #[inline]
    pub fn error(&self) -> Option<&'a Error> {
        let Slot::Other(index) = self.entry.slot else { return None };
        self.batch.others[index as usize].as_ref().err()
    }

    /// Its cells, if it is an ordinary 9x9 in any symbols.
    #[inline]
    pub fn grid(&self) -> Option<&'a Grid> {
        match self.content() {
            Content::Grid(grid) => Some(grid),
            Content::Puzzle(puzzle) => puzzle.as_grid(),
            Content::Invalid(_) => None,
        }
    }

    /// The number of its [clues](Puzzle::clues), unless it is invalid.
    #[inline]
    pub fn clues(&self) -> Option<usize> {
        match self.content() {
            Content::Grid(grid) => Some(count_clues(grid)),
            Content::Puzzle(puzzle) => Some(puzzle.clues()),
            Content::Invalid(_) => None,
        }
    }

    /// Its symbols, unless it is a 9x9 in digits or invalid.
    #[inline]
    pub(crate) fn symbols(&self) -> Option<&'a Symbols> {
        if let Content::Puzzle(puzzle) = self.content() { Some(puzzle.symbols()) } else { None }
    }

    /// A copy of its puzzle, or what is wrong.
    pub fn to_puzzle(&self) -> Result<Puzzle, &'a str> {
        match self.content() {
            Content::Grid(grid) => Ok(Puzzle::try_from(grid).expect("a batch's grids hold only digits")),
            Content::Puzzle(puzzle) => Ok(puzzle.clone()),
            Content::Invalid(reason) => Err(reason),
        }
    }

    /// The record as written, without its last line end. UTF-16 has become UTF-8; all other bytes are kept. It is
    /// empty for a record that never was text.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        self.origin().map_or(&[], |origin| origin.text(self.entry.place))
    }

    /// The values of its fields, one for each of [`Batch::field_names`].
    pub fn values(&self) -> Vec<Value<'a>> {
        let mut fields = Fields::default();
        self.fields(&mut fields);
        fields.named.iter().map(Field::value).collect()
    }

    /// The digits of the solution stored beside the puzzle. A damaged one has 0 in each cell that cannot be read, so
    /// that it fails a check instead of going unseen.
    pub fn stored_solution(&self) -> Option<Vec<u8>> {
        self.origin()?.stored_solution(self.entry.place, &self.to_puzzle().ok()?)
    }

    /// The exact number of solutions stored beside the puzzle: under a name that says so, or as in `puzzle:count`.
    pub fn stored_count(&self) -> Option<u64> {
        self.origin()?.stored_count(self.entry.place)
    }

    #[inline]
    pub fn place(&self) -> Place {
        self.entry.place
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        match self.content() {
            Content::Grid(grid) => grid.len(),
            Content::Puzzle(puzzle) => puzzle.cells().len(),
            Content::Invalid(_) => 0,
        }
    }

    /// Replaces the contents of `fields` with this record's.
    #[inline]
    pub(crate) fn fields(&self, fields: &mut Fields<'a>) {
        fields.named.clear();
        fields.extra.clear();
        match self.origin() {
            Some(origin) => origin.fields(self.entry.place, fields),
            None => {
                let text = self.to_puzzle().map(|puzzle| Value::Text(puzzle.to_string().into()));
                fields.named.push(text.map_or(Field::NULL, Field::Value));
            }
        }
    }

    /// See [`Origin::write_back`].
    #[inline]
    pub(crate) fn write_back(&self, out: &mut Vec<u8>) {
        match (self.origin(), self.content()) {
            (Some(origin), _) => origin.write_back(self.entry.place, out),
            (None, Content::Invalid(_)) => out.extend_from_slice(b"invalid\n"),
            (None, Content::Grid(grid)) => write_line(&Symbols::standard(9), grid, out),
            (None, Content::Puzzle(puzzle)) => out.extend_from_slice(format!("{puzzle}\n").as_bytes()),
        }
    }

    /// See [`Origin::write_replaced`]. An invalid record is written as it is.
    pub(crate) fn write_replaced(&self, cells: &[u8], solution: Option<&[u8]>, out: &mut Vec<u8>) {
        match (self.origin(), self.to_puzzle()) {
            (Some(origin), Ok(puzzle)) => origin.write_replaced(self.entry.place, &puzzle, cells, solution, out),
            (None, Ok(puzzle)) => write_line(puzzle.symbols(), cells, out),
            (_, Err(_)) => self.write_back(out),
        }
    }

    #[inline]
    fn origin(&self) -> Option<&'a dyn Origin> {
        self.batch.origin.as_deref()
    }
}

fn write_line(symbols: &Symbols, cells: &[u8], out: &mut Vec<u8>) {
    symbols.write(cells, b'.', out);
    out.push(b'\n');
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record").field("line", &self.line()).field("content", &self.content()).finish()
    }
}
