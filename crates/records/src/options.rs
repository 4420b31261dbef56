//! What a caller can say about an input where detection is not enough.

use lanedoku_core::Error;
use lanedoku_core::rules::RuleList;
use lanedoku_core::{Shape, Symbols, refuse};
use std::{fmt, str::FromStr};

/// How to read an input. The default detects everything.
///
/// ```
/// let mut options = lanedoku::input::ReadOptions::default();
/// options.column = Some("quizzes".parse()?);
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// How puzzles are laid out.
    pub layout: Option<Layout>,
    /// The field or JSON key that holds the puzzle.
    pub column: Option<Column>,
    /// The boxes or regions of every puzzle. With `mixed`, of every puzzle that has the same side.
    pub shape: Option<Shape>,
    /// Further rules that every puzzle has.
    pub rules: RuleList,
    /// How digits are written.
    pub symbols: Option<Symbols>,
    /// The field or JSON key that holds each puzzle's region map.
    pub regions_column: Option<Column>,
    /// Let each record have its own size.
    pub mixed: bool,
    /// Take a line that begins with `#` as a record like any other.
    pub no_comments: bool,
    /// Read a table even if no column holds puzzles. Each row is then an invalid record that still has its fields.
    pub puzzles_optional: bool,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// What the numbers in a table or an array have added to each cell: 1 where a blank is stored as 1.
    pub offset: u8,
    /// Map files into memory, which is faster than reading them. On Unix, a mapped file that another process shortens
    /// raises SIGBUS, which ends a program that has no handler for it.
    pub mmap: bool,
    /// Make each record a chunk, and never wait for input beyond it.
    pub line_buffered: bool,
    /// Read only one part of a file.
    pub shard: Option<Shard>,
    /// Divides lines among shards one by one, and not in whole chunks, for a job that takes long for each. What
    /// depends on the course of a search may then differ from an undivided run.
    pub exact_shards: bool,
}

/// How puzzles are laid out in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One puzzle per line, alone or among other fields, as in CSV.
    Line,
    /// One row of a puzzle per line.
    Grid,
    /// JSON documents.
    Json,
    /// One JSON value per line.
    JsonLines,
    /// OpenSudoku XML.
    Xml,
}

impl Layout {
    /// The names that [`FromStr`] takes. `csv` and `tsv` mean `line`.
    pub const NAMES: &[&str] = &["line", "csv", "tsv", "grid", "json", "jsonl", "xml"];
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "line" | "csv" | "tsv" => Self::Line,
            "grid" => Self::Grid,
            "json" => Self::Json,
            "jsonl" => Self::JsonLines,
            "xml" => Self::Xml,
            _ => refuse!("{name:?} is not a layout; use one of {}", Self::NAMES.join(", ")),
        })
    }
}

/// A field of a record: a name from the header or a JSON key, or a position counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column(pub(crate) Selector);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selector {
    Name(String),
    /// Counted from 0.
    Index(usize),
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(match text.parse::<usize>() {
            Ok(0) => refuse!("columns count from 1"),
            Ok(number) => Selector::Index(number - 1),
            Err(_) if text.trim().is_empty() => refuse!("a column needs a name or a number"),
            Err(_) => Selector::Name(text.trim().to_owned()),
        }))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Selector::Name(name) => f.write_str(name),
            Selector::Index(index) => write!(f, "{}", index + 1),
        }
    }
}

/// Part `I` of `N` of a file, written `I/N` with `I` counted from 0.
///
/// ```
/// let shard: lanedoku::input::Shard = "2/8".parse()?;
/// assert_eq!((shard.index(), shard.count()), (2, 8));
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Which part this is, counted from 0.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// How many parts there are.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) if index < count => Ok(Self { index, count }),
            _ => refuse!("{text:?} is not a shard; write I/N with I from 0 to N-1, such as 0/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
