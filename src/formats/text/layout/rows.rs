//! Grids written a row to a line.

use super::fields::Delimiter;
use crate::Shape;
use crate::formats::text::cells::{self, Token, Value};
use crate::formats::text::decoder::Decoder;
use crate::formats::text::error::excerpt;
use crate::formats::text::frames::{Frame, Step};
use crate::formats::text::source::{CHUNK_BYTES, Cursor, Source, Span, range_in};

/// How many blank lines, rules and comments may stand together inside a grid.
const MAX_BREAK_LINES: usize = 8;

#[derive(Clone, Debug)]
pub struct Rows {
    /// `None` where sizes may mix.
    pub side: Option<usize>,
    /// Whether letters are symbols, so that a word can be a row.
    pub letters: bool,
    /// The blank, where a row of nothing else would also pass for a rule.
    pub stroke: Option<u8>,
    pub sheet: Option<Sheet>,
}

/// Rows from a spreadsheet, where an empty field is a blank.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    pub delimiter: u8,
    /// The field of a row's first cell.
    pub margin: usize,
    /// Whether the margin numbers the rows.
    pub numbered: bool,
    /// How many empty rows are spacing after a title, and after a grid.
    pub lead: usize,
    pub gap: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Blank,
    /// A rule or a comment.
    Rule,
    Title,
    /// A few digits: alone they number a grid, but together they are the rows of a smaller one.
    Narrow,
    /// With its number of cells.
    Row(usize),
    /// A spreadsheet row that is either all blanks or spacing.
    Empty,
    Damaged,
    /// A whole puzzle.
    Whole,
}

impl Line {
    fn is_row(self) -> bool {
        matches!(self, Line::Row(_) | Line::Empty | Line::Damaged)
    }
}

/// Rows that follow each other directly.
#[derive(Clone, Copy)]
struct Run {
    count: usize,
    /// How many of them come before the first that is not empty.
    empty: usize,
    end: usize,
    after: Cursor,
}

