//! The flags that say how to read an input.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lanedoku_core::{Shape, Symbols, rules::RuleList};
use lanedoku_records::input::{Column, Layout, ReadOptions, Shard};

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
    /// The side of the grid, such as 6, with its usual boxes
    #[arg(long, value_name = "N", value_parser = parse_size, conflicts_with_all = ["boxes", "regions", "regions_column"])]
    size: Option<Shape>,
    /// Further rules for every puzzle: diagonal, windoku, disjoint, antiknight, antiking, nonconsecutive
    #[arg(long, value_name = "LIST")]
    rules: Vec<RuleList>,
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
    /// Read lines that begin with # as records
    #[arg(long)]
    no_comments: bool,
    /// The sheet of a workbook to read
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What arrays and binary tables add to each cell, in and out; 1 where a blank is stored as 1
    #[arg(long, value_name = "N", default_value = "0", value_parser = clap::value_parser!(u8).range(..=200))]
    offset: u8,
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
            exact_shards: false,
            layout: self.input_format,
            column: self.column.clone(),
            shape: self.boxes.as_ref().or(self.size.as_ref()).or(self.regions.as_ref()).cloned(),
            rules: self.rules.iter().copied().fold(RuleList::default(), RuleList::and),
            symbols: self.symbols,
            regions_column: self.regions_column.clone(),
            mixed: self.mixed,
            no_comments: self.no_comments,
            puzzles_optional: false,
            sheet: self.sheet.clone(),
            offset: self.offset,
            mmap: !self.no_mmap,
            line_buffered: self.line_buffered,
            shard: self.shard,
        }
    }
}

pub fn parse_box(text: &str) -> Result<Shape, String> {
    let size = text.split_once(['x', 'X']).and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = size.ok_or("expected rows and columns, such as 2x3")?;
    Shape::with_boxes(rows, columns).map_err(|error| error.to_string())
}

pub fn parse_size(text: &str) -> Result<Shape, String> {
    Shape::with_side(text.parse().map_err(|_| "expected a side, such as 6")?).map_err(|error| error.to_string())
}

pub fn parse_regions(map: &str) -> Result<Shape, String> {
    let labels: Vec<u8> = map.bytes().filter(|label| !label.is_ascii_whitespace()).collect();
    Shape::with_regions(&labels).map_err(|error| error.to_string())
}
