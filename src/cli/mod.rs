//! The command line: flags, messages and exit codes. Only this module prints.

mod advice;
mod bench;
mod console;
mod convert;
mod count;
mod datasets;
mod enumerate;
mod exit;
mod export;
mod flags;
mod formats;
mod generate;
mod help;
mod hunt;
mod inputs;
mod manuals;
mod merge;
mod output;
mod prompt;
mod reading;
mod session;
mod solve;
mod study;

use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;

/// Why a command could not do its work: exit code 2.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Solves, counts, checks and makes Sudoku puzzles, millions at a time.
#[derive(Parser)]
#[command(
    name = "lanedoku",
    bin_name = "lanedoku",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  lanedoku solve
  lanedoku solve puzzles.txt -o solutions.txt
  lanedoku validate --clues 17 --minimal --distinct 17_clue.txt
  lanedoku generate -n 20 --grade medium | lanedoku render --solutions -o book.pdf

Exit status:
  0  done
  1  done, but a record was invalid or undecided, or a check failed
  2  could not be done"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Enumerate(enumerate::Args),
    Convert(convert::Args),
    #[command(flatten)]
    Datasets(datasets::Command),
    Generate(generate::Args),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Hunt(hunt::Command),
    Bench(bench::Args),
    Export(export::Args),
    Merge(merge::Args),
    Completions(manuals::Completions),
    Man(manuals::Man),
}

/// Every command, described. A run builds the flags of its own command only, since all of them take a millisecond.
fn described() -> clap::Command {
    Cli::command().mut_subcommands(|command| {
        let mut built = command.clone();
        built.build();
        let (about, examples) = (built.get_about().cloned(), built.get_after_help().cloned());
        command.about(about.unwrap_or_default()).after_help(examples.unwrap_or_default())
    })
}

/// Runs the command line as the whole of this process, and returns its exit code. `args` begins with the program's
/// name. It takes over signals and panics, and may end the process itself.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let cli = Cli::try_parse_from(&args).unwrap_or_else(|error| help::improved(error, described(), &args).exit());
    exit::clean_up_on_sudden_death();
    lanedoku_records::mapping::keep_freed_buffers();
    exit::code(match cli.command {
        Command::Solve(args) => solve::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Enumerate(args) => enumerate::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Datasets(command) => command.run(),
        Command::Generate(args) => generate::run(&args),
        Command::Study(command) => command.run(),
        Command::Hunt(command) => command.run(),
        Command::Bench(args) => bench::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Completions(args) => manuals::completions(&args),
        Command::Man(args) => manuals::man(&args),
    })
}
