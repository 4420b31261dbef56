//! `lanedoku completions` and `lanedoku man`, both made from the definitions of the flags.

use super::output::{Output, cannot_write};
use super::session::Ending;
use super::{Failure, described};
use std::path::PathBuf;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku completions bash > ~/.local/share/bash-completion/completions/lanedoku")]
pub struct Completions {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku man | man -l -
  lanedoku man --dir ~/.local/share/man/man1")]
pub struct Man {
    /// Write lanedoku.1, lanedoku-solve.1 and so on into this folder
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub fn completions(args: &Completions) -> Result<Ending, Failure> {
    clap_complete::generate(args.shell, &mut described(), "lanedoku", &mut Output::standard());
    Ok(Ending::Clean)
}

pub fn man(args: &Man) -> Result<Ending, Failure> {
    match &args.dir {
        Some(dir) => std::fs::create_dir_all(dir)
            .and_then(|()| clap_mangen::generate_to(described(), dir))
            .map_err(|error| cannot_write(&dir.to_string_lossy(), &error))?,
        None => clap_mangen::Man::new(described()).render(&mut Output::standard())?,
    }
    Ok(Ending::Clean)
}
