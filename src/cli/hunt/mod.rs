//! The commands for puzzle hunters.

mod lines;
mod minimize;
mod neighbours;
mod puzzles;
mod unavoidable;

use super::{Failure, exit::Ending};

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
