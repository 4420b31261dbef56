//! Reading rows of fields, whose roles are known. Under a header every row is a record, and must have its fields.

use super::cells;
use super::cut::{Content, Cut};
use super::decoder::Decoder;
use super::delimited::{Delimiter, Extent, Joiner, unquote};
use super::faults::{fault, ragged};
use super::layout::{Framer, Layout, Scan};
use super::lines::{self, reason};
use super::normalise::{Token, glyphs, range_in, without_comment, words};
use super::plain::{could_be_map, has_blanks, read_grid};
use crate::batches::{Field, Fields};
use crate::output::Format;
use crate::roles::{Parts, Roles, rules};
use lanedoku_core::{Error, Grid, words::counted};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: Delimiter,
    pub roles: Roles,
    /// How many fields the header has, or else most rows.
    pub width: usize,
    /// How many a row must have.
    pub least: usize,
    pub has_header: bool,
    /// Whether the puzzle may be in another word of a line than in the first lines, or be the whole line.
    pub may_move: bool,
    /// The header row and its rules, which are no records even where they are repeated.
    pub furniture: Vec<Vec<u8>>,
    /// The blanks of the first puzzles. A line of nothing but another stroke is a rule.
    pub blanks: Vec<Vec<u8>>,
    /// The blank that the quick way knows, beside `0`.
    pub blank: u8,
}

impl Table {
    #[inline]
    fn column(&self) -> usize {
        self.roles.schema.puzzle.start
    }

    /// The fields as written. Those of a line whose puzzle has moved are put back in their columns.
    fn split<'a>(&self, text: &'a [u8], decoder: &Decoder) -> Vec<&'a [u8]> {
        let (fields, whole) = (Vec::from_iter(self.delimiter.split(text)), without_comment(text));
        let is_puzzle = |text: &[u8]| rules::is_notation(text) || decoder.probe(text).is_some();
        let length = decoder.settled.map(|(size, _)| size.length());
        let own = fields.get(self.column()).map(|own| unquote(own).trim_ascii());
        if !self.may_move || own.is_some_and(|own| Some(own.len()) == length) {
            return fields;
        }
        // A damaged puzzle must not yield to its solution, so it is the first word that resembles one.
        let is_long = |word: &[u8]| 2 * word.len() >= decoder.required_side().unwrap_or(8).pow(2);
        let is_like = |word: &[u8]| cells::resembles_puzzle(word) || cells::has_run_of_cells(word, 81);
        let is_attempt = |word: &[u8]| is_long(word) && is_like(word) || cells::is_scientific(word);
        let words = Vec::from_iter(Delimiter::Any.split(text));
        let moved = match words.iter().position(|word| is_attempt(word) || is_puzzle(unquote(word))) {
            _ if self.delimiter == Delimiter::Any && is_puzzle(whole) => vec![whole],
            _ if own.is_some_and(is_puzzle) => return fields,
            Some(at) if self.roles.schema.solution.is_none() || words.len() > at + 1 => words[at..].to_vec(),
            None if self.delimiter == Delimiter::Any => vec![whole],
            _ => return fields,
        };
        let before = text[..range_in(text, moved[0]).start].trim_ascii();
        let padding = (1..=self.column()).map(|at| if at == self.column() { before } else { &text[..0] });
        padding.chain(moved).collect()
    }

    /// Refuses a row that has lost a field, or gained another row.
    fn check_width(&self, row: &[&[u8]], cell_count: usize) -> Result<(), Error> {
        let (count, width) = (row.len(), self.width);
        let is_exact = self.has_header || self.roles.schema.puzzle.len() > 1;
        let mut others =
            row.iter().enumerate().filter(|&(at, _)| at != self.column()).take_while(|(_, it)| !it.starts_with(b"#"));
        if count < self.least || is_exact && row.iter().skip(width).any(|field| !field.is_empty()) {
            let whose = if self.has_header { "the header has" } else { "the others have" };
            Err(fault(format!(
                "the row has {}, but {whose} {width}; put them in their columns",
                counted(count as u64, "field")
            )))
        } else if count > width && others.any(|(_, field)| cells::has_run_of_cells(field, cell_count)) {
            Err(fault("the line holds a second puzzle; check whether two lines were joined"))
        } else {
            Ok(())
        }
    }

    /// Whether a line that begins like a comment is one of the rows.
    fn is_row(&self, line: &[u8], decoder: &Decoder) -> bool {
        let fields = Vec::from_iter(self.delimiter.values(line));
        let is_puzzle = |own: &&[u8]| decoder.probe(own).is_some() || cells::resembles_long_puzzle(own);
        match self.has_header {
            _ if fields.len() == 1 || self.delimiter == Delimiter::Any && matches!(fields[0], b"#" | b"//") => false,
            true => fields.len() == self.width || words(line).any(lines::is_puzzle_word),
            false => {
                fields.len() == self.width && self.column() > 0 && fields.get(self.column()).is_some_and(is_puzzle)
            }
        }
    }

    fn is_rule(&self, line: &[u8]) -> bool {
        let is_blank = |token: Token| token.text == b"." || self.blanks.iter().any(|blank| blank == token.text);
        let is_stroke = |three: &[u8]| three[0] == three[1] && three[1] == three[2] && b"-=_*~".contains(&three[0]);
        lines::is_rule(line) && (!line.is_ascii() || line.windows(3).any(is_stroke)) && !glyphs(line).any(is_blank)
    }

    /// Whether nothing matters about these short fields but their number.
    #[inline]
    fn is_only_counted(&self, fields: &[u8]) -> bool {
        self.delimiter != Delimiter::Any
            && !self.roles.has_rules()
            && fields.iter().all(|&byte| byte != b'"' && byte != b'{')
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
}

