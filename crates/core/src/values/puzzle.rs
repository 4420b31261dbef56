//! A puzzle of any shape.

use super::Error;
use super::{Grid, Shape, Symbols, refuse};
use std::{fmt, str::FromStr};

/// A puzzle of any shape: givens, or a set of candidates for each cell. It prints as one line.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Puzzle, Shape};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// assert_eq!(puzzle.to_string(), "1.....2..3.....4");
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) shape: Shape,
    symbols: Symbols,
    cells: Vec<u8>,
    pencilmarks: Option<Vec<u64>>,
}

impl Puzzle {
    /// From cells in row-by-row order: 0 for a blank, else a digit from 1 to the side. Givens may clash.
    pub fn new(shape: Shape, cells: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let cells = cells.into();
        check_length(&shape, cells.len())?;
        if let Some(index) = cells.iter().position(|&digit| usize::from(digit) > shape.side()) {
            refuse!("{} holds {}, but the digits end at {}", shape.cell(index), cells[index], shape.side());
        }
        Ok(Self { symbols: Symbols::standard(shape.side()), shape, cells, pencilmarks: None })
    }

    /// From each cell's candidates, where bit `d - 1` allows digit `d`.
    pub fn from_pencilmarks(shape: Shape, candidates: impl Into<Vec<u64>>) -> Result<Self, Error> {
        let marks = candidates.into();
        check_length(&shape, marks.len())?;
        if let Some(index) = marks.iter().position(|&set| set > shape.all_digits()) {
            refuse!("{} has a candidate beyond {}", shape.cell(index), shape.side());
        }
        let cells = marks.iter().map(|set| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 }).collect();
        Ok(Self { symbols: Symbols::standard(shape.side()), shape, cells, pencilmarks: Some(marks) })
    }

    /// The same puzzle, written with other symbols.
    pub fn with_symbols(mut self, symbols: Symbols) -> Result<Self, Error> {
        if let Some(alphabet) = symbols.alphabet().filter(|alphabet| alphabet.len() != self.shape.side()) {
            refuse!("a side of {} needs as many symbols, not {}", self.shape.side(), alphabet.len());
        }
        self.symbols = symbols;
        Ok(self)
    }

    /// Its geometry.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How it writes its digits.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The givens, row by row, with 0 for a blank. With pencilmarks, a given is a cell with one candidate.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Each cell's candidates, if the puzzle was stated that way.
    pub fn pencilmarks(&self) -> Option<&[u64]> {
        self.pencilmarks.as_deref()
    }

    /// The number of givens; with pencilmarks, the number of candidates ruled out.
    pub fn clues(&self) -> usize {
        match &self.pencilmarks {
            Some(marks) => marks.iter().map(|set| self.shape.side() - set.count_ones() as usize).sum(),
            None => count_clues(&self.cells),
        }
    }

    /// The cells, if this is an ordinary 9x9 without pencilmarks or further rules.
    pub fn as_grid(&self) -> Option<&Grid> {
        self.cells.as_slice().try_into().ok().filter(|_| self.shape.is_classic() && self.pencilmarks.is_none())
    }

    /// The digits that the statement of the puzzle allows in one cell, before any deduction.
    pub fn candidates(&self, index: usize) -> u64 {
        match (&self.pencilmarks, self.cells[index]) {
            (Some(marks), _) => marks[index],
            (None, 0) => self.shape.all_digits(),
            (None, digit) => 1 << (digit - 1),
        }
    }

    /// Appends the puzzle as one line; pencilmarks take one character per cell and digit. With
    /// [rules of its own](Shape::has_own_rules) the line is ISS text.
    pub fn write(&self, blank: u8, out: &mut Vec<u8>) {
        if self.shape.has_own_rules() {
            return out.extend_from_slice(crate::notation::write_iss(self).as_bytes());
        }
        let Some(marks) = &self.pencilmarks else { return self.symbols.write(&self.cells, blank, out) };
        let side = self.shape.side() as u8;
        let slots = marks.iter().flat_map(|set| (0..side).map(move |bit| (set >> bit & 1) as u8 * (bit + 1)));
        self.symbols.write(&slots.collect::<Vec<u8>>(), blank, out);
    }
}

impl TryFrom<&Grid> for Puzzle {
    type Error = Error;

    fn try_from(grid: &Grid) -> Result<Self, Error> {
        Self::new(Shape::CLASSIC, grid)
    }
}

/// Reads the line that a puzzle of the usual shape and symbols prints as: `1-9A-Z`, and `.` for a blank. Up to side 9,
/// `0` is a blank too. A line of pencilmarks has a place for each digit of each cell. It also reads any [notation](crate::notation). `input::parse_puzzle` reads every other layout.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(puzzle) = crate::notation::read(text.as_bytes()) {
            return puzzle;
        }
        let (line, side) = (text.trim(), text.trim().len().isqrt());
        let cell = |symbol: char| match symbol.to_digit(36) {
            None => (symbol == '.').then_some(0),
            Some(digit) => (digit > 0 || side <= 9).then_some(digit as u8),
        };
        let cells = line.chars().map(cell).collect::<Option<Vec<u8>>>();
        if let Some(marks) = cells.as_deref().and_then(marks_in) {
            return Self::from_pencilmarks(Shape::with_side(marks.len().isqrt())?, marks);
        }
        match cells {
            Some(cells) if cells.len() == side * side => Self::new(Shape::with_side(side)?, cells),
            _ => refuse!("this is not a square's cells on one line, in 1-9A-Z with . for a blank"),
        }
    }
}

/// Each cell's candidates, if these are pencilmarks that leave every cell some. Read as a grid, they would clash.
fn marks_in(slots: &[u8]) -> Option<Vec<u64>> {
    let side = (Shape::MIN_SIDE..=Shape::MAX_SIDE).find(|side| side.pow(3) == slots.len())?;
    let add = |set: u64, (&slot, digit): (&u8, u8)| {
        (slot == 0 || slot == digit).then(|| set | u64::from(slot != 0) << (digit - 1))
    };
    slots.chunks(side).map(|cell| cell.iter().zip(1..).try_fold(0, add).filter(|&set| set != 0)).collect()
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(b'.', &mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

fn check_length(shape: &Shape, length: usize) -> Result<(), Error> {
    if length != shape.cell_count() {
        refuse!("a {shape} puzzle has {} cells, not {length}", shape.cell_count());
    }
    Ok(())
}

#[inline]
pub fn count_clues(cells: &[u8]) -> usize {
    // Byte sums vectorise well, and 255 cells cannot overflow one.
    cells.chunks(255).map(|part| usize::from(part.iter().fold(0u8, |sum, &cell| sum.wrapping_add(cell.min(1))))).sum()
}

/// Whether every cell is a blank or a digit; branch-free, so that it vectorises.
#[inline(always)]
pub fn has_only_digits(grid: &Grid) -> bool {
    let mut largest = [grid[80]; 16];
    for part in grid.as_chunks::<16>().0 {
        largest = std::array::from_fn(|lane| largest[lane].max(part[lane]));
    }
    largest.iter().fold(true, |all, &cell| all & (cell <= 9))
}

/// A 9x9 grid as characters, in five vector steps and no loop.
#[inline(always)]
pub fn grid_text(grid: &Grid, blank: u8) -> [u8; 81] {
    let symbol = |cell: u8| if cell == 0 { blank } else { cell.wrapping_add(b'0') };
    let mut text = [symbol(grid[80]); 81];
    for (to, from) in text.as_chunks_mut::<16>().0.iter_mut().zip(grid.as_chunks::<16>().0) {
        *to = from.map(symbol);
    }
    text
}
