//! The commands for puzzle hunters.

mod minimize;
mod neighbours;
mod unavoidable;

use super::Failure;
use super::session::{Ending, Session};
use lanedoku_core::words::{counted, grouped};
use lanedoku_records::jobs::hunt::Totals;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(visible_alias = "neighbors")]
    Neighbours(neighbours::Args),
    #[command(visible_alias = "minimise")]
    Minimize(minimize::Args),
    Unavoidable(unavoidable::Args),
}

impl Command {
    pub fn run(self) -> Result<Ending, Failure> {
        match self {
            Self::Neighbours(args) => neighbours::run(&args),
            Self::Minimize(args) => minimize::run(&args),
            Self::Unavoidable(args) => unavoidable::run(&args),
        }
    }
}

/// "12 sets from 3 records in 0.100 s; 1 refused".
fn summary(found: &str, totals: &Totals, session: &Session) -> String {
    let asides =
        [(totals.resumed, "found earlier"), (totals.excluded, "more in --against"), (totals.refused, "refused")];
    let asides = asides.iter().filter(|aside| aside.0 > 0).map(|(count, what)| format!("; {} {what}", grouped(*count)));
    session.timed(&format!("{found} from {}", counted(totals.records, "record"))) + &String::from_iter(asides)
}
