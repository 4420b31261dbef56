//! Reading the rows of a table, whose columns are known.

use super::cells;
use super::columns::Columns;
use super::cut::{Content, Cut};
use super::decoder::Decoder;
use super::delimited::{Delimiter, Joiner, Quoting, unquote};
use super::faults::fault;
use super::layout::{Framer, Layout, Parts};
use super::lines::{self, reason};
use super::names::is_true;
use super::normalise::{Token, field_token, glyphs, range_in, without_comment};
use super::plain::{could_be_map, has_blanks, read_grid};
use super::regions::is_region_map;
use super::window::{Cursor, Window};
use crate::batches::{Field, Fields, Schema};
use lanedoku_core::{Error, Grid, Remedy};
use std::{ops::Range, sync::Arc};

#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: Delimiter,
    pub columns: Columns,
    /// Why the puzzle is taken from its column.
    pub why: &'static str,
    /// How many fields most rows have.
    pub usual: usize,
    /// How many a row must have, where a header says so.
    pub least: usize,
    /// Whether a row that lacks a puzzle in its field may have it elsewhere.
    pub search: bool,
    /// Whether a full grid in the puzzle's field may be a solution out of place.
    pub doubts_full: bool,
    /// The header row and its rules, which are no records even where they are repeated.
    pub furniture: Vec<Vec<u8>>,
    /// The blanks of the first puzzles. A line of nothing but another stroke is a rule.
    pub blanks: Vec<Vec<u8>>,
    /// The blank that the quick way knows, beside `0`.
    pub blank: u8,
}

/// A row, split.
struct Row<'a> {
    text: &'a [u8],
    fields: Vec<&'a [u8]>,
}

impl<'a> Row<'a> {
    fn new(text: &'a [u8], delimiter: Delimiter) -> Self {
        Self { text, fields: delimiter.split(text).collect() }
    }

    /// The text of the grid in these fields.
    fn grid(&self, columns: Range<usize>) -> Option<&'a [u8]> {
        match *self.fields.get(columns)? {
            [first, .., last] => Some(&self.text[range_in(self.text, first).start..range_in(self.text, last).end]),
            ref only => only.first().map(|field| unquote(field)),
        }
    }

    fn value(&self, index: usize) -> Option<&'a [u8]> {
        self.fields.get(index).map(|field| unquote(field).trim_ascii())
    }

    /// The values outside these fields.
    fn others(&self, taken: Range<usize>) -> impl Iterator<Item = (usize, &'a [u8])> {
        (0..self.fields.len())
            .filter(move |index| !taken.contains(index))
            .filter_map(|index| Some((index, self.value(index)?)))
    }
}

impl Table {
    fn puzzle(&self) -> Range<usize> {
        self.columns.schema.puzzle.clone()
    }

