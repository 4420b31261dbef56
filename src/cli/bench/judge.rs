//! Checks what a solver printed.

use super::Mode;
use super::corpus::Corpus;
use crate::cli::Failure;
use crate::engines::solver::check;
use crate::values::Puzzle;

pub fn judge(corpus: &Corpus, mode: Mode, printed: &str) -> Result<(), Failure> {
    let puzzles = corpus.puzzles.len();
    // An empty line is an answer only if that makes the numbers agree.
    let keeps_empty = printed.lines().count() == puzzles;
    let mut lines: Vec<&str> = printed.lines().filter(|line| keeps_empty || !line.trim().is_empty()).collect();
    // A count line or a header.
    let lines = if lines.len() == puzzles + 1 { lines.split_off(1) } else { lines };
    if lines.len() != puzzles {
        return Err(format!("printed {} answers for {puzzles} puzzles", lines.len()).into());
    }
    let is_wrong = |&index: &usize| !is_right(&corpus.puzzles[index], corpus.counts[index], mode, lines[index]);
    let mut wrong = (0..puzzles).filter(is_wrong);
    match wrong.next() {
        Some(first) => {
            Err(format!("{} wrong answers, the first to {}", 1 + wrong.count(), corpus.puzzles[first]).into())
        }
        None => Ok(()),
    }
}

/// Whether one line answers a puzzle that has `count` solutions, as far as the mode counts them.
fn is_right(puzzle: &Puzzle, count: u64, mode: Mode, line: &str) -> bool {
    let (grid, stated) = read_answer(puzzle.shape().side(), line);
    let grid_holds = grid.as_ref().is_none_or(|cells| check(puzzle, cells).is_ok());
    grid_holds
        && match (mode, stated) {
            (Mode::First, _) => grid.is_some() == (count == 1),
            (Mode::Count, _) => stated == Some(count),
            (Mode::Unique, Some(stated)) => stated.min(2) == count,
            (Mode::Unique, None) => grid.is_some() == (count == 1),
        }
}

/// The last full grid on a line, since the puzzle may be echoed before it, and the first number that is no grid.
fn read_answer(side: usize, line: &str) -> (Option<Vec<u8>>, Option<u64>) {
    let fields = Vec::from_iter(line.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '.'));
    let as_integers = fields.iter().map(|field| field.parse().ok()).collect::<Option<Vec<u8>>>();
    if let Some(cells) = as_integers.filter(|cells| cells.len() == side * side) {
        return (Some(cells), None);
    }
    let (grids, others): (Vec<&str>, Vec<&str>) = fields.iter().partition(|field| field.len() == side * side);
    let digit = |symbol: char| symbol.to_digit(36).filter(|&digit| digit > 0).map(|digit| digit as u8);
    let grid = grids.iter().rev().find_map(|field| field.chars().map(digit).collect());
    (grid, others.iter().find_map(|field| field.parse().ok()))
}

#[test]
fn answers_are_judged_by_the_mode() {
    let unique: Puzzle = "1234341221434...".parse().unwrap();
    let open: Puzzle = "12343412........".parse().unwrap();
    for (puzzle, count, mode, line, right) in [
        (&unique, 1, Mode::Unique, "1234341221434321", true),
        (&unique, 1, Mode::Unique, "1234341221434000,1234341221434321", true),
        (&unique, 1, Mode::Unique, "1234341221434312", false),
        (&unique, 1, Mode::First, "no solution", false),
        (&open, 1, Mode::First, "1234341221434321", true),
        (&open, 2, Mode::Unique, "1234341221434321", false),
        (&open, 2, Mode::Unique, "12343412........:2:1234341221434321", true),
        (&open, 2, Mode::Unique, "multiple", true),
        (&open, 4, Mode::Count, "1234341200000000:4", true),
        (&open, 2, Mode::Unique, "1", false),
        (&unique, 1, Mode::Unique, "1", true),
        (&unique, 1, Mode::First, "1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1", true),
        (&open, 4, Mode::Count, "3", false),
    ] {
        assert_eq!(is_right(puzzle, count, mode, line), right, "{line}");
    }
}
