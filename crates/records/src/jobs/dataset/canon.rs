//! The minlex form of each record.

use super::classes::grid_of;
use super::totals::Totals;
use crate::batches::answers::Answers;
use crate::batches::measures::Kind;
use crate::batches::{Batch, Reader};
use crate::jobs::tabulate::{Results, Tabulation};
use crate::output::{Plan, Sink};
use crate::pipeline::Pipeline;
use crate::report::text::write_number;
use lanedoku_core::Error;
use lanedoku_core::symmetry::{Canon, Canonizer};
use lanedoku_core::{Limits, Status, grid_text};

/// What [`canon`] writes.
#[derive(Clone, Debug, Default)]
pub struct CanonOptions {
    /// Take the form of the solution. A puzzle without a unique one gets its status word.
    pub solution: bool,
    /// Add a tab and the number of automorphisms.
    pub automorphisms: bool,
    /// With `solution`, give a puzzle up as `undecided` rather than guess more often than this.
    pub max_guesses: Option<u64>,
}

/// Writes each record's minlex form, or its status. A table gets `canon` or `solution_canon`, and any `automorphisms`.
///
/// ```
/// use lanedoku::dataset::{CanonOptions, canon};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let text = std::io::Cursor::new(format!("7.3{}\n", ".".repeat(78)));
/// let input = Reader::from_stream("example", text, &Default::default());
/// let mut out = Vec::new();
/// canon(&Pipeline::new(None)?, [input], &CanonOptions::default(), &mut lanedoku::output::Sink::as_written(&mut out))?;
/// assert_eq!(String::from_utf8(out)?, format!("{}12\n", ".".repeat(79)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canon(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &CanonOptions,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let name = if options.solution { "solution_canon" } else { "canon" };
    let columns = [(name, Kind::Grid), ("automorphisms", Kind::Integer)];
    let plan = Plan::own(&columns[..1 + usize::from(options.automorphisms)]).with_array(name);
    let work = |(canonizer, answers): &mut (Canonizer, Answers), batch: &Batch, results: &mut Results<'_>| {
        let file = results.rows.encoder().file();
        let grids = batch.iter().map(|record| grid_of(record, file, "canon")).collect::<Result<Vec<_>, _>>()?;
        if !options.solution {
            for (record, grid) in batch.iter().zip(grids) {
                let form = grid.map(|grid| canonizer.canon_unless(pipeline.stop(), grid)).transpose()?;
                write(record.line(), form.ok_or(Status::Invalid), options, results);
            }
            return Ok(());
        }
        answers.solve(batch, Limits::UNIQUE.with_max_guesses(options.max_guesses.unwrap_or(u64::MAX)));
        for answer in answers.of(batch) {
            let form = answer.classic_solution().map(|grid| canonizer.canon(grid)).ok_or(answer.status());
            write(answer.record.line(), form, options, results);
            results.faults.extend(answer.undecided());
        }
        Ok(())
    };
    let tools = || (Canonizer::new(), Answers::new(pipeline.solver()));
    Tabulation { pipeline, plan, pieces_of: None }.run(inputs, sink, tools, work, drop)
}

fn write(line: u64, form: Result<Canon, Status>, options: &CanonOptions, results: &mut Results<'_>) {
    results.written += u64::from(form.is_ok());
    let automorphisms = form.as_ref().ok().filter(|_| options.automorphisms).map(|form| form.automorphisms().into());
    if results.rows.own_format().is_none() {
        let rows = results.rows.about(line).grid(form.as_ref().ok().map(|form| &form.grid()[..]), None);
        return if options.automorphisms { rows.number(automorphisms) } else { rows }.end();
    }
    let out = results.rows.plain_text();
    match form {
        Ok(form) => out.extend_from_slice(&grid_text(form.grid(), b'.')),
        Err(status) => out.extend_from_slice(status.name().as_bytes()),
    }
    if let Some(count) = automorphisms {
        out.push(b'\t');
        write_number(count, out);
    }
    out.push(b'\n');
}