    /// Splits a field of 81 bytes, quoted or not, from any fields after it.
    #[inline(always)]
    fn grid_field<'a>(&self, fields: &'a [u8]) -> Option<(&'a [u8; 81], Option<&'a [u8]>)> {
        let quoted = fields.first() == Some(&b'"');
        let (cells, after) = fields[usize::from(quoted)..].split_first_chunk()?;
        match if quoted { after.strip_prefix(b"\"")? } else { after } {
            [] => Some((cells, None)),
            [next, after @ ..] => self.delimiter.matches(*next).then_some((cells, Some(after))),
        }
    }

    /// Whether the fields after the first `count` need no closer look.
    #[inline(always)]
    fn is_plain_tail(&self, mut count: usize, mut tail: Option<&[u8]>) -> bool {
        // A solution usually follows, and stepping over it is quicker than searching it for a delimiter.
        if let Some((_, after)) =
            tail.and_then(|it| self.grid_field(it)).filter(|(it, _)| count < self.usual && !could_be_map(it))
        {
            (count, tail) = (count + 1, after);
        }
        match tail {
            None => count >= self.least,
            Some(tail) if tail.len() < 81 => {
                count + 1 >= self.least
                    || count + 1 + tail.iter().filter(|&&it| self.delimiter.matches(it)).count() >= self.least
            }
            Some(tail) => {
                let fields = self.delimiter.split(tail);
                !fields.clone().any(is_map_field) && (self.least..=self.usual).contains(&(count + fields.count()))
            }
        }
    }

    /// Refuses a row whose fields have moved, so that its puzzle's field holds something else that can be read.
    fn check_place(&self, row: &Row, puzzle: &[u8], decoder: &Decoder) -> Result<(), Error> {
        let (count, usual) = (row.fields.len(), self.usual);
        let miscounted = || {
            Err(fault(format!("the row has {count} fields, but the others have {usual}; put them in their columns")))
        };
        if self.puzzle().len() > 1 {
            let is_ended = row.fields.get(self.puzzle().end).is_some_and(|next| field_token(next).is_none());
            return if count == usual || self.puzzle().start == 0 && is_ended { Ok(()) } else { miscounted() };
        } else if count < self.least
            && !self.search
            && self.columns.schema.other_grids.iter().any(|&it| it > self.puzzle().start)
        {
            return miscounted();
        }
        let Some((size, false)) = self.doubts_full.then(|| decoder.probe(puzzle)).flatten() else { return Ok(()) };
        match row.others(self.puzzle()).find(|(_, text)| decoder.probe(text) == Some((size, true))) {
            Some((index, _)) => Err(fault(format!(
                "field {} holds a full grid and field {} a puzzle, unlike the other rows; put them in their columns",
                self.puzzle().start + 1,
                index + 1
            ))),
            None if count < usual && self.columns.schema.solution.is_some() => miscounted(),
            None => Ok(()),
        }
    }

    /// The puzzle of a row that has none in its field.
    fn search<'a>(&self, row: &Row<'a>, decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let (own, words) = (row.grid(self.puzzle()), Row::new(row.text, Delimiter::Any));
        // The likeliest puzzle is the first word that resembles one: a damaged puzzle must not yield to its solution.
        let is_long = |word: &[u8]| 2 * word.len() >= decoder.required_side().unwrap_or(8).pow(2);
        let is_attempt = |word: &[u8]| is_long(word) && cells::resembles_puzzle(word) || cells::is_scientific(word);
        let likeliest = words.fields.iter().position(|word| is_attempt(word) || decoder.probe(word).is_some());
        // Under a header, a row with all its fields must not take a puzzle from a note.
        let is_eligible = |index: &usize| {
            let (word, own) = (unquote(words.fields[*index]), own.unwrap_or_default());
            let is_field = row.others(self.puzzle()).any(|(_, field)| field == word) && !own.trim_ascii().is_empty();
            self.least == 0 || row.fields.len() != self.usual || is_field || own.as_ptr_range().contains(&word.as_ptr())
        };
        let Some(index) = likeliest.filter(|index| self.search && is_eligible(index)) else {
            let (field, count) = (self.puzzle().start + 1, row.fields.len());
            return Err(match own {
                _ if self.may_be_whole() => decoder.why_not(without_comment(row.text)),
                Some(own) => decoder.why_not(own),
                None => fault(format!("the puzzle belongs in field {field}, but the row has {count}")),
            });
        };
        let puzzle = unquote(words.fields[index]);
        match decoder.probe(puzzle) {
            Some((_, false)) if self.columns.schema.solution.is_some() => Err(decoder.why_not(own.unwrap_or_default())),
            Some((size, _)) => {
                decoder.split(puzzle, tokens);
                let schema = Schema { puzzle: index..index + 1, ..Schema::bare() };
                let moved = Columns { schema, count: None, capped: None, regions: None };
                Ok(Parts {
                    doubt: self.doubt(row, puzzle, size.length()),
                    ..parts(&moved, &words, puzzle, size.side, decoder)?
                })
            }
            None => Err(decoder.why_not(puzzle)),
        }
    }

    fn may_be_whole(&self) -> bool {
        self.search && self.delimiter == Delimiter::Any
    }

    fn doubt(&self, row: &Row, puzzle: &[u8], cell_count: usize) -> Option<Error> {
        let (count, usual, place) = (row.fields.len(), self.usual, range_in(row.text, puzzle));
        let around = [&row.text[..place.start], without_comment(&row.text[place.end..])];
        if count > usual && around.iter().any(|text| cells::has_run_of_cells(text, cell_count)) {
            return Some(fault(
                "the row holds a second puzzle, which is not read; check whether two lines were joined",
            ));
        }
        (count < self.least)
            .then(|| fault(format!("the row has {count} fields, but the others have {usual}; check that it is whole")))
    }

    /// Whether a line has the table's fields, and a puzzle in its place.
    fn is_row(&self, line: &[u8], decoder: &Decoder) -> bool {
        let row = Row::new(line, self.delimiter);
        row.fields.len() == self.usual && row.grid(self.puzzle()).is_some_and(|puzzle| decoder.probe(puzzle).is_some())
    }

    fn is_rule(&self, line: &[u8]) -> bool {
        let is_blank = |token: Token| token.text == b"." || self.blanks.iter().any(|blank| blank == token.text);
        let is_drawn = !line.is_ascii()
            || line
                .windows(3)
                .any(|three| three[0] == three[2] && b"-=_*~".contains(&three[1]) && three[0] == three[1]);
        lines::is_rule(line) && is_drawn && !glyphs(line).any(is_blank)
    }
}

