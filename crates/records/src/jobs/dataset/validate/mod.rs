//! Checks that files are what they claim to be.

mod check;
mod examine;
mod findings;
mod ledger;
mod page;
mod summary;
mod words;

pub use check::{Check, ValidateOptions};
pub use findings::{Flaw, Overlap, Validation};

use crate::batches::Reader;
use crate::output::{Plan, Sink};
use crate::pipeline::Pipeline;
use examine::{Examined, Examiner, Task};
use lanedoku_core::Error;
use lanedoku_core::Remedy;
use ledger::{COLUMNS, Ledger};

const COMPARING: &str = "a comparison with other files";

/// Checks that every record is readable and has one solution, that stored solutions, stored counts and count lines
/// are right, and whatever `options` adds. No record may share a class of puzzles or of solutions with `against`.
/// It writes a row for each record to `report`.
///
/// ```
/// use lanedoku::dataset::{Check, ValidateOptions, validate};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n";
/// let input = Reader::from_stream("example", text.as_bytes(), &Default::default());
/// let mut options = ValidateOptions::default();
/// (options.clues, options.minimal) = (Some(17..=17), true);
/// let found = validate(&Pipeline::new(None)?, [input], [], &options, None)?;
/// assert_eq!((found.failed(Check::Clues), found.failed(Check::Minimal)), (1, 0));
/// assert_eq!(found.first_flaws()[0].failures[0].1, "has 21 clues, not 17");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    against: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &ValidateOptions,
    mut report: Option<&mut Sink<'_>>,
) -> Result<Validation, Error> {
    let spell = |remedy: &Remedy| pipeline.observer().spell(remedy);
    let mut ledger = Ledger::new(options, spell(&Remedy::new("{}", "report")));
    let mut task = Task {
        file: "",
        is_text: false,
        stop: pipeline.stop(),
        options: &ValidateOptions { max_guesses: options.max_guesses, ..ValidateOptions::default() },
        classes_for: Some(COMPARING),
        compares: true,
        seeks_further: !options.compare_only,
        report: false,
        spell: &spell,
    };
    for reader in against {
        let mut reader = reader?;
        ledger.begin_reference(reader.name());
        examine(pipeline, &mut reader, task, |chunk| {
            chunk.findings.into_iter().for_each(|finding| ledger.add_reference(finding));
            chunk.further.into_iter().for_each(|finding| ledger.add_classes(finding));
            Ok(())
        })?;
        ledger.end_reference();
    }
    (task.options, task.compares, task.report) = (options, ledger.compares(), report.is_some());
    task.seeks_further = false;
    task.classes_for =
        options.distinct.then_some("the check for distinct puzzles").or(task.compares.then_some(COMPARING));
    for reader in inputs {
        let mut reader = reader?;
        let first = reader.peek()?;
        ledger.begin_input(reader.name(), first.schema());
        let encoder = report.as_mut().map(|sink| sink.begin(&mut reader, &Plan::placed(&COLUMNS))).transpose()?;
        examine(pipeline, &mut reader, task, |chunk| {
            let mut rows = encoder.as_ref().map(|encoder| encoder.rows(chunk.findings.len()));
            ledger.add_chunk(chunk, rows.as_mut());
            report.as_mut().zip(rows).map_or(Ok(()), |(sink, mut rows)| sink.put(rows.take()?))
        })?;
        ledger.end_input(reader.declared_count());
    }
    ledger.check_completeness(pipeline)?;
    Ok(ledger.finish())
}

/// Shows `take` what is found in one input, in order.
fn examine(
    pipeline: &Pipeline,
    reader: &mut Reader,
    task: Task<'_>,
    mut take: impl FnMut(Examined) -> Result<(), Error> + Send,
) -> Result<u64, Error> {
    let file = reader.name().to_owned();
    let task = Task { file: &file, is_text: reader.peek()?.is_text(), ..task };
    let tools = || Examiner::new(|| pipeline.solver());
    pipeline.run(reader, tools, |examiner, records| examiner.examine(records, &task), |chunk| take(chunk?))
}
