//! `lanedoku render`.

use crate::batches::answers::undecided_reason;
use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::pick::{Pick, Picked};
use crate::cli::session::{Ending, Session};
use crate::engines::logic::differences;
use crate::formats::picture::{svg_highlighting, write_boxed};
use crate::values::Status;
use std::{num::NonZeroU64, ops::ControlFlow};

/// Draw a puzzle of any shape
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku render puzzle.txt -o puzzle.svg
  lanedoku render --solved --record 12 puzzles.txt -o solved.svg
  lanedoku render --format grid --solved 1.....2..3.....4")]
pub struct Args {
    /// Fill in the solution; of several, draw one and shade the cells where a second differs
    #[arg(long)]
    solved: bool,
    /// The kind of picture
    #[arg(long, value_enum, default_value_t = Format::Svg)]
    format: Format,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Scalable Vector Graphics
    Svg,
    /// A boxed grid, in colour on a terminal unless NO_COLOR is set
    Grid,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let Picked { file, line, puzzle } = args.pick.read(&session, "render")?;
    let Ok(puzzle) = puzzle else { return session.finish([], "") };

    let mut solutions = Vec::new();
    if args.solved {
        let outcome = session.pipeline.solver().enumerate(&puzzle, args.budget.limits(NonZeroU64::new(2)), |cells| {
            solutions.push(cells.to_vec());
            ControlFlow::Continue(())
        });
        let remark = |remark| session.console.note(&format!("{file}:{line}: {}: {remark}", outcome.status));
        match outcome.status {
            Status::Multiple => remark("the picture shows one of several solutions"),
            Status::Unsolvable => remark("the picture shows only the puzzle"),
            Status::Undecided => session.console.fault(&file, line, &undecided_reason(outcome.guesses)),
            _ => {}
        }
    }
    let (solution, mut picture) = (solutions.first().map(Vec::as_slice), Vec::new());
    match args.format {
        Format::Svg => picture = svg_highlighting(&puzzle, solution, &differences(&solutions)).into_bytes(),
        Format::Grid => write_boxed(&puzzle, solution, output.wants_colour(), &mut picture),
    }
    output.put(picture);
    session.finish([output], "")
}