#[inline]
fn is_map_field(field: &[u8]) -> bool {
    field.len() >= 81 && is_region_map(unquote(field).trim_ascii(), 9)
}

/// What stands beside the puzzle.
fn parts<'a>(
    columns: &Columns,
    row: &Row<'a>,
    puzzle: &'a [u8],
    side: usize,
    decoder: &Decoder,
) -> Result<Parts<'a>, Error> {
    let spare = || row.others(columns.schema.puzzle.clone()).filter(|(index, _)| Some(*index) != columns.regions);
    let is_solution = |text: &&[u8]| match text.len() == side * side {
        true => decoder.probe(text).is_some_and(|(_, is_open)| !is_open),
        false => side >= 9 && 4 * text.len() >= 3 * side * side && text.iter().all(|byte| matches!(byte, b'1'..=b'9')),
    };
    let solution = match &columns.schema.solution {
        Some(fields) => row.grid(fields.clone()).map(<[u8]>::trim_ascii),
        None => spare().map(|(_, text)| text).find(is_solution),
    };
    // A search that stopped early leaves only a lower bound.
    let is_cut_short = || spare().any(|(_, text)| matches!(text, b"undecided" | b"solved"));
    let is_capped =
        || columns.capped.map_or(solution == Some(b"multiple"), |index| row.value(index).is_some_and(is_true));
    let count = columns.count.and_then(|index| row.value(index)).filter(|_| !is_cut_short() && !is_capped());
    let map = |index: usize| {
        row.value(index).ok_or_else(|| fault(format!("the row has no region map in field {}", index + 1)))
    };
    let regions = columns.regions.map(map).transpose()?;
    let stray = spare().filter(|_| regions.is_none()).find(|(_, text)| is_region_map(text, side));
    let stray_map = stray.and_then(|(index, map)| decoder.unclaimed_map(&(index + 1).to_string(), map));
    Ok(Parts { puzzle, solution, count, regions, stray_map, doubt: None })
}

