//! Checks what a solver printed.

use super::args::Mode;
use crate::cli::Failure;
use lanedoku_core::solver::check;
use lanedoku_core::{Limits, Puzzle};
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{BufRead, BufReader, Read, Seek};

/// A longer line is no answer, and is taken in pieces so that it cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 20;

/// Judges one solver's answers to a list of puzzles, which a run may go through several times.
pub struct Judge<'a> {
    puzzles: &'a [Puzzle],
    counts: &'a [u64],
    mode: Mode,
    limits: Limits,
    /// For each puzzle, the hash of a line that was found right. Checking takes far longer than solving.
    accepted: Vec<Option<u64>>,
    hasher: foldhash::quality::RandomState,
}

impl<'a> Judge<'a> {
    pub fn new(puzzles: &'a [Puzzle], counts: &'a [u64], mode: Mode, limits: Limits) -> Self {
        Self { puzzles, counts, mode, limits, accepted: vec![None; puzzles.len()], hasher: Default::default() }
    }

    /// Fails unless `printed` answers the first `asked` puzzles.
    pub fn judge(&mut self, printed: &File, asked: usize) -> Result<(), Failure> {
        let is_empty = |line: &[u8]| line.trim_ascii().is_empty();
        let (mut lines, mut filled) = (0, 0);
        for_each_line(printed, |line| (lines, filled) = (lines + 1, filled + usize::from(!is_empty(line))))?;
        // An empty line is an answer only if that makes the numbers agree.
        let keeps_empty = lines == asked;
        let answers = if keeps_empty { lines } else { filled };
        // A count line or a header.
        let header = usize::from(answers == asked + 1);
        if answers != asked + header {
            return Err(format!("printed {answers} answers for {asked} puzzles").into());
        }
        let (mut seen, mut wrong, mut first_wrong) = (0_usize, 0, None);
        for_each_line(printed, |line| {
            if keeps_empty || !is_empty(line) {
                let index = seen.checked_sub(header).map(|answer| answer % self.puzzles.len());
                if let Some(index) = index.filter(|&index| !self.accepts(index, line)) {
                    (wrong, first_wrong) = (wrong + 1, first_wrong.or(Some(index)));
                }
                seen += 1;
            }
        })?;
        match first_wrong {
            Some(first) => Err(format!("{wrong} wrong answers, the first to {}", self.puzzles[first]).into()),
            None => Ok(()),
        }
    }

    fn accepts(&mut self, index: usize, line: &[u8]) -> bool {
        let hash = Some(self.hasher.hash_one(line));
        if self.accepted[index] != hash {
            let line = String::from_utf8_lossy(line.trim_ascii());
            if !is_right(&self.puzzles[index], self.counts[index], self.mode, self.limits, &line) {
                return false;
            }
            self.accepted[index] = hash;
        }
        true
    }
}

fn for_each_line(mut file: &File, mut visit: impl FnMut(&[u8])) -> std::io::Result<()> {
    file.rewind()?;
    let (mut reader, mut line) = (BufReader::with_capacity(1 << 16, file), Vec::new());
    while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        visit(&line);
        line.clear();
    }
    Ok(())
}

/// Whether one line answers a puzzle that has `count` solutions, as far as the mode counts them.
fn is_right(puzzle: &Puzzle, count: u64, mode: Mode, limits: Limits, line: &str) -> bool {
    let (grid, stated) = read_answer(puzzle.shape().side(), line);
    let grid_holds = grid.as_ref().is_none_or(|cells| check(puzzle, cells).is_ok());
    grid_holds
        && match (mode, stated) {
            (Mode::First, _) => grid.is_some() == (count == 1),
            (Mode::Count | Mode::Unique, Some(stated)) => stated.min(limits.max_solutions) == count,
            (Mode::Count, None) => false,
            (Mode::Unique, None) => grid.is_some() == (count == 1),
        }
}

/// The last full grid on a line, since the puzzle may be echoed before it, and the first number that is no grid.
fn read_answer(side: usize, line: &str) -> (Option<Vec<u8>>, Option<u64>) {
    let fields = Vec::from_iter(line.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '.'));
    let as_integers = fields.iter().map(|field| field.parse::<u8>().ok()).collect::<Option<Vec<u8>>>();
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
        assert_eq!(is_right(puzzle, count, mode, mode.limits(), line), right, "{line}");
    }
}
