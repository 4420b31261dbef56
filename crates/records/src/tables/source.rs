//! Cuts a binary table into chunks.

use super::columns::Design;
use super::origin::TableOrigin;
use crate::batches::{Chunk, Source};
use crate::options::ReadOptions;
use lanedoku_core::{Error, Puzzle};
use lanedoku_tables::{BATCH_ROWS, Stream};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// How many rows have a say in the roles of the columns.
const SAMPLE_ROWS: usize = 256;

pub struct TableSource {
    stream: Stream,
    design: Arc<Design>,
    size: u64,
    chunk_rows: usize,
    /// An empty table still gives one chunk, which has its columns.
    has_begun: bool,
}

impl TableSource {
    pub fn new(mut stream: Stream, is_array: bool, options: &ReadOptions) -> Result<Self, Error> {
        let stated =
            Vec::from_iter([&options.column, &options.regions_column].into_iter().flatten().map(ToString::to_string));
        // Every shard takes its sample from the start, so that all read alike.
        let sample = stream.sample(SAMPLE_ROWS, |name| stated.iter().any(|stated| stated.starts_with(name)))?;
        let design = Arc::new(Design::of(&stream.no_rows()?, &sample, is_array, options)?);
        let chunk_rows = chunk_rows(design.first_puzzle(&sample));
        if let Some(shard) = options.shard {
            stream.keep_share(shard.index(), shard.count());
        }
        let left = stream.rows_left();
        Ok(Self { stream, design, size: left.end - left.start, chunk_rows, has_begun: false })
    }
}

/// Slow puzzles come in small chunks, so that they spread over the threads.
fn chunk_rows(first: Option<Puzzle>) -> usize {
    match first {
        Some(puzzle) if puzzle.shape().side() > 16 || puzzle.pencilmarks().is_some() => 2,
        Some(puzzle) if puzzle.shape().has_own_rules() => 16,
        Some(puzzle) if puzzle.shape().side() > 9 => 64,
        _ => BATCH_ROWS,
    }
}

impl Source for TableSource {
    fn next_chunk(&mut self) -> Result<Option<Chunk>, Error> {
        let line = self.stream.rows_left().start + 1;
        let taken = self.stream.take(self.chunk_rows).map_err(|error| error.at_line(line));
        let rows = match (std::mem::replace(&mut self.has_begun, true), taken?) {
            (_, Some(rows)) => rows,
            (false, None) => self.stream.no_rows()?,
            (true, None) => return self.stream.check_unchanged().map(|()| None),
        };
        let (size, design) = (rows.count() as u64, Arc::clone(&self.design));
        let work = AssertUnwindSafe((rows, self.stream.errand()));
        Ok(Some(Chunk::new(size, move |batch| {
            let AssertUnwindSafe((rows, errand)) = { work };
            errand();
            TableOrigin::fill(batch, rows, line, design);
        })))
    }

    fn drop_fields(&mut self) {
        // A bulky column seems empty in the sample, but is not worth watching.
        let (bulky, design) = (self.stream.bulky_columns(), &self.design);
        let is_idle = |at: usize| bulky.contains(&at) && design.reader.is_unknown(at) && !design.holds_grids(at);
        self.stream.want(|column| design.has_role(column) && !is_idle(column));
    }

    fn is_table(&self) -> bool {
        true
    }

    fn size(&self) -> Option<u64> {
        Some(self.size)
    }

    fn warnings(&self) -> &[Error] {
        self.design.reader.warning().map_or(&[], std::slice::from_ref)
    }

    fn explanation(&self) -> Vec<(&'static str, String)> {
        let layout = ("layout", format!("{}, by its first bytes", self.stream.format()));
        [layout].into_iter().chain(self.design.reader.explanation()).collect()
    }
}
