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

use super::classes::each_class;
use crate::batches::Reader;
use crate::pipeline::Pipeline;
use crate::report::rows::Syntax;
use examine::{Examiner, OWN_COLUMNS, Task};
use lanedoku_core::Error;
use lanedoku_core::Remedy;
use ledger::{LATER_COLUMNS, Ledger};
use std::io::Write;

const COMPARING: &str = "a comparison with other files";

/// Checks that every record is readable and has one solution, that stored solutions, stored counts and count lines
/// are right, and whatever `options` adds. It compares the inputs' classes with those of `against`, if there are any,
/// and writes a CSV row for each record to `report`.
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
    mut report: Option<&mut (dyn Write + Send)>,
) -> Result<Validation, Error> {
    let spell = |remedy: &Remedy| pipeline.observer().spell(remedy);
    let mut ledger = Ledger::new(options, spell(&Remedy::new("{}", "report")));
    for reader in against {
        let mut reader = reader?;
        ledger.begin_reference(reader.name());
        each_class(pipeline, &mut reader, COMPARING, true, |line, classes| {
            ledger.add_reference(line, classes.map_err(|error| error.advised_reason(spell)));
        })?;
        ledger.end_reference();
    }
    let classes_for =
        options.distinct.then_some("the check for distinct puzzles").or(ledger.compares().then_some(COMPARING));
    if let Some(report) = report.as_mut().filter(|_| options.shard.is_none_or(|shard| shard.index() == 0)) {
        report.write_all(Syntax::Csv.header(&[&OWN_COLUMNS[..], &LATER_COLUMNS].concat()).as_bytes())?;
    }
    let mut rows = Vec::new();
    for reader in inputs {
        let mut reader = reader?;
        let file = reader.name().to_owned();
        let first = reader.peek()?;
        let task = Task {
            file: &file,
            is_text: first.is_text(),
            stop: pipeline.stop(),
            options,
            classes_for,
            report: report.is_some(),
            spell: &spell,
        };
        ledger.begin_input(&file, first.schema());
        pipeline.run(
            &mut reader,
            || Examiner::new(|| pipeline.solver()),
            |examiner, records| examiner.examine(records, &task),
            |chunk| {
                rows.clear();
                ledger.add_chunk(chunk?, &mut rows);
                report.as_mut().map_or(Ok(()), |report| report.write_all(&rows)).map_err(Error::from)
            },
        )?;
        ledger.end_input(reader.declared_count().filter(|_| options.shard.is_none()));
    }
    Ok(ledger.finish())
}
