//! Every solution of each record.

use super::delivery::Delivery;
use super::totals::Totals;
use crate::batches::answers::{Answers, undecided};
use crate::batches::{Batch, Reader, Record};
use crate::pipeline::Pipeline;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Error, Limits, Status};
use std::ops::ControlFlow;

/// A worker that holds this many cells of solutions waits for its turn to deliver them.
const HELD_CELLS: usize = 1 << 20;

#[derive(Default)]
struct Listed<Part> {
    part: Part,
    solutions: u64,
    cells: usize,
}

/// Lists the solutions of each record, up to `limits`, in the records' order and in bounded memory. The workers `add`
/// each solution to a part, and `sink` gets the parts in order. [`Totals::written`] counts the solutions.
///
/// ```
/// use lanedoku::{Limits, Pipeline, dataset::enumerate, input::Reader};
///
/// let mut input = Reader::from_stream("example", &b"12343412........\n"[..], &Default::default())?;
/// let mut solutions = Vec::new();
/// let add = |part: &mut Vec<_>, _: lanedoku::input::Record<'_>, cells: &[u8]| part.push(cells.to_vec());
/// enumerate(&Pipeline::new(None)?, &mut input, Limits::ALL, add, |part| Ok(solutions.extend(part)))?;
/// assert_eq!(solutions.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn enumerate<Part: Default + Send>(
    pipeline: &Pipeline,
    reader: &mut Reader,
    limits: Limits,
    add: impl Fn(&mut Part, Record<'_>, &[u8]) + Sync,
    mut sink: impl FnMut(Part) -> Result<(), Error> + Send,
) -> Result<Totals, Error> {
    let (file, mut totals) = (reader.name().to_owned(), Totals::default());
    let records = pipeline.run_in_parts(
        reader,
        || (Answers::new(pipeline.solver()), pipeline.solver()),
        |tools, batch, send| list(tools, batch, limits, &add, send),
        |delivery| {
            let listed = delivery.receive(pipeline, &file, &mut totals);
            totals.written += listed.solutions;
            sink(listed.part)
        },
    )?;
    Ok(Totals { records, ..totals })
}

/// Puzzles with at most one solution are settled side by side. The others are listed one at a time, to keep order.
fn list<Part: Default>(
    (answers, solver): &mut (Answers, Solver),
    batch: &Batch,
    limits: Limits,
    add: &impl Fn(&mut Part, Record<'_>, &[u8]),
    send: &dyn Fn(Delivery<Listed<Part>>) -> bool,
) -> Delivery<Listed<Part>> {
    let (mut listed, mut faults) = (Listed::default(), Vec::new());
    let mut push = |record: Record<'_>, cells: &[u8]| {
        add(&mut listed.part, record, cells);
        (listed.solutions, listed.cells) = (listed.solutions + 1, listed.cells + cells.len());
        let goes_on =
            listed.cells < HELD_CELLS || send(Delivery { out: std::mem::take(&mut listed), ..Default::default() });
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    answers.solve(batch, Limits { max_solutions: limits.max_solutions.min(2), ..limits });
    for answer in answers.of(batch) {
        let record = answer.record;
        if let Some(cells) = answer.solution() {
            _ = push(record, cells);
        } else if let (Status::Multiple | Status::Undecided, Ok(puzzle)) = (answer.status(), record.to_puzzle()) {
            let outcome = solver.enumerate(&puzzle, limits, |cells| push(record, cells));
            let is_undecided = outcome.status == Status::Undecided;
            faults.extend(is_undecided.then(|| undecided(outcome.guesses).at_line(record.line())));
        }
    }
    Delivery::new(listed, batch, faults)
}
