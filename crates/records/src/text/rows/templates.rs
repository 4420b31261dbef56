//! The quick way through the lines of 9x9 grids, which mostly differ from an earlier line only in their digits.

use super::style::{Line, Style};
use crate::text::normalise::{Token, Value, range_in};

/// How many kinds of line are remembered.
const KEPT: usize = 8;
/// Stands for a byte that is no cell.
const NO_CELL: u8 = 0x80;

#[derive(Clone)]
struct Template {
    text: Vec<u8>,
    /// 0 at each cell, and all ones where the text must be the same.
    mask: Vec<u8>,
    /// `None` for a line without cells.
    places: Option<[usize; 9]>,
    line: Line,
}

#[derive(Clone)]
pub struct Templates {
    known: Vec<Template>,
    learnt: usize,
    /// The digit that each byte is.
    pub digits: [u8; 256],
    /// The delimiter of a sheet without margins.
    delimiter: Option<u8>,
}

impl Templates {
    pub fn new(style: &Style) -> Self {
        let mut digits = [NO_CELL; 256];
        (1..=9).for_each(|digit| digits[usize::from(b'0' + digit)] = digit);
        let blanks: &[u8] = match style.blank[..] {
            // These are blanks only where no other is.
            [b' ' | b'?' | b'+'] => &style.blank,
            [b'_' | b'-' | b'*' | b'x' | b'X'] => &[b'0', b'.', style.blank[0]],
            _ => b"0.",
        };
        blanks.iter().for_each(|&blank| digits[usize::from(blank)] = 0);
        let delimiter =
            style.sheet.filter(|sheet| sheet.width == 9 && style.side == Some(9)).map(|sheet| sheet.delimiter);
        Self { known: Vec::new(), learnt: 0, digits, delimiter }
    }

    /// What a line is, if it is like a known one. A row's digits are put in `cells`.
    #[inline]
    pub fn recall(&self, text: &[u8], cells: &mut [u8]) -> Option<Line> {
        if text.is_empty() {
            return Some(Line::Blank);
        } else if let Some(line) = self.delimiter.and_then(|delimiter| self.sheet_row(text, delimiter, cells)) {
            return Some(line);
        }
        self.known.iter().filter(|known| known.text.len() == text.len()).find_map(|known| {
            let mut difference = 0;
            if let Some(places) = &known.places {
                for (cell, &place) in cells[..9].iter_mut().zip(places) {
                    *cell = self.digits[usize::from(text[place])];
                    difference |= *cell & NO_CELL;
                }
            }
            (difference == 0 && known.matches(text)).then_some(known.line)
        })
    }

    /// Where the cells of a row are, if it is like a known one.
    pub fn places(&self, text: &[u8]) -> Option<[usize; 9]> {
        let has_cells = |places: &[usize; 9]| places.iter().all(|&at| self.digits[usize::from(text[at])] != NO_CELL);
        let alike = self.known.iter().filter(|known| known.text.len() == text.len() && known.matches(text));
        alike.filter_map(|known| known.places).find(has_cells)
    }

    #[inline]
    fn sheet_row(&self, text: &[u8], delimiter: u8, cells: &mut [u8]) -> Option<Line> {
        let (mut row, mut column, mut odd, mut was_cell) = ([0; 32], 0, 0, false);
        for &byte in text.get(..17.min(text.len())).filter(|head| head.len() == text.len())? {
            let (is_cell, digit) = (byte != delimiter, self.digits[usize::from(byte)]);
            row[column & 31] |= if is_cell { digit } else { 0 };
            odd |= u8::from(is_cell & (was_cell | (digit == NO_CELL)));
            (column, was_cell) = (column + usize::from(!is_cell), is_cell);
        }
        cells[..9].copy_from_slice(&row[..9]);
        (odd == 0 && column == 8).then_some(if text.len() == 8 { Line::Empty } else { Line::Row })
    }

    /// Whether these cells are nine that the quick way knows.
    pub fn knows(&self, tokens: &[Token]) -> bool {
        let is_known = |token: &Token| match *token.text {
            [] => token.value == Value::Blank && self.digits[usize::from(b'.')] == 0,
            [byte] | [byte @ b'0'..=b'9', b'.', ..] => self.digits[usize::from(byte)] == token.given(),
            _ => false,
        };
        tokens.len() == 9 && tokens.iter().all(is_known)
    }

    /// Remembers a rule, or a row whose cells it [knows](Self::knows).
    pub fn learn(&mut self, text: &[u8], line: Line, tokens: &[Token]) {
        let places = (line == Line::Row).then(|| std::array::from_fn(|cell| range_in(text, tokens[cell].text).start));
        if places.is_some() && (self.delimiter.is_some() || tokens.iter().any(|token| token.text.is_empty())) {
            return;
        }
        let mut mask = vec![0xff; text.len()];
        places.iter().flatten().for_each(|&place| mask[place] = 0);
        let template = Template { text: text.to_vec(), mask, places, line };
        match self.known.get_mut(self.learnt % KEPT) {
            Some(oldest) => *oldest = template,
            None => self.known.push(template),
        }
        self.learnt += 1;
    }
}

impl Template {
    #[inline]
    fn matches(&self, text: &[u8]) -> bool {
        let Some(last) = text.len().checked_sub(8) else {
            return (0..text.len()).all(|at| (text[at] ^ self.text[at]) & self.mask[at] == 0);
        };
        let word = |bytes: &[u8], at: usize| bytes[at..].first_chunk().map_or(0, |word| u64::from_ne_bytes(*word));
        let differs = |at: usize| (word(text, at) ^ word(&self.text, at)) & word(&self.mask, at);
        (0..last).step_by(8).fold(differs(last), |difference, at| difference | differs(at)) == 0
    }
}
