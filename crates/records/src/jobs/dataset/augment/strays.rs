//! Finding the further fields that hold grids, and refusing those that a copy would keep stale.

use super::changes::{Changes, is_shared};
use super::moves::is_mask;
use crate::batches::measures::Measure;
use crate::batches::{Batch, Field, Fields, Record, Value};
use crate::jobs::dataset::read_reply;
use crate::output::Format;
use crate::roles::{rules::is_notation, stored::spelt_in};
use lanedoku_core::{Error, ErrorKind, Puzzle};

/// No text keeps most of so many givens by chance.
const TELLING_GIVENS: usize = 12;

/// The lead at which a field surely holds grids. Sixteen numbers can look like a 4x4 by chance, so there each row has
/// only one vote.
const SURE: i32 = 8;

/// What a field holds that cannot be transformed.
type Stale = &'static str;

impl Changes {
    /// With every further field in which this batch has grids.
    pub fn for_batch(&self, batch: &Batch) -> Result<Self, Error> {
        let (mut leads, mut fields) = (vec![0; batch.field_names().len()], Fields::default());
        let is_own = |index: &usize| self.puzzle.contains(index) || self.solution.contains(index);
        (0..leads.len()).filter(is_own).for_each(|index| leads[index] = SURE);
        let has_fields = !self.watched.is_empty() && (!self.is_bare || batch.format() == Some(Format::JsonLines));
        for record in batch.iter().filter(|record| has_fields && record.error().is_none()) {
            record.fields(&mut fields);
            self.vote(record, &fields, batch, &mut leads).map_err(|(name, stale)| {
                let reason = format!("{name:?} holds {stale}; leave that field out, or make it from the copies");
                Error::new(ErrorKind::Unsupported, reason).at_line(record.line())
            })?;
        }
        let other_grids = (0..leads.len()).filter(|index| leads[*index] > 0 && !is_own(index)).collect();
        Ok(Self { other_grids, ..self.clone() })
    }

    fn vote(
        &self,
        record: Record<'_>,
        fields: &Fields<'_>,
        batch: &Batch,
        leads: &mut [i32],
    ) -> Result<(), (String, Stale)> {
        let count = record.cell_count();
        let holds = |field: &Field<'_>| {
            record.to_puzzle().map_or(Ok(None), |it| Original(&it, record).is_in(&field.value(), batch.offset()))
        };
        for (index, field) in self.watched.iter().filter_map(|&index| Some((index, fields.named.get(index)?))) {
            let is_sure = leads[index] >= SURE;
            if field.may_hold_cells(count, is_sure) {
                leads[index] += match holds(field).map_err(|stale| (batch.field_names()[index].clone(), stale))? {
                    Some(true) if count > 16 => SURE,
                    Some(true) => 1,
                    Some(false) if count == 16 && !is_sure => -1,
                    _ => 0,
                };
            }
        }
        let has_grid =
            |field: &Field<'_>| field.may_hold_cells(count, false) && !matches!(holds(field), Ok(None | Some(false)));
        let is_stale = |(name, field): &&(String, Field<'_>)| {
            !is_shared(name) && (Measure::named(name).is_ok() || has_grid(field))
        };
        let late = fields.extra.iter().find(is_stale);
        late.map_or(Ok(()), |(name, _)| Err((name.clone(), "a grid or a measure, but the first records lack it")))
    }
}

struct Original<'a>(&'a Puzzle, Record<'a>);

