//! From cells to puzzles: size, alphabet, pencilmarks and regions.

use super::alphabet::{self, Alphabet, Usage};
use super::cells::{self, Token, Value};
use super::error::excerpt;
use super::plain::parse_grid;
use crate::formats::options::ReadOptions;
use crate::{Puzzle, Shape, Symbols};
use std::fmt;

pub const SPREADSHEET_DAMAGE: &str = "a spreadsheet turned the grid into a number in scientific notation, and \
     its digits are lost; go back to the original file, and import that column as text";

/// The size of a puzzle's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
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
pub(super) struct Decoder {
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
        match self.stated_symbols(side) {
            Some(symbols) => alphabet::digits(tokens, symbols, side).all(|digit| digit.is_some()),
            None => Usage::of(tokens, side).fits_any(),
        }
    }

    /// The size of these cells, if they could be a puzzle of this input. Once that is settled, their number is enough.
    pub fn size_of(&self, tokens: &[Token]) -> Option<Size> {
        self.allowed_size(tokens.len()).filter(|size| self.settled.is_some() || self.can_spell(tokens, size.side))
    }

    /// Splits `text` into the cells of a puzzle, if it is one.
    pub fn split<'a>(&self, text: &'a [u8], tokens: &mut Vec<Token<'a>>) -> Option<Size> {
        let shortest = self.required_side().unwrap_or(Shape::MIN_SIDE).pow(2);
        let found = text.len() >= shortest && cells::split(text, tokens, |tokens| self.size_of(tokens).is_some());
        if found { self.allowed_size(tokens.len()) } else { None }
    }

    /// The size of the puzzle that `text` is, and whether it has blanks.
    pub fn probe(&self, text: &[u8]) -> Option<(Size, bool)> {
        if let Some(grid) = parse_grid(text).filter(|_| self.options.symbols.is_none()) {
            return self.allowed_size(grid.len()).map(|size| (size, grid.contains(&0)));
        }
        let mut tokens = Vec::new();
        let size = self.split(text, &mut tokens).filter(|size| self.can_spell(&tokens, size.side))?;
        // A full grid may have 0 or X among its symbols.
        let ranks = tokens.iter().filter_map(Token::rank).fold(0u128, |ranks, rank| ranks | 1 << rank);
        let has_spare_symbol = ranks.count_ones() as usize != size.side || ranks & 1 == 1 && size.side <= 9;
        let is_open = |token: &Token| token.value == Value::Blank || has_spare_symbol && token.is_open();
        Some((size, size.pencilmarks || tokens.iter().any(is_open)))
    }

    pub fn shape(&self, side: usize) -> Result<Shape, String> {
        match self.options.shape.clone().filter(|shape| shape.side() == side) {
            Some(shape) => Ok(shape),
            None => Shape::with_side(side).map_err(|error| format!("{error}; give --regions or --regions-column")),
        }
    }

    /// The alphabet of these puzzles, which all have this side.
    pub fn alphabet(&self, puzzles: &[Usage], side: usize) -> Result<Alphabet, String> {
        self.stated_symbols(side).map_or_else(|| Alphabet::settle(puzzles, side), |stated| Ok(Alphabet::Fixed(stated)))
    }

    /// The puzzle that these cells make, with its own region map if it has one.
    pub fn decode(&self, tokens: &[Token], regions: Option<&[u8]>) -> Result<Puzzle, String> {
        let size = self.allowed_size(tokens.len()).ok_or_else(|| self.wrong_length(tokens.len()))?;
        let side = size.side;
        let symbols = match (self.stated_symbols(side), self.settled) {
            (Some(symbols), _) => symbols,
            (None, Some((_, alphabet))) => alphabet.symbols(tokens, side)?,
            (None, None) => {
                // A record that stands alone has no way to warn.
                let alphabet = Alphabet::settle(&[Usage::of(tokens, side)], side)?;
                alphabet.doubt(side).map_or_else(|| alphabet.symbols(tokens, side), Err)?
            }
        };
        let digits: Result<Vec<u8>, usize> =
            alphabet::digits(tokens, symbols, side).enumerate().map(|(index, digit)| digit.ok_or(index)).collect();
        let digits = digits.map_err(|index| self.stray_symbol(tokens, index, size, symbols))?;
        let shape = match regions {
            Some(map) => region_map(map, side)?,
            None => self.shape(side)?,
        };
        let puzzle = match size.pencilmarks {
            true => Puzzle::from_pencilmarks(shape, candidates(&digits, side)?),
            false => Puzzle::new(shape, digits),
        };
        puzzle.and_then(|puzzle| puzzle.with_symbols(symbols)).map_err(|error| error.to_string())
    }

    pub fn wrong_length(&self, count: usize) -> String {
        let stated = Size { side: self.required_side().unwrap_or(9), pencilmarks: false };
        let expected = self.settled.map_or(stated, |(size, _)| size);
        let fact = format!("found {count} cells, but {expected} puzzles have {}", expected.length());
        match self.any_size(count) {
            Some(size) if size != expected => format!("{fact}; to read {size} puzzles as well, give --mixed"),
            _ if count.isqrt().pow(2) == count && count.isqrt() > Shape::MAX_SIDE => side_too_large(count.isqrt()),
            _ if count < expected.length() => format!("{fact}; check whether it was cut off"),
            _ => format!("{fact}; separate anything else from it with a space or a comma"),
        }
    }

    fn stray_symbol(&self, tokens: &[Token], index: usize, size: Size, symbols: Symbols) -> String {
        let (side, stray) = (size.side, excerpt(tokens[index].text));
        if size.pencilmarks {
            return misplaced_candidate(index, side);
        }
        let range = format!("{}-{}", symbols.name(1), symbols.name(side as u8));
        let (row, column) = (index / side + 1, index % side + 1);
        let fact = format!("r{row}c{column} holds {stray}, which is neither a blank nor one of {range}");
        match self.required_side() {
            None if side < 9 => {
                format!("{fact}; if this is no {size} puzzle, a 9x9 has 81 cells, not {}", tokens.len())
            }
            _ => format!("{fact}; correct it, or give --symbols"),
        }
    }
}