impl Rows {
    /// What a line is. A row's cells are left in `tokens`.
    pub fn classify<'a>(&self, line: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Line {
        if cells::is_comment(line) {
            return Line::Rule;
        }
        let (whole, line) = (line, cells::without_comment(line));
        let is_row = match self.sheet {
            Some(sheet) => self.split_sheet_row(line, sheet, tokens) && self.accepts(tokens, decoder),
            None => cells::split_row(line, tokens, |tokens| self.accepts(tokens, decoder)),
        };
        let is_numbered = self.sheet.is_some_and(|sheet| sheet.numbered);
        let is_stroke = |token: &Token| matches!(token.text, [stroke @ (b'-' | b'_' | b'*'), ..] if Some(*stroke) != self.stroke && token.text != b"-1");
        match cells::is_empty_row(line) {
            true if is_row && !is_numbered => Line::Empty,
            true => Line::Blank,
            false if is_numbered && !line.first().is_some_and(|byte| byte.is_ascii_digit() || *byte == b'"') => {
                Line::Title
            }
            false if is_row && !tokens.iter().all(is_stroke) => Line::Row(tokens.len()),
            false if cells::is_rule(line) => Line::Rule,
            false if self.whole_puzzle(whole, decoder).is_some() => Line::Whole,
            false if self.is_damaged_row(line) => Line::Damaged,
            false if is_narrow_row(line) => Line::Narrow,
            false => Line::Title,
        }
    }

    fn accepts(&self, tokens: &[Token], decoder: &Decoder) -> bool {
        let width = tokens.len();
        self.side.map_or((Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&width), |side| side == width)
            && (self.letters || tokens.iter().all(Token::is_numeric))
            && decoder.can_spell(tokens, width)
    }

    fn split_sheet_row<'a>(&self, line: &'a [u8], sheet: Sheet, tokens: &mut Vec<Token<'a>>) -> bool {
        let columns = sheet.margin..sheet.margin + self.side.unwrap_or(0);
        tokens.clear();
        Delimiter::Byte(sheet.delimiter).split(line).enumerate().all(|(column, field)| {
            match columns.contains(&column) {
                true => cells::field_token(field).map(|token| tokens.push(token)).is_some(),
                false => sheet.numbered && column == 0 || cells::is_empty_row(field),
            }
        })
    }

    /// Grids are often followed by their one-line form.
    fn whole_puzzle<'a>(&self, line: &'a [u8], decoder: &Decoder) -> Option<&'a [u8]> {
        let is_puzzle = |text: &&[u8]| {
            let has_side = |side| self.side.map_or(side >= 7, |own| own == side);
            text.len() >= self.side.unwrap_or(7).pow(2)
                && decoder.probe(text).is_some_and(|(size, _)| has_side(size.side))
        };
        Some(cells::without_comment(line))
            .filter(is_puzzle)
            .or_else(|| cells::words(line).filter(|word| !cells::is_rule(word)).find(is_puzzle))
    }

    /// Whether a line that is no row is still too much like one to be a title.
    fn is_damaged_row(&self, line: &[u8]) -> bool {
        let side = self.side.unwrap_or(9);
        if is_date_or_move(line.trim_ascii()) {
            return false;
        }
        let (mut numeric, mut others, mut cell_words) = (0, 0, 0);
        for word in cells::words(line) {
            let length = cells::glyphs(word).count();
            let digits = cells::glyphs(word).filter(Token::is_numeric).count();
            let is_row_long = length + 1 >= side && !cells::is_rule(word);
            let blanks = cells::glyphs(word).filter(|token| token.value == Value::Blank).count();
            // Words seldom have a letter three times running, as the rows of a region map do.
            let repeats = length == side && word.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
            if is_row_long && (length == digits && length == side || 3 * blanks > length || repeats)
                || cells::resembles_puzzle(word) && length > 2 * side
            {
                return true;
            }
            (numeric, others) = (numeric + digits, others + length - digits);
            cell_words += usize::from(length == 1 || length == digits);
        }
        2 * numeric > side && others <= 1
            || cell_words + 1 >= side && others <= side
            || self.sheet.is_some_and(|sheet| line.contains(&sheet.delimiter)) && (others == 0 || cell_words > 2)
    }

    fn next(&self, source: &mut Source, cursor: &mut Cursor, decoder: &Decoder) -> Option<(Span, Line)> {
        let span = source.next_line(cursor)?;
        Some((span, self.classify(source.text(span), decoder, &mut Vec::with_capacity(Shape::MAX_SIDE))))
    }

    /// Up to `most` rows from `cursor` on.
    fn run(&self, source: &mut Source, cursor: Cursor, most: usize, decoder: &Decoder) -> Run {
        let mut run = Run { count: 0, empty: 0, end: cursor.offset, after: cursor };
        let mut ahead = cursor;
        while run.count < most && ahead.offset - cursor.offset < CHUNK_BYTES {
            let Some((span, line)) = self.next(source, &mut ahead, decoder).filter(|(_, line)| line.is_row()) else {
                break;
            };
            let empty = run.empty + usize::from(line == Line::Empty && run.empty == run.count);
            run = Run { count: run.count + 1, empty, end: span.end, after: ahead };
        }
        run
    }

    /// Passes the lines between two runs, and returns the most blank lines that stood together.
    fn pass_break(&self, source: &mut Source, cursor: &mut Cursor, decoder: &Decoder) -> Option<usize> {
        let (mut blanks, mut most) = (0, 0);
        for _ in 0..=MAX_BREAK_LINES {
            let mut ahead = *cursor;
            blanks = match self.next(source, &mut ahead, decoder)?.1 {
                Line::Blank => blanks + 1,
                Line::Rule => 0,
                line => return line.is_row().then_some(most),
            };
            (*cursor, most) = (ahead, most.max(blanks));
        }
        None
    }

    /// Passes the narrow rows that follow one, and returns where the last of them ends.
    fn pass_narrow_rows(&self, source: &mut Source, cursor: &mut Cursor, decoder: &Decoder) -> Option<usize> {
        let (mut ahead, mut end) = (*cursor, None);
        for _ in 0..Shape::MAX_SIDE {
            match self.next(source, &mut ahead, decoder) {
                Some((span, Line::Narrow)) => (*cursor, end) = (ahead, Some(span.end)),
                Some((_, Line::Rule)) => {}
                _ => break,
            }
        }
        end
    }

    /// Finds the next grid. `spacing` is how many empty rows may be passed first.
    pub fn step(&self, source: &mut Source, cursor: &mut Cursor, spacing: &mut usize, decoder: &Decoder) -> Step {
        let start = *cursor;
        let Some((span, line)) = self.next(source, cursor, decoder) else { return Step::End };
        let allowed = std::mem::take(spacing);
        match line {
            Line::Whole => return Step::record(span),
            Line::Title => *spacing = self.sheet.map_or(0, |sheet| sheet.lead),
            Line::Empty if allowed > 0 => *spacing = allowed - 1,
            Line::Narrow => {
                if let Some(end) = self.pass_narrow_rows(source, cursor, decoder) {
                    let fault = Some("this grid is smaller than the first; to read both sizes, give --mixed".into());
                    return Step::Record(Frame { span: Span { end, ..span }, fault });
                }
            }
            Line::Blank | Line::Rule => {}
            Line::Row(_) | Line::Empty | Line::Damaged => {
                let side = if let Line::Row(width) = line { width } else { self.side.unwrap_or(9) };
                let (grid, fault) = Self { side: Some(side), ..*self }.grid(source, start, side, decoder);
                if grid.count > 0 {
                    (*cursor, *spacing) = (grid.after, self.sheet.map_or(0, |sheet| sheet.gap));
                }
                if grid.empty < grid.count {
                    return Step::Record(Frame { span: Span { end: grid.end, ..span }, fault });
                } else if grid.count == 0 {
                    return Step::record(span);
                }
            }
        }
        Step::Skip
    }

    /// Joins runs into one grid, without borrowing rows from the next grid to make up for missing ones.
    fn grid(&self, source: &mut Source, start: Cursor, side: usize, decoder: &Decoder) -> (Run, Option<String>) {
        let mut grid = self.run(source, start, side, decoder);
        let (band, mut inner_break) = (grid.count, None);
        while grid.count < side && grid.empty < grid.count && grid.after.offset - start.offset < CHUNK_BYTES {
            let mut ahead = grid.after;
            let Some(blanks) = self.pass_break(source, &mut ahead, decoder) else { break };
            // A break unlike the one between the earlier bands is the end of a grid that lacks some.
            let is_regular = side.is_multiple_of(band) && grid.count.is_multiple_of(band);
            if is_regular && *inner_break.get_or_insert(blanks) != blanks || !is_regular && source.eager {
                break;
            }
            let run = self.run(source, ahead, side - grid.count, decoder);
            let is_last_band = blanks == 0 && run.count == band;
            let goes_on = !source.eager && self.run(source, run.after, 1, decoder).count > 0;
            if goes_on && !is_last_band || source.eager && run.count != band {
                break;
            }
            grid = Run { count: grid.count + run.count, empty: grid.empty, ..run };
        }
        if grid.count == side && !source.eager && grid.empty < side {
            // Where the next grid follows at once, it has at least a band of rows.
            let extra = self.run(source, grid.after, band, decoder);
            let is_stray =
                if self.sheet.is_some_and(|sheet| sheet.gap > 0) { extra.empty == 0 } else { extra.count < band };
            if is_stray && extra.empty < extra.count {
                grid = Run { count: side + extra.count, empty: grid.empty, ..extra };
            }
        }
        let fault = if grid.count != side {
            Some(format!(
                "the grid needs {side} rows, not {}; add or remove rows, and leave a line between grids",
                grid.count
            ))
        } else {
            (source.eager && grid.empty > 0).then(|| EMPTY_ROWS.to_owned())
        };
        (grid, fault)
    }

    /// Puts the cells of a grid's rows in `tokens`.
    pub fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<(), String> {
        let (mut rows, mut cells, mut count) = (self.clone(), Vec::with_capacity(Shape::MAX_SIDE), 0);
        tokens.clear();
        for line in text.split(|&byte| byte == b'\n' || byte == b'\r') {
            count += 1;
            match rows.classify(line, decoder, &mut cells) {
                Line::Row(_) | Line::Empty => {
                    rows.side = Some(cells.len());
                    check_walls(line, &cells, decoder)?;
                    tokens.append(&mut cells);
                }
                Line::Whole => {
                    decoder.split(rows.whole_puzzle(line, decoder).unwrap_or(line), tokens);
                }
                Line::Damaged => return Err(rows.explain(cells::without_comment(line), count, decoder)),
                Line::Blank | Line::Rule | Line::Title | Line::Narrow => count -= 1,
            }
        }
        Ok(())
    }

    fn explain(&self, line: &[u8], number: usize, decoder: &Decoder) -> String {
        let side = self.side.unwrap_or(9);
        if side <= 9 && is_candidate_row(line, side) {
            return "this grid lists candidates, where a given looks like a lone candidate; give the puzzle's givens, \
                    or pencilmarks as one line of 729 characters"
                .into();
        }
        let mut tokens = Vec::new();
        cells::split_anyhow(line, &mut tokens);
        let is_stray = |token: &&Token| !(self.letters || token.is_numeric()) || !decoder.can_spell(&[**token], side);
        match tokens.iter().find(is_stray) {
            Some(stray) => {
                format!("row {number} holds {}, which is no symbol of this grid; correct it", excerpt(stray.text))
            }
            None if tokens.len() == side => format!("row {number} is unevenly spaced or mixes alphabets; correct it"),
            None => {
                format!("row {number} has {} cells, but needs {side}; write each blank, or give --mixed", tokens.len())
            }
        }
    }
}