impl Original<'_> {
    /// Whether the cells in a value are a grid to transform. `None` if it has not that many cells.
    fn is_in(&self, value: &Value<'_>, offset: u8) -> Result<Option<bool>, Stale> {
        let (puzzle, text) = (self.0, value.to_string());
        let items = text.split(|mark| "[], \r\n".contains(mark)).filter(|item| !item.is_empty());
        let items = Vec::from_iter(items.take_while(|_| text.starts_with('[')));
        if let Some(cells) = value.grid_for(puzzle, offset).filter(|_| items.len() == puzzle.cells().len()) {
            let is_shifted =
                !self.is_kept_by(&cells) && self.is_kept_by(&Vec::from_iter(cells.iter().map(|it| it + 1)));
            let is_from_zero = is_shifted && cells.iter().max() == Some(&(puzzle.shape().side() as u8 - 1));
            return if is_from_zero { Err("digits that count from 0") } else { Ok(Some(self.is_grid(&cells, true))) };
        } else if is_notation(text.as_bytes()) {
            return Ok(None);
        }
        let found = spelt_in(text.as_bytes(), puzzle);
        let is_missed = |cells: Vec<u8>| self.is_grid(&cells, false) && found.iter().all(|(other, _)| *other != cells);
        if found.is_empty() && self.is_described_by(&items) {
            Err("a value for each cell that is no digit")
        } else if read_reply(puzzle, &text).is_some_and(is_missed) || found.is_empty() && self.runs_through(&text) {
            Err("a grid in a spelling that cannot be rewritten")
        } else {
            Ok(found.iter().map(|(cells, is_spelt)| self.is_grid(cells, *is_spelt)).max())
        }
    }

    fn is_kept_by(&self, cells: &[u8]) -> bool {
        let kept = self.0.cells().iter().zip(cells).filter(|&(given, cell)| *given > 0 && given == cell);
        4 * kept.count() > 3 * self.0.clues()
    }

    /// A number, a time or a hash may have as many characters as a small grid has cells.
    fn is_grid(&self, cells: &[u8], is_spelt: bool) -> bool {
        let side = self.0.shape().side();
        let repeats = |row: &&[u8]| (0..side).any(|at| row[at] != 0 && row[..at].contains(&row[at]));
        let is_sound = || {
            4 * cells.chunks(side).filter(repeats).count() < side && cells.iter().filter(|&&it| it > 0).count() >= side
        };
        match is_spelt {
            true => self.is_kept_by(cells) || is_mask(cells) || is_sound(),
            false => self.is_kept_by(cells) && self.0.clues() >= TELLING_GIVENS,
        }
    }

    /// Whether a list is one-hot, or has an item for each cell that tells the givens from the blanks.
    fn is_described_by(&self, items: &[&str]) -> bool {
        let (cells, side) = (self.0.cells(), self.0.shape().side());
        let is_bit = |item: &&str| ["0", "1", "0.0", "1.0", "true", "false", "True", "False"].contains(item);
        let marks = |are_givens: bool| {
            let (marked, others): (Vec<_>, Vec<_>) = items.iter().zip(cells).partition(|it| (*it.1 > 0) == are_givens);
            marked.first().is_some_and(|(mark, _)| {
                marked.iter().all(|(item, _)| item == mark) && others.iter().all(|(item, _)| item != mark)
            })
        };
        let ones = || items.iter().filter(|item| item.starts_with(['1', 't', 'T'])).count();
        let is_one_hot = [side, side + 1].iter().any(|depth| items.len() == depth * cells.len())
            && items.iter().all(is_bit)
            && [cells.len(), self.0.clues()].contains(&ones());
        is_one_hot || items.len() == cells.len() && (items.iter().all(is_bit) || marks(true) || marks(false))
    }

    /// Whether the text has the puzzle or its stored solution among other digits, as a list of tokens does.
    fn runs_through(&self, text: &str) -> bool {
        let digits = Vec::from_iter(text.bytes().filter_map(|it| b"0123456789.".iter().position(|&digit| digit == it)));
        let has = |grid: &[u8]| {
            digits.windows(grid.len()).any(|run| run.iter().zip(grid).all(|(it, &cell)| it % 10 == usize::from(cell)))
        };
        let is_telling = self.0.clues() >= TELLING_GIVENS && digits.len() >= self.0.cells().len();
        is_telling && (has(self.0.cells()) || self.1.stored_solution().is_some_and(|it| !it.contains(&0) && has(&it)))
    }
}
