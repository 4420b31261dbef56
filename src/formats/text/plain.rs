//! The hot path: 81 characters to a grid, in code that the compiler vectorises.

use crate::Grid;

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
    read_grid(text.try_into().ok()?, &mut grid).then_some(grid)
}

/// Says whether `text` is a grid; if not, `grid` is left with nonsense.
#[inline]
pub(super) fn read_grid(text: &[u8; 81], grid: &mut Grid) -> bool {
    // Without branches: subtracting pairs `-` with `.`, and setting one bit folds case.
    let is_any_blank =
        |byte: u8| (byte.wrapping_sub(b'-') < 2) | (byte == b'_') | (byte == b'*') | (byte | 0x20 == b'x');
    convert(text, grid, |byte| byte == b'.') || convert(text, grid, is_any_blank)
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
