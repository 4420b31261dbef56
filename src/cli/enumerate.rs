//! `lanedoku enumerate`.

use super::Failure;
use super::flags::{Budget, Common, parse_limit};
use super::session::{Ending, Session};
use crate::batches::answers::{Answers, undecided};
use crate::formats::input::{Record, Records};
use crate::formats::report::rows::{Syntax, Table, write_cells};
use crate::formats::report::text::counted;
use crate::values::{Error, Limits, Status};
use std::num::NonZeroU64;
use std::ops::ControlFlow;

const COLUMNS: [&str; 3] = ["file", "line", "solution"];
/// A worker that holds this much output waits for its turn to write it.
const HELD_BYTES: usize = 1 << 20;

/// List every solution, one per line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku enumerate --limit 10 sparse.txt
  lanedoku enumerate --format csv puzzles.txt -o solutions.csv.zst")]
pub struct Args {
    /// List at most N solutions of each record [default: all]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    budget: Budget,
    /// What each solution becomes
    #[arg(long, value_enum, default_value_t = Format::Line)]
    format: Format,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The solution
    Line,
    /// file,line,solution
    Csv,
}

#[derive(Default)]
struct Listed {
    text: Vec<u8>,
    solutions: u64,
    undecided: Vec<Error>,
}

impl Listed {
    fn push(&mut self, table: Option<&Table>, record: Record<'_>, cells: &[u8]) {
        self.solutions += 1;
        if let Some(table) = table {
            return table.row(record, &mut self.text).cells(record, Some(cells)).end();
        }
        write_cells(record, cells, &mut self.text);
        self.text.push(b'\n');
    }
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    if args.format == Format::Csv && session.writes_headers() {
        output.put(Syntax::Csv.header(&COLUMNS));
    }
    let (limits, mut puzzles, mut solutions) = (args.budget.limits(args.limit), 0, 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        let table = (args.format == Format::Csv).then(|| Table::new(Syntax::Csv, &COLUMNS, &name));
        puzzles += session.pipeline.run_in_parts(
            &mut reader,
            || (Answers::new(session.pipeline.solver()), session.pipeline.solver()),
            |worker, records, send| list_chunk(worker, records, limits, table.as_ref(), send),
            |listed| {
                listed.undecided.into_iter().for_each(|fault| session.pipeline.observer().fault(&fault.in_file(&name)));
                solutions += listed.solutions;
                output.put_ok(listed.text)
            },
        )?;
    }
    let (solutions, puzzles) = (counted(solutions, "solution"), counted(puzzles, "puzzle"));
    let summary = format!("{solutions} of {puzzles} in {:.3} s", session.elapsed().as_secs_f64());
    session.finish([output], &summary)
}

/// Puzzles with at most one solution are settled side by side. The others are listed one at a time, to keep order.
fn list_chunk(
    (answers, solver): &mut (Answers, crate::Solver),
    records: &Records,
    limits: Limits,
    table: Option<&Table>,
    send: &dyn Fn(Listed) -> bool,
) -> Listed {
    let mut listed = Listed::default();
    answers.solve(records, Limits { max_solutions: limits.max_solutions.min(2), ..limits });
    for answer in answers.of(records) {
        let record = answer.record;
        if let Some(cells) = answer.solution() {
            listed.push(table, record, cells);
        } else if let (Status::Multiple | Status::Undecided, Ok(puzzle)) = (answer.outcome.status, record.to_puzzle()) {
            let outcome = solver.enumerate(&puzzle, limits, |cells| {
                listed.push(table, record, cells);
                let goes_on = listed.text.len() < HELD_BYTES || send(std::mem::take(&mut listed));
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if outcome.status == Status::Undecided {
                listed.undecided.push(undecided(outcome.guesses).at_line(record.line()));
            }
        }
    }
    listed
}
