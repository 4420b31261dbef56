//! Parsed records, and what can be asked of each.

use super::alphabet;
use super::cells::{self, Token};
use super::format::{Format, Located};
use super::source::Text;
use crate::{Grid, Puzzle};
use std::{fmt, sync::Arc};

/// The records of one [`Chunk`](super::Chunk). Keep one per thread: parsing reuses its buffers.
#[derive(Default)]
pub struct Records {
    pub(super) origin: Option<Origin>,
    pub(super) entries: Vec<Entry>,
    /// Only the first `grid_count` belong to this chunk. The rest is room that need not be cleared.
    pub(super) grids: Vec<Grid>,
    pub(super) grid_count: usize,
    pub(super) others: Vec<Result<Puzzle, String>>,
}

/// Where a chunk's records come from.
pub(super) struct Origin {
    pub text: Text,
    pub format: Arc<Format>,
    pub header: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub line: u64,
    pub start: u32,
    pub end: u32,
    pub slot: Slot,
}

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Grid(u32),
    Other(u32),
}

impl Records {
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
        self.entries.iter().map(|entry| Record { records: self, entry })
    }

    /// The record at `index`, counted from 0 within the chunk.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Record<'_>> {
        self.entries.get(index).map(|entry| Record { records: self, entry })
    }

    /// The grids of the [`Content::Grid`] records, in order.
    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.grids[..self.grid_count]
    }

    /// The comments, titles and header row above a table, as written but without any count line. It is empty except
    /// in an input's first chunk.
    pub fn header(&self) -> &[u8] {
        self.origin.as_ref().map_or(&[], |origin| &origin.header)
    }
}

impl fmt::Debug for Records {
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
    /// What is wrong, and what to do.
    Invalid(&'a str),
}

/// One puzzle, or one unreadable attempt at a puzzle.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
}

impl<'a> Record<'a> {
    /// The line on which it starts, counted from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.entry.line
    }

    /// What it holds.
    #[inline]
    pub fn content(&self) -> Content<'a> {
        match self.entry.slot {
            Slot::Grid(index) => Content::Grid(&self.records.grids[index as usize]),
            Slot::Other(index) => match &self.records.others[index as usize] {
                Ok(puzzle) => Content::Puzzle(puzzle),
                Err(reason) => Content::Invalid(reason),
            },
        }
    }

    /// A copy of its puzzle, or what is wrong.
    pub fn to_puzzle(&self) -> Result<Puzzle, &'a str> {
        match self.content() {
            Content::Grid(grid) => Ok(Puzzle::try_from(grid).expect("a parsed grid holds only digits")),
            Content::Puzzle(puzzle) => Ok(puzzle.clone()),
            Content::Invalid(reason) => Err(reason),
        }
    }

    /// The record as written, without its last line end. UTF-16 has become UTF-8; all other bytes are kept.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        &self.origin().text.bytes()[self.entry.start as usize..self.entry.end as usize]
    }

    /// The digits of the solution stored beside the puzzle. A damaged one has 0 in each cell that cannot be read, so
    /// that it fails a check instead of going unseen.
    pub fn stored_solution(&self) -> Option<Vec<u8>> {
        let (puzzle, text) = (self.to_puzzle().ok()?, self.locate()?.parts.solution?);
        let count = puzzle.cells().len();
        match solution_tokens(text, count) {
            Some(tokens) => {
                let digits = alphabet::digits(&tokens, *puzzle.symbols(), puzzle.shape().side());
                Some(digits.map(|digit| digit.unwrap_or(0)).collect())
            }
            None => (text.len() >= count * 3 / 4 || cells::is_scientific(text)).then(|| vec![0; count]),
        }
    }

    /// The exact number of solutions stored beside the puzzle: under a name that says so, or as in `puzzle:count`.
    pub fn stored_count(&self) -> Option<u64> {
        cells::integer(self.locate()?.parts.count?)
    }

    #[inline]
    pub(super) fn origin(&self) -> &'a Origin {
        self.records.origin.as_ref().expect("records come from a chunk")
    }

    pub(super) fn locate(&self) -> Option<Located<'a>> {
        let mut tokens = Vec::new();
        let parts = self.origin().format.locate(self.text(), &mut tokens).ok()?;
        Some(Located { tokens, parts })
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record").field("line", &self.line()).field("content", &self.content()).finish()
    }
}

pub(super) fn solution_tokens(text: &[u8], count: usize) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::with_capacity(count);
    cells::split(text, &mut tokens, |tokens| tokens.len() == count).then_some(tokens)
}
