//! Puzzles as boxed text, for a terminal.

use super::content::{Borders, Content, contents};
use lanedoku_core::{Puzzle, Shape, Symbols};

const BOLD: &str = "\x1b[1m";
const FAINT: &str = "\x1b[2m";
const CYAN: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

/// The glyph where borders meet, indexed by its arms: 1 up, 2 down, 4 left, 8 right.
type Joints = [char; 16];
const ASCII: Joints = [' ', '|', '|', '|', '-', '+', '+', '+', '-', '+', '+', '+', '-', '+', '+', '+'];
const HEAVY: Joints = [' ', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];
const UPRIGHT: usize = 1 | 2;
const LEVEL: usize = 4 | 8;

/// Appends the grid, each line ending in a newline. Without colour it is plain ASCII. With colour the borders are
/// heavy lines, givens are bold and solved cells are cyan. Open cells of a pencilmark puzzle list their candidates.
pub fn write_boxed(puzzle: &Puzzle, solution: Option<&[u8]>, colour: bool, out: &mut Vec<u8>) {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let cells: Vec<_> = contents(puzzle, solution).iter().map(|content| label(content, symbols)).collect();
    let widest = cells.iter().map(|(text, _)| text.len()).fold(symbols.name(shape.side() as u8).len(), usize::max);
    // Irregular borders may run between any two cells, so room is left for one everywhere.
    let (row_step, column_step) = shape.without_rules().box_size().unwrap_or((1, 1));
    let frame =
        Frame { shape, borders: Borders::of(shape), column_step, widest, joints: if colour { &HEAVY } else { &ASCII } };

    let mut text = String::new();
    for (row, cells) in cells.chunks(shape.side()).enumerate() {
        if row.is_multiple_of(row_step) {
            frame.rule(row, &mut text);
        }
        for (column, (label, style)) in cells.iter().enumerate() {
            if column.is_multiple_of(column_step) {
                text.extend([frame.joints[if frame.borders.is_left_of(row, column) { UPRIGHT } else { 0 }], ' ']);
            }
            let (on, off) = if colour { (*style, RESET) } else { ("", "") };
            text.extend(std::iter::repeat_n(" ", widest - label.len()).chain([on, label, off, " "]));
        }
        text.extend([frame.joints[UPRIGHT], '\n']);
    }
    frame.rule(shape.side(), &mut text);
    out.extend_from_slice(text.as_bytes());
}

/// A cell's text and its style.
fn label(content: &Content, symbols: &Symbols) -> (String, &'static str) {
    match content {
        Content::Blank => (".".into(), FAINT),
        Content::Given(digit) => (symbols.name(*digit), BOLD),
        Content::Solved(digit) => (symbols.name(*digit), CYAN),
        // A dot would read as "anything", which is the opposite.
        Content::Candidates(digits) if digits.is_empty() => ("!".into(), FAINT),
        Content::Candidates(digits) => (symbols.spell(digits).replace(' ', ","), FAINT),
    }
}

struct Frame<'a> {
    shape: &'a Shape,
    borders: Borders,
    column_step: usize,
    widest: usize,
    joints: &'a Joints,
}

impl Frame<'_> {
    /// The line of borders above `row`.
    fn rule(&self, row: usize, text: &mut String) {
        let (borders, side) = (&self.borders, self.shape.side());
        for column in (0..=side).step_by(self.column_step) {
            let up = row > 0 && borders.is_left_of(row - 1, column);
            let down = row < side && borders.is_left_of(row, column);
            let left = column > 0 && borders.is_above(row, column - 1);
            let right = column < side && borders.is_above(row, column);
            let arms = [right, left, down, up].into_iter().fold(0, |arms, arm| arms << 1 | usize::from(arm));
            text.push(self.joints[arms]);
            if column < side {
                let length = self.column_step * (self.widest + 1) + 1;
                text.extend(std::iter::repeat_n(self.joints[if right { LEVEL } else { 0 }], length));
            }
        }
        text.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: [u8; 16] = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];

    fn boxed(puzzle: &Puzzle, solution: Option<&[u8]>, colour: bool) -> Vec<String> {
        let mut out = Vec::new();
        write_boxed(puzzle, solution, colour, &mut out);
        String::from_utf8(out).unwrap().lines().map(String::from).collect()
    }

    #[test]
    fn boxes_are_plain_ascii() {
        let puzzle = Puzzle::new(Shape::with_side(4).unwrap(), CELLS).unwrap();
        let rule = "+-----+-----+";
        let expected = [rule, "| 1 . | . . |", "| . . | 2 . |", rule, "| . 3 | . . |", "| . . | . 4 |", rule];
        assert_eq!(boxed(&puzzle, None, false), expected);
    }

    #[test]
    fn borders_follow_irregular_regions() {
        let puzzle = Puzzle::new(Shape::with_regions(b"AAABACBBCCDBCDDD").unwrap(), CELLS).unwrap();
        let expected = [
            "+-----------+---+",
            "| 1   .   . | . |",
            "|   +---+---+   |",
            "| . | . | 2   . |",
            "+---+   +---+   |",
            "| .   3 | . | . |",
            "|   +---+   +---+",
            "| . | .   .   4 |",
            "+---+-----------+",
        ];
        assert_eq!(boxed(&puzzle, None, false), expected);
    }

    #[test]
    fn colour_tells_givens_from_solved_cells() {
        let puzzle = Puzzle::new(Shape::with_side(4).unwrap(), CELLS).unwrap();
        let lines = boxed(&puzzle, Some(&[1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4]), true);
        assert_eq!(lines[0], "┏━━━━━┳━━━━━┓");
        assert!(lines[1].starts_with(&format!("┃ {BOLD}1{RESET} {CYAN}2{RESET} ┃")));
    }

    #[test]
    fn pencilmarks_list_their_candidates() {
        let puzzle = Puzzle::from_pencilmarks(Shape::with_side(4).unwrap(), [1, 0b1110, 0, 0b101].repeat(4)).unwrap();
        assert_eq!(boxed(&puzzle, None, false)[1], "|   1 234 |   !  13 |");
    }
}
