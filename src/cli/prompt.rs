//! `lanedoku solve` for a person at a terminal: it asks for a puzzle, and answers with a grid and a sentence.

use super::Failure;
use super::exit::Ending;
use super::flags::Common;
use super::inputs::invite;
use super::output::Output;
use lanedoku_core::Error;
use lanedoku_core::logic::differences;
use lanedoku_core::simd::Backend;
use lanedoku_core::solver::{Solver, find_clash};
use lanedoku_core::words::{counted, grouped};
use lanedoku_core::{Limits, Puzzle, Status};
use lanedoku_pictures::write_boxed;
use lanedoku_records::input::{ReadOptions, Reader, Records};
use lanedoku_records::report::text::printable;
use std::io::{self, BufRead, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Lines that come closer together than this were pasted together.
const PASTE_GAP: Duration = Duration::from_millis(50);
/// A first line this long is a whole puzzle, rather than one row.
const WHOLE_LINE: usize = 64;

/// Whether a person is both asking and reading the answer.
pub fn is_wanted(common: &Common) -> bool {
    let is_bare = common.files.is_empty() && common.running.output.is_none();
    is_bare && io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Answers puzzles until the input ends. Staying open keeps the rest of a paste from the shell.
pub fn run(common: &Common, limits: Limits) -> Result<Ending, Failure> {
    let options = ReadOptions { line_buffered: false, shard: None, ..common.reading.options() };
    let mut solver = Solver::with_backend(common.running.backend.0.unwrap_or_else(Backend::best))?;
    let (mut output, mut ending, mut text, lines) = (Output::standard(), Ending::Clean, String::new(), typed_lines());
    invite("Paste or type a puzzle: a line or a grid, . or 0 for a blank. Or type quit.\n");
    loop {
        invite(if text.is_empty() { "puzzle> " } else { "   ...> " });
        let burst = next_burst(&lines).filter(|burst| !["quit", "exit", "q"].contains(&burst.trim()));
        let is_ended = burst.as_ref().is_none_or(|burst| burst.trim().is_empty());
        text.extend(burst.as_deref());
        // The last border of a pasted grid may come after its answer.
        if !text.contains(|symbol: char| symbol.is_alphanumeric() || ".*_?".contains(symbol)) {
            text.clear();
        }
        let puzzles = if text.is_empty() { Vec::new() } else { read(&text, &options) };
        if is_ended || is_whole(&text, &puzzles) {
            text.clear();
            for puzzle in puzzles {
                let (answer, is_settled) = match puzzle {
                    Ok(puzzle) => answer(&mut solver, &puzzle, limits, output.wants_colour()),
                    Err(reason) => (format!("That is not a puzzle: {}.\n", printable(&reason)).into_bytes(), false),
                };
                output.put([b"\n", &answer[..], b"\n"].concat());
                ending = if is_settled { ending } else { Ending::Faulty };
            }
        } else if text.lines().count() > 1 && burst.as_ref().is_some_and(|burst| *burst == text) {
            invite("\nThat is not a whole puzzle yet. Go on, or give an empty line to hear why.\n");
        }
        if burst.is_none() {
            invite("\n");
            return Ok(ending);
        }
    }
}

/// Standard input, from a thread of its own, so that a wait for more can time out.
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(format!("{}\n", String::from_utf8_lossy(&line))))
    });
    lines
}

/// One typed line, or all the lines of a paste.
fn next_burst(lines: &Receiver<String>) -> Option<String> {
    let mut burst = lines.recv().ok()?;
    burst.extend(std::iter::from_fn(|| lines.recv_timeout(PASTE_GAP).ok()));
    Some(burst)
}

/// Each record of the text, or why it is none. Every paste may have a layout of its own.
fn read(text: &str, options: &ReadOptions) -> Vec<Result<Puzzle, String>> {
    let records = || {
        let mut reader = Reader::from_stream("", io::Cursor::new(text.to_owned()), options)?;
        let (mut records, mut puzzles) = (Records::default(), Vec::new());
        while let Some(chunk) = reader.next_chunk()? {
            chunk.parse(&mut records);
            puzzles.extend(records.iter().map(|record| record.to_puzzle().map_err(String::from)));
        }
        Ok(puzzles)
    };
    records().unwrap_or_else(|error: Error| vec![Err(error.reason().to_string())])
}

/// Whether no more lines are to come. The first rows of a grid can read as a smaller puzzle, but not as one with
/// fewer lines than rows.
fn is_whole(text: &str, puzzles: &[Result<Puzzle, String>]) -> bool {
    let lines = text.lines().count();
    match puzzles.last() {
        Some(Ok(puzzle)) => lines <= puzzles.len() + 1 || lines >= puzzle.shape().side() || puzzle.shape().side() >= 9,
        Some(Err(_)) => lines == 1 && text.trim().len() >= WHOLE_LINE && !text.trim().contains(' '),
        None => false,
    }
}

/// The grid and the verdict, and whether the search reached one.
fn answer(solver: &mut Solver, puzzle: &Puzzle, limits: Limits, colour: bool) -> (Vec<u8>, bool) {
    let mut solutions = Vec::new();
    let outcome = solver.enumerate(puzzle, limits, |cells| {
        solutions.extend((solutions.len() < 2).then(|| cells.to_vec()));
        ControlFlow::Continue(())
    });
    let verdict = match outcome.status() {
        Status::Unique => "This is the only solution.".into(),
        Status::Solved => "This is a solution; no second was sought.".into(),
        Status::Multiple => {
            let count = if outcome.capped() { "several".into() } else { grouped(outcome.count()) };
            let cells = differences(&solutions);
            let (first, cells) = (puzzle.shape().cell(cells[0]), counted(cells.len() as u64, "cell"));
            format!("This is one of {count} solutions. Another differs in {cells}, starting at {first}.")
        }
        Status::Unsolvable => match find_clash(puzzle.shape(), puzzle.symbols(), puzzle.cells()) {
            Some(clash) => format!("There is no solution, as two givens clash: {clash}."),
            None => "There is no solution, though no two givens clash.".into(),
        },
        _ => format!("Undecided after {} guesses; raise --max-guesses.", grouped(outcome.guesses())),
    };
    let mut text = Vec::new();
    write_boxed(puzzle, solutions.first().map(Vec::as_slice), colour, &mut text);
    text.extend(format!("{verdict}\n").bytes());
    if matches!(outcome.status(), Status::Multiple | Status::Unsolvable) && puzzle.as_grid().is_some() {
        text.extend(format!("To find a mistyped clue: lanedoku explain --repair {puzzle}\n").bytes());
    }
    (text, outcome.status() != Status::Undecided)
}
