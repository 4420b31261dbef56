//! The commands that check and build datasets.

mod annotate;
mod augment;
mod canon;
mod dedup;
mod measuring;
mod score;
mod select;
mod split;
mod stats;
mod validate;

use super::Failure;
use super::inputs::Input;
use super::session::{Ending, Session};
use lanedoku_core::Error;
use lanedoku_records::input::{ReadOptions, Reader};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Stats(stats::Args),
    Validate(validate::Args),
    Annotate(annotate::Args),
    Select(select::Args),
    Canon(canon::Args),
    Dedup(dedup::Args),
    Split(split::Args),
    Augment(augment::Args),
    Score(score::Args),
}

impl Command {
    pub fn run(self) -> Result<Ending, Failure> {
        match self {
            Self::Stats(args) => stats::run(&args),
            Self::Validate(args) => validate::run(&args),
            Self::Annotate(args) => annotate::run(&args),
            Self::Select(args) => select::run(&args),
            Self::Split(args) => split::run(&args),
            Self::Score(args) => score::run(&args),
            Self::Canon(args) => canon::run(&args),
            Self::Dedup(args) => dedup::run(&args),
            Self::Augment(args) => augment::run(&args),
        }
    }
}

/// The files of `--against`.
pub(super) struct Against {
    inputs: Vec<Input>,
    options: ReadOptions,
}

impl Against {
    pub fn new(session: &mut Session, against: &[PathBuf], files: &[PathBuf]) -> Result<Self, Failure> {
        refuse_shared_stdin(against, files)?;
        let inputs = against.iter().map(|path| session.add_input(path)).collect::<Result<_, _>>()?;
        // They are read to the end before anything is answered.
        Ok(Self { inputs, options: ReadOptions { line_buffered: false, ..session.options.clone() } })
    }

    pub fn readers(&self) -> impl Iterator<Item = Result<Reader, Error>> {
        self.inputs.iter().map(|input| input.open(&self.options))
    }
}

fn refuse_shared_stdin(others: &[PathBuf], files: &[PathBuf]) -> Result<(), Failure> {
    let has_dash = |paths: &[PathBuf]| paths.iter().any(|path| path.as_os_str() == "-");
    match has_dash(others) && (files.is_empty() || has_dash(files)) {
        true => Err("standard input cannot be both the input and the file to compare with; name a file for one".into()),
        false => Ok(()),
    }
}
