//! How the rows of one input are written, and what a line is in that style.

use super::spaced;
use crate::text::cells::{self, split_row};
use crate::text::decoder::Decoder;
use crate::text::delimited::Delimiter;
use crate::text::lines;
use crate::text::normalise::{
    self, Token, Value, field_token, glyphs, is_next_label, is_prose, label_number, range_in, words,
};
use lanedoku_core::Shape;

/// No row, however it is padded, takes more text than this.
const LONGEST_ROW: usize = 4 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// `None` where sizes may mix.
    pub side: Option<usize>,
    /// Whether letters are symbols, so that a word can be a row.
    pub letters: bool,
    /// Whether each row begins with its number or letter.
    pub labelled: bool,
    /// The usual blank. A row of nothing else is no rule.
    pub blank: Vec<u8>,
    /// Whether bars begin and end most rows. Where spaces are blanks, nothing else tells a row from the end of one.
    pub framed: bool,
    pub sheet: Option<Sheet>,
}

/// Rows from a spreadsheet, where an empty field is a blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub delimiter: u8,
    /// How many fields most rows have.
    pub width: usize,
    /// The field of a row's first cell.
    pub margin: usize,
    /// How many empty rows are spacing after a title, and after a grid.
    pub lead: usize,
    pub gap: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Blank,
    Comment,
    Rule,
    Title,
    /// Too little like a row to be one alone. Several together are a grid that cannot be read.
    Faint,
    /// As `Faint`, with enough digits to be a row of a smaller grid.
    Narrow,
    Row,
    /// A spreadsheet row that is either all blanks or spacing.
    Empty,
    Damaged,
    /// A damaged row, or a title with digits in it.
    Doubtful,
    /// A whole puzzle, or an attempt at one.
    Whole,
}

impl Line {
    pub fn is_row(self) -> bool {
        matches!(self, Self::Row | Self::Empty | Self::Damaged | Self::Doubtful)
    }

    pub fn is_faint(self) -> bool {
        matches!(self, Self::Faint | Self::Narrow)
    }
}

