//! Finds the grid that a reply gives as its answer. The text is read from its end, where the answer usually is.

mod line;
mod rows;
#[cfg(test)]
mod tests;

use lanedoku_core::Puzzle;
use line::{Line, Spelling};
use rows::{Stack, counts_up};
use std::ops::{ControlFlow, Range};

/// The answer in a model's reply: **the last grid of the puzzle's size, other than the puzzle repeated**. Nothing in
/// `<think>` tags counts, and where there are `<answer>` tags, only the last pair does. The solution plays no part.
///
/// A grid is its cells in a run, or its rows one after another, with any punctuation, markup and row labels. The cells
/// come back row by row, with 0 for a blank or for a digit that the puzzle does not have.
///
/// ```
/// use lanedoku::{Puzzle, dataset::read_reply};
///
/// let puzzle: Puzzle = "12343412214343..".parse()?;
/// let reply = "Perhaps 1234341221434312? No.\nRow 1: 1 2 3 4\nRow 2: 3 4 1 2\nRow 3: 2 1 4 3\nRow 4: 4 3 2 1.";
/// assert_eq!(read_reply(&puzzle, reply), Some(vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]));
/// assert_eq!(read_reply(&puzzle, "I give up."), None);
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn read_reply(puzzle: &Puzzle, reply: &str) -> Option<Vec<u8>> {
    let (spelling, text) = (Spelling::of(puzzle), reply.as_bytes());
    if let Some(cells) = spelling.bare_grid(text.trim_ascii()) {
        return Some(cells);
    }
    let (mut search, mut line) = (Search::new(puzzle), Line::default());
    let found = spoken_parts(text).into_iter().rev().try_for_each(|part| {
        let (text, mut end) = (&text[part.clone()], part.len());
        for start in memchr::memrchr_iter(b'\n', text).map(|at| at + 1).chain([0]) {
            line.read(&text[start..end], &spelling);
            search.take(&line, &text[start..end])?;
            end = start.saturating_sub(1);
        }
        search.end_passage()
    });
    found.break_value().or(search.judge.last_resort)
}

/// Where the answer may be: in the last pair of answer tags, or else anywhere outside the thinking.
fn spoken_parts(text: &[u8]) -> Vec<Range<usize>> {
    const LONGEST_TAG: usize = "</thinking>".len();
    let (mut parts, mut part_start, mut answer, mut answer_start) = (Vec::new(), Some(0), None, None);
    for at in memchr::memchr_iter(b'<', text) {
        let Some(length) = text[at..].iter().take(LONGEST_TAG).position(|&byte| byte == b'>') else { continue };
        let is = |name: &str| text[at + 1..at + length].eq_ignore_ascii_case(name.as_bytes());
        if is("think") || is("thinking") {
            parts.extend(part_start.take().map(|start| start..at));
        } else if is("/think") || is("/thinking") {
            // The opening tag is often the end of the prompt, and so not in the reply.
            if part_start.is_some() {
                (parts, answer) = (Vec::new(), None);
            }
            (part_start, answer_start) = (Some(at + length + 1), None);
        } else if is("answer") && part_start.is_some() {
            answer_start = Some(at + length + 1);
        } else if is("/answer") && part_start.is_some() {
            answer = answer_start.take().map(|start| start..at).or(answer);
        }
    }
    parts.extend(part_start.map(|start| start..text.len()));
    match (answer, answer_start) {
        (Some(answer), None) => vec![answer],
        _ => parts,
    }
}

/// It breaks with the answer.
type Found = ControlFlow<Vec<u8>>;

/// Passes over the grids that answer nothing.
struct Judge<'a> {
    puzzle: &'a Puzzle,
    last_resort: Option<Vec<u8>>,
}

impl Judge<'_> {
    fn offer(&mut self, cells: Vec<u8>) -> Found {
        // A model that checks its rows often lists the digits of each in order.
        let is_checklist = cells.chunks(self.puzzle.shape().side()).all(counts_up);
        if cells != self.puzzle.cells() && !is_checklist && cells.iter().any(|&cell| cell != 0) {
            return ControlFlow::Break(cells);
        }
        self.last_resort.get_or_insert(cells);
        ControlFlow::Continue(())
    }
}

/// The passage below the line in hand that has no prose in it.
struct Search<'a> {
    judge: Judge<'a>,
    side: usize,
    rows: Stack,
    /// Its cells from the last to the first, for a grid whose lines are not its rows.
    loose: Vec<u8>,
}

impl<'a> Search<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let side = puzzle.shape().side();
        Self { judge: Judge { puzzle, last_resort: None }, side, rows: Stack::new(side), loose: Vec::new() }
    }

    fn take(&mut self, line: &Line, text: &[u8]) -> Found {
        if line.has_words && self.loose.len() == self.side * self.side {
            self.end_passage()?;
        }
        let (mut has_row, mut has_grid) = (false, false);
        for run in line.runs.iter().rev() {
            if let Some((cells, _)) = run.fit(self.side * self.side, &line.cells) {
                self.end_passage()?;
                self.judge.offer(cells.into())?;
                has_grid = true;
            } else if let Some((cells, label)) = run.fit(self.side, &line.cells) {
                self.rows.put_above(cells, label, run.lead.clone().map(|lead| &text[lead]));
                has_row = true;
            }
        }
        let has_digits = line.cells.iter().any(|&cell| cell != 0);
        if line.has_words || has_grid {
            self.loose.clear();
        } else if has_digits || has_row {
            self.loose.extend(line.cells.iter().rev());
        } else if matches!(text.trim_ascii(), b"" | b"```") {
            self.rows.end_paragraph();
        }
        let interrupts = !has_row && (line.has_words || has_digits) && !self.rows.is_empty() && !is_row_heading(text);
        if interrupts { self.end_rows() } else { ControlFlow::Continue(()) }
    }

    fn end_rows(&mut self) -> Found {
        self.rows.take_grids().into_iter().try_for_each(|cells| self.judge.offer(cells))
    }

    fn end_passage(&mut self) -> Found {
        self.end_rows()?;
        let mut cells = std::mem::take(&mut self.loose);
        cells.reverse();
        if cells.len() == self.side * self.side { self.judge.offer(cells) } else { ControlFlow::Continue(()) }
    }
}

/// Such as `**Row 2:**`, on a line of its own.
fn is_row_heading(text: &[u8]) -> bool {
    text.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase).eq(*b"row")
}
