//! The canonical form of each record.

use super::classes::{form_of, require_form, solution_form};
use super::totals::Totals;
use crate::batches::answers::Answers;
use crate::batches::measures::Kind;
use crate::batches::{Batch, Reader};
use crate::jobs::tabulate::{Results, Tabulation};
use crate::output::{Plan, Sink, write_cells};
use crate::pipeline::Pipeline;
use crate::report::text::write_number;
use lanedoku_core::Error;
use lanedoku_core::symmetry::{Canonizer, Form};
use lanedoku_core::{Limits, Status};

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

/// Writes each record's [`Form`], or its status. A table gets `canon` or `solution_canon`, and any `automorphisms`.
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
        let file = results.rows.encoder().file().to_owned();
        let file = file.as_str();
        if !options.solution {
            let forms = batch.iter().map(|record| form_of(record, file, "canon", canonizer, pipeline.stop()));
            for (record, form) in batch.iter().zip(forms) {
                write(record.line(), form?.ok_or(Status::Invalid), options, results);
            }
            return Ok(());
        }
        batch.iter().try_for_each(|record| require_form(record, file, "canon"))?;
        answers.solve(batch, Limits::UNIQUE.with_max_guesses(options.max_guesses.unwrap_or(u64::MAX)));
        for answer in answers.of(batch) {
            let form = solution_form(&answer, canonizer, pipeline.stop())?.ok_or(answer.status());
            write(answer.record.line(), form, options, results);
            results.faults.extend(answer.undecided());
        }
        Ok(())
    };
    let tools = || (Canonizer::new(), Answers::new(pipeline.solver()));
    Tabulation { pipeline, plan, pieces_of: None }.run(inputs, sink, tools, work, drop)
}

fn write(line: u64, form: Result<Form, Status>, options: &CanonOptions, results: &mut Results<'_>) {
    results.written += u64::from(form.is_ok());
    let automorphisms = form.as_ref().ok().filter(|_| options.automorphisms).and_then(Form::automorphisms);
    let symbols = form.as_ref().ok().and_then(Form::symbols);
    if results.rows.own_format().is_none() {
        let rows = results.rows.about(line).grid(form.as_ref().ok().map(Form::cells), symbols.as_ref());
        return if options.automorphisms { rows.number(automorphisms) } else { rows }.end();
    }
    let out = results.rows.plain_text();
    match form {
        Ok(form) => write_cells(form.cells(), symbols.as_ref(), out),
        Err(status) => out.extend_from_slice(status.name().as_bytes()),
    }
    if let Some(count) = automorphisms {
        out.push(b'\t');
        write_number(count, out);
    }
    out.push(b'\n');
}