pub(super) fn side_too_large(side: usize) -> String {
    format!("a side of {side} is past the limit of {}", Shape::MAX_SIDE)
}

fn misplaced_candidate(index: usize, side: usize) -> String {
    let hint = if side == 9 { "; for a 27x27 puzzle give --box 3x9" } else { "" };
    format!("as pencilmarks, character {} must be a blank or digit {}{hint}", index + 1, index % side + 1)
}

fn candidates(slots: &[u8], side: usize) -> Result<Vec<u64>, String> {
    if let Some(index) =
        (0..slots.len()).find(|&index| slots[index] != 0 && usize::from(slots[index]) != index % side + 1)
    {
        return Err(misplaced_candidate(index, side));
    }
    Ok(slots.chunks(side).map(|cell| cell.iter().fold(0, |set, &digit| set | (1 << digit) >> 1)).collect())
}

/// The shape that a map of region labels draws.
pub(super) fn region_map(text: &[u8], side: usize) -> Result<Shape, String> {
    let mut tokens = Vec::new();
    if !cells::split(text, &mut tokens, |tokens| tokens.len() == side * side) {
        cells::split_anyhow(text, &mut tokens);
        return Err(format!("the region map has {} cells, but the puzzle has {}", tokens.len(), side * side));
    }
    let label = |token: &Token| match token.value {
        Value::Number(number) => 128 + number,
        _ => token.text.first().copied().unwrap_or(0),
    };
    Shape::with_regions(&tokens.iter().map(label).collect::<Vec<u8>>()).map_err(|error| error.to_string())
}

/// Whether a field is a valid region map.
#[inline]
pub(super) fn is_region_map(text: &[u8], side: usize) -> bool {
    // The corner's region must go on to its right or below it, which rules out solutions at once.
    let fits_corner =
        || (text[0] == text[1] || text[0] == text[side]) && memchr::memchr_iter(text[0], text).count() == side;
    let possible = text.len() > side * side || text.len() == side * side && fits_corner();
    possible && region_map(text, side).is_ok()
}
