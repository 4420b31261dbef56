//! From cells to puzzles: size, alphabet, pencilmarks and regions.

use super::alphabet::{self, Alphabet, Usage};
use super::faults::{SPREADSHEET_DAMAGE, compact_36, excerpt, fault, give, ragged, side_too_large};
use super::normalise::{Token, Value, words};
use super::plain::{Compact, has_only_digits_and_dots, parse_grid};
use super::regions::region_map;
use super::{cells, notation};
use crate::options::ReadOptions;
use lanedoku_core::{Error, Puzzle, Remedy, Shape, Symbols};
use std::fmt;

/// The size of a puzzle's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub side: usize,
    pub pencilmarks: bool,
}

impl Size {
    pub const CLASSIC: Size = Size { side: 9, pencilmarks: false };

    pub fn length(self) -> usize {
        self.side.pow(2 + u32::from(self.pencilmarks))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}{1}", self.side, if self.pencilmarks { " pencilmark" } else { "" })
    }
}

/// What is known about the puzzles of one input.
#[derive(Clone, Debug)]
pub struct Decoder {
    pub options: ReadOptions,
    /// Fixed by the first readable records, unless sizes may mix.
    pub settled: Option<(Size, Alphabet)>,
}

impl Decoder {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), settled: None }
    }

    fn stated_side(&self) -> Option<usize> {
        let of_symbols = || Some(self.options.symbols.as_ref()?.alphabet()?.len());
        self.options.shape.as_ref().map(Shape::side).or_else(of_symbols)
    }

    /// The side that every puzzle must have.
    pub fn required_side(&self) -> Option<usize> {
        self.settled.map(|(size, _)| size.side).or(self.stated_side().filter(|_| !self.options.mixed))
    }

    fn stated_symbols(&self, side: usize) -> Option<Symbols> {
        let length = |symbols: &Symbols| symbols.alphabet().map(<[u8]>::len);
        self.options.symbols.filter(|symbols| length(symbols).map_or(side > 9, |length| length == side))
    }

    /// The size that so many cells make, whether or not this input allows it.
    fn any_size(&self, count: usize) -> Option<Size> {
        let givens = Size { side: count.isqrt(), pencilmarks: false };
        let stated = self.stated_side();
        let marked =
            [stated, Some(9).filter(|_| stated != Some(27))].map(|side| Some(Size { side: side?, pencilmarks: true }));
        let mut sizes = marked.into_iter().flatten().chain([givens]);
        sizes.find(|size| size.length() == count && (Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&size.side))
    }

    fn allowed_size(&self, count: usize) -> Option<Size> {
        match self.settled {
            Some((size, _)) => (size.length() == count).then_some(size),
            None => self.any_size(count).filter(|size| self.required_side().is_none_or(|side| side == size.side)),
        }
    }

    /// Whether some alphabet that this input allows has all these cells.
    pub fn can_spell(&self, tokens: &[Token], side: usize) -> bool {
        let is_plain = |token: &Token| token.text.len() == 1 && has_only_digits_and_dots(token.text);
        match self.stated_symbols(side) {
            Some(symbols) => alphabet::digits(tokens, symbols, side).all(|digit| digit.is_some()),
            None => side == 9 && tokens.iter().all(is_plain) || Usage::of(tokens, side).fits_any(),
        }
    }

    /// The size of these cells, if they could be a puzzle of this input. Once that is settled, their number is enough.
    pub fn size_of(&self, tokens: &[Token]) -> Option<Size> {
        self.allowed_size(tokens.len()).filter(|size| self.settled.is_some() || self.can_spell(tokens, size.side))
    }

    /// Splits `text` into the cells of a puzzle, if it is one.
    pub fn split<'a>(&self, text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> Option<Size> {
        let is_long_enough = match notation::solo_id(text) {
            Some((boxes, _)) => self.has_boxes(boxes),
            None => text.len() >= self.required_side().unwrap_or(Shape::MIN_SIDE).pow(2),
        };
        let found = is_long_enough && notation::split(text, tokens, |tokens| self.size_of(tokens).is_some());
        if found { self.allowed_size(tokens.len()) } else { None }
    }

    fn has_boxes(&self, (rows, columns): (usize, usize)) -> bool {
        self.shape(rows * columns).is_ok_and(|shape| shape.box_size() == Some((rows, columns)))
    }

    /// As [`Decoder::split`], saying what is wrong.
    pub fn cells<'a>(&self, text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> Result<Size, Error> {
        self.split(text, tokens).ok_or_else(|| self.why_not(text))
    }

    /// The size of the puzzle that `text` is, and whether it has blanks.
    pub fn probe(&self, text: &[u8]) -> Option<(Size, bool)> {
        if let Some(grid) = parse_grid(text).filter(|_| self.options.symbols.is_none()) {
            return self.allowed_size(grid.len()).map(|size| (size, grid.contains(&0)));
        }
        let mut tokens = Vec::new();
        let size = self.split(text, &mut tokens).filter(|size| self.can_spell(&tokens, size.side))?;
        Some((size, size.pencilmarks || Usage::of(&tokens, size.side).has_blanks()))
    }

    pub fn shape(&self, side: usize) -> Result<Shape, Error> {
        let advised =
            |error: Error| error.with_remedy(give("regions")).with_remedy(Remedy::new("{}", "regions_column"));
        self.options
            .shape
            .clone()
            .filter(|shape| shape.side() == side)
            .map_or_else(|| Shape::with_side(side).map_err(advised), Ok)
    }

    /// Whether this region map is the one that an option states.
    pub fn is_stated_map(&self, map: &[u8]) -> bool {
        self.options.shape.as_ref().is_some_and(|shape| region_map(map, shape.side()).as_ref() == Ok(shape))
    }

    /// Fixes the size, and the alphabet that these puzzles of that size have.
    pub fn settle(&mut self, size: Size, puzzles: &[Usage]) -> Result<(), Error> {
        if !self.options.mixed {
            let stated = self.stated_symbols(size.side).map(Alphabet::Fixed);
            self.settled = Some((size, stated.map_or_else(|| Alphabet::settle(puzzles, size.side), Ok)?));
        }
        Ok(())
    }

    /// What had to be assumed about the alphabet.
    pub fn doubt(&self) -> Option<Error> {
        self.settled.and_then(|(size, alphabet)| alphabet.doubt(size.side))
    }

    /// Whether 81 digits and blanks may be an ordinary grid, as far as is known.
    pub fn allows_plain(&self) -> bool {
        let (options, standard) = (&self.options, Symbols::standard(9));
        let is_plain = |settled| matches!(settled, (Size::CLASSIC, Alphabet::Fixed(symbols)) if symbols == standard);
        self.settled.is_none_or(is_plain)
            && options.symbols.is_none_or(|symbols| symbols == standard)
            && options.shape.as_ref().is_none_or(Shape::is_classic)
            && options.regions_column.is_none()
    }

    /// Whether 81 digits and blanks always are an ordinary grid.
    pub fn is_plain(&self) -> bool {
        self.settled.is_some() && self.allows_plain()
    }

    /// The quick way to its puzzles, if they all have one size and alphabet.
    pub fn compact(&self) -> Option<Compact> {
        let (Size { side, pencilmarks: false }, Alphabet::Fixed(symbols) | Alphabet::Assumed(symbols)) = self.settled?
        else {
            return None;
        };
        // A 21x21 may be a samurai.
        Compact::new(self.shape(side).ok().filter(|_| side != 21)?, symbols)
    }

    /// The puzzle that these cells make, with its own region map if it has one.
    pub fn decode(&self, tokens: &[Token], regions: Option<&[u8]>) -> Result<Puzzle, Error> {
        let size = self.allowed_size(tokens.len()).ok_or_else(|| self.wrong_length(tokens.len()))?;
        let side = size.side;
        if is_samurai(tokens) {
            return Err(fault("this is a samurai: five grids that overlap, which cannot be read"));
        }
        let symbols = match (self.stated_symbols(side), self.settled) {
            (Some(symbols), _) => symbols,
            (None, Some((_, alphabet))) => alphabet.symbols(tokens, side)?,
            (None, None) => {
                // A record that stands alone has no way to warn.
                let alphabet = Alphabet::settle(&[Usage::of(tokens, side)], side)?;
                let unsettled = |doubt: Error| Err(doubt.reworded(|_| alphabet::UNSETTLED.into()));
                alphabet.doubt(side).map_or_else(|| alphabet.symbols(tokens, side), unsettled)?
            }
        };
        let digits = Vec::from_iter(alphabet::digits(tokens, symbols, side).map(|digit| digit.unwrap_or(u8::MAX)));
        if let Some(index) = memchr::memchr(u8::MAX, &digits) {
            return Err(self.stray_symbol(tokens, index, size, symbols));
        }
        let shape = regions.map_or_else(|| self.shape(side), |map| region_map(map, side))?;
        let puzzle = match size.pencilmarks {
            true => Puzzle::from_pencilmarks(shape, candidates(&digits, side)?),
            false => Puzzle::new(shape, digits),
        };
        puzzle?.with_symbols(symbols)
    }

    pub fn wrong_length(&self, count: usize) -> Error {
        let stated = Size { side: self.required_side().unwrap_or(9), pencilmarks: false };
        let expected = self.settled.map_or(stated, |(size, _)| size);
        let fact = format!("found {count} cells, but {expected} puzzles have {}", expected.length());
        match self.any_size(count) {
            Some(size) if size != expected => fault(format!("{fact}, so this is a {size}"))
                .with_remedy(Remedy::new("to read both sizes, give {}", "mixed")),
            _ if count.isqrt().pow(2) == count && count.isqrt() > Shape::MAX_SIDE => side_too_large(count.isqrt()),
            _ if matches!(count, 369 | 405) => {
                fault(format!("{fact}; five grids that overlap are a samurai, which cannot be read"))
            }
            _ if count < expected.length() => fault(format!("{fact}; it lacks cells, or its layout is not known")),
            _ => fault(format!("{fact}; separate anything else from it with a space or a comma")),
        }
    }

    fn stray_symbol(&self, tokens: &[Token], index: usize, size: Size, symbols: Symbols) -> Error {
        let (side, stray) = (size.side, excerpt(tokens[index].text));
        if size.pencilmarks {
            return misplaced_candidate(index, side);
        } else if symbols == Symbols::INTEGERS && side == 36 && matches!(tokens[index].value, Value::Symbol(_)) {
            return compact_36();
        }
        let range = format!("{}-{}", symbols.name(1), symbols.name(side as u8));
        let (row, column) = (index / side + 1, index % side + 1);
        let fact = format!("r{row}c{column} holds {stray}, which is neither the puzzle's blank nor one of {range}");
        match self.required_side() {
            None if side < 9 => {
                fault(format!("{fact}; if this is no {size} puzzle, a 9x9 has 81 cells, not {}", tokens.len()))
            }
            _ => fault(fact).with_remedy(Remedy::new("correct it, or give {}", "symbols")),
        }
    }

    /// Why `text` is no puzzle.
    pub fn why_not(&self, text: &[u8]) -> Error {
        if cells::is_scientific(text) {
            return fault(SPREADSHEET_DAMAGE);
        } else if text.len() > cells::MAX_PUZZLE_BYTES {
            return fault(format!("{} bytes are far too many for a puzzle; put one puzzle on each line", text.len()));
        } else if let Some(error) = self.why_not_in_notation(text) {
            return error;
        }
        let mut tokens = Vec::new();
        cells::split_anyhow(text, &mut tokens);
        let numeric = tokens.iter().filter(|token| token.is_numeric()).count();
        if tokens.is_empty() {
            return fault("the puzzle is missing; fill it in, or remove the record");
        } else if 4 * numeric < tokens.len() && words(text).all(|word| word.len() < 32) {
            let advice = "remove it, or start the line with # to make it a comment";
            return fault(format!("{} is not a puzzle; {advice}", excerpt(text)));
        } else if cells::is_ragged(text, &tokens) {
            return ragged();
        }
        match (self.decode(&tokens, None), tokens.iter().find(|token| token.value == Value::Foreign)) {
            (Err(error), Some(foreign)) if self.allowed_size(tokens.len()).is_none() => error
                .reworded(|reason| format!("{} is neither a digit nor a blank, and {reason}", excerpt(foreign.text))),
            (Err(error), _) => error,
            (Ok(_), _) => fault("the cells are in groups of unequal length; space them evenly, or not at all"),
        }
    }

    fn why_not_in_notation(&self, text: &[u8]) -> Option<Error> {
        if let Some((boxes @ (rows, columns), _)) = notation::solo_id(text) {
            let other_boxes = || {
                let remedy = give("shape").with_value(format!("{rows}x{columns}"));
                fault(format!("the game has boxes of {rows}x{columns}")).with_remedy(remedy)
            };
            let miscounted = || fault("the game id does not fill a grid of this file's size; copy it again");
            return Some(if self.has_boxes(boxes) { miscounted() } else { other_boxes() });
        }
        match notation::rows_after_size_line(text) {
            Some((side, rows)) if rows == 2 * side => Some(fault(format!(
                "{rows} rows follow the size {side}x{side}, as in a jigsaw with its region map; give the map a field of its own"
            ))),
            Some((side, rows)) if rows != side => {
                Some(fault(format!("the size is {side}x{side}, but {rows} rows follow")))
            }
            _ => notation::is_link(text).then(|| fault("the link does not hold the cells of exactly one puzzle")),
        }
    }
}

