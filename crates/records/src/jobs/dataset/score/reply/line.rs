//! One line of a reply, as runs of cells between its words.

use lanedoku_core::Puzzle;
use std::{hint::select_unpredictable, ops::Range};

// What a byte is, if it is no cell. Those up to `LETTER` join into words.
const LETTER: u8 = 100;
const SEPARATOR: u8 = 101;
/// It ends a run.
const STOP: u8 = 102;
/// It begins a command, a tag or a character beyond ASCII.
const MARKUP: u8 = 103;

/// What each byte means, for one puzzle.
pub(super) struct Spelling {
    side: usize,
    meanings: [u8; 256],
    has_alphabet: bool,
}

const PLAIN: [u8; 256] = {
    let (mut meanings, mut byte) = ([SEPARATOR; 256], 0);
    while byte < 256 {
        meanings[byte] = match byte as u8 {
            b'.' | b'_' | b'0'..=b'9' => 0,
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            b':' | b'(' | b')' | b'[' | b']' => STOP,
            b'\\' | b'<' | 0xc0.. => MARKUP,
            _ => SEPARATOR,
        };
        byte += 1;
    }
    meanings
};

impl Spelling {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (side, alphabet, mut meanings) = (puzzle.shape().side(), puzzle.symbols().alphabet(), PLAIN);
        let symbols = alphabet.unwrap_or(&b"123456789"[..side.min(9)]);
        if !symbols.contains(&b'1') {
            meanings[usize::from(b'1')..=usize::from(b'9')].fill(LETTER);
        }
        for (digit, symbol) in (1..).zip(symbols) {
            meanings[usize::from(symbol.to_ascii_lowercase())] = digit;
            meanings[usize::from(symbol.to_ascii_uppercase())] = digit;
        }
        Self { side, meanings, has_alphabet: alphabet.is_some() }
    }

    #[inline]
    fn meaning(&self, byte: u8) -> u8 {
        self.meanings[usize::from(byte)]
    }

    /// Text that is a character for each cell and nothing else. Only there are `-` and `*` blanks, and not markup.
    pub fn bare_grid(&self, text: &[u8]) -> Option<Vec<u8>> {
        let cell = |&byte: &u8| match self.meaning(byte) {
            digit @ ..LETTER => Some(digit),
            _ => b"-*xX?".contains(&byte).then_some(0),
        };
        (text.len() == self.side * self.side).then(|| text.iter().map(cell).collect()).flatten()
    }

    /// The digit that a number of two places stands for: that of `A` for 10, and so on.
    fn digit_of(&self, number: u8) -> u8 {
        let by_symbol = || char::from_digit(number.into(), 36).map_or(0, |symbol| self.meaning(symbol as u8));
        let digit = if self.has_alphabet { by_symbol() } else { number };
        if usize::from(digit) <= self.side { digit } else { 0 }
    }
}

/// Cells with nothing but separators between them.
#[derive(Default)]
pub(super) struct Run {
    cells: Range<usize>,
    /// The text that leads up to it, if that has words.
    pub lead: Option<Range<usize>>,
    /// The number that it starts with, which may be a row's label, and how many cells that was taken for.
    first_number: Option<(u8, usize)>,
    /// The dots that it ends with, which may end a sentence.
    last_dots: usize,
}

impl Run {
    /// Its cells if there are `count` of them, and the label that had to be set aside for that.
    pub fn fit<'a>(&self, count: usize, cells: &'a [u8]) -> Option<(&'a [u8], Option<u8>)> {
        let after = |skipped: usize| {
            let (kept, rest) = cells[self.cells.clone()].get(skipped..)?.split_at_checked(count)?;
            (rest.len() <= self.last_dots.min("...".len())).then_some(kept)
        };
        let labelled = || self.first_number.and_then(|(label, length)| Some((after(length)?, Some(label))));
        after(0).map(|cells| (cells, None)).or_else(labelled)
    }
}

#[derive(Default)]
pub(super) struct Line {
    pub cells: Vec<u8>,
    /// Those that are long enough for a row.
    pub runs: Vec<Run>,
    pub has_words: bool,
    /// The run that is being read.
    run: Run,
    /// The words since the last run that was kept.
    lead: Option<Range<usize>>,
}