impl Layout for Table {
    fn describe(&self) -> String {
        match self.columns.schema.names.len() {
            1 => "one puzzle on each line".into(),
            _ => format!("one puzzle on each line, in fields parted by {}", self.delimiter.name()),
        }
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Rows { table: self, joiner: Joiner::default() })
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let whole = without_comment(text);
        if self.may_be_whole() && decoder.split(whole, tokens).is_some() && !(self.doubts_full && self.usual > 1) {
            return Ok(Parts::bare(whole));
        }
        let row = Row::new(text, self.delimiter);
        let Some((puzzle, size)) = row.grid(self.puzzle()).and_then(|it| Some((it, decoder.split(it, tokens)?))) else {
            return self.search(&row, decoder, tokens);
        };
        self.check_place(&row, puzzle, decoder)?;
        Ok(Parts {
            doubt: self.doubt(&row, puzzle, size.length()),
            ..parts(&self.columns, &row, puzzle, size.side, decoder)?
        })
    }

    fn schema(&self) -> Option<&Schema> {
        Some(&self.columns.schema)
    }

    fn why_that_field(&self) -> Option<&'static str> {
        Some(self.why)
    }

    fn fields<'a>(&self, text: &'a [u8], decoder: &Decoder, fields: &mut Fields<'a>) {
        let (count, named) = (self.columns.schema.names.len(), &mut fields.named);
        let mut split = self.delimiter.split(text);
        named.extend(split.by_ref().take(count - 1).map(Field::Delimited));
        if let Some((rest, last)) = split.rest().zip(split.next()) {
            named.push(if split.next().is_none() { Field::Delimited(last) } else { Field::Bare(rest) });
        }
        named.resize(count, Field::NULL);
        let index = self.puzzle().start;
        let has_moved = self.may_be_whole() && !matches!(named[index], Field::Delimited(puzzle) if puzzle.len() >= 16);
        if has_moved && let Ok(Parts { puzzle, .. }) = self.locate(text, decoder, &mut Vec::new()) {
            let place = range_in(text, puzzle);
            let (before, after) = (text[..place.start].trim_ascii(), text[place.end..].trim_ascii());
            if (index > 0 || before.is_empty()) && (index + 1 < count || after.is_empty()) {
                named.fill(Field::NULL);
                let texts = [(index.wrapping_sub(1), before), (index, puzzle), (index + 1, after)];
                texts
                    .into_iter()
                    .filter(|(_, text)| !text.is_empty())
                    .for_each(|(at, text)| named[at] = Field::Bare(text));
            }
        }
    }

    fn write(&self, text: &[u8], _: &[u8], out: &mut Vec<u8>) -> bool {
        out.extend_from_slice(text);
        true
    }

    fn is_by_line(&self, text: &[u8]) -> bool {
        memchr::memchr(b'"', text).is_none()
    }

    fn skips(&self, line: &[u8], decoder: &Decoder) -> Option<(&'static str, Option<Error>)> {
        let why = match lines::filler(line, &decoder.options) {
            Some(reason::COMMENT) if !line.starts_with(b"/") && self.is_row(line, decoder) => {
                let doubt = fault("this row has the table's fields and a puzzle, but its # makes it a comment");
                return Some((
                    reason::COMMENT,
                    Some(doubt.with_remedy(Remedy::new("to read it, give {}", "no_comments"))),
                ));
            }
            Some(why) => why,
            None if self.furniture.iter().any(|known| known == line) => reason::HEADER,
            None if line.len() > 8 && line[..8].iter().any(u8::is_ascii_digit) => return None,
            None if self.is_rule(line) || lines::is_bracket(line) => reason::RULE,
            None => return None,
        };
        Some((why, None))
    }

    #[inline]
    fn read_plain(&self, row: &[u8], grid: &mut Grid) -> bool {
        let (Range { start, end }, mut fields) = (self.puzzle(), self.delimiter.split(row));
        let could_be_comment = || matches!(row.trim_ascii_start(), [b'#' | b'/', ..] | [b'"', b'#', ..]);
        if end - start > 1 || start > 0 && (could_be_comment() || fields.by_ref().take(start).any(is_map_field)) {
            return false;
        }
        let Some((cells, tail)) = fields.rest().and_then(|rest| self.grid_field(rest)) else { return false };
        read_grid(cells, self.blank, grid) && self.is_plain_tail(end, tail) && (!self.doubts_full || has_blanks(grid))
    }

    fn bare_blank(&self) -> Option<u8> {
        let is_bare = self.least <= 1 && !self.doubts_full && (self.puzzle() == (0..1) || self.search);
        is_bare.then_some(self.blank)
    }
}

#[derive(Clone)]
struct Rows {
    table: Arc<Table>,
    joiner: Joiner,
}

impl Framer for Rows {
    fn step(
        &mut self,
        window: &mut Window,
        cursor: &mut Cursor,
        decoder: &Decoder,
        cut: &mut Cut,
    ) -> Result<bool, Error> {
        let start = *cursor;
        let Some(first) = window.next_line(cursor) else { return Ok(false) };
        if let Some((why, doubt)) =
            self.table.skips(window.text(first), decoder).filter(|_| window.text(first) != b"\"")
        {
            cut.skip(first.line, why);
            cut.warn(first.line, doubt);
            return Ok(true);
        }
        let (span, quoting) = self.joiner.row(window, cursor, first);
        match quoting {
            Quoting::Unfinished => {
                (*cursor, cut.ran_out) = (start, true);
                return Ok(false);
            }
            Quoting::Stray => {
                cut.warn(span.line, fault("a quote is not closed within 1 MiB, so the line is read by itself"))
            }
            Quoting::Closed if span.end == first.end => {}
            Quoting::Closed if self.table.furniture.iter().any(|known| known == window.text(span)) => {
                cut.skip(cursor.line - 1, reason::HEADER);
                return Ok(true);
            }
            Quoting::Closed => {
                let mut later = window.bytes(first.end..span.end).split(|byte| b"\r\n".contains(byte));
                let doubt =
                    "a quoted field runs on over lines that look like rows; check whether its quote is a stray one";
                let is_row =
                    |line: &[u8]| self.table.is_row(line, decoder) && line.iter().filter(|&&it| it == b'"').count() < 3;
                let last =
                    later.next_back().filter(|_| self.table.puzzle().start == 0 || window.text(first).len() > 81);
                cut.warn(span.line, later.chain(last).any(is_row).then(|| fault(doubt)));
            }
        }
        cut.record(span, cursor.line - 1, Content::Unread);
        Ok(true)
    }
}
