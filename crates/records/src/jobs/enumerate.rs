//! Every solution of each record.

use super::dataset::Totals;
use super::tabulate::{Results, Tabulation};
use crate::batches::answers::{Answers, undecided};
use crate::batches::measures::Kind;
use crate::batches::{Batch, Reader, Record};
use crate::output::{Plan, Sink, write_cells};
use crate::pipeline::Pipeline;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Error, Limits, Status};
use std::ops::ControlFlow;

/// Lists the solutions of each record, up to `limits`, in the records' order and in bounded memory. A table gets
/// `file`, `line` and `solution`. [`Totals::written`] counts the solutions.
pub fn enumerate(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    limits: Limits,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let plan = Plan::placed(&[("solution", Kind::Grid)]).with_array("solution");
    let tools = || (Answers::new(pipeline.solver()), pipeline.solver());
    Tabulation { pipeline, plan, pieces_of: None }.run(
        inputs,
        sink,
        tools,
        |tools, batch, to| list(tools, batch, limits, to),
        drop,
    )
}

/// Puzzles with at most one solution are settled side by side. The others are listed one at a time, to keep order.
fn list(
    (answers, solver): &mut (Answers, Solver),
    batch: &Batch,
    limits: Limits,
    results: &mut Results<'_>,
) -> Result<(), Error> {
    answers.solve(batch, Limits { max_solutions: limits.max_solutions.min(2), ..limits });
    for answer in answers.of(batch) {
        let (record, mut ended) = (answer.record, Ok(()));
        if let Some(cells) = answer.solution() {
            ended = add(record, cells, results);
        } else if let (Status::Multiple | Status::Undecided, Ok(puzzle)) = (answer.status(), record.to_puzzle()) {
            let outcome = solver.enumerate(&puzzle, limits, |cells| {
                ended = add(record, cells, results);
                if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let is_undecided = outcome.status == Status::Undecided;
            results.faults.extend(is_undecided.then(|| undecided(outcome.guesses).at_line(record.line())));
        }
        ended?;
    }
    Ok(())
}

#[inline]
fn add(record: Record<'_>, cells: &[u8], results: &mut Results<'_>) -> Result<(), Error> {
    let rows = &mut results.rows;
    if rows.own_format().is_some() {
        write_cells(cells, record.symbols(), rows.plain_text());
        rows.plain_text().push(b'\n');
    } else {
        rows.place(record.line()).grid(Some(cells), record.symbols()).end();
    }
    results.written += 1;
    results.pass_on_if_large()
}