impl Style {
    /// What a line is. A row's cells are left in `tokens`.
    pub fn classify<'a>(&self, whole: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Line {
        if lines::is_comment(whole, &decoder.options) {
            return Line::Comment;
        } else if self.is_plain_title(whole) {
            return Line::Title;
        }
        let line = normalise::without_comment(whole);
        let is_row = self.split(line, decoder, tokens);
        let is_filling = |token: &Token| {
            token.text != self.blank
                && (token.is_stroke() || token.value == Value::Mark && token.text.trim_ascii().is_empty())
        };
        match lines::is_empty_row(line) {
            true if is_row && self.sheet.is_some() => Line::Empty,
            _ if is_row && !tokens.iter().all(is_filling) => Line::Row,
            true => Line::Blank,
            false if lines::is_rule(line) && !whole.iter().any(u8::is_ascii_digit) => Line::Rule,
            false if self.whole_puzzle(whole, decoder).is_some() => Line::Whole,
            false => self.classify_rest(line, whole),
        }
    }

    /// A quick test for lines such as `Grid 01`.
    pub fn is_plain_title(&self, line: &[u8]) -> bool {
        let letters = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let is_word = (4..8).contains(&letters)
            && line[..letters].windows(2).all(|pair| pair[0] != pair[1] || pair[0] | 0x20 != b'x');
        let is_number =
            |rest: &[u8]| rest.len() <= 8 && rest.iter().all(|byte| byte.is_ascii_digit() || b" #:".contains(byte));
        self.side == Some(9)
            && !self.letters
            && is_word
            && is_prose(&line[..letters])
            && is_number(&line[letters..])
            && line.get(letters) == Some(&b' ')
    }

    /// Puts the cells of a row in `tokens`.
    pub fn split<'a>(&self, line: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> bool {
        let accept = |tokens: &[Token]| self.accepts(tokens, decoder);
        let label = normalise::without_label(line).filter(|_| self.labelled);
        let cells = label.map_or(line, |(_, rest)| rest);
        if line.len() > LONGEST_ROW || self.labelled && label.is_none() {
            return false;
        } else if let Some(sheet) = self.sheet {
            return self.split_sheet_row(line, sheet, tokens) && accept(tokens);
        } else if let Some(side) = self.side.filter(|_| self.framed && self.blank == b" ") {
            // A digit in place of a bar must not make up for a blank.
            return spaced::split(cells, side, true, tokens) && accept(tokens);
        }
        let without_second_label = || {
            let last = words(cells)
                .last()
                .filter(|last| label.is_some_and(|(number, _)| label_number(last) == Some(number)))?;
            Some(&cells[..range_in(cells, last).start])
        };
        let unwrapped = || {
            let inside = normalise::without_wrapper(cells);
            let bare = if self.letters {
                inside.rsplit(|it| b"[(".contains(it)).next().map_or(inside, |note| without_aside(inside, note))
            } else {
                normalise::without_note(inside)
            };
            let is_note = !words(&inside[bare.len()..]).any(lines::is_puzzle_word);
            (bare.len() < cells.len() && is_note).then_some(bare)
        };
        split_row(cells, tokens, accept)
            || self.side.is_some_and(|side| spaced::split(cells, side, self.framed, tokens)) && accept(tokens)
            || without_second_label().is_some_and(|cells| split_row(cells, tokens, accept))
            || unwrapped().is_some_and(|cells| split_row(cells, tokens, accept))
    }

    /// Whether a spreadsheet's row has more or fewer fields than most, so that its cells may have moved.
    pub fn has_odd_width(&self, line: &[u8]) -> bool {
        self.sheet.is_some_and(|sheet| Delimiter::Byte(sheet.delimiter).split(line).count() != sheet.width)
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
                true => field_token(field).map(|token| tokens.push(token)).is_some(),
                false if self.labelled && column == 0 => !lines::is_empty_row(field),
                false => lines::is_empty_row(field),
            }
        })
    }

    /// Grids are often followed by their one-line form.
    pub fn whole_puzzle<'a>(&self, line: &'a [u8], decoder: &Decoder) -> Option<&'a [u8]> {
        let cell_count = Some(self.side.unwrap_or(7).pow(2)).filter(|count| 2 * line.len() >= *count)?;
        let has_side = |side| self.side.map_or(side >= 7, |own| own == side);
        let is_puzzle =
            |text: &&[u8]| text.len() >= cell_count && decoder.probe(text).is_some_and(|(size, _)| has_side(size.side));
        let shortest = self.side.map_or(Shape::MAX_SIDE + 1, |side| (cell_count / 2).max(2 * side + 1));
        let is_attempt =
            |word: &&[u8]| word.len() >= shortest && glyphs(word).count() >= shortest && lines::is_puzzle_word(word);
        let words = || words(line).filter(|word| !lines::is_rule(word));
        Some(normalise::without_comment(line))
            .filter(is_puzzle)
            .or_else(|| words().find(is_puzzle))
            .or_else(|| words().find(is_attempt))
    }

    /// For a line that is neither a row nor a rule. `whole` is the line with any comment.
    fn classify_rest(&self, line: &[u8], whole: &[u8]) -> Line {
        let (side, line) = (self.side.unwrap_or(9), &line[..line.len().min(LONGEST_ROW)]);
        if lines::is_date(line) || is_move(line.trim_ascii()) || has_labels(line, side) {
            return Line::Title;
        }
        let (all, numeric) = (glyphs(line).count(), glyphs(line).filter(Token::is_numeric).count());
        let mut others = glyphs(whole).filter(|token| !token.is_numeric()).map(|token| token.text);
        let has_own_blank = glyphs(whole).take(side + 1).count() == side
            && others.next().is_some_and(|first| others.all(|it| it == first));
        match self.is_damaged_row(line) || has_own_blank && all > 0 {
            true if words(line).any(is_prose) => Line::Doubtful,
            true => Line::Damaged,
            false if all == numeric && all >= Shape::MIN_SIDE => Line::Narrow,
            false if all == numeric || all == side && !line.trim_ascii().contains(&b' ') => Line::Faint,
            false => Line::Title,
        }
    }

    /// Whether a line that is no row is still too much like one to be a title.
    fn is_damaged_row(&self, line: &[u8]) -> bool {
        let side = self.side.unwrap_or(9);
        let (mut numeric, mut others, mut cell_words) = (0, 0, 0);
        for word in words(line) {
            let (length, digits) = (glyphs(word).count(), glyphs(word).filter(Token::is_numeric).count());
            let is_row_long = length + 1 >= side && !lines::is_rule(word);
            let blanks = glyphs(word).filter(|token| matches!(token.value, Value::Blank | Value::Mark)).count();
            // Words seldom have a letter three times running, as the rows of a region map do.
            let repeats = length == side && word.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
            if is_row_long && (length == digits && length == side || 3 * blanks > length || repeats)
                || cells::resembles_puzzle(word) && length > 2 * side
            {
                return true;
            }
            (numeric, others) = (numeric + digits, others + length - digits);
            cell_words += usize::from(length == 1 || length == digits || normalise::word_token(word).is_some());
        }
        2 * numeric > side && others <= 1
            || cell_words + 1 >= side && (others <= side || cell_words + 1 >= words(line).count())
            || self.sheet.is_some_and(|sheet| line.contains(&sheet.delimiter)) && (others == 0 || cell_words > 2)
    }
}

/// A row of letters without a last bracket such as `[hard]`, of which `note` is the text after the opening one.
fn without_aside<'a>(line: &'a [u8], note: &[u8]) -> &'a [u8] {
    let before = &line[..(line.len() - note.len()).saturating_sub(1)];
    if glyphs(before).next().is_some() && is_prose(note) { before } else { line }
}

/// Simple Sudoku logs moves such as `E450023` below a grid.
fn is_move(line: &[u8]) -> bool {
    matches!(line, [b'I' | b'E', digits @ ..] if digits.len() < 8 && digits.iter().all(u8::is_ascii_digit))
}

/// Whether the line has a number or a letter for each of `side` columns.
fn has_labels(line: &[u8], side: usize) -> bool {
    let counts = |labels: Vec<Option<u32>>| {
        let runs = labels
            .chunk_by(|before, label| before.zip(*label).is_some_and(|(before, label)| is_next_label(before, label)));
        runs.into_iter().any(|run| run.len() >= side && run[0] <= Some(1))
    };
    counts(words(line).map(label_number).collect())
        || glyphs(line).count() == side && counts(glyphs(line).map(|token| label_number(token.text)).collect())
}

/// Whether a row's cells count up, as the labels of columns do.
pub fn counts_up(givens: &[u8]) -> bool {
    matches!(givens[0], 0 | 1 | 10) && givens.windows(2).all(|pair| pair[1] == pair[0] + 1)
}
