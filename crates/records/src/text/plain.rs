//! The hot path: 81 characters to a grid, in code that the compiler vectorises.

use lanedoku_core::{Grid, Puzzle, Shape, Symbols};

/// Reads exactly 81 cells: digits from `1` to `9`, and blanks written `.`, `0`, `_`, `-`, `*`, `x` or `X`.
///
/// ```
/// let grid = lanedoku::input::parse_grid(format!("{:.<81}", "8.3").as_bytes()).unwrap();
/// assert_eq!(grid[..4], [8, 0, 3, 0]);
/// assert_eq!(lanedoku::input::parse_grid(b"8.3"), None);
/// ```
#[inline]
pub fn parse_grid(text: &[u8]) -> Option<Grid> {
    let mut grid = [0; 81];
    read_any_grid(text, &mut grid).then_some(grid)
}

/// As [`parse_grid`], in place. If it says no, `grid` is left with nonsense.
#[inline]
pub fn read_any_grid(text: &[u8], grid: &mut Grid) -> bool {
    let Ok(text) = text.try_into() else { return false };
    // Without branches: subtracting pairs `-` with `.`, and setting one bit folds case.
    let is_any_blank =
        |byte: u8| (byte.wrapping_sub(b'-') < 2) | (byte == b'_') | (byte == b'*') | (byte | 0x20 == b'x');
    read_grid(text, b'.', grid) || convert(text, grid, is_any_blank)
}

/// Says whether `text` is a grid of digits and this blank; if not, `grid` is left with nonsense.
#[inline]
pub fn read_grid(text: &[u8; 81], blank: u8, grid: &mut Grid) -> bool {
    convert(text, grid, move |byte| byte == blank)
}

/// Free of branches, since the place of the first blank cannot be predicted.
#[inline]
pub fn has_blanks(grid: &Grid) -> bool {
    grid.iter().fold(u8::MAX, |least, &cell| least.min(cell)) == 0
}

/// Free of branches too. It spares the commonest text every closer look while a layout is chosen.
#[inline]
pub fn has_only_digits_and_dots(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & (byte.is_ascii_digit() | (*byte == b'.')))
}

/// Whether a grid could be a region map, in which the corner's region goes on to its right or below it.
#[inline(always)]
pub fn could_be_map(cells: &[u8; 81]) -> bool {
    let corners = || cells.iter().fold(0, |count, &cell| count + u8::from(cell == cells[0]));
    (cells[0] == cells[1]) | (cells[0] == cells[9]) && corners() == 9
}

/// Kept out of line, where it becomes five vector steps whatever the caller looks like.
#[inline(never)]
fn convert(text: &[u8; 81], grid: &mut Grid, is_blank: impl Fn(u8) -> bool) -> bool {
    let mut largest = 0;
    for (cell, &byte) in grid.iter_mut().zip(text) {
        *cell = if is_blank(byte) { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    largest <= 9
}

/// The quick way for lines of any other size or alphabet, with a character for each cell.
pub struct Compact {
    shape: Shape,
    symbols: Symbols,
    /// What each byte is as a cell. Any other has a digit that no puzzle takes.
    digits: [u8; 256],
}

impl Compact {
    pub fn new(shape: Shape, symbols: Symbols) -> Option<Self> {
        let mut digits = [u8::MAX; 256];
        // In a larger puzzle, a 0 may be a digit of another alphabet.
        (digits[usize::from(b'.')], digits[usize::from(b'0')]) = (0, if shape.side() <= 9 { 0 } else { u8::MAX });
        symbols.alphabet()?.iter().zip(1..).for_each(|(&symbol, digit)| digits[usize::from(symbol)] = digit);
        Some(Self { shape, symbols, digits })
    }

    #[inline]
    pub fn read(&self, line: &[u8]) -> Option<Puzzle> {
        let cells =
            (line.len() == self.shape.cell_count()).then(|| line.iter().map(|&it| self.digits[usize::from(it)]))?;
        Puzzle::new(self.shape.clone(), Vec::from_iter(cells)).ok()?.with_symbols(self.symbols).ok()
    }
}
