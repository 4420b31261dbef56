//! The commands for puzzle hunters.

use super::{Failure, exit::Ending};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Ending, Failure> {
        match self {}
    }
}
