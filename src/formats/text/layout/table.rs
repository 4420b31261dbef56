//! One puzzle per line, alone or among other fields.

use super::fields::{Delimiter, unquote};
use crate::formats::text::cells::{self, Token};
use crate::formats::text::decoder::{Decoder, is_region_map};
use crate::formats::text::format::{Parts, explain};
use crate::formats::text::names::is_true;
use crate::formats::text::source::range_in;

/// Which field holds what, counted from 0.
#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: Delimiter,
    pub puzzle: usize,
    /// The fields that a grid takes: one, or one for each cell.
    pub width: usize,
    pub solution: Option<usize>,
    pub count: Option<usize>,
    pub capped: Option<usize>,
    pub regions: Option<usize>,
    /// Whether a row that lacks a puzzle in that field may have it elsewhere.
    pub search: bool,
    /// The header row and its rules, which are no records even where they are repeated.
    pub furniture: Vec<Vec<u8>>,
    pub names: Vec<String>,
    pub other_grids: Vec<usize>,
}

impl Table {
    pub fn new(delimiter: Delimiter, puzzle: usize) -> Self {
        let (solution, count, capped, regions) = (None, None, None, None);
        Self {
            delimiter,
            puzzle,
            width: 1,
            solution,
            count,
            capped,
            regions,
            search: false,
            furniture: Vec::new(),
            names: Vec::new(),
            other_grids: Vec::new(),
        }
    }

    pub fn starts_with_puzzle(&self) -> bool {
        self.puzzle == 0 && self.width == 1 || self.search && self.solution.is_none()
    }

    /// The puzzle's field, if it has 81 bytes and nothing else in the row needs a closer look.
    #[inline]
    pub fn plain_cells<'a>(&self, row: &'a [u8]) -> Option<&'a [u8; 81]> {
        let mut fields = self.delimiter.split(row);
        if self.width > 1
            || self.puzzle > 0 && (cells::is_comment(row) || fields.by_ref().take(self.puzzle).any(could_be_map))
        {
            return None;
        }
        let (cells, after) = self.grid_field(fields.rest()?)?;
        if after.len() >= 81 {
            // A solution usually follows, and stepping over it is quicker than searching it for a delimiter.
            let next = self.grid_field(after).filter(|(next, _)| next[0] != next[1] && next[0] != next[9]);
            let others = next.map_or(after, |(_, after)| after);
            if others.len() >= 81 && self.delimiter.split(others).any(could_be_map) {
                return None;
            }
        }
        Some(cells)
    }

    /// Splits a field of 81 bytes, quoted or not, from the fields after it.
    #[inline(always)]
    fn grid_field<'a>(&self, fields: &'a [u8]) -> Option<(&'a [u8; 81], &'a [u8])> {
        let quoted = fields.first() == Some(&b'"');
        let (cells, after) = fields[usize::from(quoted)..].split_first_chunk()?;
        match if quoted { after.strip_prefix(b"\"")? } else { after } {
            [] => Some((cells, &[])),
            [next, after @ ..] => self.delimiter.matches(*next).then_some((cells, after)),
        }
    }

    pub fn locate<'a>(
        &self,
        row: &'a [u8],
        decoder: &Decoder,
        tokens: &mut Vec<Token<'a>>,
    ) -> Result<Parts<'a>, String> {
        let may_be_whole = self.search && self.delimiter == Delimiter::Any;
        if may_be_whole && decoder.split(cells::without_comment(row), tokens).is_some() {
            return Ok(Parts::default());
        }
        let fields: Vec<&[u8]> = self.delimiter.split(row).collect();
        let puzzle = self.grid_at(self.puzzle, row, &fields);
        if let Some(size) = puzzle.and_then(|puzzle| decoder.split(puzzle, tokens)) {
            return self.parts(row, &fields, size.side, decoder);
        }
        // The likeliest puzzle is the first word that resembles one: a damaged puzzle must not yield to its solution.
        let words: Vec<&[u8]> = Delimiter::Any.split(row).collect();
        let is_long = |word: &[u8]| 2 * word.len() >= decoder.required_side().unwrap_or(8).pow(2);
        let is_attempt = |word: &[u8]| is_long(word) && cells::resembles_puzzle(word) || cells::is_scientific(word);
        let likeliest = words.iter().position(|word| is_attempt(word) || decoder.probe(word).is_some());
        let Some(index) = likeliest.filter(|_| self.search) else {
            return Err(match puzzle {
                _ if may_be_whole => explain(cells::without_comment(row), decoder),
                Some(puzzle) => explain(puzzle, decoder),
                None => format!("the puzzle belongs in field {}, but the row has {}", self.puzzle + 1, fields.len()),
            });
        };
        match decoder.probe(unquote(words[index])) {
            Some((_, false)) if self.solution.is_some() => Err(explain(puzzle.unwrap_or_default(), decoder)),
            Some((size, _)) => {
                decoder.split(unquote(words[index]), tokens);
                Table::new(Delimiter::Any, index).parts(row, &words, size.side, decoder)
            }
            None => Err(explain(unquote(words[index]), decoder)),
        }
    }

    /// The text of the grid that starts in field `first`.
    pub fn grid_at<'a>(&self, first: usize, row: &'a [u8], fields: &[&'a [u8]]) -> Option<&'a [u8]> {
        match *fields.get(first..first.checked_add(self.width)?)? {
            [first, .., last] => Some(&row[range_in(row, first).start..range_in(row, last).end]),
            ref only => only.first().map(|field| unquote(field)),
        }
    }

    fn parts<'a>(
        &self,
        row: &'a [u8],
        fields: &[&'a [u8]],
        side: usize,
        decoder: &Decoder,
    ) -> Result<Parts<'a>, String> {
        let value = |index: Option<usize>| fields.get(index?).map(|field| unquote(field).trim_ascii());
        let is_spare = |index: &usize| *index != self.puzzle && Some(*index) != self.regions;
        let spare = || (0..fields.len()).filter(is_spare).map(|index| (index, unquote(fields[index]).trim_ascii()));
        let is_solution =
            |text: &&[u8]| text.len() == side * side && decoder.probe(text).is_some_and(|(_, open)| !open);
        let solution = match self.solution {
            Some(first) => self.grid_at(first, row, fields).map(<[u8]>::trim_ascii),
            None => spare().map(|(_, text)| text).find(is_solution),
        };
        // A search that stopped early leaves only a lower bound.
        let is_cut_short = || spare().any(|(_, text)| matches!(text, b"undecided" | b"solved"));
        let is_capped = || match self.capped {
            Some(_) => value(self.capped).is_some_and(is_true),
            None => solution == Some(b"multiple"),
        };
        let count = value(self.count).filter(|_| !is_cut_short() && !is_capped());
        let regions = match self.regions {
            Some(index) => {
                Some(value(self.regions).ok_or(format!("the row has no region map in field {}", index + 1))?)
            }
            None => None,
        };
        let map = spare().filter(|_| regions.is_none()).find(|(_, text)| is_region_map(text, side));
        Ok(Parts { solution, count, regions, unclaimed_map: map.map(|(index, text)| ((index + 1).to_string(), text)) })
    }
}

#[inline]
fn could_be_map(field: &[u8]) -> bool {
    field.len() >= 81 && is_region_map(unquote(field).trim_ascii(), 9)
}
