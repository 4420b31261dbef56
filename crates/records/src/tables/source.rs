//! Cuts a binary table into chunks.

use super::columns::Design;
use super::groups::{BATCH_ROWS, Fallible, Groups};
use super::origin::TableOrigin;
use crate::batches::{Batch, Chunk, Source};
use crate::guard::guarded;
use crate::options::ReadOptions;
use arrow_array::RecordBatch;
use lanedoku_core::Error;
use std::panic::AssertUnwindSafe;
use std::{ops::Range, sync::Arc};

pub struct TableSource {
    format: &'static str,
    rows: Rows,
    design: Arc<Design>,
    size: u64,
    chunk_rows: usize,
    /// An empty table still gives one chunk, which has its columns.
    has_begun: bool,
}

/// The rows of some groups, in order.
struct Rows {
    file: Box<dyn Groups>,
    sizes: Vec<u64>,
    unopened: Range<usize>,
    /// How many the open group has yet to give, by the file's own word.
    owed: Option<u64>,
    held: Option<RecordBatch>,
    line: u64,
}

impl Rows {
    fn rewind_to(&mut self, groups: Range<usize>) {
        (self.owed, self.held) = (None, None);
        (self.line, self.unopened) = (1 + self.sizes[..groups.start].iter().sum::<u64>(), groups);
    }

    fn peek(&mut self) -> Fallible<Option<&RecordBatch>> {
        while self.held.as_ref().is_none_or(|held| held.num_rows() == 0) {
            self.held = if self.owed.is_some() { self.file.next_rows()? } else { None };
            match (&self.held, self.owed) {
                (Some(rows), Some(owed)) if rows.num_rows() as u64 <= owed => {
                    self.owed = Some(owed - rows.num_rows() as u64);
                }
                (None, None | Some(0)) => {
                    let Some(group) = self.unopened.next() else { return Ok(None) };
                    self.file.open(group)?;
                    self.owed = Some(self.sizes[group]);
                }
                _ => return Err("a group has another number of rows than it claims".into()),
            }
        }
        Ok(self.held.as_ref())
    }

    fn take(&mut self, most: usize) -> Fallible<Option<RecordBatch>> {
        let Some(held) = self.peek()? else { return Ok(None) };
        let count = most.min(held.num_rows());
        let (taken, rest) = (held.slice(0, count), held.slice(count, held.num_rows() - count));
        (self.held, self.line) = (Some(rest), self.line + count as u64);
        Ok(Some(taken))
    }
}

impl TableSource {
    pub fn new<Format: Groups + 'static>(
        file: std::fs::File,
        name: &str,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let format = Format::format();
        guarded(format, || {
            let mut file = Box::new(Format::read(file)?);
            if options.mmap {
                file.map(name);
            }
            let sizes = file.sizes();
            let total = sizes.iter().try_fold(0u64, |total, &size| total.checked_add(size)).ok_or("too many rows")?;
            let mut rows = Rows { unopened: 0..sizes.len(), file, sizes, owed: None, held: None, line: 1 };
            // Every shard takes its sample from the start, so that all read alike.
            let empty = RecordBatch::new_empty(rows.file.schema());
            let sample = rows.peek()?.cloned().unwrap_or(empty);
            let design = Arc::new(Design::of(&sample, options)?);
            let mut first = Batch::default();
            design.read(&sample.slice(0, sample.num_rows().min(1)), 1, &mut first);
            let mut size = total;
            if let Some(shard) = options.shard {
                let bound = |index: u64| groups_before(&rows.sizes, index, shard.count(), total);
                let groups = bound(shard.index())..bound(shard.index() + 1);
                size = rows.sizes[groups.clone()].iter().sum();
                rows.rewind_to(groups);
            }
            Ok(Self { format, rows, design, size, chunk_rows: chunk_rows(&first), has_begun: false })
        })
    }
}

/// How many groups start in the first `shares` of `count` equal shares of the rows.
fn groups_before(sizes: &[u64], shares: u64, count: u64, total: u64) -> usize {
    let starts = sizes.iter().scan(0, |start, size| Some(std::mem::replace(start, *start + size)));
    starts.take_while(|&start| u128::from(start) * u128::from(count) < u128::from(total) * u128::from(shares)).count()
}

/// Slow puzzles come in small chunks, so that they spread over the threads.
fn chunk_rows(first: &Batch) -> usize {
    match first.get(0).and_then(|record| record.to_puzzle().ok()) {
        Some(puzzle) if puzzle.shape().side() > 16 || puzzle.pencilmarks().is_some() => 2,
        Some(puzzle) if puzzle.shape().side() > 9 => 64,
        _ => BATCH_ROWS,
    }
}

impl Source for TableSource {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        let line = self.rows.line;
        let taken = guarded(self.format, || self.rows.take(self.chunk_rows));
        let taken = taken.inspect_err(|_| self.rows.rewind_to(0..0)).map_err(|error| error.at_line(line));
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let empty = || is_first.then(|| RecordBatch::new_empty(self.rows.file.schema()));
        let Some(table) = taken?.or_else(empty) else { return Ok(None) };
        let (size, table, design) = (table.num_rows() as u64, AssertUnwindSafe(table), Arc::clone(&self.design));
        Ok(Some(Chunk::new(size, move |batch| {
            design.read(&table, line, batch);
            batch.set_origin(Arc::new(TableOrigin::new(table.clone(), design)));
        })))
    }

    fn size(&self) -> Option<u64> {
        Some(self.size)
    }

    fn warnings(&self) -> &[Error] {
        self.design.texts.warning().map_or(&[], std::slice::from_ref)
    }

    fn explanation(&self) -> Vec<(&'static str, String)> {
        let schema = &self.design.columns.schema;
        let named = |columns: &Range<usize>| match &schema.names[columns.clone()] {
            [first, .., last] => format!("the columns {first} to {last}"),
            only => format!("the column {}", only.concat()),
        };
        let mut lines = vec![("layout", format!("{}, by its first bytes", self.format))];
        lines.push(("puzzle", named(&schema.puzzle)));
        lines.extend(schema.solution.as_ref().map(|columns| ("solution", named(columns))));
        lines
    }
}