/// Whether 21 rows have no digit above 9, and nothing between the corner grids.
fn is_samurai(tokens: &[Token]) -> bool {
    let is_between = |row: usize, column: usize| (9..12).contains(&row) && !(6..15).contains(&column);
    let limit = |cell: usize| if is_between(cell / 21, cell % 21) || is_between(cell % 21, cell / 21) { 0 } else { 9 };
    tokens.len() == 21 * 21
        && tokens.iter().enumerate().all(|(cell, token)| token.given() <= limit(cell))
        && tokens.iter().any(|token| !token.is_open())
}

fn misplaced_candidate(index: usize, side: usize) -> Error {
    let error = fault(format!("as pencilmarks, character {} must be a blank or digit {}", index + 1, index % side + 1));
    if side == 9 {
        error.with_remedy(Remedy::new("for a 27x27 puzzle give {}", "shape").with_value("3x9"))
    } else {
        error
    }
}

fn candidates(slots: &[u8], side: usize) -> Result<Vec<u64>, Error> {
    let is_misplaced = |&index: &usize| slots[index] != 0 && usize::from(slots[index]) != index % side + 1;
    if let Some(index) = (0..slots.len()).find(is_misplaced) {
        return Err(misplaced_candidate(index, side));
    }
    Ok(slots.chunks(side).map(|cell| cell.iter().fold(0, |set, &digit| set | (1 << digit) >> 1)).collect())
}
