//! The commands for puzzle hunters.

mod minimize;
mod neighbours;
mod scan;
mod unavoidable;

use super::Failure;
use super::session::{Ending, Session};
use lanedoku_core::words::{counted, grouped};
use lanedoku_records::jobs::hunt::Totals;
use std::path::Path;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(visible_alias = "neighbors")]
    Neighbours(neighbours::Args),
    #[command(visible_alias = "minimise")]
    Minimize(minimize::Args),
    Unavoidable(unavoidable::Args),
    Scan(scan::Args),
}

impl Command {
    pub fn run(self) -> Result<Ending, Failure> {
        match self {
            Self::Neighbours(args) => neighbours::run(&args),
            Self::Minimize(args) => minimize::run(&args),
            Self::Scan(args) => scan::run(&args),
            Self::Unavoidable(args) => unavoidable::run(&args),
        }
    }
}

/// The path of `-o`, unless it is standard output, a pipe or a device, from which no run could go on.
fn lasting(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-") && path.metadata().map_or(true, |found| found.is_file()))
}

/// "12 sets from 3 records in 0.100 s; 1 refused".
fn summary(found: &str, totals: &Totals, session: &Session) -> String {
    let visited = if totals.waiting > 0 { totals.visited } else { 0 };
    let asides = [
        (totals.resumed, "found earlier"),
        (totals.excluded, "more in --against"),
        (totals.refused, "refused"),
        (visited, "visited"),
        (totals.waiting, "still to visit"),
    ];
    let asides = asides.iter().filter(|aside| aside.0 > 0).map(|(count, what)| format!("; {} {what}", grouped(*count)));
    session.timed(&format!("{found} from {}", counted(totals.records, "record"))) + &String::from_iter(asides)
}
