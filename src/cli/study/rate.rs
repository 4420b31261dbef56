//! `lanedoku rate`.

use crate::batches::answers::undecided_reason;
use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::session::{Ending, Session};
use crate::engines::logic::rate_unique;
use crate::engines::solver::Solver;
use crate::formats::input::{Content, Records};
use crate::formats::report::text::counted;
use crate::values::{Limits, Outcome, Status};
use std::num::NonZeroU64;

/// Rate 9x9 puzzles by the hardest technique they need, on the Sudoku Explainer scale
#[derive(clap::Args)]
#[command(after_help = "\
Each record becomes a rating, a tab and the technique. Past the XYZ-Wing the rating is >4.4. A record without exactly \
one solution gets its status instead.

Examples:
  lanedoku rate puzzles.txt
  lanedoku rate puzzles.txt | sort | uniq -c")]
pub struct Args {
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

#[derive(Default)]
struct Rated {
    text: String,
    /// Line and reason.
    faults: Vec<(u64, String)>,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let (limits, mut puzzles) = (args.budget.limits(NonZeroU64::new(2)), 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        puzzles += session.pipeline.run(
            &mut reader,
            || session.pipeline.solver(),
            |solver, records| rate_chunk(solver, records, limits),
            |rated| {
                rated.faults.iter().for_each(|(line, reason)| session.console.fault(&name, *line, reason));
                output.put_ok(rated.text)
            },
        )?;
    }
    let summary = format!("{} in {:.3} s", counted(puzzles, "puzzle"), session.elapsed().as_secs_f64());
    session.finish([output], &summary)
}

fn rate_chunk(solver: &mut Solver, records: &Records, limits: Limits) -> Rated {
    let mut outcomes = vec![Outcome::default(); records.grids().len()];
    solver.solve_grids(records.grids(), limits, &mut outcomes);
    let (mut outcomes, mut rated) = (outcomes.iter(), Rated::default());
    for record in records.iter() {
        match record.content() {
            Content::Grid(grid) => rated.add(record.line(), outcomes.next().expect("one for each grid"), grid, None),
            Content::Puzzle(puzzle) if puzzle.shape().is_classic() => {
                rated.add(record.line(), &solver.solve(puzzle, limits), puzzle.cells(), puzzle.pencilmarks());
            }
            Content::Puzzle(puzzle) => {
                let reason = format!("ratings are for 9x9 with 3x3 boxes, but this is {}; try explain", puzzle.shape());
                rated.faults.push((record.line(), reason));
                rated.add_unrated(Status::Invalid);
            }
            Content::Invalid(_) => rated.add_unrated(Status::Invalid),
        }
    }
    rated
}

impl Rated {
    fn add<Cells>(&mut self, line: u64, outcome: &Outcome<Cells>, cells: &[u8], pencilmarks: Option<&[u64]>) {
        if outcome.status == Status::Undecided {
            self.faults.push((line, undecided_reason(outcome.guesses)));
        }
        if outcome.status != Status::Unique {
            return self.add_unrated(outcome.status);
        }
        let rating = rate_unique(cells, pencilmarks);
        let technique = rating.technique().unwrap_or(if rating.value().is_some() { "none" } else { "unknown" });
        self.text += &format!("{rating}\t{technique}\n");
    }

    fn add_unrated(&mut self, status: Status) {
        self.text.extend([status.name(), "\tnone\n"]);
    }
}
