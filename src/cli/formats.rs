//! Which formats a command offers. The first is its default.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
pub use lanedoku_records::output::Format;

/// A command's own formats, and the tables.
pub fn tables(own: &[Format]) -> Vec<Format> {
    [own, Format::TABLES].concat()
}

/// As [`tables`], for results that are grids and so fit an array too.
pub fn grids(own: &[Format]) -> Vec<Format> {
    [own, Format::TABLES, Format::ARRAYS].concat()
}

/// For a command that passes records on, as they were written unless another format is asked for.
pub fn records() -> Vec<Format> {
    grids(&[Format::Text])
}

pub fn one_of(offered: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let values = offered.iter().map(|format| PossibleValue::new(format.name()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

#[derive(clap::Args)]
pub struct RecordFormat {
    /// Write the fields in this format; text keeps records as they were written [default: by the name of -o]
    #[arg(long, value_parser = one_of(&records()))]
    pub format: Option<Format>,
}
