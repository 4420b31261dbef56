//! The pieces that a scan has searched, and their puzzles.
//!
//! The file only grows. Each puzzle is a line with its cells as bits, and a line below them names their grid and pieces.
//! Grids are known by their digits, so it does not matter if the input has changed.

use crate::jobs::hunt::progress::{beside, cannot_write, open_locked};
use foldhash::HashMap;
use lanedoku_core::scan::{Clues, LAYOUT};
use lanedoku_core::{Error, Puzzle};
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Lets [`scan`](super::scan) go on after it was stopped or killed.
#[derive(Debug)]
pub struct ScanProgress {
    file: File,
    path: PathBuf,
    pub(super) clues: usize,
    /// For each grid, how many pieces an earlier run searched, and their puzzles.
    earlier: HashMap<String, (usize, Vec<Clues>)>,
    is_blank: bool,
}

impl ScanProgress {
    /// Opens or makes `OUTPUT.progress`, and locks it. One that another kind of run has left is refused.
    pub fn beside(output: impl AsRef<Path>, clues: usize) -> Result<Self, Error> {
        let path = beside(output.as_ref(), ".progress");
        let mut progress =
            Self { file: open_locked(&path)?, path, clues, earlier: HashMap::default(), is_blank: false };
        progress.recover().map_err(|error| error.in_file(&progress.path.to_string_lossy()))?;
        progress.is_blank = progress.earlier.is_empty();
        Ok(progress)
    }

    /// The number of grids that an earlier run had begun.
    pub fn resumed(&self) -> u64 {
        self.earlier.len() as u64
    }

    /// Removes the file. Call it once the results are safe.
    pub fn finish(mut self) {
        self.is_blank = true;
    }

    fn recover(&mut self) -> Result<(), Error> {
        let heading = format!("scan for {} clues, layout {LAYOUT}\n", self.clues);
        let (mut lines, mut line, mut puzzles) = (BufReader::new(&self.file), Vec::new(), Vec::new());
        let mut read = lines.read_until(b'\n', &mut line)?;
        let Some(rest) = heading.as_bytes().strip_prefix(&line[..]) else {
            let reason =
                format!("this is not the progress of a scan for {} clues; move it away to start anew", self.clues);
            return Err(Error::bad_input(reason));
        };
        if !rest.is_empty() {
            return self.write(rest);
        }
        let mut kept = read;
        loop {
            line.clear();
            read += lines.read_until(b'\n', &mut line)?;
            let Some(text) = str::from_utf8(&line).ok().and_then(|text| text.strip_suffix('\n')) else { break };
            if let Some((pieces, grid)) = parse_pieces(text) {
                let known = self.earlier.entry(grid.into()).or_default();
                // A grid that stands twice in the input is noted twice.
                if known.0 == pieces.start {
                    known.0 = pieces.end;
                    known.1.append(&mut puzzles);
                }
                (kept, puzzles) = (read, Vec::new());
            } else {
                let Ok(clues) = Clues::from_str_radix(text, 16) else { break };
                puzzles.push(clues);
            }
        }
        // Not every system shortens a file through a handle that appends.
        Ok(File::options().write(true).open(&self.path)?.set_len(kept as u64)?)
    }

    /// How many pieces of this grid an earlier run searched, and their puzzles.
    pub(super) fn earlier(&self, grid: &Puzzle) -> (usize, &[Clues]) {
        self.earlier.get(&key(grid)).map_or((0, &[]), |(pieces, puzzles)| (*pieces, puzzles))
    }

    pub(super) fn note(&mut self, grid: &Puzzle, puzzles: &[Clues], pieces: &Range<usize>) -> Result<(), Error> {
        let mut lines = String::new();
        puzzles.iter().for_each(|clues| writeln!(lines, "{clues:x}").expect("memory takes any write"));
        if !pieces.is_empty() {
            writeln!(lines, "pieces {} to {} of {}", pieces.start, pieces.end, key(grid))
                .expect("memory takes any write");
            self.is_blank = false;
        }
        self.write(lines.as_bytes())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        (&self.file).write_all(bytes).map_err(|error| cannot_write(&self.path.to_string_lossy(), &error))
    }
}

/// A file that would save no work is not left behind.
impl Drop for ScanProgress {
    fn drop(&mut self) {
        if self.is_blank {
            fs::remove_file(&self.path).ok();
        }
    }
}

fn key(grid: &Puzzle) -> String {
    let digits = String::from_iter(grid.cells().iter().filter_map(|&digit| char::from_digit(digit.into(), 36)));
    let shape = grid.shape();
    format!("{digits} in {}", shape.region_map().unwrap_or_else(|| shape.to_string()))
}

fn parse_pieces(line: &str) -> Option<(Range<usize>, &str)> {
    let (pieces, grid) = line.strip_prefix("pieces ")?.split_once(" of ")?;
    let (start, end) = pieces.split_once(" to ")?;
    Some((start.parse().ok()?..end.parse().ok()?, grid))
}