impl Line {
    pub fn read(&mut self, text: &[u8], spelling: &Spelling) {
        self.cells.clear();
        self.runs.clear();
        (self.has_words, self.run, self.lead) = (false, Run::default(), None);
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            at = match spelling.meaning(byte) {
                SEPARATOR => at + 1,
                STOP => {
                    self.end_run(spelling.side);
                    at + 1
                }
                MARKUP => self.markup(text, at, spelling.side),
                LETTER => self.prose(text, at, spelling),
                _ => self.token(text, at, spelling),
            };
        }
        self.end_run(spelling.side);
    }

    /// Passes over words, and over the cells among them that are too few for a row. Where words end cannot be
    /// predicted, so no branch depends on it.
    fn prose(&mut self, text: &[u8], start: usize, spelling: &Spelling) -> usize {
        let (mut last_letter, mut cells) = (start, 0);
        let is_dense = text[start..].iter().zip(start..).any(|(&byte, at)| {
            let meaning = spelling.meaning(byte);
            last_letter = select_unpredictable(meaning == LETTER, at, last_letter);
            cells = select_unpredictable(meaning == LETTER, 0, cells + usize::from(meaning < LETTER));
            (cells >= spelling.side) | (meaning == MARKUP)
        });
        // The digits at the end of a word, as in `r1c1`, are no cells.
        let word = text[last_letter..].iter().take_while(|&&byte| spelling.meaning(byte) <= LETTER && byte != b'.');
        let end = last_letter + word.count();
        let end = if is_dense { end + usize::from(text.get(end) == Some(&b'.')) } else { text.len() };
        self.word(start..end, spelling.side)
    }

    fn word(&mut self, text: Range<usize>, side: usize) -> usize {
        self.end_run(side);
        self.has_words = true;
        self.lead.get_or_insert(text.clone()).end = text.end;
        text.end
    }

    /// Cells that touch, unless a letter makes a word of them.
    fn token(&mut self, text: &[u8], start: usize, spelling: &Spelling) -> usize {
        let length = text[start..].iter().take_while(|&&byte| spelling.meaning(byte) < LETTER).count();
        let (token, end) = (&text[start..start + length], start + length);
        if text.get(end).is_some_and(|&byte| spelling.meaning(byte) == LETTER) {
            return self.prose(text, end, spelling);
        }
        let dots = token.iter().rev().take_while(|&&byte| byte == b'.').count();
        let number = match token[..length - dots] {
            _ if dots > 1 => None,
            [ones @ b'0'..=b'9'] => Some(ones - b'0'),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some(10 * (tens - b'0') + ones - b'0'),
            _ => None,
        };
        let is_whole = length >= spelling.side * spelling.side;
        if is_whole {
            self.end_run(spelling.side);
        }
        let before = self.cells.len();
        match number.filter(|_| spelling.side > 9 && length - dots == 2) {
            Some(number) => self.cells.extend(&[spelling.digit_of(number), 0][..=dots]),
            None => self.cells.extend(token.iter().map(|&byte| spelling.meaning(byte))),
        }
        if self.run.cells.is_empty() {
            self.run.cells.start = before;
            self.run.first_number = number.map(|number| (number, self.cells.len() - before));
        }
        (self.run.cells.end, self.run.last_dots) = (self.cells.len(), if dots < length { dots } else { 0 });
        if is_whole {
            self.end_run(spelling.side);
        }
        end
    }

    #[inline]
    fn end_run(&mut self, side: usize) {
        let run = std::mem::take(&mut self.run);
        if run.cells.len() >= side {
            self.runs.push(Run { lead: self.lead.take(), ..run });
        }
    }

    /// LaTeX, HTML and the escapes of JSON only separate cells, as do punctuation and symbols beyond ASCII.
    fn markup(&mut self, text: &[u8], at: usize, side: usize) -> usize {
        const LONGEST_TAG: usize = 200;
        let through =
            |last: u8| text[at..].iter().take(LONGEST_TAG).position(|&byte| byte == last).map_or(1, |it| it + 1);
        match &text[at..] {
            [b'\\', b'\\' | b'n', ..] if !text[at..].starts_with(b"\\newline") => {
                self.end_run(side);
                at + 2
            }
            [b'\\', b'u', code @ ..] if code.get(..4).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit)) => at + 6,
            [b'\\', name @ ..] => match &name[..name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()] {
                b"color" | b"textcolor" | b"cline" => at + through(b'}'),
                name => at + 1 + name.len(),
            },
            [b'<', b'/' | b'a'..=b'z', ..] => at + through(b'>'),
            [b'<' | 0xc2 | 0xe2 | 0xef | 0xf0, ..] | [0xe3, 0x80, ..] => at + 1,
            _ => self.word(at..at + 1, side),
        }
    }
}