impl Layout for Table {
    fn describe(&self) -> String {
        match (self.has_header, self.roles.schema.names.len()) {
            (true, _) => format!("a table with a header, in fields parted by {}", self.delimiter.name()),
            (_, 1) => "one puzzle on each line".into(),
            _ => format!("one puzzle on each line, in fields parted by {}", self.delimiter.name()),
        }
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Rows { joiner: Joiner::new(self.delimiter, Some(self.width)), table: self })
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        if self.may_move
            && self.width == 1
            && let Ok(parts) = self.roles.locate(&[without_comment(text)], decoder, tokens)
        {
            return Ok(parts);
        }
        let row = self.row(text, decoder);
        let parts = self.roles.locate(&row, decoder, tokens);
        if parts.is_ok() && self.roles.schema.puzzle.len() > 1 && cells::is_ragged(text, tokens) {
            return Err(ragged());
        }
        self.check_width(&row, if parts.is_ok() { tokens.len().max(16) } else { usize::MAX }).and(parts)
    }

    fn roles(&self) -> Option<&Roles> {
        Some(&self.roles)
    }

    fn row<'a>(&self, text: &'a [u8], decoder: &Decoder) -> Vec<&'a [u8]> {
        let mut row = self.split(text, decoder);
        // A line may have spaces for blanks.
        let value = |field: &'a [u8]| {
            if field.len() == text.len() && field.len() == 81 { field } else { unquote(field).trim_ascii() }
        };
        row.iter_mut().for_each(|field| *field = value(field));
        row
    }

    fn fields<'a>(&self, text: &'a [u8], decoder: &Decoder, fields: &mut Fields<'a>) {
        let (count, named) = (self.roles.schema.names.len(), &mut fields.named);
        if count == 1 {
            return named.push(if self.may_move && !text.starts_with(b"\"") {
                Field::Bare(text)
            } else {
                Field::Delimited(text)
            });
        } else if self.may_move {
            named.extend(self.split(text, decoder).into_iter().map(Field::Delimited));
        } else {
            named.extend(self.delimiter.split(text).map(Field::Delimited));
        }
        let start = |field: &Field| if let Field::Delimited(field) = field { range_in(text, field).start } else { 0 };
        // The last column takes whatever has none of its own.
        let has_lost =
            self.column() == 0 && named.first().is_some_and(|first| !text[..start(first)].trim_ascii().is_empty());
        let has_more = named.iter().skip(count).any(|field| *field != Field::Delimited(b""));
        let rest = (has_lost || has_more).then(|| &text[if has_lost { 0 } else { start(&named[count - 1]) }..]);
        named.resize(count, Field::NULL);
        named[count - 1..].iter_mut().zip(rest).for_each(|(last, rest)| *last = Field::Bare(rest));
    }

    fn written_as(&self) -> (&'static str, Option<Format>) {
        let formats = [(b',', Format::Csv), (b'\t', Format::Tsv)];
        let format = formats.into_iter().find(|&(byte, _)| self.has_header && self.delimiter == Delimiter::Byte(byte));
        ("lines", format.map(|(_, format)| format))
    }

    fn write(&self, text: &[u8], _: &[u8], out: &mut Vec<u8>) -> bool {
        out.extend_from_slice(text);
        true
    }

    fn is_by_line(&self, text: &[u8]) -> bool {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]);
        let mut lines = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
        self.delimiter == Delimiter::Any
            || memchr::memchr(b'"', text).is_none()
            || lines.all(|line| self.delimiter.closes(line))
    }

    fn skips(&self, line: &[u8], decoder: &Decoder) -> Option<&'static str> {
        match lines::filler(line, &decoder.options) {
            // This is how a table of one column writes a missing value.
            Some(reason::EMPTY) if line == b"\"" || line == b"\"\"" && self.width == 1 => None,
            _ if self.furniture.iter().any(|known| known == line) => Some(reason::HEADER),
            Some(reason::COMMENT) if self.is_row(line, decoder) => None,
            Some(why) => Some(why),
            None if !self.has_header && lines::is_heading(line) => Some(reason::TITLE),
            None if line.len() > 8 && line[..8].iter().any(u8::is_ascii_digit) => None,
            None if self.has_header
                && self.delimiter != Delimiter::Byte(b'|')
                && self.delimiter.split(line).count() == self.width =>
            {
                None
            }
            None => (self.is_rule(line) || lines::is_bracket(line)).then_some(reason::RULE),
        }
    }

    #[inline]
    fn read_plain(&self, row: &[u8], grid: &mut Grid) -> bool {
        let (column, mut fields) = (self.column(), self.delimiter.split(row));
        let is_harmless = |(index, field): (usize, &[u8])| self.roles.is_harmless(index, field, unquote);
        let could_be_comment = || matches!(row.trim_ascii_start(), [b'#' | b'/', ..] | [b'"', b'#', ..]);
        if column > 0 && (could_be_comment() || !fields.by_ref().take(column).enumerate().all(is_harmless)) {
            return false;
        } else if self.roles.schema.puzzle.len() == grid.len() {
            let mut digit = || fields.next().filter(|it| matches!(it, [b'0'..=b'9'])).map(|it| it[0] - b'0');
            let has_cells = grid.iter_mut().all(|cell| digit().map(|digit| *cell = digit).is_some());
            let harmless = |count: usize, field| is_harmless((count, field)).then_some(count + 1);
            return has_cells
                && self.roles.is_plain()
                && (!self.roles.is_open || has_blanks(grid))
                && fields.try_fold(column + grid.len(), harmless) == Some(self.width);
        }
        let Some((cells, mut tail)) = fields.rest().and_then(|rest| self.grid_field(rest)) else { return false };
        if !(self.roles.is_one_field()
            && read_grid(cells, self.blank, grid)
            && (!self.roles.is_open || has_blanks(grid)))
        {
            return false;
        }
        // A solution usually follows, and stepping over it is quicker than searching it for a delimiter.
        let mut count = column + 1;
        if self.roles.schema.solution == Some(count..count + 1)
            && let Some(rest) = tail
            && let Some((solution, after)) = self.grid_field(rest)
            && !could_be_map(solution)
        {
            (count, tail) = (count + 1, after);
        }
        match tail {
            None => count >= self.least,
            Some(tail) if tail.len() < 81 && self.least <= count + 1 && !self.has_header && !self.roles.has_rules() => {
                true
            }
            Some(tail) if tail.len() < 81 && self.is_only_counted(tail) => {
                let more = tail.iter().filter(|&&byte| self.delimiter.matches(byte)).count();
                (self.least..=self.width).contains(&(count + 1 + more))
            }
            Some(_) => {
                fields.rest = tail;
                let harmless = |count: usize, field| is_harmless((count, field)).then_some(count + 1);
                fields.try_fold(count, harmless).is_some_and(|count| (self.least..=self.width).contains(&count))
            }
        }
    }

    fn bare_blank(&self) -> Option<u8> {
        let is_bare = self.least <= 1 && !self.roles.is_open && (self.column() == 0 || self.may_move);
        (is_bare && self.roles.is_one_field()).then_some(self.blank)
    }
}

