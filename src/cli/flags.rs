//! The flags that several commands share.

use crate::formats::input::{Column, Layout, ReadOptions, Shard};
use crate::machinery::simd::Backend;
use crate::values::{Limits, Shape, Symbols};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

/// The flags of a command that reads puzzles.
#[derive(clap::Args)]
pub struct Common {
    /// Puzzle files, or puzzles themselves; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reading: Reading,
}

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Write here instead of to standard output; .gz, .zst and .xz are compressed
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Show no progress and no summary; errors are still shown
    #[arg(short, long)]
    pub quiet: bool,
    /// Worker threads [default: all]
    #[arg(short = 'j', long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,
    /// The instruction set to solve with
    #[arg(long, default_value = "auto", value_parser = backend_parser())]
    pub backend: BackendChoice,
}

/// A back end, or `None` for `auto`.
#[derive(Clone, Copy)]
pub struct BackendChoice(pub Option<Backend>);

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The layout of the input, where detection is not enough
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Layout::NAMES).try_map(|name| name.parse::<Layout>()))]
    input_format: Option<Layout>,
    /// The field that holds the puzzle
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box)]
    boxes: Option<Shape>,
    /// The symbols of the digits, in order
    #[arg(long, value_name = "STRING", value_parser = Symbols::from_alphabet)]
    symbols: Option<Symbols>,
    /// Irregular regions for every puzzle: one label per cell, row by row
    #[arg(long, value_name = "MAP", value_parser = parse_regions, conflicts_with = "boxes")]
    regions: Option<Shape>,
    /// The field that holds each puzzle's region map
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["boxes", "regions"])]
    regions_column: Option<Column>,
    /// Allow puzzles of different sizes in one file
    #[arg(long)]
    mixed: bool,
    /// Read files instead of mapping them
    #[arg(long)]
    no_mmap: bool,
    /// Answer each record as it arrives [default when input is a terminal]
    #[arg(long)]
    line_buffered: bool,
    /// Take only part I of N of one file, counting I from 0
    #[arg(long, value_name = "I/N", conflicts_with = "line_buffered")]
    shard: Option<Shard>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            layout: self.input_format,
            column: self.column.clone(),
            shape: self.boxes.clone().or_else(|| self.regions.clone()),
            symbols: self.symbols,
            regions_column: self.regions_column.clone(),
            mixed: self.mixed,
            no_mmap: self.no_mmap,
            line_buffered: self.line_buffered,
            shard: self.shard,
        }
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// Give a puzzle up as undecided after N guesses [default: never]
    #[arg(long, value_name = "N")]
    pub max_guesses: Option<u64>,
}

impl Budget {
    /// No `limit` means every solution.
    pub fn limits(&self, limit: Option<NonZeroU64>) -> Limits {
        limit.map_or(Limits::ALL, Limits::up_to).with_max_guesses(self.max_guesses.unwrap_or(u64::MAX))
    }
}

fn backend_parser() -> impl TypedValueParser<Value = BackendChoice> {
    let names = std::iter::once("auto").chain(Backend::ALL.map(Backend::name));
    PossibleValuesParser::new(names).map(|name| BackendChoice(name.parse().ok().filter(|_| name != "auto")))
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 4096).ok_or("expected a number from 1 to 4096")
}

pub fn parse_limit(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| "expected a whole number of at least 1")
}

pub fn parse_box(text: &str) -> Result<Shape, String> {
    let size = text.split_once(['x', 'X']).and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = size.ok_or("expected rows and columns, such as 2x3")?;
    Shape::with_boxes(rows, columns).map_err(|error| error.to_string())
}

pub fn parse_regions(map: &str) -> Result<Shape, String> {
    let labels: Vec<u8> = map.bytes().filter(|label| !label.is_ascii_whitespace()).collect();
    Shape::with_regions(&labels).map_err(|error| error.to_string())
}
