//! The commands for looking into a puzzle: `explain`, `rate` and `render`.

mod explain;
mod rate;
mod render;

use super::Failure;
use super::session::Ending;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Explain(explain::Args),
    Rate(rate::Args),
    Render(render::Args),
}

impl Command {
    pub fn run(self) -> Result<Ending, Failure> {
        match self {
            Self::Explain(args) => explain::run(&args),
            Self::Rate(args) => rate::run(&args),
            Self::Render(args) => render::run(&args),
        }
    }
}