#[derive(Clone)]
struct Rows {
    table: Arc<Table>,
    joiner: Joiner,
}

impl Framer for Rows {
    fn step(&mut self, Scan { window, cursor, decoder }: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let start = **cursor;
        let Some(first) = window.next_line(cursor) else { return Ok(false) };
        let mut why = self.table.skips(window.text(first), decoder);
        // What looks like a comment or an empty row may be the first line of a row.
        if why.is_some() && self.table.has_header {
            match self.joiner.row(window, &mut { **cursor }, first) {
                Extent::Row(row) if self.table.delimiter.split(window.text(row)).count() == self.table.width => {
                    why = why.filter(|_| row.end == first.end)
                }
                _ => {}
            }
        }
        if let Some(why) = why {
            cut.skip(first.line, why);
            return Ok(true);
        }
        match self.joiner.row(window, cursor, first) {
            Extent::Unfinished => (**cursor, cut.ran_out) = (start, true),
            Extent::Stray => {
                let reason = "a quote opens a field that is never closed, or that would swallow other rows; remove it";
                cut.record(first, first.line, Content::Fault(fault(reason)));
            }
            Extent::Row(span)
                if span.end > first.end && self.table.furniture.iter().any(|it| it == window.text(span)) =>
            {
                cut.skip(cursor.line - 1, reason::HEADER);
            }
            Extent::Row(span) => cut.record(span, cursor.line - 1, Content::Unread),
        }
        Ok(!cut.ran_out)
    }
}
