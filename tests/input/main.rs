//! Reading puzzles, through the library.

mod accounting;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod documents;
mod grids;
mod notations;
mod public_data;
mod round_trips;
mod shapes;
mod sources;
mod tables;

use lanedoku::input::{ReadOptions, Reader, Records};
use std::io::{Read, Write};

const A: &str = "..43..2.9..5..9..1.7..6..43..6..2.8719...74...5..83...6.....1.5..35.869..4291.3..";
const A_SOLVED: &str = "864371259325849761971265843436192587198657432257483916689734125713528694542916378";
const B: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const B_SOLVED: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// Its first and last rows are empty.
const C: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1.............";

#[derive(Clone, Debug, PartialEq)]
struct Item {
    line: u64,
    puzzle: Result<lanedoku::Puzzle, String>,
    solution: Option<String>,
    count: Option<u64>,
}

/// All that a reader gave.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    items: Vec<Item>,
    chunks: Vec<usize>,
    header: Vec<u8>,
    declared: Option<(u64, u64)>,
    error: Option<String>,
}

/// A message with its remedies, as `setting=value`.
fn advised(error: &lanedoku::Error) -> String {
    error.advised(|remedy| Some(format!("{}={}", remedy.setting(), remedy.value().unwrap_or_default())))
}

impl Reading {
    fn of(reader: Result<Reader, lanedoku::Error>) -> Self {
        let mut reading = Self::default();
        let mut records = Records::default();
        let result = reader.and_then(|mut reader| {
            while let Some(chunk) = reader.next_chunk()? {
                chunk.parse(&mut records);
                reading.chunks.push(records.len());
                reading.header.extend(records.header());
                reading.items.extend(records.iter().map(|record| {
                    let puzzle = record.to_puzzle().map_err(|_| advised(record.error().unwrap()));
                    let solution =
                        record.stored_solution().map(|cells| puzzle.as_ref().unwrap().symbols().spell(&cells));
                    Item { line: record.line(), puzzle, solution, count: record.stored_count() }
                }));
            }
            reading.declared = reader.declared_count();
            Ok(())
        });
        // Names differ between files and streams.
        reading.error = result.err().map(|error| advised(&error).split_once(':').unwrap().1.to_owned());
        reading
    }

    /// Each puzzle as a line, or `invalid`.
    #[track_caller]
    fn puzzles(&self) -> Vec<String> {
        assert_eq!(self.error, None);
        self.items.iter().map(|item| item.puzzle.as_ref().map_or("invalid".into(), ToString::to_string)).collect()
    }

    fn lines(&self) -> Vec<u64> {
        self.items.iter().map(|item| item.line).collect()
    }

    fn solutions(&self) -> Vec<Option<&str>> {
        self.items.iter().map(|item| item.solution.as_deref()).collect()
    }

    fn counts(&self) -> Vec<Option<u64>> {
        self.items.iter().map(|item| item.count).collect()
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert!(self.error.as_ref().is_some_and(|error| error.contains(cause)), "expected {cause:?} in {self:?}");
    }

    #[track_caller]
    fn assert_invalid(&self, index: usize, cause: &str) {
        let reason = self.items.get(index).and_then(|item| item.puzzle.as_ref().err());
        assert!(reason.is_some_and(|reason| reason.contains(cause)), "expected {cause:?} in {self:?}");
    }
}

/// Gives its bytes a few at a time.
struct Dribble(std::io::Cursor<Vec<u8>>, usize);

impl Read for Dribble {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

fn file_of(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

fn options(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

/// Reads mapped and dribbled, which must agree.
#[track_caller]
fn read_with(bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut ReadOptions)) -> Reading {
    let (bytes, options) = (bytes.as_ref(), options(set));
    let mapped = Reading::of(Reader::open(file_of(bytes).path(), &options));
    let stream = Dribble(std::io::Cursor::new(bytes.to_vec()), 1 + bytes.len() / 20_000);
    assert_eq!(mapped, Reading::of(Reader::from_stream("stream", stream, &options)));
    mapped
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Reading {
    read_with(bytes, |_| {})
}

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

/// Each character, with `separator` between.
fn spread(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// A line for each row.
fn rows(puzzle: &str, write: impl Fn(&str) -> String) -> String {
    let side = puzzle.len().isqrt();
    (0..side).map(|row| write(&puzzle[row * side..][..side]) + "\n").collect()
}

fn boxed(puzzle: &str, rule: &str) -> String {
    let lines = rows(puzzle, |row| [0, 3, 6].map(|start| spread(&row[start..start + 3], " ")).join(" | "));
    lines
        .lines()
        .collect::<Vec<_>>()
        .chunks(3)
        .map(|band| band.join("\n") + "\n")
        .collect::<Vec<_>>()
        .join(&format!("{rule}\n"))
}

fn sheet(puzzle: &str, delimiter: &str) -> String {
    rows(puzzle, |row| spread(row, delimiter).replace('.', ""))
}

fn nested(puzzle: &str) -> String {
    format!("[{}]", rows(&zeros(puzzle), |row| format!("[{}]", spread(row, ", "))).trim_end().replace('\n', ", "))
}
