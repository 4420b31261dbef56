//! Whether a field's value is a grid that goes with its record's puzzle.

use super::moves::is_mask;
use crate::batches::{Record, Value};
use crate::jobs::dataset::read_reply;
use crate::roles::{rules::is_notation, stored::spelt_in};
use crate::text::cells::rows_with_repeats;
use lanedoku_core::Puzzle;

/// No text keeps most of so many givens by chance.
const TELLING_GIVENS: usize = 12;

/// What a value with as many cells as the puzzle is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// A number, a time or a hash.
    Misspelt,
    /// A bad prediction, or any list of small numbers.
    Spelt,
    Grid,
}

/// What a field holds that cannot be transformed.
pub(super) type Stale = &'static str;

pub(super) struct Original<'a> {
    pub puzzle: &'a Puzzle,
    pub record: Record<'a>,
}

impl Original<'_> {
    /// `None` if the value has not that many cells.
    pub fn likeness_of(&self, value: &Value<'_>, offset: u8) -> Result<Option<Likeness>, Stale> {
        let (puzzle, text) = (self.puzzle, value.to_string());
        let items = text.split(|mark| "[], \r\n".contains(mark)).filter(|item| !item.is_empty());
        let items = Vec::from_iter(items.take_while(|_| text.starts_with('[')));
        if self.is_shifted_in(&items, offset) {
            return Err("digits that count from 0 or from 2");
        } else if let Some(cells) = value.grid_for(puzzle, offset).filter(|_| items.len() == puzzle.cells().len()) {
            return Ok(Some(self.likeness(&cells, true)));
        } else if is_notation(text.as_bytes()) {
            return Ok(None);
        }
        let found = spelt_in(text.as_bytes(), puzzle);
        let is_missed = |cells: Vec<u8>| {
            self.likeness(&cells, false) == Likeness::Grid && found.iter().all(|(other, _)| *other != cells)
        };
        if found.is_empty() && self.is_described_by(&items) {
            Err("a value for each cell that is no digit")
        } else if read_reply(puzzle, &text).is_some_and(is_missed) || found.is_empty() && self.runs_through(&text) {
            Err("a grid in a spelling that cannot be rewritten")
        } else {
            Ok(found.iter().map(|(cells, is_spelt)| self.likeness(cells, *is_spelt)).max())
        }
    }

    fn is_kept_by(&self, cells: &[u8]) -> bool {
        let kept = self.puzzle.cells().iter().zip(cells).filter(|&(given, cell)| *given > 0 && given == cell);
        4 * kept.count() > 3 * self.puzzle.clues()
    }

    /// Whether it has some digits, and few rows that repeat one.
    fn is_sound(&self, cells: &[u8]) -> bool {
        let side = self.puzzle.shape().side();
        4 * rows_with_repeats(cells, side) < side && cells.iter().filter(|&&it| it > 0).count() >= side
    }

    fn likeness(&self, cells: &[u8], is_spelt: bool) -> Likeness {
        match is_spelt {
            true if self.is_kept_by(cells) || self.is_sound(cells) || is_mask(cells) && self.is_marked_by(cells) => {
                Likeness::Grid
            }
            true => Likeness::Spelt,
            false if self.is_kept_by(cells) && self.puzzle.clues() >= TELLING_GIVENS => Likeness::Grid,
            false => Likeness::Misspelt,
        }
    }

    /// Whether a list is the puzzle or its solution with each number one too high or too low.
    fn is_shifted_in(&self, items: &[&str], offset: u8) -> bool {
        let is_grid_less = |less: i16| {
            let cell =
                |item: &&str| u8::try_from(item.parse::<i16>().ok()?.checked_sub(i16::from(offset) + less)?).ok();
            let cells: Option<Vec<u8>> = items.iter().map(cell).collect();
            cells.is_some_and(|cells| self.is_kept_by(&cells) && self.is_sound(&cells))
        };
        items.len() == self.puzzle.cells().len() && !is_grid_less(0) && (is_grid_less(1) || is_grid_less(-1))
    }

    /// Whether flags, one for each cell, are about the cells. Sixteen may as well be the results of sixteen attempts.
    fn is_marked_by(&self, flags: &[impl PartialEq]) -> bool {
        flags.len() > 16 || self.has_givens_told_by(flags)
    }

    /// Whether one value stands at the givens and nowhere else, or likewise at the blanks.
    fn has_givens_told_by(&self, items: &[impl PartialEq]) -> bool {
        [true, false].into_iter().any(|are_givens| {
            let places = || self.puzzle.cells().iter().map(|&cell| (cell > 0) == are_givens).zip(items);
            let first = places().find(|(is_marked, _)| *is_marked);
            first.is_some_and(|(_, mark)| places().all(|(is_marked, item)| is_marked == (item == mark)))
        })
    }

    /// Whether a list is one-hot, or has an item about each cell.
    fn is_described_by(&self, items: &[&str]) -> bool {
        let (count, side) = (self.puzzle.cells().len(), self.puzzle.shape().side());
        let are_bits = items.iter().all(|it| ["0", "1", "0.0", "1.0", "true", "false", "True", "False"].contains(it));
        let ones = || items.iter().filter(|item| item.starts_with(['1', 't', 'T'])).count();
        match items.len() == count {
            true => are_bits && self.is_marked_by(items) || self.has_givens_told_by(items),
            false => {
                are_bits
                    && [side * count, (side + 1) * count].contains(&items.len())
                    && [count, self.puzzle.clues()].contains(&ones())
            }
        }
    }

    /// Whether the text has the puzzle or its stored solution among other digits, as a list of tokens does.
    fn runs_through(&self, text: &str) -> bool {
        let digits = Vec::from_iter(text.bytes().filter_map(|it| b"0123456789.".iter().position(|&digit| digit == it)));
        let has = |grid: &[u8]| {
            digits.windows(grid.len()).any(|run| run.iter().zip(grid).all(|(it, &cell)| it % 10 == usize::from(cell)))
        };
        let is_telling = self.puzzle.clues() >= TELLING_GIVENS && digits.len() >= self.puzzle.cells().len();
        is_telling
            && (has(self.puzzle.cells())
                || self.record.stored_solution().is_some_and(|it| !it.contains(&0) && has(&it)))
    }
}
