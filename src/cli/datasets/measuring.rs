//! The flags and the help of the commands that take measures.

use crate::cli::flags::{Budget, parse_limit};
use lanedoku_records::batches::measures::{Measure, MeasureOptions};
use std::num::NonZeroU64;

#[derive(clap::Args)]
pub struct Measuring {
    /// Count the measure `solutions` only up to N, and write N+ for a count that reaches it
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    budget: Budget,
}

impl Measuring {
    pub fn options(&self) -> MeasureOptions {
        MeasureOptions { limit: self.limit, max: None, max_guesses: self.budget.max_guesses }
    }
}

/// The list of measures, above a command's examples.
pub fn measures_help(examples: &str) -> String {
    let lines = Measure::all().iter().map(|measure| format!("  {:<16}{}\n", measure.name(), measure.help()));
    format!("Measures, which are empty where they do not apply:\n{}\n{examples}", String::from_iter(lines))
}