/// Refuses a row whose bars draw other regions than the default boxes, unless an option has stated them.
fn check_walls(line: &[u8], row: &[Token], decoder: &Decoder) -> Result<(), String> {
    let side = row.len();
    let has_wall = |cell: &usize| {
        let between = &line[range_in(line, row[cell - 1].text).end..range_in(line, row[*cell].text).start];
        between.contains(&b'|') || between.starts_with("│".as_bytes()) || between.starts_with(" │".as_bytes())
    };
    let is_stated = decoder.options.shape.as_ref().is_some_and(|shape| shape.side() == side);
    let Some((_, width)) = Shape::with_side(side).ok().and_then(|shape| shape.box_size()).filter(|_| !is_stated) else {
        return Ok(());
    };
    let walls = || (1..side).filter(has_wall);
    if walls().all(|cell| cell % width == 0) || walls().count() == side - 1 {
        return Ok(());
    }
    Err(format!("the bars draw other regions than boxes {width} cells wide; give --box or --regions"))
}

pub const EMPTY_ROWS: &str =
    "an empty row could be part of a grid or spacing between grids; write 0 or . in each blank cell";

/// Whether a line has a group of digits for each cell, as Simple Sudoku, SudoCue and HoDoKu show candidates.
pub fn is_candidate_row(line: &[u8], side: usize) -> bool {
    let is_group = |word: &[u8]| word.strip_prefix(b"u").unwrap_or(word).iter().all(|byte| matches!(byte, b'1'..=b'9'));
    let is_several = |word: &[u8]| word.len() > 1 && word.is_sorted_by(|a, b| a < b);
    cells::words(line).count() == side && cells::words(line).all(is_group) && cells::words(line).any(is_several)
}

fn is_narrow_row(line: &[u8]) -> bool {
    cells::glyphs(line).all(|token| token.is_numeric())
        && cells::glyphs(line).count() >= Shape::MIN_SIDE
        && !is_date_or_move(line.trim_ascii())
}

/// Dates head grids, and Simple Sudoku logs moves such as `E450023` below them.
fn is_date_or_move(line: &[u8]) -> bool {
    let pattern: Vec<u8> = line.iter().take(12).map(|byte| if byte.is_ascii_digit() { b'9' } else { *byte }).collect();
    match &pattern[..] {
        [b'I' | b'E', digits @ ..] => digits.len() < 8 && digits.iter().all(|&byte| byte == b'9'),
        date => matches!(date, b"9999-99-99" | b"99-99-9999" | b"99.99.9999" | b"99/99/9999" | b"9999/99/99"),
    }
}
